"""Writes source files that a GM can read and edit."""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import PurePath
from unicodedata import normalize

import yaml

from warcodex.importers.army import SYSTEM, Army, Entry
from warcodex.language.parser import is_reserved
from warcodex.model.system import Chart
from warcodex.model.values import Unit, as_written
from warcodex.source.scalars import id_from

_COMMENT_COLUMN = 22
# A page of the build, the campaign's own file, and what Windows refuses as a file's name.
_NOT_IDS = {"cards", "index", "warcodex", "con", "prn", "aux", "nul"} | {
    f"{port}{number}" for port in ("com", "lpt") for number in range(10)
}


@dataclass(frozen=True)
class SourceFile:
    text: str
    # What was read, on one line.
    summary: str


def free_id(name: str, noun: str, systems: Iterable[str]) -> str:
    id = id_from(name)
    return f"{id}-{noun}" if id in _NOT_IDS or id in systems else id


def army_file(army: Army, unit: Unit, warnings: list[str]) -> SourceFile:
    """The values are those of the checked `unit`, so every spelling of them gives one file."""
    lines = [_comment(f"Imported from {PurePath(army.span.file).name} ({army.origin}).")]
    lines += map(_comment, [*army.notes, *warnings])
    lines.append(f"system: {SYSTEM}")
    for name in (name for name in unit.fields if name in army.entries):
        lines += _field(name, as_written(unit[name]), army.entries[name])
    summary = (
        f"{unit['members']} × {unit.name}: {unit['member_hp']} hp, AC {unit['ac']}, "
        f"{unit['attack_bonus']:+} to hit, {unit['damage']} damage, "
        f"Wisdom save {unit['wisdom_save']:+}, {unit['member_xp']} XP"
    )
    return SourceFile(_text(lines), summary)


def _field(name: str, value: object, entry: Entry) -> Iterator[str]:
    if not isinstance(value, list):
        is_modifier = name.endswith(("_bonus", "_save"))
        yield _line(f"{name}: {f'{value:+}' if is_modifier else _scalar(value)}", entry.source)
        return
    yield _line(f"{name}:" if value else f"{name}: []", entry.source)
    for item, source in zip_longest(value, entry.item_sources, fillvalue=""):
        if not isinstance(item, dict):
            yield f"  - {_scalar(item)}"
            continue
        for key, part in item.items():
            if key == "damage" or part not in (0, "", "half"):
                line = f"  {'-' if key == 'name' else ' '} {key}: {_scalar(part)}"
                yield _line(line, source if key == "damage" else "")


def _line(line: str, source: str) -> str:
    return f"{line:<{_COMMENT_COLUMN}}  {_comment(source)}" if source else line


def table_file(id: str, file: str, table: Chart, about: str, heading: str) -> SourceFile:
    """A system of its own, with the table and a card that lists it."""
    dice = str(table.dice)
    key = id.replace("-", "_")
    key = f"{key}_table" if is_reserved(key) or key == "row" else key
    has_text = any(row.cells["text"] for row in table.rows)
    lines = [
        _comment(f"Imported from {PurePath(file).name}."),
        f"id: {id}",
        f"name: {_scalar(table.title)}",
        "",
        "tables:",
        f"  {key}:",
        f"    name: {_scalar(table.title)}",
        *([f"    about: {_scalar(about)}"] if about else []),
        f"    roll: {dice}",
        "    columns: {label: text, text: text}",
        "    rows:",
    ]
    for row in table.rows:
        lines += [f"      - roll: {row.key}", f"        label: {_scalar(row.cells['label'])}"]
        if row.cells["text"]:
            lines.append(f"        text: {_scalar(row.cells['text'])}")
    lines += [
        "",
        "cards:",
        f"  {key}:",
        f"    title: {_scalar(_without_holes(table.title))}",
        "    blocks:",
        "      - grid:",
        f"          rows: row in {key}",
        "          columns:",
        f'            - {{label: {dice}, value: "{{row.roll}}"}}',
        f"            - label: {_scalar(_without_holes(heading))}",
        '              value: "{row.label}"',
        *(['              note: "{row.text}"'] if has_text else []),
    ]
    return SourceFile(_text(lines), f"{table.title}: a {dice} table of {len(table.rows)} rows")


def _scalar(value: object) -> str:
    """On one line, and in quotes if YAML would take it for anything but itself."""
    # Most values are plain, and YAML's emitter is slow.
    if type(value) is int or re.fullmatch(r"[A-Za-z]{6,}|[A-Za-z]+( [A-Za-z]+)+", str(value)):
        return str(value)
    if isinstance(value, str):
        # JSON can spell half of an emoji, which no file can hold.
        value = value.encode(errors="replace").decode()
    style = '"' if isinstance(value, str) and not value.isprintable() else None
    dumped = yaml.safe_dump([value], default_style=style, allow_unicode=True, width=sys.maxsize)
    return dumped.removeprefix("- ").removesuffix("\n")


def _without_holes(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _comment(text: str) -> str:
    return "# " + "".join(char if char.isprintable() else " " for char in text[:300])


def _text(lines: list[str]) -> str:
    return normalize("NFC", "\n".join(lines) + "\n")
