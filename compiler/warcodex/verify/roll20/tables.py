"""Checks that a roll table gives each row its exact chance, in both of its forms."""

import re
from collections import defaultdict
from fractions import Fraction

from warcodex.model.system import Chart, System
from warcodex.verify.report import FileReport, Unreadable
from warcodex.verify.roll20.chat import normalized
from warcodex.verify.roll20.distributions import table_total

_TABLE = re.compile(r"!import-table --([a-z0-9_-]+) --(?:show|hide)")
# An item holds no `--`, and the line ends in one: the two readers of this format differ otherwise.
_ITEM = re.compile(r"!import-table-item --([a-z0-9_-]+) --((?:(?!--).)+) --(\S+) --")
_ACTED_ON = re.compile(r"\[\[|[@%?&]\{|#\S|<%%")


def _read_export(text: str) -> dict[str, list[tuple[str, str]]]:
    """The items and weights of each table that TableExport would make."""
    tables: dict[str, list[tuple[str, str]]] = {}
    for line in filter(None, map(str.strip, text.splitlines())):
        if (table := _TABLE.fullmatch(line)) and table[1] not in tables:
            tables[table[1]] = []
        elif (item := _ITEM.fullmatch(line)) and item[1] in tables and not _ACTED_ON.search(line):
            tables[item[1]].append((item[2], item[3]))
        else:
            raise Unreadable(f"TableExport would misread the line “{line[:60]}”")
    return tables


def compare_table(
    report: FileReport, name: str, chart: Chart, items: list[tuple[str, str]]
) -> None:
    assert chart.dice
    wanted: dict[str, Fraction] = defaultdict(Fraction)
    rolls = table_total(chart.dice).fractions()
    for row in chart.rows:
        text = row.cells.get("text")
        item = normalized(f"{row.label}: {text}" if text else row.label)
        wanted[item] += sum(chance for total, chance in rolls.items() if row.covers(total))

    weights = {
        normalized(item): int(w) for item, w in items if re.fullmatch(r"[1-9][0-9]{0,400}", w)
    }
    if len(weights) < len(items):
        report.differs(f"{name} has an item twice, or a weight that is not a whole number from 1")
        return
    for item in {**wanted, **weights}:
        found = Fraction(weights.get(item, 0), sum(weights.values()) or 1)
        report.compare(f"{name}, the chance of “{item}”", str(wanted.get(item, 0)), str(found))


def compare_export(system: System, report: FileReport, text: str) -> None:
    tables = _read_export(text)
    for chart in system.tables:
        name = f"{system.id}-{chart.name}"
        compare_table(report, f"the commands for {name}", chart, tables.get(name, []))
