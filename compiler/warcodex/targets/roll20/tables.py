"""Roll tables as Roll20 has them: weighted items, with no dice and no ranges."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate

from warcodex.model.system import Chart, System
from warcodex.targets.roll20.syntax import plain


@dataclass(frozen=True)
class Table:
    name: str
    chart: Chart
    weights: dict[str, int]


def tables_of(system: System) -> list[Table]:
    return [Table(f"{system.id}-{chart.name}", chart, _weights(chart)) for chart in system.tables]


def table_export(tables: list[Table]) -> str:
    """Commands for the TableExport script. Each ends in `--`, as one reader drops a last digit."""
    return "".join(
        f"!import-table --{table.name} --show\n"
        + "".join(
            f"!import-table-item --{table.name} --{item} --{weight} --\n"
            for item, weight in table.weights.items()
        )
        for table in tables
    )


def _weights(chart: Chart) -> dict[str, int]:
    """The ways to roll each item. Rows that read alike are one item, as a reader may drop twins."""
    assert chart.dice
    count, sides = chart.dice
    ways = [1]
    for _ in range(count):
        below = [0, *accumulate(ways + [0] * sides)]
        ways = [below[total] - below[max(0, total - sides)] for total in range(len(ways) + sides)]
    weights: Counter[str] = Counter()
    for row in chart.rows:
        assert row.low is not None and row.high is not None
        text = row.cells.get("text")
        item = re.sub(r"-(?=-)|^-", "－", plain(f"{row.label}: {text}" if text else row.label))
        weights[item] += sum(ways[row.low : row.high + 1])
    return dict(weights)
