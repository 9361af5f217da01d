"""Checks charts, tables and custom dice: their columns, and that no number has two rows or none."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from warcodex import limits
from warcodex.diagnostics import Faults, Span, fault, quoted, suggest
from warcodex.language.scope import Section, refuse_reserved
from warcodex.model import types as t
from warcodex.model.system import Chart
from warcodex.model.values import Row, Value
from warcodex.source import scalars
from warcodex.source.nodes import Block, Items, Node, Scalar, as_block

Kind = Literal["chart", "table", "die"]

_RANGE = re.compile(
    r"(?P<low>[-−]?\d{1,13})\s*(?:(?:[-–—]|to)\s*(?P<high>[-−]?\d{1,13})|(?P<up>\+|or more))"
    r"|(?P<top>[-−]?\d{1,13})\s+or less"
)
_BLANKS: dict[str, tuple[t.Type, Value]] = {
    "int": (t.NUMBER, 0),
    "bool": (t.TRUTH, False),
    "text": (t.TEXT, ""),
    "list of int": (t.ListOf(t.NUMBER), ()),
    "list of text": (t.ListOf(t.TEXT), ()),
}


@dataclass(frozen=True)
class _Key:
    """What looks a row up: a word, or the numbers from `low` to `high`."""

    text: str
    span: Span
    low: int | None = None
    high: int | None = None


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
        refuse_reserved(name, lambda: first.keys[name].span)  # noqa: B023
    if kind != "chart" and "label" not in names:
        raise fault("missing", f"Each row of `{key.text}` needs a `label`.", rows[0].span)
    optional = [name for name, (_, blank) in declared.items() if blank is not None]
    _check_cells(rows, names, optional, () if kind == "chart" else ("roll", "weight"))

    dice = None
    if kind == "chart":
        key_name, *names = names
        keys, by_number = _chart_keys(rows, key_name, declared.get(key_name, (None,))[0])
    else:
        key_name, by_number = "roll", True
        keys, dice = _table_keys(spec, rows, key)
    _check_keys(keys, by_number, dice)

    is_count = by_number and all(key.low == key.high for key in keys)
    values = [key.low if is_count and key.low is not None else key.text for key in keys]
    words = t.Text(tuple(key.text for key in keys) or None)
    columns = [t.Member(key_name, t.NUMBER if is_count else words)]
    cells: list[dict[str, Value]] = [{key_name: value} for value in values]
    for name in names:
        type_, blank = declared.get(name) or (_inferred([row[name] for row in rows]), None)
        for row, filled in zip(rows, cells, strict=True):
            filled[name] = _cell(row[name], type_) if name in row else blank
        if type_ == t.TEXT and name not in declared:
            type_ = t.Text(tuple(dict.fromkeys(filled[name] for filled in cells)))
        columns.append(t.Member(name, type_))

    return Chart(
        name=key.text,
        kind=kind,
        title=scalars.words_at(spec, "name", scalars.title_from(key.text)),
        about=scalars.words_at(spec, "about"),
        made_up=scalars.truth_at(spec, "made_up"),
        columns=tuple(columns),
        rows=tuple(
            Row(value, str(filled.get("label") or key.text), filled, key.low, key.high)
            for key, value, filled in zip(keys, values, cells, strict=True)
        ),
        by_number=by_number,
        dice=dice,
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
    keys = charts.get(chart, lambda: node.span).columns[0].type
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


def _inferred(cells: list[Node]) -> t.Type:
    if any(isinstance(cell, Items) for cell in cells):
        return t.ListOf(_inferred([item for cell in cells for item in _items(cell)]))
    texts = [scalars.one_value(cell, "one value").text for cell in cells]
    # Going by the first row makes a slip in a later one a fault, and not a column of text.
    if texts and scalars.number_in(texts[0]) is not None:
        return t.NUMBER
    return t.TRUTH if texts and texts[0].lower() in ("true", "false") else t.TEXT


def _items(node: Node) -> list[Node]:
    return node.items if isinstance(node, Items) else [node]


def _cell(node: Node, type_: t.Type) -> Value:
    match type_:
        case t.Number():
            return scalars.read_number(node)
        case t.Truth():
            return scalars.read_truth(node)
        case t.ListOf(item):
            return tuple(_cell(part, item) for part in _items(node))
        case t.Text(tuple(words)):
            return scalars.read_choice(node, {word: word for word in words})
    return scalars.read_words(node)


def _chart_keys(rows: list[Block], name: str, declared: t.Type | None) -> tuple[list[_Key], bool]:
    for row in rows:
        if name not in row:
            raise fault("missing", f"This row has no `{name}`, which is its key.", row.span)
    written = [_Key(scalars.read_words(row[name]), row[name].span) for row in rows]
    by_number = declared == t.NUMBER if declared else _range(written[0]) is not None
    return ([_required_range(key) for key in written] if by_number else written), by_number


def _table_keys(spec: Block, rows: list[Block], name: Scalar) -> tuple[list[_Key], tuple[int, int]]:
    if "roll" in spec:
        written = re.fullmatch(r"([1-9]\d?)?d([1-9]\d{0,3})", spec.scalar("roll").text)
        assert written
        dice = int(written[1] or 1), int(written[2])
        for row in rows:
            if "roll" not in row or "weight" in row:
                message = "In a table with a `roll`, each row needs a `roll` and no `weight`."
                raise fault("missing", message, row.span)
        keys = [_Key(scalars.read_words(row["roll"]), row["roll"].span) for row in rows]
        if dice == (1, 100):
            keys = [replace(key, text=re.sub(r"\b00\b", "100", key.text)) for key in keys]
        return [_within(_required_range(key), dice) for key in keys], dice

    keys, top = [], 0
    for row in rows:
        if "roll" in row:
            help = "Add a line such as `roll: d20` above `rows`."
            raise fault("missing", f"`{name.text}` does not say what is rolled.", name.span, help)
        weight = scalars.read_number(row["weight"]) if "weight" in row else 1
        if weight < 1 or top + weight > limits.DIE_SIDES:
            message = f"A weight is at least 1, and all add up to at most {limits.DIE_SIDES:,}."
            raise fault("bad-value", message, row.span)
        keys.append(_ranged(row.span, top + 1, top + weight))
        top += weight
    return keys, (1, top)


def _range(key: _Key) -> _Key | None:
    if (number := scalars.number_in(key.text)) is not None:
        return _ranged(key.span, number, number)
    if not (match := _RANGE.fullmatch(key.text)):
        return None
    low, high = match["low"], match["high"] or match["top"]
    return _ranged(key.span, scalars.number_in(low or ""), scalars.number_in(high or ""))


def _required_range(key: _Key) -> _Key:
    ranged = _range(key)
    if not ranged or (
        ranged.low is not None and ranged.high is not None and ranged.low > ranged.high
    ):
        help = "Write one such as `7`, `1-5`, `19+` or `15 or less`."
        raise fault("wrong-type", f"{quoted(key.text)} is not a number or a range.", key.span, help)
    return ranged


def _ranged(span: Span, low: int | None, high: int | None) -> _Key:
    if low is None:
        text = f"{high} or less"
    elif high is None:
        text = f"{low}+"
    else:
        text = str(low) if low == high else f"{low}–{high}" if low >= 0 else f"{low} to {high}"
    return _Key(text, span, low, high)


def _within(key: _Key, dice: tuple[int, int]) -> _Key:
    """A table's row, with an open end closed at what the dice can show."""
    least, most = dice[0], dice[0] * dice[1]
    low, high = least if key.low is None else key.low, most if key.high is None else key.high
    if not least <= low <= high <= most:
        raise fault("bad-value", f"The dice show only {least} to {most}.", key.span)
    return _ranged(key.span, low, high)


def _check_keys(keys: list[_Key], by_number: bool, dice: tuple[int, int] | None) -> None:
    faults = Faults()
    if not by_number:
        seen = set()
        for key in keys:
            if key.text.lower() in seen:
                faults.add(fault("duplicate", f"{quoted(key.text)} has two rows.", key.span))
            seen.add(key.text.lower())
    else:
        ordered = sorted(keys, key=lambda key: (key.low is not None, key.low))
        if dice:
            # Rows just outside what the dice can show, so that a gap at either end is found.
            under, over = dice[0] - 1, dice[0] * dice[1] + 1
            ordered = [_ranged(ordered[0].span, under, under), *ordered]
            ordered.append(_ranged(ordered[-1].span, over, over))
        for before, after in pairwise(ordered):
            if before.high is None or after.low is None or after.low <= before.high:
                faults.add(fault("overlap", f"{after.text} overlaps {before.text}.", after.span))
            elif after.low > before.high + 1:
                gap = _ranged(after.span, before.high + 1, after.low - 1)
                faults.add(fault("gap", f"No row covers {gap.text}.", after.span))
    faults.stop_if_any()
