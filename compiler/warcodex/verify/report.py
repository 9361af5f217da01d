"""What verification found in each file."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from warcodex.source.tree import SourceTree

NOTHING = "(nothing)"
_MALFORMED = (KeyError, TypeError, ValueError, AttributeError, RecursionError)


class Unreadable(Exception):
    """A built file is missing or is not what it should be, so nothing in it can be run."""


@dataclass(frozen=True)
class Difference:
    """`what` names the value. For a file that cannot be run it is the whole story."""

    file: str
    what: str
    expected: Any = None
    found: Any = None
    inputs: Mapping[str, Any] = field(default_factory=dict)
    dice: tuple[int, ...] = ()

    def __str__(self) -> str:
        lines = [f"{self.file}: {self.what}"]
        if self.inputs:
            lines.append(f"  inputs: {' '.join(f'{k}={v}' for k, v in self.inputs.items())}")
        if self.dice:
            lines.append(f"  dice:   {','.join(map(str, self.dice))}")
        if self.expected is not None or self.found is not None:
            lines += [f"  rules:  {self.expected}", f"  built:  {self.found}"]
        return "\n".join(lines)


@dataclass
class FileReport:
    """`file` is a path in the output folder, and `cases` counts the runs or cells compared.

    `exhaustive` says that no case was left out: every cell was read, and every input was tried with
    every roll. Whoever draws a sample for a file must clear it.
    """

    file: str
    cases: int = 0
    differences: list[Difference] = field(default_factory=list)
    exhaustive: bool = True

    def count_in(self, other: "FileReport") -> None:
        """Take credit for the cases of a file, or of a part of this one, that has the same code."""
        self.cases += other.cases
        self.exhaustive &= other.exhaustive

    def include(self, other: "FileReport", prefix: str = "") -> None:
        """Take its differences too."""
        self.count_in(other)
        for it in other.differences:
            self.differs(prefix + it.what, it.expected, it.found, it.inputs, it.dice)

    def compare(self, what: str, expected: Any, found: Any) -> None:
        """One case."""
        self.cases += 1
        if expected != found:
            self.differs(what, expected, found)

    def compare_fields(self, where: str, found: Mapping[str, Any], **expected: object) -> None:
        for key, wanted in expected.items():
            self.compare(f"{where}: its {key}", wanted, found.get(key, NOTHING))

    def differs(
        self,
        what: str,
        expected: Any = None,
        found: Any = None,
        inputs: Mapping[str, Any] | None = None,
        dice: tuple[int, ...] = (),
    ) -> None:
        """Note a difference. One fault shows in many cases, so only its first is kept."""
        self.exhaustive = False
        if all(difference.what != what for difference in self.differences):
            self.differences.append(
                Difference(self.file, what, expected, found, inputs or {}, dice)
            )

    @contextmanager
    def reading(self, name: str = "") -> Iterator[None]:
        """Note a file that turns out to be unreadable, and go on after the block.

        With a `name`, it is of a document, which may lack any part that a check reaches for.
        """
        try:
            yield
        except Unreadable as error:
            self.differs(f"{name}: {error}" if name else str(error))
        except _MALFORMED as error:
            if not name:
                raise
            self.differs(f"{name} is malformed ({type(error).__name__}: {error})")


def read_bytes(folder: SourceTree, file: str) -> bytes:
    if (data := folder.read((folder / file).path)) is None:
        raise Unreadable(f"{file} is missing")
    return data


def read_text(folder: SourceTree, file: str) -> str:
    return decoded(read_bytes(folder, file), file)


def decoded(data: bytes, file: str) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise Unreadable(f"{file} is not UTF-8 text") from None
