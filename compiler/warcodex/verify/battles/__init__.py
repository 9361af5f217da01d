"""Seeded scenarios of battles, which the verifier of every host replays."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from warcodex.verify.battles.expected import Move, PanelLine, TableState
from warcodex.verify.battles.scenarios import Scenario, scenarios_for
from warcodex.verify.report import FileReport

__all__ = ["Move", "PanelLine", "Scenario", "TableState", "compare", "panel_lines", "scenarios_for"]

_LISTS = (list, tuple)


def compare(report: FileReport, scenario: Scenario, seen: Iterator[Mapping[str, Any]]) -> None:
    """Note the first difference, as all that follows it would differ too.

    For each move, `seen` has the members of a `TableState` that the host shows, or an `error`.
    """
    for place, move in enumerate(scenario.moves):
        report.cases += 1
        for part, value in next(seen, {"error": "the battle stopped short"}).items():
            if difference := _difference_in(move.after, part, value):
                what = f"{scenario}, move {place + 1} ({move}): {difference[0]}"
                report.differs(what, *difference[1:], move.entries, move.faces)
                return


def panel_lines(parts: Iterable[Sequence[str]], label: str, value: str) -> list[PanelLine]:
    """From the named parts of a host's panel. Hosts have their own names for two of them."""
    owner, lines = "", list[PanelLine]()
    for part, text in parts:
        if part == "unit":
            owner = text
        elif part == label:
            lines.append(PanelLine(owner, text, ""))
        elif part == value and lines:
            lines[-1] = lines[-1]._replace(text=text)
        elif part == "max" and lines:
            number: Any = int(text) if re.fullmatch(r"-?[0-9]{1,20}", text) else text
            lines[-1] = lines[-1]._replace(max=number)
    return lines


def _difference_in(expected: TableState, part: str, found: Any) -> tuple[str, Any, Any] | None:
    if part == "error":
        return found, None, None
    if part == "units" and isinstance(found, dict):
        # A blank entry only says that a copy of a unit exists.
        found = {key: fields for key, fields in found.items() if fields != {}}
    return _difference(part, getattr(expected, part), found)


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
