"""Fills in a sheet or a card: every formula becomes the text that a reader should see."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import floor
from sys import intern
from typing import NamedTuple, TypeAlias, assert_never
from weakref import WeakKeyDictionary

from warcodex.diagnostics import fault
from warcodex.model import handout as h
from warcodex.model.formula import Call, Formula, Odds, Words
from warcodex.model.system import System
from warcodex.model.types import ListOf, Record, Type, UnitOf
from warcodex.model.values import Unit, Value, in_words
from warcodex.resolver.dice import every_roll
from warcodex.resolver.errors import Refused, RuleError
from warcodex.resolver.interpreter import Interpreter, Names, evaluate
from warcodex.resolver.limit_checks import joined

# A figure of four digits is easy to read as it is, and may be a year.
_LARGE_FIGURE = 10_000
# The alphabets from Hebrew to Arabic, and their presentation forms.
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


@dataclass(frozen=True)
class Prose:
    """The author's Markdown and the plain text of its holes: one more of the first, in turns."""

    markdown: tuple[str, ...]
    holes: tuple[str, ...]


class Entry(NamedTuple):
    label: str
    value: str
    note: str
    is_secret: bool = False


@dataclass(frozen=True)
class Stats:
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Grid:
    """An entry's label is the heading of its column."""

    rows: tuple[tuple[Entry, ...], ...]


@dataclass(frozen=True)
class Track:
    total: int
    every: int

    @property
    def marks(self) -> range:
        """What is left at each mark, short of the end at 0."""
        return range(self.total - self.every, 0, -self.every)


@dataclass(frozen=True)
class Blanks:
    entries: tuple[Entry, ...]


Content: TypeAlias = Prose | Stats | Grid | Track | Blanks


@dataclass(frozen=True)
class Block:
    title: str
    content: Content
    note: str
    is_wide: bool
    is_secret: bool = False


@dataclass(frozen=True)
class Page:
    """`id` is unique among the pages of a campaign, and is the same in every build."""

    id: str
    title: str
    subtitle: str
    blocks: tuple[Block, ...]
    is_secret: bool = False
    # How many of a card to print.
    copies: int = 1


def printed(value: Value) -> str:
    """A value as it stands among other words on a page.

    Right-to-left text is set between Unicode's isolates, or it would draw in the figures beside it.
    """
    if type(value) is int:
        return f"{value:,}" if abs(value) >= _LARGE_FIGURE else str(value)
    if isinstance(value, tuple) and value:
        return ", ".join(map(printed, value))
    text = in_words(value)
    return text if text.isascii() or not _RIGHT_TO_LEFT.search(text) else f"\u2068{text}\u2069"


def for_players(pages: list[Page]) -> list[Page]:
    """The pages without their secrets. They equal the GM's if there are none."""
    return [
        replace(page, blocks=tuple(filter(None, map(_public_part, page.blocks))))
        for page in pages
        if not page.is_secret
    ]


def _public_part(block: Block) -> Block | None:
    if block.is_secret:
        return None
    match content := block.content:
        case Stats() | Blanks() if content.entries:
            entries = _public(content.entries)
            return replace(block, content=replace(content, entries=entries)) if entries else None
        case Grid():
            return replace(block, content=Grid(tuple(map(_public, content.rows))))
    return block


