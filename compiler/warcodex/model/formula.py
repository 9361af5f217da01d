"""Checked formulas: a small typed tree, with every name resolved and all shorthand expanded."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from warcodex.model.dice import Reroll
from warcodex.model.types import Type
from warcodex.model.values import Value


@dataclass(frozen=True)
class Node:
    type: Type = field(repr=False)


@dataclass(frozen=True)
class Constant(Node):
    """A number, a truth, a text or a row."""

    value: Value


@dataclass(frozen=True)
class Variable(Node):
    """An input, a step, a loop's item or an earlier field. No name hides another."""

    name: str


@dataclass(frozen=True)
class Setting(Node):
    """The value of one of the system's options."""

    option: str


@dataclass(frozen=True)
class Rows(Node):
    chart: str


@dataclass(frozen=True)
class Lookup(Node):
    """The row of a chart that has this key, or whose range holds it."""

    chart: str
    key: "Formula"


@dataclass(frozen=True)
class Get(Node):
    """A member of a record, a cell of a row or a field of a unit."""

    owner: "Formula"
    name: str


@dataclass(frozen=True)
class If(Node):
    """Only the branch taken is worked out."""

    test: "Formula"
    then: "Formula"
    otherwise: "Formula"


@dataclass(frozen=True)
class Logic(Node):
    """`and` or `or`. The right side is worked out only if the left does not decide."""

    operator: str
    left: "Formula"
    right: "Formula"


@dataclass(frozen=True)
class Apply(Node):
    """An operator or a built-in function, by its name in `resolver.builtins.BUILTINS`."""

    function: str
    arguments: tuple["Formula", ...]


@dataclass(frozen=True)
class Dice(Node):
    """A pool of `count` dice or, with no count, one die as a number.

    All are rolled, then those that are rolled again, and then, round by round, those that explode.
    """

    count: "Formula | None"
    sides: "Formula"
    reroll: Reroll | None = None
    explodes: bool = False
    # Its faces are 1 to 3 all the same, but hosts show them as −1, 0 and +1.
    is_fate: bool = False
    # A draw, which gives some of these in place of numbers. Each die picks one of those that are
    # left, so the first has `sides` sides and each later die has one fewer.
    cards: "Formula | None" = None


@dataclass(frozen=True)
class Loop:
    variable: str
    source: "Formula"
    where: "Formula | None" = None


@dataclass(frozen=True)
class Each(Node):
    """A comprehension. For each item in turn: `where`, then `body`, then `by`.

    With `by`, the results are sorted on it, highest first, and ties keep their order.
    """

    loop: Loop
    body: "Formula"
    by: "Formula | None" = None


Named: TypeAlias = tuple[tuple[str, "Formula"], ...]


@dataclass(frozen=True)
class Call(Node):
    """A call of a procedure. Arguments are in written order; inputs left out take defaults."""

    procedure: str
    arguments: Named


@dataclass(frozen=True)
class NewUnit(Node):
    kind: str
    arguments: Named


@dataclass(frozen=True)
class NewRecord(Node):
    arguments: Named


@dataclass(frozen=True)
class Words(Node):
    """Text with holes. A `str` is the author's own; a formula's value is put in words."""

    parts: tuple["str | Formula", ...]


@dataclass(frozen=True)
class Odds(Node):
    """The `chance` of a test or the `average` of a number, as text. Only handouts hold these."""

    measure: str
    of: "Formula"


Formula: TypeAlias = (
    Constant
    | Variable
    | Setting
    | Rows
    | Lookup
    | Get
    | If
    | Logic
    | Apply
    | Dice
    | Each
    | Call
    | NewUnit
    | NewRecord
    | Words
    | Odds
)


def walk(part: object) -> Iterator[Node]:
    """Every node of a formula, a loop or a tuple of them. Called procedures are not entered."""
    waiting = [part]
    while waiting:
        part = waiting.pop()
        if isinstance(part, tuple):
            waiting += reversed(part)
        elif isinstance(part, (Node, Loop)):
            if isinstance(part, Node):
                yield part
            if not isinstance(part, (Constant, Variable)):
                waiting += reversed(vars(part).values())


def names_read(formula: Formula) -> set[str]:
    """The variables that a formula takes from outside itself."""
    nodes = list(walk(formula))
    bound = {node.loop.variable for node in nodes if isinstance(node, Each)}
    return {node.name for node in nodes if isinstance(node, Variable)} - bound
