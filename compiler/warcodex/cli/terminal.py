"""Results as text for a terminal."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from warcodex.disk.building import Built
from warcodex.disk.output import EDITED
from warcodex.model.campaign import Campaign
from warcodex.model.system import Field
from warcodex.model.values import in_words
from warcodex.resolver.actions import Outcome

_MOST_NAMED = 10


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """It is drawn on standard error, and only for a person: not into a pipe or a log."""
    is_hidden = not sys.stderr.isatty()
    with click.progressbar(length=100, label=label, file=sys.stderr, hidden=is_hidden) as bar:
        yield lambda done, total: bar.update(100 * done // total - bar.pos)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def contents(systems: list[str], units: list[str]) -> str:
    if len(units) == 1 and len(systems) == 1:
        return f"{units[0]} for {systems[0]}"
    return f"{counted(len(systems), 'system')} and {counted(len(units), 'unit')}"


def changes(built: Built, output: Path) -> Iterator[str]:
    """What a build did to the last one that the GM would not expect."""
    if built.dropped:
        yield f"No longer in {output}: {', '.join(built.dropped)}."
    pdfs = [name for name in built.removed if name.endswith(".pdf")]
    if pdfs and not any(name.endswith(".pdf") for name in built.files):
        yield f"Removed {counted(len(pdfs), 'PDF')} of the last build. Add --pdf to make new ones."
    if len(built.kept) > _MOST_NAMED:
        files = counted(len(built.kept), "file")
        yield f"Kept {files} of the last build in {output / EDITED}, as you may have edited them."
    else:
        for name, place in built.kept.items():
            yield f"{output / name} may have been edited, so it is kept as {output / place}."


def catalogue(campaign: Campaign) -> str:
    lines = []
    for ruleset in campaign.rulesets.values():
        system = ruleset.system
        lines.append(f"{system.id}: {system.name}")
        sections = {
            "Units": [(unit.id, unit.name) for unit in ruleset.units],
            "Encounters": [(it.id, it.name) for it in ruleset.encounters],
            "Procedures": [(macro.name, _inputs(macro.inputs)) for macro in system.macros],
            "Battles": [(name, _inputs(system.kinds[name].given)) for name in system.battles],
        }
        for heading, rows in sections.items():
            if rows:
                lines += [f"  {heading}", *_columns(rows, indent=4)]
        lines.append("")
    return "\n".join(lines).rstrip()


def stat_block(stats: dict[str, Any]) -> str:
    rows = [
        (name, _json_in_words(value))
        for name, value in stats.items()
        if name != "name" and value not in ("", [])
    ]
    return "\n".join([stats["name"], *_columns(rows, indent=2)])


def _json_in_words(value: Any) -> str:
    if isinstance(value, dict):
        fields = (
            f"{key} {_json_in_words(it)}" for key, it in value.items() if it and key != "name"
        )
        return f"{value['name']} ({', '.join(fields)})"
    return ", ".join(map(_json_in_words, value)) if isinstance(value, list) else in_words(value)


def breakdown(outcome: Outcome) -> str:
    width = max((len(it.label) for it in outcome.breakdown if it.value is not None), default=0)
    lines = []
    for line in outcome.breakdown:
        dice = [f"{len(r.faces)}{r.die}: {in_words(r.shown)}" for r in line.rolls]
        if dice:
            lines.append(f"    rolled {'; '.join(dice)}")
        lines += [f"    {note.text}" for note in line.notes]
        if line.value is not None:
            lines.append(f"  {line.label:<{width}}  {line.value}")
    return "\n".join([*lines, *filter(None, [outcome.says, outcome.whispers])])


def _inputs(fields: Iterable[Field]) -> str:
    return " ".join(f"[{field.name}]" if field.default else field.name for field in fields)


def _columns(rows: list[tuple[str, str]], indent: int) -> list[str]:
    width = max((len(left) for left, _ in rows), default=0)
    return [f"{' ' * indent}{left:<{width}}  {right}".rstrip() for left, right in rows]
