"""Checks the layout of sheets, cards, mats and summaries, and finds what in them is secret."""

from collections.abc import Iterable
from dataclasses import replace

from warcodex import limits
from warcodex.diagnostics import Faults, fault
from warcodex.language.formulas import Turns, check_pure, check_text, check_turns
from warcodex.language.scope import Scope
from warcodex.model import handout as h
from warcodex.model.formula import Formula, Get, Variable, Words, walk
from warcodex.model.system import Field
from warcodex.model.types import NUMBER, TEXT, Secrecy, UnitOf, is_showable
from warcodex.source.nodes import Block, Scalar, as_block, block_of
from warcodex.source.scalars import read_number, truth_at

_CONTENTS = ("text", "stats", "grid", "track", "blanks")


def check_cards(
    scope: Scope, cards: Block, faults: Faults, sort: str = "card"
) -> tuple[h.Handout, ...]:
    checked = []
    for key, node in cards.pairs():
        with faults.noting():
            checked.append(check_handout(scope, f"{sort}-{key.text}", as_block(node)))
    return tuple(checked)


def check_handout(scope: Scope, name: str, spec: Block) -> h.Handout:
    page = _Part(replace(scope, is_printed=True), spec)
    faults, blocks = Faults(), []
    written = spec.blocks("blocks")
    if "text" in spec:
        written.insert(0, as_block(spec["text"], "text"))
    for block in written:
        with faults.noting():
            blocks.append(_block(page.scope, block))
    with faults.noting():
        title, subtitle = page.words("title"), page.words("subtitle")
    with faults.noting():
        copies = _copies(name, spec)
    faults.stop_if_any()
    loop, when, is_secret = page.loop, page.when, page.is_secret
    return h.Handout(name, spec.span, title, subtitle, tuple(blocks), loop, when, is_secret, copies)


def _copies(name: str, spec: Block) -> int:
    if "copies" not in spec:
        return 1
    span = spec["copies"].span
    if not name.startswith("card-"):
        help = "Ask for more of a whole page when you print it."
        raise fault("unknown-key", "Only a card can have `copies`.", span, help)
    if not 1 <= (copies := read_number(spec["copies"])) <= limits.CARD_COPIES:
        raise fault("limit", f"A card has from 1 to {limits.CARD_COPIES} copies.", span)
    return copies


def plain_sheet(kind: Scalar, title: str, fields: Iterable[Field]) -> h.Handout:
    """The sheet of a unit type that lays out none: its figures, and room to keep its state."""
    unit = Variable(UnitOf(kind.text), kind.text)
    name, *shown = (f for f in fields if is_showable(f.type) and f.name != "picture")

    def text(*parts: str | Field) -> Words:
        holes = (Get(p.type, unit, p.name) if isinstance(p, Field) else p for p in parts)
        return Words(TEXT, tuple(holes))

    def entry(field: Field, value: Words, note: Words) -> h.Entry:
        return h.Entry(text(field.label), value, note, None, None, field.secrecy > Secrecy.PUBLIC)

    stats = tuple(entry(field, text(field), text()) for field in shown if field.role != "state")
    state = tuple(
        entry(field, text(), text("starts at ", field)) for field in shown if field.changes
    )
    contents: list[h.Stats | h.Blanks] = [h.Stats(stats), h.Blanks(state)]
    blocks = tuple(h.Block(text(), part, text(), True, None) for part in contents if part.entries)
    return h.Handout("sheet", kind.span, text(name), text(title), blocks, None, None)


class _Part:
    """A page, a block or an entry. It is secret if it says so, or once it has read a secret."""

    def __init__(self, scope: Scope, spec: Block) -> None:
        self.spec, self.scope, self.is_secret = spec, scope, "show" in spec
        turns = self.turns(spec, "for")
        self.scope, self.loop, self.when = turns.scope, turns.loop, turns.when

    def turns(self, spec: Block, key: str) -> Turns:
        turns = check_turns(self.scope, spec, key)
        self.is_secret |= turns.secrecy > Secrecy.PUBLIC
        return turns

    def number(self, spec: Block, key: str) -> Formula:
        checked = check_pure(self.scope, spec[key], NUMBER)
        self.is_secret |= checked.secrecy > Secrecy.PUBLIC
        return checked.formula

    def words(self, key: str) -> Words:
        checked = check_text(self.scope, self.spec.scalar(key))
        self.is_secret |= checked.secrecy > Secrecy.PUBLIC
        assert isinstance(checked.formula, Words)
        return checked.formula


def _block(scope: Scope, spec: Block) -> h.Block:
    block = _Part(scope, spec)
    title, content, note = block.words("title"), _content(block), block.words("note")
    return h.Block(title, content, note, truth_at(spec, "wide"), block.when, block.is_secret)


def _content(block: _Part) -> h.Content:
    spec = block.spec
    match [key for key in _CONTENTS if key in spec]:
        case ["text"]:
            return h.Prose(block.words("text"))
        case ["stats"]:
            return h.Stats(_entries(block.scope, spec, "stats"))
        case ["blanks"]:
            return h.Blanks(_entries(block.scope, spec, "blanks"))
        case ["grid"]:
            rows = block.turns(spec.block("grid"), "rows")
            assert rows.loop
            columns = _entries(rows.scope, spec.block("grid"), "columns", rows.loop.variable)
            # Without the column that heads them, the rows mean nothing.
            block.is_secret |= any(column.is_secret for column in columns[:1])
            return h.Grid(rows.loop, columns)
        case ["track"]:
            track = spec.block("track")
            return h.Track(block.number(track, "total"), block.number(track, "every"))
    listed = ", ".join(f"`{key}`" for key in _CONTENTS)
    raise fault("missing", f"A block holds exactly one of {listed}.", spec.span)


def _entries(scope: Scope, owner: Block, key: str, row: str = "") -> tuple[h.Entry, ...]:
    """A list of entries or, for short, a block of `label: value` lines. `row` is a grid's."""
    if isinstance(short := owner[key], Block):
        written = [
            block_of([(Scalar("label"), label), (Scalar("value"), value)], label.span)
            for label, value in short.pairs()
        ]
    else:
        written = owner.blocks(key)
    entries, faults = [], Faults()
    for spec in written:
        with faults.noting():
            part = _Part(scope, spec)
            label, value, note = map(part.words, ("label", "value", "note"))
            entries.append(h.Entry(label, value, note, part.loop, part.when, part.is_secret))
            if row:
                _refuse_uneven(entries[-1], spec, row)
    faults.stop_if_any()
    return tuple(entries)


def _refuse_uneven(column: h.Entry, spec: Block, row: str) -> None:
    """Every row must have the same columns, or a cell would sit under the wrong heading."""
    for key, part in (("for", column.loop), ("when", column.when), ("label", column.label)):
        if any(isinstance(node, Variable) and node.name == row for node in walk(part)):
            raise fault(
                "bad-value",
                f"A column is the same in every row, so its `{key}` cannot read `{row}`.",
                spec[key].span,
                "To leave some cells empty, give it a `value` such as \"{if … then … else ''}\".",
            )