def _public(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    return tuple(entry for entry in entries if not entry.is_secret)


Distribution: TypeAlias = Mapping[Value, Fraction]
OddsSource: TypeAlias = Callable[[System, Formula, Names], Distribution]


def by_enumeration(system: System, formula: Formula, names: Names) -> Distribution:
    """The chance of each value of a formula, from trying every roll."""
    chances: dict[Value, Fraction] = defaultdict(Fraction)
    rolls = every_roll(lambda dice: Interpreter(system, dice).value(formula, names))
    for value, chance in rolls:
        chances[value] += chance
    return chances


@dataclass(frozen=True)
class Handouts:
    """The pages of one system. `odds` works out the chances and averages that they print."""

    system: System
    odds: OddsSource = by_enumeration
    _answers: dict[object, Value] = field(default_factory=dict, init=False)
    # Several hosts show a unit's sheet and the system's own pages, so each is filled in once.
    _sheets: WeakKeyDictionary[Unit, Page] = field(default_factory=WeakKeyDictionary, init=False)

    def sheet(self, unit: Unit) -> Page:
        if unit not in self._sheets:
            self._sheets[unit] = self._fill(self.system.kinds[unit.kind].sheet, unit)[0]
        return self._sheets[unit]

    def unit_cards(self, unit: Unit) -> list[Page]:
        cards = self.system.kinds[unit.kind].cards
        return [page for card in cards for page in self._fill(card, unit)]

    def summary(self) -> Page | None:
        return next(iter(self._summary), None)

    def system_cards(self) -> list[Page]:
        return list(self._system_cards)

    def mats(self) -> list[Page]:
        return [page for mat in self.system.mats for page in self._fill(mat, None)]

    def rulings(self) -> list[str]:
        """The system's rulings, but for those that an option holds."""
        return [evaluate(self.system, ruling, {}).strip() for ruling in self.system.rulings]

    @cached_property
    def _summary(self) -> list[Page]:
        return self._fill(self.system.summary, None)

    @cached_property
    def _system_cards(self) -> list[Page]:
        return [page for card in self.system.cards for page in self._fill(card, None)]

    def _fill(self, handout: h.Handout | None, unit: Unit | None) -> list[Page]:
        if not handout:
            return []
        id = f"{(unit or self.system).id}/{handout.name}"
        filler = _Filler(self.system, self.odds, self._answers)
        try:
            turns = filler.turns(handout.loop, handout.when, {unit.kind: unit} if unit else {})
            return [
                filler.page(handout, f"{id}/{number}" if handout.loop else id, turn)
                for number, turn in enumerate(turns, 1)
            ]
        except (RuleError, Refused) as error:
            raise fault("rule", f"{id} cannot be filled in. {error}", handout.span) from None


def has_constant_arguments(call: Call) -> bool:
    """Whether it is given no unit or record, so that its arguments can be a key to its answer."""
    return all(_is_constant(argument.type) for _, argument in call.arguments)


def _is_constant(type_: Type) -> bool:
    if isinstance(type_, ListOf):
        return _is_constant(type_.item)
    return not isinstance(type_, UnitOf | Record)


class _Filler(Interpreter):
    def __init__(self, system: System, source: OddsSource, answers: dict[object, Value]) -> None:
        super().__init__(system)
        self.source = source
        self.answers = answers

    def call(self, call: Call, arguments: Names) -> Value:
        """Units ask their helpers the same things. With no dice or state, the answer holds."""
        if not has_constant_arguments(call):
            return super().call(call, arguments)
        question = (call.procedure, *arguments.items())
        if question not in self.answers:
            self.answers[question] = super().call(call, arguments)
        return self.answers[question]

    def odds(self, odds: Odds, names: Names) -> str:
        chances = self.source(self.system, odds.of, names)
        mean = sum((value * chance for value, chance in chances.items()), Fraction())
        if odds.measure == "average":
            tenths = floor(mean * 10 + Fraction(1, 2))
            return f"{Decimal(tenths) / 10:.1f}"
        percent = floor(mean * 100 + Fraction(1, 2))
        # Only what is certain or impossible may look so.
        if percent in (0, 100) and mean not in (0, 1):
            return "<1%" if percent == 0 else ">99%"
        return f"{percent}%"

    def words(self, words: Words, names: Names) -> str:
        parts = [it if isinstance(it, str) else self.value(it, names) for it in words.parts]
        # A name by itself, such as a title, has nothing to be kept apart from.
        if len(parts) == 1 and isinstance(parts[0], str | Unit):
            return joined(*parts)
        pairs = zip(words.parts, parts, strict=True)
        return joined(*[it if it is part else printed(it) for part, it in pairs])

    def page(self, handout: h.Handout, id: str, names: Names) -> Page:
        blocks = tuple(
            self.block(block, names)
            for block in handout.blocks
            if not block.when or self.value(block.when, names)
        )
        title, subtitle = self.text(handout.title, names), self.text(handout.subtitle, names)
        return Page(id, title, subtitle, blocks, handout.is_secret, handout.copies)

    def text(self, words: Words, names: Names) -> str:
        """Thousands of sheets have the same few labels and figures, and share one copy of each."""
        return intern(self.words(words, names).strip()) if words.parts else ""

    def block(self, block: h.Block, names: Names) -> Block:
        content = self.content(block.content, names)
        title, note = self.text(block.title, names), self.text(block.note, names)
        return Block(title, content, note, block.is_wide, block.is_secret)

    def content(self, content: h.Content, names: Names) -> Content:
        match content:
            case h.Prose():
                return self.prose(content.text, names)
            case h.Stats():
                return Stats(self.entries(content.entries, names))
            case h.Blanks():
                return Blanks(self.entries(content.entries, names))
            case h.Grid():
                rows = self.turns(content.rows, None, names)
                return Grid(tuple(self.entries(content.columns, row) for row in rows))
            case h.Track():
                track = Track(self.value(content.total, names), self.value(content.every, names))
                if track.every < 1:
                    raise RuleError(f"A track cannot have a mark at every {track.every}.")
                return track
        assert_never(content)

    def entries(self, entries: tuple[h.Entry, ...], names: Names) -> tuple[Entry, ...]:
        return tuple(
            self.entry(entry, turn)
            for entry in entries
            for turn in self.turns(entry.loop, entry.when, names)
        )

    def entry(self, entry: h.Entry, names: Names) -> Entry:
        label, value = self.text(entry.label, names), self.text(entry.value, names)
        return Entry(label, value, self.text(entry.note, names), entry.is_secret)

    def prose(self, words: Words, names: Names) -> Prose:
        markdown, holes = [""], []
        for part in words.parts:
            if isinstance(part, str):
                markdown[-1] += part
            else:
                holes.append(printed(self.value(part, names)))
                markdown.append("")
        return Prose(tuple(markdown), tuple(holes))
