"""The sheet of an encounter: how it is set up, its units' key figures, and their tracks."""

from collections.abc import Iterator
from itertools import groupby

from warcodex.model.campaign import Encounter
from warcodex.model.system import Field, System
from warcodex.model.types import NUMBER, Secrecy, is_showable
from warcodex.model.values import Unit, Value
from warcodex.resolver.handouts import Block, Entry, Grid, Page, Prose, Stats, Track, printed

_MOST_FIGURES, _MOST_BOXES, _MOST_TRACKS_BELOW = 10, 7, 6


def battle_sheet(system: System, encounter: Encounter) -> list[Page]:
    """It is laid out from the fields alone, so every system has one.

    It is for the GM alone, since it tells who is still to come.
    """
    kind, entered = system.kinds[encounter.battle], encounter.entered
    keys = encounter.unit_keys()
    parts = [unit for unit in keys if unit not in encounter.units and "+" in keys[unit]]
    # A field that holds such parts is told by their own grid.
    fields = [it for it in kind.given if _is_printed(it) and it.name in entered]
    told = [it for it in fields if it.name != "description" and not _holds(entered[it.name], parts)]
    blocks = []
    if description := entered.get("description"):
        blocks.append(Block("", Prose(("*", "*"), (printed(description),)), "", is_wide=True))
    if told:
        set_up = tuple(_entry(field, entered[field.name]) for field in told)
        blocks.append(Block("", Stats(set_up), "", is_wide=True))
    blocks += [*_grids(system, parts), *_grids(system, list(encounter.units))]
    tracks, id = tuple(_tracks(system, [*encounter.units, *parts])), encounter.id
    if len(tracks) <= _MOST_TRACKS_BELOW:
        return [Page(f"{id}/sheet", encounter.name, kind.title, (*blocks, *tracks), is_secret=True)]
    return [
        Page(f"{id}/sheet", encounter.name, kind.title, tuple(blocks), is_secret=True),
        Page(f"{id}/tracks", encounter.name, "Tracks to cross off", tracks, is_secret=True),
    ]


def _grids(system: System, units: list[Unit]) -> Iterator[Block]:
    """One for each kind of unit."""
    order = list(dict.fromkeys(unit.kind for unit in units))
    for name, group in groupby(
        sorted(units, key=lambda it: order.index(it.kind)), lambda it: it.kind
    ):
        kind, alike = system.kinds[name], list(group)
        fields = [it for it in kind.given if _is_printed(it)]
        if kind.is_helper:
            fields = [it for it in fields if any(unit[it.name] for unit in alike)]
        else:
            numbers = [it for it in fields if it.type == NUMBER and not it.quiet]
            fields = sorted(numbers, key=lambda it: bool(it.default))[:_MOST_FIGURES]
        rows = tuple(
            (Entry(kind.title, unit.name, ""), *(_entry(it, unit[it.name]) for it in fields))
            for unit in alike
        )
        if fields:
            yield Block("", Grid(rows), "", is_wide=True)


def _tracks(system: System, units: list[Unit]) -> Iterator[Block]:
    for unit in units:
        kind = system.kinds[unit.kind]
        # With no token, as for a wall, it is a number that is given and that play uses up.
        used_up = [it for it in kind.given if it.changes and it.type == NUMBER and not it.default]
        for bar in [kind.fields[kind.token.bar]] if kind.token else used_up[:1]:
            if (total := unit[bar.name]) < 1 or bar.secrecy == Secrecy.SEALED:
                continue
            steps = (step * 10**power for power in range(13) for step in (1, 2, 5))
            every = next(step for step in steps if total <= step * _MOST_BOXES)
            title = f"{printed(unit)}: {bar.label.lower()}"
            yield Block(title, Track(total, every), "", is_wide=False)


def _is_printed(field: Field) -> bool:
    return is_showable(field.type) and field.secrecy != Secrecy.SEALED and field.name != "picture"


def _holds(value: object, units: list[Unit]) -> bool:
    return any(item in units for item in (value if isinstance(value, tuple) else [value]))


def _entry(field: Field, value: object) -> Entry:
    return Entry(field.label, _words(value), "")


def _words(value: Value) -> str:
    """A part with no name of its own, such as an arrival, goes by the unit that it holds."""
    if isinstance(value, tuple):
        return ", ".join(map(_words, value)) or "–"
    if isinstance(value, Unit) and value.name.lower() == value.kind.replace("_", " "):
        return next((it.name for it in value.fields.values() if isinstance(it, Unit)), value.name)
    return printed(value)
