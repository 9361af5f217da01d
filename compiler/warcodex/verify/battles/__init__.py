"""Seeded scenarios of battles, which the verifier of every host replays."""

from collections.abc import Mapping, Sequence
from typing import Any

from warcodex.verify.battles.expected import PanelLine, TableState
from warcodex.verify.battles.scenarios import Move, Scenario, scenarios_for
from warcodex.verify.report import FileReport

__all__ = ["Move", "PanelLine", "Scenario", "TableState", "compare", "scenarios_for"]

_LISTS = (list, tuple)


def compare(report: FileReport, scenario: Scenario, seen: Sequence[Mapping[str, Any]]) -> None:
    """Note the first difference, as all that follows it would differ too.

    For each move, `seen` has the members of a `TableState` that the host shows, or an `error`.
    """
    for place, move in enumerate(scenario.moves):
        report.cases += 1
        found = seen[place] if place < len(seen) else {"error": "the battle stopped short"}
        for part, value in found.items():
            if part == "error":
                difference: tuple[str, Any, Any] | None = value, None, None
            else:
                difference = _difference(part, getattr(move.after, part), value)
            if difference:
                what, *values = difference
                where = f"{scenario.system} {scenario.battle}, move {place + 1} ({move})"
                report.differs(f"{where}: {what}", values[0], values[1], move.entries, move.faces)
                return


def _difference(what: str, expected: Any, found: Any) -> tuple[str, Any, Any] | None:
    """The smallest part that differs. A host's lists stand for our tuples."""
    if isinstance(found, dict) and isinstance(expected, Mapping):
        # A host that shows one audience is not asked for the other.
        names = found if what in ("panel", "cards") else {**expected, **found}
        parts = (_difference(f"{what}, {it}", expected.get(it), found.get(it)) for it in names)
        return next(filter(None, parts), None)
    if isinstance(expected, _LISTS) and isinstance(found, _LISTS):
        for ours, theirs in zip([*expected, "no more"], [*found, "no more"], strict=False):
            if _difference(what, ours, theirs):
                return what, ours, theirs
        return None
    is_same = expected == found and isinstance(expected, bool) == isinstance(found, bool)
    return None if is_same else (what, expected, found)
