"""Checks charts, tables and custom dice: their columns and their cells."""

from typing import Literal

from warcodex.diagnostics import Faults, fault, quoted, suggest
from warcodex.language.dice import total
from warcodex.language.row_keys import chart_keys, check_keys, table_keys
from warcodex.language.scope import Section, refuse_reserved
from warcodex.model import types as t
from warcodex.model.system import Chart
from warcodex.model.values import Row, Value
from warcodex.source import scalars
from warcodex.source.nodes import Block, Items, Node, Scalar, as_block, as_items

Kind = Literal["chart", "table", "die"]

_BLANKS: dict[str, tuple[t.Type, Value]] = {
    "int": (t.NUMBER, 0),
    "bool": (t.TRUTH, False),
    "text": (t.TEXT, ""),
    "list of int": (t.ListOf(t.NUMBER), ()),
    "list of text": (t.ListOf(t.TEXT), ()),
}


def check_chart(
    charts: Section[Chart], kind: Kind, key: Scalar, node: Node, added: list[Block]
) -> Chart:
    spec = as_block(node, "rows")
    rows = spec.blocks("rows") + added
    declared = {name.text: _column(charts, of) for name, of in spec.block("columns").pairs()}
    first = spec.block("columns").updated(rows[0] if rows else Block())
    if not first.values or (kind != "chart" and not rows):
        raise fault("missing", f"`{key.text}` has no rows.", key.span)
    names = [name for name in first.values if kind == "chart" or name not in ("roll", "weight")]
    for name in names:
        refuse_reserved(name, first.keys[name].span)
    if kind != "chart" and any("text" in row for row in rows):
        # A row that needs no more words than its label need not say so.
        declared.setdefault("text", _BLANKS["text"])
        names = list(dict.fromkeys([*names, "text"]))
    if kind != "chart" and "label" not in names:
        raise fault("missing", f"Each row of `{key.text}` needs a `label`.", rows[0].span)
    optional = [name for name, (_, blank) in declared.items() if blank is not None]
    _check_cells(rows, names, optional, () if kind == "chart" else ("roll", "weight"))

    dice = None
    if kind == "chart":
        key_name, *names = names
        keys, by_number = chart_keys(rows, key_name, declared.get(key_name, (None,))[0])
    else:
        key_name, by_number = "roll", True
        keys, dice = table_keys(spec, rows, key)
    check_keys(keys, by_number, dice)

    is_count = by_number and all(key.low == key.high for key in keys)
    values = [key.low if is_count and key.low is not None else key.text for key in keys]
    words = t.Text(tuple(key.text for key in keys) or None)
    columns = [t.Member(key_name, t.NUMBER if is_count else words)]
    cells: list[dict[str, Value]] = [{key_name: value} for value in values]
    for name in names:
        type_, blank = declared.get(name) or (_inferred(name, [row[name] for row in rows]), None)
        for row, filled in zip(rows, cells, strict=True):
            filled[name] = _cell(row[name], type_) if name in row else blank
        if type_ == t.TEXT and name not in declared:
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
    )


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
