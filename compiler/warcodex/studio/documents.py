"""A unit's or an encounter's file as a form, and the edits that its controls make."""

from dataclasses import dataclass

from warcodex.diagnostics import Diagnostic, FieldPath, SourceError
from warcodex.model.system import System, UnitKind
from warcodex.project.encounters import EncounterReader, is_encounter
from warcodex.project.library import Library
from warcodex.source.documents import UnitFile, field_name
from warcodex.source.editing import with_value
from warcodex.source.nodes import plain
from warcodex.source.reader import parse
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


def edited(data: bytes, file: str, path: FieldPath, value: object) -> bytes:
    """As `with_value`, where a short form on the way to the field must first be written out."""
    written = plain(parse(data, file, may_be_empty=True))
    assert isinstance(written, dict)
    node: object = {field_name(key): it for key, it in written.items()}
    for depth, key in enumerate(path):
        if isinstance(key, int) and not isinstance(node, list):
            node = (
                [it.strip() for it in node.split(",")]
                if isinstance(node, str) and node
                else [node]
                if node
                else []
            )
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


def mentions(library: Library, unit: UnitFile) -> dict[str, list[FieldPath]]:
    """By the path of each file that names a unit, the fields where it does."""
    found: dict[str, list[FieldPath]] = {}
    for file in library.own.units.values():
        if file.system.text != unit.system.text or unit.id not in str(plain(file.fields)):
            continue
        try:
            controls = [it for top in form_of(library, file).controls for it in top.walk()]
        except SourceError:
            continue
        for control in controls:
            is_of_units = control.widget == "unit" or control.field.among
            for place, id in enumerate(control.written if is_of_units else ()):
                if id == unit.id:
                    path = (*control.path, place) if control.widget == "choices" else control.path
                    found.setdefault(file.path.path, []).append(path)
    return found
