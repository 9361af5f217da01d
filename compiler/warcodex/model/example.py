"""Worked examples. Their values stay as written, since they may name units in other files."""

from dataclasses import dataclass

from warcodex.diagnostics import Span
from warcodex.model.formula import Formula
from warcodex.source.nodes import Block, Node


@dataclass(frozen=True)
class Expectation:
    text: str
    formula: Formula
    wanted: Node


@dataclass(frozen=True)
class Move:
    """Runs the procedure, or starts the battle, that is called `name`."""

    name: str
    span: Span
    entries: Block
    dice: tuple[int, ...]
    is_refused: bool
    expectations: tuple[Expectation, ...]
    # Each formula is a test, and what is wanted is its chance over every roll.
    chances: tuple[Expectation, ...]


@dataclass(frozen=True)
class Example:
    """A move takes the units of the one before it, as that one left them."""

    name: str
    options: Block
    moves: tuple[Move, ...]
