"""Sheets, cards, mats and rules summaries: what they say, with nothing of how they look.

A part that `is_secret` is left out of the players' copy, with all that it holds.
"""

from dataclasses import dataclass
from typing import TypeAlias

from warcodex.diagnostics import Span
from warcodex.model.formula import Formula, Loop, Words


@dataclass(frozen=True)
class Prose:
    """Markdown. Only the author's own text is markup; what fills a hole stays text."""

    text: Words


@dataclass(frozen=True)
class Entry:
    """A stat, a grid's column or a blank: a label, a value, and small print under the value."""

    label: Words
    value: Words
    note: Words
    loop: Loop | None
    when: Formula | None
    is_secret: bool = False


@dataclass(frozen=True)
class Stats:
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Grid:
    """A row for each turn of `rows`. The first column heads the rows."""

    rows: Loop
    columns: tuple[Entry, ...]


@dataclass(frozen=True)
class Track:
    """Boxes to cross off, counting down from `total` with a mark at each `every`."""

    total: Formula
    every: Formula


@dataclass(frozen=True)
class Blanks:
    """Labelled room to write in, or to lay dice and tokens on."""

    entries: tuple[Entry, ...]


Content: TypeAlias = Prose | Stats | Grid | Track | Blanks


@dataclass(frozen=True)
class Block:
    title: Words
    content: Content
    note: Words
    is_wide: bool
    when: Formula | None
    is_secret: bool = False


@dataclass(frozen=True)
class Handout:
    """A sheet, a card, a mat or a summary. With a `loop`, there is one for each turn of it."""

    name: str
    span: Span
    title: Words
    subtitle: Words
    blocks: tuple[Block, ...]
    loop: Loop | None
    when: Formula | None
    is_secret: bool = False
    # How many of each card to print.
    copies: int = 1
