"""A unit's or an encounter's file as a form, and the edits that its controls make."""

from contextlib import suppress
from dataclasses import dataclass, replace

from warcodex.diagnostics import Diagnostic, FieldPath, SourceError
from warcodex.model.system import System, UnitKind
from warcodex.project.encounters import EncounterReader, is_encounter
from warcodex.project.library import Library
from warcodex.source.documents import FILE_KEYS, UnitFile, field_name, spelt_as_fields
from warcodex.source.editing import with_value
from warcodex.source.nodes import plain
from warcodex.source.reader import parse, read_source
from warcodex.studio.controls import Control, FormBuilder, kind_of, name_of


@dataclass(frozen=True)
class Form:
    file: UnitFile
    system: System
    kind: UnitKind
    controls: list[Control]
    # Those that belong to no control.
    faults: list[Diagnostic]
    is_sound: bool

    @property
    def name(self) -> str:
        return name_of(self.file)

    @property
    def is_encounter(self) -> bool:
        return self.kind.name in self.system.battles

    def walk(self) -> list[Control]:
        return [it for top in self.controls for it in top.walk()]


def form_of(library: Library, file: UnitFile) -> Form:
    """A file that names no type or battle of its system has no form, and raises its fault."""
    system, faults = library.system(file.system), []
    reader = library.reader(system)
    try:
        if is_encounter(system, file):
            reader = EncounterReader(system, library.unit_file, file)
            reader.read()
        else:
            reader.unit(file)
    except SourceError as error:
        if not kind_of(system, file):
            raise
        faults = list(error.diagnostics)
    kind = system.kinds[kind_of(system, file) or ""]
    builder = FormBuilder(library, reader, str(file.path), faults)
    controls = builder.controls(kind.fields.values(), file.fields)
    return Form(file, system, kind, controls, builder.faults, not faults)


def edited(
    data: bytes, file: str, path: FieldPath, value: object, is_one_item: bool = False
) -> bytes:
    """As `with_value`, where a short form on the way to the field must first be written out."""
    written = plain(parse(data, file, may_be_empty=True))
    assert isinstance(written, dict)
    node: object = {field_name(key): it for key, it in written.items()}
    for depth, key in enumerate(path):
        if isinstance(key, int) and not isinstance(node, list):
            if isinstance(node, str) and node and not is_one_item:
                node = [it.strip() for it in node.split(",")]
            else:
                node = [node] if node else []
            data = with_value(data, file, path[:depth], node)
        elif isinstance(node, str) and node and value is not None:
            node = {"from": node}
            data = with_value(data, file, path[:depth], node)
        if isinstance(node, list) and isinstance(key, int):
            node = node[key] if key < len(node) else None
        else:
            node = node.get(key) if isinstance(node, dict) else None
    # To pick another unit keeps what the encounter has changed of it.
    is_picked = isinstance(node, dict) and "from" in node and isinstance(value, str)
    return with_value(data, file, (*path, "from") if is_picked else path, value)


def with_field(
    library: Library, file: UnitFile, path: FieldPath, value: object
) -> dict[str, bytes]:
    """Each file that an edit changes. What calls a unit by its name follows it to a new one."""
    shown, is_one_item = str(file.path), _has_one_item(library, file, path)
    data = edited(read_source(file.path), shown, path, value, is_one_item)
    *owner, key = path
    if key != "name":
        return {file.path.path: data}
    after = _with_data(file, data)
    if not owner:
        name = " ".join(name_of(after).split())
        return with_name_followed(library, file, name) | {file.path.path: data}
    with suppress(SourceError):
        old, new = (_unit_at(library, it, tuple(owner)) for it in (file, after))
        if old and new and (name := " ".join(name_of(new).split())) != name_of(old):
            for call in _calls_by_name(library, file, old, name):
                data = data if call == path else edited(data, shown, call, name)
    return {file.path.path: data}


def _has_one_item(library: Library, file: UnitFile, path: FieldPath) -> bool:
    """Whether `path` is in a list that has one item, whatever commas it holds."""
    if not isinstance(path[-1], int):
        return False
    with suppress(SourceError):
        lists = (it for it in form_of(library, file).walk() if it.path == path[:-1])
        return any(len(it.children) == 1 for it in lists)
    return False


def mentions(library: Library, unit: UnitFile) -> dict[str, list[FieldPath]]:
    """By the path of each file that names a unit, the fields where it does."""
    found: dict[str, list[FieldPath]] = {}
    spellings = (unit.id, unit.path.path, f"./{unit.path.path}")
    for file in library.own.units.values():
        text = str(plain(file.fields))
        if file.system.text != unit.system.text or not any(it in text for it in spellings):
            continue
        try:
            controls = form_of(library, file).walk()
        except SourceError:
            continue
        for control in controls:
            is_of_units = control.widget == "unit" or control.field.among
            for place, id in enumerate(control.written if is_of_units else ()):
                if id in spellings:
                    path = (*control.path, place) if control.widget == "choices" else control.path
                    found.setdefault(file.path.path, []).append(path)
    return found


def with_name_followed(library: Library, unit: UnitFile, name: str) -> dict[str, bytes]:
    """The encounters that call a unit by its name, as a leader does its army, with the new one."""
    files: dict[str, bytes] = {}
    for file in library.own.units.values() if name != name_of(unit) else ():
        if file.system.text != unit.system.text or "battle" not in file.fields:
            continue
        with suppress(SourceError):
            for path in _calls_by_name(library, file, unit, name):
                data = files.get(file.path.path) or read_source(file.path)
                files[file.path.path] = edited(data, str(file.path), path, name)
    return files


def _calls_by_name(library: Library, file: UnitFile, unit: UnitFile, name: str) -> list[FieldPath]:
    old = name_of(unit)
    texts = [
        it.path for it in form_of(library, file).walk() if it.widget == "text" and it.text == old
    ]
    if not texts:
        return []
    namesakes = [it for it in _read(library, file).files.values() if name_of(it) in (old, name)]
    if [it.path.path for it in namesakes] != [unit.path.path]:
        return []

    # A side can share its army's name. A text refers to the unit if no other text would do there.
    def is_needed(path: FieldPath) -> bool:
        data = edited(read_source(file.path), str(file.path), path, "\N{SNOWMAN}")
        return not form_of(library, _with_data(file, data)).is_sound

    return [path for path in texts if is_needed(path)]


def _unit_at(library: Library, file: UnitFile, path: FieldPath) -> UnitFile | None:
    """The unit that an encounter puts on the field at this place in its file."""
    if not is_encounter(library.system(file.system), file):
        return None
    reader = _read(library, file)
    units = (it for name, it in reader.by_short_name.items() if reader.named_at[name].field == path)
    return next((reader.files[it.id] for it in units), None)


def _read(library: Library, encounter: UnitFile) -> EncounterReader:
    """As far as its faults allow."""
    reader = EncounterReader(library.system(encounter.system), library.unit_file, encounter)
    with suppress(SourceError):
        reader.read()
    return reader


def _with_data(file: UnitFile, data: bytes) -> UnitFile:
    fields = spelt_as_fields(parse(data, str(file.path)))
    return replace(file, fields=fields.without(*FILE_KEYS))
