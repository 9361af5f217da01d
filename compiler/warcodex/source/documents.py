"""Finds source files, and tells what each is: a unit, a system, a part of one, or a campaign."""

import json
import re
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from pathlib import Path

from warcodex.diagnostics import Faults, SourceError, Span, fault, nearest, quoted
from warcodex.source.nodes import Block, Scalar
from warcodex.source.reader import add_pair, read_file
from warcodex.source.scalars import read_words, slug, words_at
from warcodex.source.schema import validate

CAMPAIGN_FILE = "warcodex.yaml"
# What a build leaves in its output folder, whose files are never sources.
BUILD_RECORD = ".warcodex.json"

_PAGE_NAMES = ("cards", "index")
_EXTEND = "To add to a system, start the file with `extends:` and its id."
_SUFFIXES = (".yaml", ".yml", ".json")
# Notepad and TextEdit add an ending, which the computer then hides.
_ADDED_ENDINGS = {
    ".txt": "Rename it to {}.",
    ".rtf": "In TextEdit, choose Format, Make Plain Text, and save it as {}.",
}
_TO_IMPORT = (".csv", ".tsv", ".xlsx", ".md")
_SYSTEM_KEYS = ("procedures", "units", "charts", "tables", "dice", "battles", "cards")


@dataclass(frozen=True)
class UnitFile:
    id: str
    system: Scalar
    # Blank for the first kind that the system has.
    kind: Scalar
    fields: Block
    path: Path


@dataclass
class Documents:
    """The files of one place, each read and past its schema."""

    units: dict[str, UnitFile] = field(default_factory=dict)
    systems: dict[str, Block] = field(default_factory=dict)
    parts: list[Block] = field(default_factory=list)

    def add(self, path: Path) -> None:
        if ending := _added_ending(path):
            message = f"This file's name ends in {ending}."
            help = _ADDED_ENDINGS[ending].format(path.stem)
            raise fault("unreadable", message, Span(str(path)), help)
        try:
            self._add(read_file(path), path)
        except SourceError:
            if not _is_another_programs(path):
                raise
            message = "This is no source file: it does not name its `system`."
            help = (
                "`warcodex import` makes sources from creatures, rosters and tables. Keep the"
                " original out of the campaign's folder, or start its name with a dot."
            )
            raise fault("missing", message, Span(str(path)), help) from None

    def _add(self, document: Block, path: Path) -> None:
        if "extends" in document:
            validate(document, "system")
            self.parts.append(document)
        elif "system" in document and isinstance(document.values.get("procedures"), Block):
            message = "`system` is for a unit's file, but this one holds rules."
            raise fault("unknown-key", message, document.keys["system"].span, _EXTEND)
        elif "system" not in document and any(key in document for key in _SYSTEM_KEYS):
            if "id" not in document:
                help = f"Start a new system with a line such as `id: my-game`. {_EXTEND}"
                raise fault("missing", "This file does not name its system.", document.span, help)
            validate(document, "system")
            self.systems[self._claim(document.scalar("id").text, document)] = document
        else:
            unit = _unit_file(document, path)
            self.units[self._claim(unit.id, document)] = unit

    def _claim(self, id: str, document: Block) -> str:
        span = document["id"].span if "id" in document else document.span
        help = "Rename the file, or give it an `id:` of its own."
        if id in _PAGE_NAMES:
            raise fault("duplicate", f"The id `{id}` is taken by a page of the build.", span, help)
        if other := self.units[id].fields if id in self.units else self.systems.get(id):
            message = f"The id `{id}` is already taken by {other.span.file}."
            raise fault("duplicate", message, span, _EXTEND if id in self.systems else help)
        return id


def read_documents(paths: list[Path]) -> Documents:
    documents, faults = Documents(), Faults()
    for path in {path.resolve(): path for path in paths}.values():
        with faults.noting():
            documents.add(path)
    faults.stop_if_any()
    return documents


def read_settings(folder: Path) -> Block:
    settings = read_file(folder / CAMPAIGN_FILE, may_be_empty=True)
    validate(settings, "campaign")
    return settings


def source_files(path: Path) -> list[Path]:
    """The file itself, or the sources in a folder and the folders under it."""
    if not path.is_dir():
        # Some disks ignore the case of a name.
        is_settings = path.name.lower() == CAMPAIGN_FILE and path.with_name(CAMPAIGN_FILE).exists()
        return [] if is_settings else [path]
    found = []
    for child in _children(path):
        if child.name.startswith((".", "~")) or child.name == "node_modules":
            continue
        if child.is_dir():
            if not child.is_symlink() and child / BUILD_RECORD not in _children(child):
                found += source_files(child)
        elif child.suffix.lower() in _SUFFIXES or (
            # Once it has been saved again as it should be, the first try can stay.
            _added_ending(child) and not child.with_suffix("").exists()
        ):
            found += source_files(child)
    return found


def _added_ending(path: Path) -> str:
    ending = path.suffix.lower()
    return (
        ending if ending in _ADDED_ENDINGS and path.stem.lower().endswith((".yaml", ".yml")) else ""
    )


def _children(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir(), key=lambda child: child.name)
    except OSError as error:
        message = f"This folder cannot be read: {error.strerror}."
        help = "Every folder inside a campaign is searched, so give the campaign one of its own."
        raise fault("unreadable", message, Span(str(folder)), help) from None


@cache
def bundled_systems() -> dict[str, Path]:
    root = Path(str(files("warcodex.rules")))
    return {path.parent.name: path.parent for path in sorted(root.glob("*/system.yaml"))}


@cache
def bundled_units() -> dict[str, Path]:
    folders = bundled_systems().values()
    return {path.stem: path for folder in folders for path in sorted(folder.glob("units/*.yaml"))}


@cache
def bundled_files(system: str) -> list[Block]:
    """The file with the id comes first. The tests hold these to the schema, so a build need not."""
    paths = sorted(bundled_systems()[system].glob("*.yaml"), key=lambda path: path.name)
    return sorted(map(read_file, paths), key=lambda document: "extends" in document)


def spelt_as_fields(block: Block) -> Block:
    """The block with keys such as `Member HP` spelt as fields are."""
    fields, faults = Block(span=block.span), Faults()
    for key, value in block.pairs():
        with faults.noting():
            name = re.sub(r"[\s-]+", "_", key.text.strip().lower())
            add_pair(fields, replace(key, text=name), value)
    faults.stop_if_any()
    return fields


def _is_another_programs(path: Path) -> bool:
    """A download or an export, whose faults as a source would only mislead."""
    if path.suffix.lower() != ".json":
        return path.suffix.lower() in _TO_IMPORT
    try:
        data = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return False
    keys = {key.lower(): value for key, value in data.items()} if isinstance(data, dict) else {}
    has_rules = any(key in keys for key in ("extends", *_SYSTEM_KEYS))
    return not has_rules and not isinstance(keys.get("system"), str)


def _unit_file(document: Block, path: Path) -> UnitFile:
    document = spelt_as_fields(document)
    for key in () if "system" in document else document.keys.values():
        if nearest(key.text, ["system"]):
            message = f"{quoted(key.text)} is not a key that belongs here."
            raise fault("unknown-key", message, key.span, "Did you mean `system`?")
    validate(document, "unit")
    id = slug(words_at(document, "id") or path.stem)
    system = replace(document.scalar("system"), text=read_words(document["system"]).lower())
    fields = document.without("format", "id", "system", "unit", "$schema")
    return UnitFile(id, system, document.scalar("unit"), fields, path)
