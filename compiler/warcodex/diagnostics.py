"""Faults in what a person wrote, as data, and the one way that they are shown."""

import dataclasses
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TypeAlias

_EXCERPT_WIDTH = 100

# The keys and list positions that lead to a value, as in `("specials", 0, "dc")`.
FieldPath: TypeAlias = tuple[str | int, ...]


@dataclass(frozen=True)
class Span:
    """A place in a file. Lines and columns count from 1."""

    file: str
    line: int = 1
    column: int = 1
    length: int = 1
    lines: tuple[str, ...] = dataclasses.field(default=(), repr=False, compare=False)
    field: FieldPath = ()

    def __str__(self) -> str:
        return self.file if self is COMMAND_LINE else f"{self.file}:{self.line}:{self.column}"

    def about(self, key: str) -> "Span":
        """This place, for a key that is missing from the block here."""
        return self if self is COMMAND_LINE else dataclasses.replace(self, field=(*self.field, key))

    def excerpt(self) -> list[str]:
        """The source line and a caret under it, cut to fit a terminal."""
        if self.line > len(self.lines):
            return []
        skipped = max(0, self.column - _EXCERPT_WIDTH + 20)
        line = self.lines[self.line - 1][skipped : skipped + _EXCERPT_WIDTH]
        line = "".join(char if char.isprintable() else " " for char in line)
        indent = self.column - 1 - skipped
        carets = "^" * max(1, min(self.length, len(line) - indent))
        gutter = " " * len(str(self.line))
        return [f" {self.line} | {line}".rstrip(), f" {gutter} | {' ' * indent}{carets}"]


COMMAND_LINE = Span("command line")


@dataclass(frozen=True)
class Diagnostic:
    """One fault. `code` is stable, and docs/errors.md explains each."""

    code: str
    message: str
    span: Span | None = None
    help: str = ""

    @property
    def file(self) -> str | None:
        return self.span.file if self.span and self.span is not COMMAND_LINE else None

    @property
    def field(self) -> FieldPath:
        """By which a form finds the control to mark."""
        return self.span.field if self.span else ()

    def __str__(self) -> str:
        where = f"{self.span}: " if self.span else ""
        lines = [f"{where}error[{self.code}]: {self.message}"]
        if self.span:
            lines += self.span.excerpt()
        if self.help:
            lines.append(f"  help: {self.help}")
        return "\n".join(lines)


class WarcodexError(Exception):
    """Anything that warcodex refuses. Its text is fit to show to a GM."""


class SourceError(WarcodexError):
    """Faults in the sources.

    With no diagnostics it stands for a fault that was already reported, so that one mistake does
    not bring a message for everything that depends on it.
    """

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


def fault(code: str, message: str, span: Span | None = None, help: str = "") -> SourceError:
    return SourceError(Diagnostic(code, message, span, help))


class Faults:
    """Gathers the independent faults of a stage, to report them together."""

    def __init__(self) -> None:
        self.found: list[Diagnostic] = []
        self.failed = False

    def add(self, error: SourceError) -> None:
        self.failed = True
        self.found += error.diagnostics

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Note a fault in the block, and go on after it."""
        try:
            yield
        except SourceError as error:
            self.add(error)

    def stop_if_any(self) -> None:
        if self.failed:
            raise SourceError(*sorted(dict.fromkeys(self.found), key=_position))


def _position(diagnostic: Diagnostic) -> tuple[str, int, int]:
    span = diagnostic.span
    return (span.file, span.line, span.column) if span else ("", 0, 0)


def nearest(name: str, known: Iterable[str]) -> str | None:
    matches = get_close_matches(name[:100].lower(), list(known), n=1, cutoff=0.65)
    return matches[0] if matches else None


def suggest(name: str, known: Iterable[str]) -> str:
    """Help for a name that is not among `known`: the near one, or else what there is."""
    names = list(dict.fromkeys(known))
    if near := nearest(name, names):
        return f"Did you mean `{near}`?"
    if not names:
        return ""
    containing = [known for known in names if _shares_a_word(name.lower(), known)]
    if len(containing) == 1:
        return f"Did you mean `{containing[0]}`?"
    names = containing or names
    more = ", …" if len(names) > 24 else "."
    return "Choose from " + ", ".join(f"`{name}`" for name in names[:24]) + more


def _shares_a_word(name: str, known: str) -> bool:
    return (len(name) > 2 and name in known) or known in name.split()


def quoted(text: str) -> str:
    """Someone's text, short enough and safe enough for a message."""
    text = "".join(char if char.isprintable() else " " for char in text[:61])
    return f"`{text[:60]}…`" if len(text) > 60 else f"`{text}`"
