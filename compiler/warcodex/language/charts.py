"""Checks charts, tables and custom dice: their columns and their cells."""

import re
from typing import Literal

from warcodex import limits
from warcodex.diagnostics import Faults, fault, quoted, suggest
from warcodex.language.dice import total
from warcodex.language.row_keys import chart_keys, check_keys, refuse_gaps, table_keys
from warcodex.language.scope import Definitions, Section, refuse_reserved
from warcodex.model import types as t
from warcodex.model.system import Chart
from warcodex.model.values import Row, Value
from warcodex.source import scalars
from warcodex.source.nodes import Block, Items, Node, Scalar, as_block, as_items

Kind = Literal["chart", "table", "die", "deck"]

# `language.row_words` checks the holes in these.
WORDED_COLUMNS = ("label", "text")
MAYBE_A_HOLE = re.compile(r"(?s)\{.*?(\boptions\.|\w[(\[]|(?<![a-z])d[\dF%])", re.IGNORECASE)

_BLANKS: dict[str, tuple[t.Type, Value]] = {
    "int": (t.NUMBER, 0),
    "bool": (t.TRUTH, False),
    "text": (t.TEXT, ""),
    "list of int": (t.ListOf(t.NUMBER), ()),
    "list of text": (t.ListOf(t.TEXT), ()),
}


def check_chart(
    definitions: Definitions, kind: Kind, key: Scalar, node: Node, added: list[Block]
) -> Chart:
    spec = as_block(node, "rows")
    rows = definitions.written_rows[key.text] = spec.blocks("rows") + added
    charts, is_rolled = definitions.charts, kind in ("table", "die")
    declared = {name.text: _column(charts, of) for name, of in spec.block("columns").pairs()}
    first = spec.block("columns").updated(rows[0] if rows else Block())
    if not first.values or (kind != "chart" and not rows):
        raise fault("missing", f"`{key.text}` has no rows.", key.span)
    names = [name for name in first.values if not (is_rolled and name in ("roll", "weight"))]
    for name in names:
        refuse_reserved(name, first.keys[name].span)
    if kind != "chart" and any("text" in row for row in rows):
        # A row that needs no more words than its label need not say so.
        declared.setdefault("text", _BLANKS["text"])
        names = list(dict.fromkeys([*names, "text"]))
    if kind != "chart" and "label" not in names:
        raise fault("missing", f"Each row of `{key.text}` needs a `label`.", rows[0].span)
    if kind == "deck":
        declared |= {"label": (t.TEXT, None), "copies": (t.NUMBER, 1)}
        names = list(dict.fromkeys(["label", *names, "copies"]))
        _check_copies(key, rows)
    optional = [name for name, (_, blank) in declared.items() if blank is not None]
    _check_cells(rows, names, optional, ("roll", "weight") if is_rolled else ())

    dice, modifiers = None, _modifiers(spec)
    if not is_rolled:
        key_name, *names = names
        keys, by_number = chart_keys(rows, key_name, declared.get(key_name, (None,))[0])
    else:
        key_name, by_number = "roll", True
        keys, dice = table_keys(spec, rows, key, modifiers)
    check_keys(keys, by_number, dice)

    if modifiers:
        refuse_gaps([(key.low, key.high) for key in keys], spec["modifier"].span)

    is_count = by_number and all(key.low == key.high for key in keys)
    values = [key.low if is_count and key.low is not None else key.text for key in keys]
    words = t.Text(tuple(key.text for key in keys) or None)
    if kind == "deck" and any(MAYBE_A_HOLE.search(key.text) for key in keys):
        help = "A card is known by its label. Put the hole in its `text`."
        raise fault("bad-value", "The label of a card cannot have a hole.", key.span, help)
    columns = [t.Member(key_name, t.NUMBER if is_count else words)]
    cells: list[dict[str, Value]] = [{key_name: value} for value in values]
    for name in names:
        type_, blank = declared.get(name) or (_inferred(name, [row[name] for row in rows]), None)
        for row, filled in zip(rows, cells, strict=True):
            filled[name] = _cell(row[name], type_) if name in row else blank
        is_worded = kind != "chart" and name in WORDED_COLUMNS and type_ == t.TEXT
        if (
            type_ == t.TEXT
            and name not in declared
            and not (is_worded and any(MAYBE_A_HOLE.search(it[name]) for it in cells))
        ):
            type_ = t.Text(tuple(dict.fromkeys(filled[name] for filled in cells)))
        columns.append(t.Member(name, type_))
    labels = [_label(row) if "label" in names else "" for row in rows]

    return Chart(
        name=key.text,
        kind=kind,
        title=scalars.words_at(spec, "name", scalars.title_from(key.text)),
        about=scalars.words_at(spec, "about"),
        made_up=scalars.truth_at(spec, "made_up"),
        columns=tuple(columns),
        rows=tuple(
            Row(value, label or key.text, filled, key.low, key.high)
            for key, value, label, filled in zip(keys, values, labels, cells, strict=True)
        ),
        by_number=by_number,
        dice=dice,
        total=dice and total(dice, "_die"),
        modifiers=modifiers,
    )


