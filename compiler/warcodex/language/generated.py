"""Procedures that no author wrote: those that roll a table, and those that draw from a deck.

Every later stage runs them as it does any other. A helper's name starts with an underscore, as an
author's never does.
"""

from collections.abc import Iterable
from dataclasses import replace

from warcodex.diagnostics import Span
from warcodex.language import dice
from warcodex.language.scope import Definitions
from warcodex.model import formula as f
from warcodex.model import types as t
from warcodex.model.system import Chart, Field, Procedure, Step
from warcodex.source.scalars import title_from


def helper(name: str, span: Span, inputs: Iterable[Field]) -> Procedure:
    """One that rolls dice, with all its parts still to be filled in."""
    return Procedure(
        name=name,
        title=name,
        about="",
        span=span,
        inputs=tuple(inputs),
        requires=(),
        steps=(),
        gives=None,
        says=None,
        whispers=None,
        offers=(),
        changes=(),
        follow_ups=(),
        outputs=(),
        is_helper=True,
        rolls_dice=True,
        changes_state=False,
    )


def parameter(variable: f.Variable, span: Span) -> Field:
    return Field(variable.name, title_from(variable.name), "", variable.type, span)


def rolled_cell(definitions: Definitions, row: f.Formula, column: str) -> f.Call | None:
    """The call that rolls the holes in a row's label or text, if any row of its table has some."""
    assert isinstance(row.type, t.RowOf)
    name = f"_{column}_of_{row.type.chart}"
    return f.Call(t.TEXT, name, (("row", row),)) if name in definitions.generated else None


def rolled_row(table: Chart, modifier: f.Formula | None, item: str) -> f.Formula:
    """A total past either end of the table gives the row at that end."""
    assert table.dice
    total = dice.total(table.dice, item)
    if modifier:
        ends = [end for row in table.rows for end in (row.low, row.high) if end is not None]
        bounds = (f.Constant(t.NUMBER, end) for end in (min(ends), max(ends)))
        total = f.Apply(t.NUMBER, "clamp", (f.Apply(t.NUMBER, "+", (total, modifier)), *bounds))
    return f.Lookup(t.RowOf(table.name), table.name, total)


def table_macro(definitions: Definitions, table: Chart, span: Span) -> Procedure | None:
    """For a table that is more than a VTT's own tables can roll. The result goes to the GM."""
    assert table.dice
    row = f.Variable(t.RowOf(table.name), "result")
    label, text = (rolled_cell(definitions, row, column) for column in ("label", "text"))
    if table.dice.is_plain and not (label or text or table.modifiers):
        return None
    inputs, modifier = [], None
    if table.modifiers:
        modifier = f.Variable(t.NUMBER, "modifier")
        ends = table.modifiers[0], table.modifiers[-1]
        low, high, usual = (f.Constant(t.NUMBER, it) for it in (*ends, sorted([*ends, 0])[1]))
        inputs.append(replace(parameter(modifier, span), low=low, high=high, default=usual))
    steps = [Step("result", "Result", rolled_row(table, modifier, "_die"), t.Secrecy.GM, False)]
    parts: list[str | f.Formula] = [label or row]
    for column in (it for it in table.columns if it.name == "text"):
        written, blank = f.Get(column.type, row, "text"), f.Constant(t.TEXT, "")
        words = f.Words(t.TEXT, (": ", text or written))
        is_text = isinstance(column.type, t.Text)
        test = f.Apply(t.TRUTH, "!=", (written, blank))
        parts.append(f.If(t.TEXT, test, words, blank) if is_text else words)
    whispers = f.Words(t.TEXT, tuple(parts))
    if label or text:
        steps.append(Step("text", "Text", whispers, t.Secrecy.GM, quiet=True))
        whispers = f.Words(t.TEXT, (f.Variable(t.TEXT, "text"),))
    return replace(
        helper(table.name, span, inputs),
        title=table.title,
        about=table.about,
        steps=tuple(steps),
        whispers=whispers,
        outputs=tuple(steps),
        is_helper=False,
    )
