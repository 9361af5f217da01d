"""Formulas as they were written. `start` and `end` are offsets into the scalar's text."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Syntax:
    start: int
    end: int


@dataclass(frozen=True)
class Literal(Syntax):
    value: int | bool


@dataclass(frozen=True)
class Quoted(Syntax):
    """Text in quotes. What is between them is parsed as a template."""


@dataclass(frozen=True)
class Template(Syntax):
    parts: tuple[str | Syntax, ...]


@dataclass(frozen=True)
class Name(Syntax):
    name: str


@dataclass(frozen=True)
class Member(Syntax):
    owner: Syntax
    name: Name


@dataclass(frozen=True)
class Index(Syntax):
    owner: Syntax
    key: Syntax


@dataclass(frozen=True)
class Operation(Syntax):
    operator: str
    operands: tuple[Syntax, ...]


@dataclass(frozen=True)
class Conditional(Syntax):
    test: Syntax
    then: Syntax
    otherwise: Syntax


@dataclass(frozen=True)
class Dice(Syntax):
    """`notation` is `d6r1` or, if the sides are worked out, only what follows them."""

    count: Syntax | None
    sides: Syntax | None
    notation: str


@dataclass(frozen=True)
class Argument(Syntax):
    name: Name | None
    value: Syntax


@dataclass(frozen=True)
class Call(Syntax):
    name: Name
    arguments: tuple[Argument, ...]
    is_new: bool


@dataclass(frozen=True)
class Loop(Syntax):
    variable: Name
    source: Syntax
    where: Syntax | None


@dataclass(frozen=True)
class Comprehension(Syntax):
    body: Syntax
    loops: tuple[Loop, ...]
    by: Syntax | None
