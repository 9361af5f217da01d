"""Checks the words on a macro's cards: its titles, its reminders and its legends."""

import re
from collections.abc import Iterable

from warcodex.model.system import Procedure, System
from warcodex.model.types import UnitOf
from warcodex.model.values import Unit
from warcodex.verify.report import FileReport
from warcodex.verify.roll20.chat import Macro, normalized

NOTES = ("Rule", "Not if", "Not shown", "Keep track of", "Then", "Next", "Stamp")
_FIGURE = re.compile(r"[0-9]+")


def title_of(procedure: Procedure, unit: Unit | None) -> str:
    return normalized(f"{unit.name}: {procedure.title}" if unit else procedure.title)


def compare(report: FileReport, what: str, expected: str, found: str) -> None:
    if normalized(expected) != normalized(found):
        report.differs(what, expected or "(nothing)", found or "(nothing)")


def note(macro: Macro, key: str) -> str:
    row = macro.fields.get(key)
    return "" if not row else "(a roll)" if row.roll else normalized(row.text)


def check_refusals(
    report: FileReport, system: System, procedure: Procedure, unit: Unit | None, found: str
) -> None:
    """Each requirement is there in its own words, and no figure is there that the rules lack."""
    for requirement in procedure.requires:
        parts = [normalized(part) for part in requirement.otherwise.parts if isinstance(part, str)]
        if not re.search(".*".join(map(re.escape, parts)), found):
            report.differs("the reminder “Not if”", " … ".join(parts), found or "(nothing)")
    words = [unit.name if unit else "", *(kind.title for kind in system.kinds.values())]
    for other in system.procedures.values():
        words += (field.label for field in other.inputs if other.requires)
        words += (str(p) for r in other.requires for p in r.otherwise.parts if isinstance(p, str))
    if strays := set(_FIGURE.findall(found)) - set(_FIGURE.findall(normalized(" ".join(words)))):
        report.differs(f"the reminder “Not if” has a figure of its own, {min(strays)}")


def check_closing(
    report: FileReport,
    system: System,
    procedure: Procedure,
    macro: Macro,
    missing: list[str],
    given: set[str],
) -> None:
    """`missing` has the labels of the outputs that no macro shows.

    `given` names the fields whose new values are shown.
    """
    _check_list(report, macro, "Not shown", missing, _with_names(procedure, missing))
    follow_ups = [
        system.procedures[follow_up.call.procedure].title for follow_up in procedure.follow_ups
    ]
    _check_list(report, macro, "Then", follow_ups, follow_ups)
    changed = [
        system.kinds[target.owner.type.kind].fields[target.name].label
        for change in procedure.changes
        for target, _ in change.fields
        if isinstance(target.owner.type, UnitOf) and target.name not in given
    ]
    state = [field.label for kind in system.kinds.values() for field in kind.state]
    _check_list(report, macro, "Keep track of", changed, state if procedure.changes_state else [])


def _with_names(procedure: Procedure, labels: list[str]) -> list[str]:
    return [*labels, *(f"{s.label} ({s.name})" for s in procedure.steps if s.label in labels)]


def _check_list(
    report: FileReport, macro: Macro, key: str, needed: list[str], allowed: Iterable[str]
) -> None:
    found = rest = note(macro, key)
    for words in sorted(map(normalized, allowed), key=len, reverse=True):
        rest = rest.replace(words, "")
    if rest.strip("; ") or any(normalized(words) not in found for words in needed):
        expected = "; ".join(dict.fromkeys(needed)) or "(nothing)"
        report.differs(f"the reminder “{key}”", expected, found or "(nothing)")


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
