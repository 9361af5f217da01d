"""Checks the holes in a row's `label` and `text`, which can read options and roll dice.

Tables come from books and other programs, with braces of their own. So only a formula that rolls
dice, reads an option or makes a call is a hole, and all other braces stay as they are written.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from warcodex.diagnostics import SourceError
from warcodex.language import dice
from warcodex.language import syntax as s
from warcodex.language.calls import Checker
from warcodex.language.charts import MAYBE_A_HOLE, WORDED_COLUMNS
from warcodex.language.formulas import refuse_effects
from warcodex.language.generated import helper, parameter
from warcodex.language.parser import parse_template
from warcodex.language.scope import Definitions, Scope
from warcodex.model import formula as f
from warcodex.model import types as t
from warcodex.model.system import Chart, Wording
from warcodex.source.nodes import Node, Scalar
from warcodex.source.scalars import read_words

_BRACES = re.compile(r"\{\{.*?\}\}|\{(?:[^{}]|\{[^{}]*\})*\}", re.DOTALL)
# A mistake in one of these is reported, since no book would print them.
_SURELY_A_HOLE = re.compile(r"\boptions\.\w|\broll\((?:[^,()]*,)?\s*(?!d\d)[a-z]")
_ON_PAPER = re.compile(
    r"\boptions\.(?P<option>\w+)|\broll\((?:(?P<times>[^,=]+),\s*)?(?P<table>\w+)"
    r"(?:,\s*modifier\s*=\s*(?P<modifier>(?:[^()]|\([^()]*\))+))?\)(?:\.(?:label|text)\b)?"
)
_SIMPLE_DICE = re.compile(r"\d*d(?!666?\b)\d+(?: ?[-+*] ?\d+)*")


def check_row_words(definitions: Definitions, key: Scalar, node: Node) -> tuple[Wording, ...]:
    """For each column with dice in its holes, this adds the helper that rolls a row's."""
    chart = definitions.charts.get(key.text)
    if chart.kind == "chart":
        return ()
    columns = [it.name for it in chart.columns if it.name in WORDED_COLUMNS and it.type == t.TEXT]
    wordings = []
    for column in columns:
        rolled = {}
        for place, row in enumerate(definitions.written_rows[key.text]):
            if isinstance(cell := row.values.get(column), Scalar) and (
                pieces := list(_pieces(definitions, cell))
            ):
                printed = f.Words(t.TEXT, tuple(it for _, paper in pieces for it in paper))
                wordings.append(Wording(place, column, printed, _simple_dice(pieces), cell.span))
                if any(paper != [part] for part, paper in pieces):
                    rolled[place] = f.Words(t.TEXT, tuple(part for part, _ in pieces))
        if rolled:
            _add_helper(definitions, chart, column, rolled, key)
    return tuple(wordings)


_Parts = list[str | f.Formula]


def _pieces(definitions: Definitions, cell: Scalar) -> Iterator[tuple[str | f.Formula, _Parts]]:
    """Each part of a text that has holes, with what paper says in its place."""
    place = len(cell.text) - len(cell.text.lstrip())
    start = place
    for braces in _BRACES.finditer(cell.text):
        if hole := _hole(definitions, cell, braces):
            yield (between := cell.text[place : braces.start()]), [between]
            yield hole
            place = braces.end()
    if place > start:
        read_words(cell)
        yield (rest := cell.text[place:].rstrip()), [rest]


def _hole(
    definitions: Definitions, cell: Scalar, braces: re.Match[str]
) -> tuple[f.Formula, _Parts] | None:
    written = braces[0][1:-1].strip()
    if braces[0].startswith("{{") or not MAYBE_A_HOLE.search(braces[0]):
        return None
    checker = Checker(Scope(definitions), cell, may_roll=True)
    try:
        (syntax,) = parse_template(cell, braces.start(), braces.end(), ()).parts
        assert isinstance(syntax, s.Syntax)
        formula = checker.hole(syntax)
        refuse_effects(checker, may_roll=True)
    except SourceError:
        if _SURELY_A_HOLE.search(written):
            raise
        return None
    if not checker.effects.rolls_dice:
        return formula, [formula]
    if isinstance(syntax, s.Dice):
        formula = dice.added_up(formula)
    return _in_full(checker, formula, syntax), list(_on_paper(definitions, written))