def _modifiers(spec: Block) -> range:
    if "modifier" not in spec:
        return range(0)
    low, high = (scalars.read_number(spec.block("modifier")[end]) for end in ("min", "max"))
    if low > high:
        raise fault("bad-value", "`min` is more than `max`.", spec["modifier"].span)
    return range(low, high + 1)


def _check_copies(deck: Scalar, rows: list[Block]) -> None:
    copies = [scalars.read_number(row["copies"]) if "copies" in row else 1 for row in rows]
    for row, count in zip(rows, copies, strict=True):
        if count < 1:
            help = "To take it out of the deck, delete its row."
            raise fault("bad-value", "A card has at least 1 copy.", row["copies"].span, help)
    if sum(copies) > limits.DECK_CARDS:
        raise fault("limit", f"A deck has at most {limits.DECK_CARDS} cards.", deck.span)


def _column(charts: Section[Chart], node: Node) -> tuple[t.Type, Value]:
    """A declared column's type, and the value of a cell that is left out, if one may be."""
    written = scalars.read_words(node)
    if written in _BLANKS:
        return _BLANKS[written]
    kinds = [f"{word} of {chart}" for word in ("key", "keys") for chart in charts]
    if written not in kinds:
        help = suggest(written, [*_BLANKS, *kinds])
        raise fault("unknown-name", f"A column cannot be {quoted(written)}.", node.span, help)
    word, _, chart = written.split()
    keys = charts.get(chart, node.span).columns[0].type
    return (keys, None) if word == "key" else (t.ListOf(keys), ())


def _check_cells(
    rows: list[Block], names: list[str], optional: list[str], others: tuple[str, ...]
) -> None:
    faults = Faults()
    for row in rows:
        unknown = [key for key, _ in row.pairs() if key.text not in (*names, *others)]
        for key in unknown:
            help = f"{suggest(key.text, names)} A column that some rows lack goes under `columns`."
            faults.add(fault("unknown-key", f"There is no column `{key.text}`.", key.span, help))
        for name in names:
            if name not in row and name not in optional and not unknown:
                faults.add(fault("missing", f"This row has no `{name}`.", row.span))
    faults.stop_if_any()


def _inferred(column: str, cells: list[Node]) -> t.Type:
    if any(isinstance(cell, Items) for cell in cells):
        return t.ListOf(_inferred(column, [item for cell in cells for item in as_items(cell)]))
    texts = [scalars.one_value(cell, "one value").text for cell in cells]
    # Going by the first row makes a slip in a later one a fault, and not a column of text.
    # But labels such as `1`, `2` and `many` are no slip.
    telling = texts if column == "label" else texts[:1]
    if texts and all(scalars.number_in(text) is not None for text in telling):
        return t.NUMBER
    is_truth = texts and texts[0].lower() in ("true", "false")
    if is_truth and all(scalars.truth_in(text) is not None for text in telling):
        return t.TRUTH
    return t.TEXT


def _label(row: Block) -> str:
    """As it was written, even in a column of numbers: a face may be called `+1`, or `0`."""
    return ", ".join(map(scalars.read_words, row.items("label")))


def _cell(node: Node, type_: t.Type) -> Value:
    match type_:
        case t.Number():
            return scalars.read_number(node)
        case t.Truth():
            return scalars.read_truth(node)
        case t.ListOf(item):
            return tuple(_cell(part, item) for part in as_items(node))
        case t.Text(tuple(words)):
            return scalars.read_choice(node, {word: word for word in words})
    return scalars.read_words(node)
