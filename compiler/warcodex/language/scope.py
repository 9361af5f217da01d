"""What a formula can name: the system's definitions, and the values in reach."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, TypeAlias, TypeVar

from warcodex import limits
from warcodex.diagnostics import Faults, SourceError, Span, fault, quoted, suggest
from warcodex.language.parser import is_reserved
from warcodex.model.system import Chart, Field, Procedure, Wording
from warcodex.model.types import Secrecy, Type
from warcodex.source.nodes import Block, Node, Scalar

T = TypeVar("T")
# A place inside a formula takes some finding, so that can be put off until there is a fault.
Where: TypeAlias = Span | Callable[[], Span]


class Nesting:
    """How deep the formula being checked lies, counting the definitions that lead to it."""

    def __init__(self) -> None:
        self.depth = 0
        self.deepest = 0
        self._outer: list[int] = []

    def deeper(self, levels: int, where: Where) -> "Nesting":
        """For use in a `with`, which comes back up."""
        if self.depth + levels > limits.FORMULA_NESTING:
            message = f"With all that it calls, this is over {limits.FORMULA_NESTING} levels deep."
            raise fault("limit", message, span_at(where), "Split it into steps, or use a chart.")
        self._outer.append(self.depth)
        self.depth += levels
        self.deepest = max(self.deepest, self.depth)
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        self.depth = self._outer.pop()


class Section(Generic[T]):
    """Definitions of one sort. Each is checked when first used, so their order does not matter."""

    def __init__(
        self, written: Block, check: Callable[[Scalar, Node], T], faults: Faults, nesting: Nesting
    ) -> None:
        self.written = written
        self._check = check
        self._faults = faults
        self._nesting = nesting
        self._checked: dict[str, T | None] = {}
        self._heights: dict[str, int] = {}
        self._under_way: list[str] = []

    def __contains__(self, name: str) -> bool:
        return name in self.written

    def __iter__(self) -> Iterator[str]:
        return iter(self.written.values)

    def get(self, name: str, used_at: Where | None = None) -> T:
        used_at = used_at or self.written.keys[name].span
        if name in self._under_way:
            circle = [*self._under_way[self._under_way.index(name) :], name]
            help = f"{' → '.join(circle)}. Every rule must end, so none may lead back to itself."
            raise fault("cycle", f"`{name}` depends on itself.", span_at(used_at), help)
        with self._nesting.deeper(3 + self._heights.get(name, 0), used_at):
            if name not in self._checked:
                self._check_once(name)
        if (checked := self._checked[name]) is None:
            raise SourceError
        return checked

    def all(self) -> dict[str, T]:
        """Every definition that has no fault."""
        checked = {}
        for name in self:
            with self._faults.noting():
                checked[name] = self.get(name)
        return checked

    def _check_once(self, name: str) -> None:
        nesting = self._nesting
        deepest_outside, nesting.deepest = nesting.deepest, nesting.depth
        self._checked[name] = None
        self._under_way.append(name)
        with self._faults.noting():
            self._checked[name] = self._check(self.written.keys[name], self.written[name])
        self._under_way.pop()
        self._heights[name] = nesting.deepest - nesting.depth
        nesting.deepest = max(nesting.deepest, deepest_outside)


class Definitions:
    """Filled in by `language.system`, which knows how to check each sort."""

    types: Block
    decks: Block
    options: Section[Field]
    charts: Section[Chart]
    wordings: Section[tuple[Wording, ...]]
    # The fields of unit types and of battles.
    kinds: Section[dict[str, Field]]
    procedures: Section[Procedure]

    def __init__(self) -> None:
        self.nesting = Nesting()
        # How secret the value of each procedure with `gives` is.
        self.gives_secrecy: dict[str, Secrecy] = {}
        self.written_rows: dict[str, list[Block]] = {}
        # By `language.generated`, as they are needed.
        self.generated: dict[str, Procedure] = {}


@dataclass(frozen=True)
class Binding:
    type: Type
    secrecy: Secrecy = Secrecy.PUBLIC


@dataclass(frozen=True)
class Scope:
    definitions: Definitions
    # None marks a name whose own formula has a fault.
    names: Mapping[str, Binding | None] = field(default_factory=dict)
    # Names that are defined further down, for a better message than "unknown".
    later: frozenset[str] = frozenset()
    is_printed: bool = False

    def bind(self, name: str, binding: Binding | None) -> "Scope":
        return replace(self, names={**self.names, name: binding})

    def expecting(self, block: Block) -> "Scope":
        return replace(self, later=self.later.union(block.values))

    def refuse_taken(self, name: str, where: Where) -> None:
        refuse_reserved(name, where)
        if name in self.names:
            message = f"`{name}` is already in use here."
            raise fault("duplicate", message, span_at(where), "Pick another name.")


def refuse_unknown(name: str, known: Iterable[str], lack: str, where: Where) -> None:
    """`lack` opens the message, as in "There is no option"."""
    if name not in known:
        raise fault("unknown-name", f"{lack} {quoted(name)}.", span_at(where), suggest(name, known))


def refuse_reserved(name: str, where: Where) -> None:
    if is_reserved(name):
        message = f"`{name}` has a meaning of its own in formulas."
        raise fault("bad-name", message, span_at(where), "Pick another name.")


def span_at(where: Where) -> Span:
    return where if isinstance(where, Span) else where()