def _in_full(checker: Checker, formula: f.Formula, syntax: s.Syntax) -> f.Formula:
    """A row that is rolled gives its label and, in brackets, its text, with their own holes."""
    type_ = t.item_type(formula.type)
    if not isinstance(type_, t.RowOf):
        return formula
    row, columns = f.Variable(type_, f"_row{syntax.start}"), checker.members(type_, syntax)
    parts: _Parts = [checker.cell(row, "label", syntax) if "label" in columns else row]
    if "text" in columns and isinstance(columns["text"].type, t.Text):
        has_text = f.Apply(t.TRUTH, "!=", (f.Get(t.TEXT, row, "text"), f.Constant(t.TEXT, "")))
        text = f.Words(t.TEXT, (" (", checker.cell(row, "text", syntax), ")"))
        parts.append(f.If(t.TEXT, has_text, text, f.Constant(t.TEXT, "")))
    rows = formula if formula.type != type_ else f.Apply(t.ListOf(type_), "list", (formula,))
    return f.Each(t.ListOf(t.TEXT), f.Loop(row.name, rows), f.Words(t.TEXT, tuple(parts)))


def _on_paper(definitions: Definitions, written: str) -> Iterator[str | f.Formula]:
    place = 0
    for found in _ON_PAPER.finditer(written):
        if found["table"] and found["table"] not in definitions.charts:
            continue
        yield written[place : found.start()]
        place = found.end()
        if name := found["option"]:
            yield f.Setting(definitions.options.get(name).type, name)
            continue
        yield from _on_paper(definitions, f"{found['times']} rolls" if found["times"] else "roll")
        yield f" on {definitions.charts.get(found['table']).title}"
        if modifier := found["modifier"]:
            yield from _on_paper(definitions, f" at {'+' * modifier[0].isalnum()}{modifier}")
    yield written[place:]


def _simple_dice(pieces: list[tuple[str | f.Formula, _Parts]]) -> tuple[str, ...]:
    """Those that stand apart from the words on each side. Text and holes take turns."""
    texts = [str(part) for part, _ in pieces[::2]]
    # Two holes with nothing between them run together as well.
    texts[1:-1] = [text or "0" for text in texts[1:-1]]
    return tuple(
        str(paper[0])
        for (before, after), (_, paper) in zip(pairwise(texts), pieces[1::2], strict=True)
        if len(paper) == 1 and _SIMPLE_DICE.fullmatch(str(paper[0]))
        if not re.search(r"\w", before[-1:] + after[:1])
    )


def _add_helper(
    definitions: Definitions, chart: Chart, column: str, rolled: dict[int, f.Words], key: Scalar
) -> None:
    row, blank = f.Variable(t.RowOf(chart.name), "row"), f.Constant(t.TEXT, "")
    rows = tuple(f.Constant(row.type, chart.rows[place]) for place in rolled)
    # Side by side, because a chain of `else` would be as deep as the table is long.
    choices = (
        f.If(t.TEXT, f.Apply(t.TRUTH, "==", (row, one)), words, blank)
        for one, words in zip(rows, rolled.values(), strict=True)
    )
    has_dice = f.Apply(t.TRUTH, "in", (row, f.Apply(t.ListOf(row.type), "list", rows)))
    gives = f.If(t.TEXT, has_dice, f.Words(t.TEXT, tuple(choices)), f.Get(t.TEXT, row, column))
    name = f"_{column}_of_{chart.name}"
    definitions.generated[name] = replace(
        helper(name, key.span, [parameter(row, key.span)]), gives=gives
    )
