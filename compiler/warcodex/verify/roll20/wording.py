"""Checks the words on a macro's cards: its titles, its reminders and its legends."""

import re

from warcodex.model.system import Procedure, System
from warcodex.model.types import UnitOf
from warcodex.model.values import Unit
from warcodex.verify.report import NOTHING, FileReport
from warcodex.verify.roll20.chat import Macro, normalized

NOTES = ("Errors", "Rule", "Keep track of", "Stamp")
_FIGURE = re.compile(r"[0-9]+")


def title_of(procedure: Procedure, unit: Unit | None) -> str:
    return normalized(f"{unit.name}: {procedure.title}" if unit else procedure.title)


def compare(report: FileReport, what: str, expected: str, found: str) -> None:
    if normalized(expected) != normalized(found):
        report.differs(what, expected or NOTHING, found or NOTHING)


def note(macro: Macro, key: str) -> str:
    row = macro.fields.get(key, {}).get(0)
    return "" if not row else "(a roll)" if row.roll else normalized(row.text)


def check_not_tested(
    report: FileReport, system: System, procedure: Procedure, unit: Unit | None, macro: Macro
) -> None:
    """No figure is there that the rules lack."""
    words = [unit.name if unit else "", *(kind.title for kind in system.kinds.values())]
    words += (field.label for field in procedure.inputs)
    words += (field.label for kind in system.kinds.values() for field in kind.fields.values())
    words += (query.prompt for query in macro.queries)
    words += (p for it in procedure.requires for p in it.otherwise.parts if isinstance(p, str))
    known = _FIGURE.findall(normalized(" ".join(words)))
    if strays := set(_FIGURE.findall(macro.not_tested)) - set(known):
        report.differs(f"the line “Not tested” has a figure of its own, {min(strays)}")


def check_kept(
    report: FileReport, system: System, procedure: Procedure, macro: Macro, given: set[str]
) -> None:
    """Each field that is always set is named, unless it is `given` a row for its new value."""
    changed = (
        system.kinds[target.owner.type.kind].fields[target.name].label
        for change in procedure.changes
        for target, _ in (() if change.when or change.loop else change.fields)
        if isinstance(target.owner.type, UnitOf) and target.name not in given
    )
    wanted = "; ".join(dict.fromkeys(map(normalized, changed)))
    compare(report, "the reminder “Keep track of”", wanted, note(macro, "Keep track of"))


def check_faces(report: FileReport, system: System, key: str, found: str) -> int | None:
    """If the row is the legend of a die or a table, check it and give the die's sides."""
    charts = [
        chart
        for chart in system.charts.values()
        if chart.dice
        and key in (normalized(chart.title), normalized(f"{chart.title} ({chart.name})"))
    ]
    if not charts or not charts[0].dice:
        return None
    faces = "; ".join(f"{row.key} = {row.label}" for row in charts[0].rows)
    compare(report, f"the legend “{key}”", faces, found)
    return charts[0].dice.sides
