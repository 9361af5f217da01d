"""Compares the charts, options and units in a script with those of the sources."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from warcodex.model.campaign import Codex
from warcodex.verify.battles.world import World
from warcodex.verify.report import FileReport

# What is compared, what the rules give, and what was built.
Pair: TypeAlias = tuple[str, Any, Any]
NOTHING = "(nothing)"


def check_figures(report: FileReport, codex: Codex, found: Any) -> None:
    """`found` is from figures.js. All are compared, even those that no case happens to read."""
    system, world = codex.system, World(codex)
    charts = {
        name: [
            {"chart": name, "key": row.key, "label": row.label, "low": row.low, "high": row.high}
            | {"cells": world.data(row.cells)}
            for row in chart.rows
        ]
        for name, chart in system.charts.items()
    }
    options = {name: world.data(option.value) for name, option in system.options.items()}
    for unit in codex.units:
        world.built(unit, 1)
    expected = {"charts": charts, "options": options, "units": world.starts}
    # The folder may have been built with more units than are verified.
    units = {id: fields for id, fields in found["units"].items() if id in world.starts}
    report.cases += len(world.starts) + len(options) + sum(map(len, charts.values()))
    for difference in leaves(system.id, expected, found | {"units": units}):
        report.differs(*difference)


def leaves(path: str, expected: Any, found: Any) -> Iterator[Pair]:
    """The smallest parts in which two pieces of JSON data differ."""
    if expected == found:
        return
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        expected, found = dict(enumerate(expected, 1)), dict(enumerate(found, 1))
    if isinstance(expected, dict) and isinstance(found, dict):
        for key in expected | found:
            yield from leaves(f"{path} {key}", expected.get(key, NOTHING), found.get(key, NOTHING))
    else:
        yield path, expected, found
