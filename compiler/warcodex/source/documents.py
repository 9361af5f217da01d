"""Finds source files, and tells what each is: a unit, a system, a part of one, or a campaign."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

from warcodex import limits
from warcodex.diagnostics import Faults, SourceError, Span, fault, nearest, quoted
from warcodex.source.nodes import Block, Scalar
from warcodex.source.reader import add_pair, parse, read_source
from warcodex.source.scalars import read_words, slug, words_at
from warcodex.source.schema import validate
from warcodex.source.tree import TreePath

CAMPAIGN_FILE = "warcodex.yaml"
# What a build leaves in its output folder, whose files are never sources.
BUILD_RECORD = ".warcodex.json"

# A unit's file uses these keys for itself, and all others for its fields.
FILE_KEYS = ("format", "id", "system", "unit", "$schema")
_PAGE_NAMES = ("cards", "index")
_EXTEND = "To add to a system, start the file with `extends:` and its id."
_SUFFIXES = (".yaml", ".yml", ".json")
# Notepad and TextEdit add an ending, which the computer then hides.
_ADDED_ENDINGS = {
    ".txt": "Rename it to {}.",
    ".rtf": "In TextEdit, choose Format, Make Plain Text, and save it as {}.",
}
_TO_IMPORT = (".csv", ".tsv", ".xlsx", ".md")
_SYSTEM_KEYS = ("procedures", "units", "charts", "tables", "dice", "decks", "battles", "cards")


@dataclass(frozen=True, eq=False)
class UnitFile:
    """A unit's file or, if it names a `battle`, an encounter's."""

    id: str
    system: Scalar
    # Blank for the first kind that the system has.
    kind: Scalar
    fields: Block
    path: TreePath


@dataclass(frozen=True, eq=False)
class RuleFile:
    """The first file of a system, or one that extends it."""

    system: Scalar
    rules: Block
    path: TreePath


Document: TypeAlias = UnitFile | RuleFile


class Documents:
    """Some files, sorted by what they are. No two of them have the same id."""

    def __init__(self, documents: Iterable[Document] = ()) -> None:
        self.units: dict[str, UnitFile] = {}
        self.systems: dict[str, RuleFile] = {}
        self.extensions: list[RuleFile] = []
        for document in documents:
            self.add(document)

    def __iter__(self) -> Iterator[Document]:
        return iter([*self.systems.values(), *self.extensions, *self.units.values()])

    def add(self, file: Document) -> None:
        if isinstance(file, UnitFile):
            self.units[self._claim(file.id, file.fields.span)] = file
        elif "extends" in file.rules:
            self.extensions.append(file)
        else:
            self.systems[self._claim(file.system.text, file.system.span)] = file

    def _claim(self, id: str, span: Span) -> str:
        help = "Rename the file, or give it an `id:` of its own."
        if id in _PAGE_NAMES:
            raise fault("duplicate", f"The id `{id}` is taken by a page of the build.", span, help)
        if other := self.units.get(id) or self.systems.get(id):
            message = f"The id `{id}` is already taken by {other.path}."
            raise fault("duplicate", message, span, _EXTEND if id in self.systems else help)
        return id


def read_document(path: TreePath, is_trusted: bool = False) -> Document:
    """Rules that are trusted are not put to the schema."""
    if ending := _added_ending(path):
        help = _ADDED_ENDINGS[ending].format(path.name.stem)
        raise fault("unreadable", f"This file's name ends in {ending}.", Span(str(path)), help)
    try:
        document = parse(read_source(path), str(path))
        if not _holds_rules(document):
            return _unit_file(document, path)
        if not is_trusted:
            validate(document, "system")
        return RuleFile(
            document.scalar("extends" if "extends" in document else "id"), document, path
        )
    except SourceError:
        if not _is_another_programs(path):
            raise
        message = "This is not a file for warcodex: it does not name its `system`."
        help = (
            "`warcodex import` makes sources from creatures, rosters and tables. Keep the"
            " original out of the campaign's folder, or start its name with a dot."
        )
        raise fault("missing", message, Span(str(path)), help) from None


def read_settings(path: TreePath) -> Block:
    settings = parse(read_source(path), str(path), may_be_empty=True)
    validate(settings, "campaign")
    return settings


def source_files(path: TreePath) -> Iterator[TreePath]:
    """The file itself, or the sources in a folder and the folders under it."""
    if not path.is_folder():
        # Some disks ignore the case of a name.
        if str(path.name).lower() != CAMPAIGN_FILE or not (path.parent / CAMPAIGN_FILE).is_file():
            yield path
        return
    # It is listed once, since another program may be writing to it.
    names = {str(child.name): child for child in path.children()}
    for name, child in names.items():
        if name.startswith((".", "~")) or name == "node_modules":
            continue
        if child.is_folder():
            if BUILD_RECORD not in child.tree.children(child.path):
                yield from source_files(child)
        # Once a file has been saved again as it should be, the first try can stay.
        elif child.name.suffix.lower() in _SUFFIXES or (
            _added_ending(child) and child.name.stem not in names
        ):
            yield from source_files(child)


def field_name(key: str) -> str:
    """A key such as `Member HP`, spelt as fields are."""
    return re.sub(r"[\s-]+", "_", key.strip().lower())


def spelt_as_fields(block: Block) -> Block:
    fields, faults = Block(span=block.span), Faults()
    for key, value in block.pairs():
        if (name := field_name(key.text)) != key.text:
            field = block.span.about(name).field
            value = replace(value, span=replace(value.span, field=field)) if field else value
        with faults.noting():
            add_pair(fields, replace(key, text=name), value)
    faults.stop_if_any()
    return fields


def _added_ending(path: TreePath) -> str:
    ending, stem = path.name.suffix.lower(), path.name.stem.lower()
    return ending if ending in _ADDED_ENDINGS and stem.endswith((".yaml", ".yml")) else ""


def _holds_rules(document: Block) -> bool:
    if "extends" in document:
        return True
    if "system" in document:
        if isinstance(document.values.get("procedures"), Block):
            message = "`system` is for a unit's file, but this one holds rules."
            raise fault("unknown-key", message, document.keys["system"].span, _EXTEND)
        return False
    has_rules = any(key in document for key in _SYSTEM_KEYS)
    if has_rules and "id" not in document:
        help = f"Start a new system with a line such as `id: my-game`. {_EXTEND}"
        raise fault("missing", "This file does not name its system.", document.span, help)
    return has_rules


def _is_another_programs(path: TreePath) -> bool:
    """A download or an export, whose faults as a source would only mislead."""
    if path.name.suffix.lower() != ".json":
        return path.name.suffix.lower() in _TO_IMPORT
    try:
        data = json.loads(path.tree.read(path.path, limits.IMPORT_BYTES) or b"")
    except (ValueError, RecursionError):
        return False
    keys = {key.lower(): value for key, value in data.items()} if isinstance(data, dict) else {}
    has_rules = any(key in keys for key in ("extends", *_SYSTEM_KEYS))
    return not has_rules and not isinstance(keys.get("system"), str)


def _unit_file(document: Block, path: TreePath) -> UnitFile:
    document = spelt_as_fields(document)
    for key in () if "system" in document else document.keys.values():
        if nearest(key.text, ["system"]):
            message = f"{quoted(key.text)} is not a key that belongs here."
            raise fault("unknown-key", message, key.span, "Did you mean `system`?")
    validate(document, "unit")
    id = slug(words_at(document, "id") or path.name.stem)
    system = replace(document.scalar("system"), text=read_words(document["system"]).lower())
    return UnitFile(id, system, document.scalar("unit"), document.without(*FILE_KEYS), path)
