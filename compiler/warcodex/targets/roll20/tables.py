"""Roll tables as Roll20 has them: weighted items, with no dice and no ranges."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from math import gcd, lcm

from warcodex.model.system import Chart, System
from warcodex.odds import distribution
from warcodex.targets.roll20.syntax import plain


@dataclass(frozen=True)
class Table:
    name: str
    chart: Chart
    weights: dict[str, int]


def tables_of(system: System) -> list[Table]:
    return [
        Table(f"{system.id}-{chart.name}", chart, _weights(system, chart))
        for chart in system.tables
    ]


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


def _weights(system: System, chart: Chart) -> dict[str, int]:
    """The ways to roll each item. Rows that read alike are one item, as a reader may drop twins."""
    assert chart.dice
    ways = _ways(system, chart)
    weights: Counter[str] = Counter()
    for row in chart.rows:
        assert row.low is not None and row.high is not None
        text = row.cells.get("text")
        item = re.sub(r"-(?=-)|^-", "－", plain(f"{row.label}: {text}" if text else row.label))
        weights[item] += sum(ways.get(total, 0) for total in range(row.low, row.high + 1))
    shared = gcd(*weights.values()) if not chart.dice.is_plain else 1
    return {item: weight // shared for item, weight in weights.items() if weight}


def _ways(system: System, chart: Chart) -> dict[int, int]:
    """In how many ways the dice make each total."""
    assert chart.dice and chart.total
    if not chart.dice.is_plain:
        chances = distribution(system, chart.total, {})
        whole = lcm(*(chance.denominator for chance in chances.values()))
        return {total: int(chance * whole) for total, chance in chances.items()}
    ways, sides = [1], chart.dice.sides
    for _ in range(chart.dice.number):
        below = [0, *accumulate(ways + [0] * sides)]
        ways = [below[total] - below[max(0, total - sides)] for total in range(len(ways) + sides)]
    return dict(enumerate(ways))
