"""Compares the charts, options and units in a script with those of the sources."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from warcodex.model.campaign import Ruleset
from warcodex.verify.battles.unit_store import UnitStore
from warcodex.verify.report import NOTHING, FileReport

# What is compared, what the rules give, and what was built.
Comparison: TypeAlias = tuple[str, Any, Any]


def check_script_data(report: FileReport, ruleset: Ruleset, found: Any) -> None:
    """`found` is what the mock read from it. All are compared, even those that no case reads."""
    system, store = ruleset.system, UnitStore(ruleset)
    charts = {
        name: [
            {"chart": name, "key": row.key, "label": row.label, "low": row.low, "high": row.high}
            | {"cells": store.data(row.cells)}
            for row in chart.rows
        ]
        for name, chart in system.charts.items()
    }
    options = {name: store.data(option.value) for name, option in system.options.items()}
    for unit in ruleset.units:
        store.built(unit, 1)
    expected = {"charts": charts, "options": options, "units": store.starts}
    # The folder may have been built with more units than are verified.
    units = {id: fields for id, fields in found["units"].items() if id in store.starts}
    report.cases += len(store.starts) + len(options) + sum(map(len, charts.values()))
    for difference in differing_leaves(system.id, expected, found | {"units": units}):
        report.differs(*difference)


def differing_leaves(path: str, expected: Any, found: Any) -> Iterator[Comparison]:
    """The smallest parts in which two pieces of JSON data differ."""
    if expected == found:
        return
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        expected, found = dict(enumerate(expected, 1)), dict(enumerate(found, 1))
    if isinstance(expected, dict) and isinstance(found, dict):
        for key in expected | found:
            yield from differing_leaves(
                f"{path} {key}", expected.get(key, NOTHING), found.get(key, NOTHING)
            )
    else:
        yield path, expected, found
