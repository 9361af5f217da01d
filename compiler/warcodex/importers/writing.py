"""Writes source files that a GM can read and edit."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath
from unicodedata import normalize

import yaml

from warcodex.importers.army import SYSTEM, Army
from warcodex.language.parser import is_reserved
from warcodex.model.system import Chart
from warcodex.model.values import Unit, as_json
from warcodex.source.scalars import slug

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
    id = slug(name)
    return f"{id}-{noun}" if id in _NOT_IDS or id in systems else id


def army_file(army: Army, unit: Unit, warnings: list[str]) -> SourceFile:
    """The values are those of the checked `unit`, so every spelling of them gives one file."""
    lines = [_comment(f"Imported from {PurePath(army.span.file).name} ({army.origin}).")]
    lines += map(_comment, [*army.notes, *warnings])
    lines.append(f"system: {SYSTEM}")
    for name in (name for name in unit.fields if name in army.entries):
        value, source = as_json(unit[name]), army.entries[name].source
        if isinstance(value, list):
            lines += [f"{name}:", *(f"  - {_scalar(item)}" for item in value)]
            continue
        is_modifier = name.endswith(("_bonus", "_save"))
        line = f"{name}: {f'{value:+}' if is_modifier else _scalar(value)}"
        lines.append(f"{line:<{_COMMENT_COLUMN}}  {_comment(source)}" if source else line)
    summary = (
        f"{unit['members']} × {unit.name}: {unit['member_hp']} hp, AC {unit['ac']}, "
        f"{unit['attack_bonus']:+} to hit, {unit['damage']} damage, "
        f"Wisdom save {unit['wisdom_save']:+}, {unit['member_xp']} XP"
    )
    return SourceFile(_text(lines), summary)


def table_file(id: str, file: str, table: Chart, about: str, heading: str) -> SourceFile:
    """A system of its own, with the table and a card that lists it."""
    assert table.dice
    count, sides = table.dice
    dice = f"{count if count > 1 else ''}d{sides}"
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
