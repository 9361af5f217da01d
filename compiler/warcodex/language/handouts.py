"""Checks the layout of sheets, cards and summaries."""

from collections.abc import Iterable
from dataclasses import replace

from warcodex.diagnostics import Faults, fault
from warcodex.language.formulas import check_pure, check_turns, check_words
from warcodex.language.scope import Scope
from warcodex.model import handout as h
from warcodex.model.formula import Get, Variable, Words
from warcodex.model.system import Field
from warcodex.model.types import NUMBER, TEXT, UnitOf, is_showable
from warcodex.source.nodes import Block, Scalar, as_block, block_of
from warcodex.source.scalars import truth_at

_CONTENTS = ("text", "stats", "grid", "track", "blanks")


def check_cards(scope: Scope, cards: Block, faults: Faults) -> tuple[h.Handout, ...]:
    checked = []
    for key, node in cards.pairs():
        with faults.noting():
            checked.append(check_handout(scope, f"card-{key.text}", as_block(node)))
    return tuple(checked)


def check_handout(scope: Scope, name: str, spec: Block) -> h.Handout:
    turns = check_turns(replace(scope, is_printed=True), spec)
    faults, blocks = Faults(), []
    written = spec.blocks("blocks")
    if "text" in spec:
        written.insert(0, as_block(spec["text"], "text"))
    for block in written:
        with faults.noting():
            blocks.append(_block(turns.scope, block))
    with faults.noting():
        title, subtitle = _words(turns.scope, spec, "title"), _words(turns.scope, spec, "subtitle")
    faults.stop_if_any()
    return h.Handout(name, spec.span, title, subtitle, tuple(blocks), turns.loop, turns.when)


def plain_sheet(kind: Scalar, title: str, fields: Iterable[Field]) -> h.Handout:
    """The sheet of a unit type that lays out none: its figures, and room to keep its state."""
    unit = Variable(UnitOf(kind.text), kind.text)
    name, *shown = (field for field in fields if is_showable(field.type))

    def text(*parts: str | Field) -> Words:
        holes = (Get(p.type, unit, p.name) if isinstance(p, Field) else p for p in parts)
        return Words(TEXT, tuple(holes))

    stats = tuple(
        h.Entry(text(field.label), text(field), text(), None, None)
        for field in shown
        if field.role != "state"
    )
    state = tuple(
        h.Entry(text(field.label), text(), text("starts at ", field), None, None)
        for field in shown
        if field.changes
    )
    contents: list[h.Stats | h.Blanks] = [h.Stats(stats), h.Blanks(state)]
    blocks = tuple(h.Block(text(), part, text(), True, None) for part in contents if part.entries)
    return h.Handout("sheet", kind.span, text(name), text(title), blocks, None, None)


def _block(scope: Scope, spec: Block) -> h.Block:
    return h.Block(
        title=_words(scope, spec, "title"),
        content=_content(scope, spec),
        note=_words(scope, spec, "note"),
        is_wide=truth_at(spec, "wide"),
        when=check_turns(scope, spec).when,
    )


def _content(scope: Scope, spec: Block) -> h.Content:
    match [key for key in _CONTENTS if key in spec]:
        case ["text"]:
            return h.Prose(_words(scope, spec, "text"))
        case ["stats"]:
            return h.Stats(_entries(scope, spec, "stats"))
        case ["blanks"]:
            return h.Blanks(_entries(scope, spec, "blanks"))
        case ["grid"]:
            rows = check_turns(scope, spec.block("grid"), "rows")
            assert rows.loop
            return h.Grid(rows.loop, _entries(rows.scope, spec.block("grid"), "columns"))
        case ["track"]:
            track = spec.block("track")
            total, every = (check_pure(scope, track[key], NUMBER) for key in ("total", "every"))
            return h.Track(total.formula, every.formula)
    listed = ", ".join(f"`{key}`" for key in _CONTENTS)
    raise fault("missing", f"A block holds exactly one of {listed}.", spec.span)


def _entries(scope: Scope, owner: Block, key: str) -> tuple[h.Entry, ...]:
    """A list of entries or, for short, a block of `label: value` lines."""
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
            turns = check_turns(scope, spec)
            label, value, note = (
                _words(turns.scope, spec, key) for key in ("label", "value", "note")
            )
            entries.append(h.Entry(label, value, note, turns.loop, turns.when))
    faults.stop_if_any()
    return tuple(entries)


def _words(scope: Scope, spec: Block, key: str) -> Words:
    return check_words(scope, spec.scalar(key))
