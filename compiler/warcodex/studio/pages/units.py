"""The lists of units and encounters, and copying, renaming and deleting one."""

from contextlib import suppress
from dataclasses import dataclass

from flask import Blueprint, Response, request

from warcodex.diagnostics import FieldPath, SourceError, WarcodexError
from warcodex.model import types as t
from warcodex.model.system import System, UnitKind
from warcodex.project.entries import listed
from warcodex.project.library import Library
from warcodex.source import bundled
from warcodex.source.documents import CAMPAIGN_FILE, UnitFile
from warcodex.source.editing import with_value
from warcodex.source.nodes import Scalar
from warcodex.source.reader import read_source
from warcodex.source.scalars import id_from, slug
from warcodex.studio.controls import kind_of, name_of
from warcodex.studio.documents import edited, mentions, with_name_followed
from warcodex.studio.replies import link_to, render, reply, workspace
from warcodex.studio.workspace import DELETED, Files

routes = Blueprint("units", __name__)


@dataclass(frozen=True)
class Entry:
    file: UnitFile
    name: str
    system: System
    kind: UnitKind

    @property
    def figures(self) -> dict[str, str]:
        """The first few numbers in its file, by their labels."""
        numbers = (it for it in self.kind.given if it.type == t.NUMBER)
        written = ((it.label, self.file.fields.values.get(it.name)) for it in numbers)
        return dict([(label, it.text) for label, it in written if isinstance(it, Scalar)][:4])


def _entries(library: Library, ids: list[str], are_battles: bool) -> list[Entry]:
    found = []
    for file in (library.unit_file(Scalar(id)) for id in ids):
        with suppress(SourceError):
            system = library.system(file.system)
            if (kind := kind_of(system, file)) and (kind in system.battles) == are_battles:
                found.append(Entry(file, name_of(file), system, system.kinds[kind]))
    return sorted(found, key=lambda entry: entry.name.casefold())


def ready_made(are_battles: bool) -> list[Entry]:
    library = workspace().library
    ids = [id for id in bundled.units() if id not in library.own.units]
    return _entries(library, ids, are_battles)


@routes.get("/page/units")
@routes.get("/page/battles")
def listing() -> str:
    library, are_battles = workspace().library, request.path.endswith("battles")
    own = _entries(library, list(library.own.units), are_battles)
    others = {
        str(it.file.path) for it in _entries(library, list(library.own.units), not are_battles)
    }
    faults = [it for it in workspace().faults() if it.file not in others]
    shown = {str(entry.file.path) for entry in own}
    context = {
        "own": own,
        "faulty": {it.file for it in faults},
        "faults": [it for it in faults if it.file not in shown],
    }
    if not are_battles:
        return render("units", **context)
    ready = ready_made(are_battles=True)
    return render("battles", **context, ready=ready, systems=systems_by_use())


def systems_by_use() -> list[System]:
    library, used = workspace().library, workspace().systems_in_use()
    return [
        library.system(Scalar(id))
        for id in sorted(library.system_ids(), key=lambda id: id not in used)
    ]


@routes.post("/blank")
def blank() -> Response:
    id, _, kind_name = request.form["kind"].partition(" ")
    system = workspace().library.system(Scalar(id))
    kind = system.kinds[kind_name]
    name = request.form.get("name", "").strip() or f"New {kind.title.lower()}"
    path, data = workspace().free_path(name), b""
    key = "battle" if kind.name in system.battles else "unit"
    for field, value in {"system": id, key: kind.name, "name": name}.items():
        data = with_value(data, path, (field,), value)
    # Such as two sides, ready to be filled.
    for part in kind.given:
        item = t.item_type(part.type)
        if isinstance(item, t.UnitOf) and system.kinds[item.kind].is_helper and part.lengths:
            for place in range(part.lengths[0]):
                title = f"{system.kinds[item.kind].title} {place + 1}"
                data = edited(data, path, (part.name, place), {"name": title})
    workspace().change(f"start {name}", {path: data})
    return reply(go=link_to(path))


@routes.post("/adopt")
def adopt() -> Response:
    """A ready unit or encounter becomes one of the campaign's own, which can be edited."""
    library = workspace().library
    file = library.unit_file(Scalar(request.form["id"]))
    if file.id in library.own.units:
        return reply(go=link_to(file.path.path))
    path = workspace().free_path(file.id)
    workspace().change(f"add {name_of(file)}", {path: read_source(file.path)})
    return reply(go=link_to(path))


@routes.post("/duplicate")
def duplicate() -> Response:
    file = _posted_file()
    path, data = _as_named(file, f"{name_of(file)} (copy)")
    workspace().change(f"copy {name_of(file)}", {path: data})
    return reply(go=link_to(path), said="This is the copy.")


@routes.post("/rename")
def rename() -> Response:
    file, name = _posted_file(), " ".join(request.form["name"].split())
    if not name:
        raise WarcodexError("Give it a name.")
    path, data = _as_named(file, name, may_stay=file.id in (id_from(name), slug(name)))
    files: Files = {file.path.path: None, path: data}
    files |= with_name_followed(workspace().library, file, name)
    id = (file.path.parent / path).name.stem
    for other, fields in (_mentions(file) if path != file.path.path else {}).items():
        data = files.get(other) or workspace().read(other) or b""
        for field in fields:
            data = edited(data, other, field, id)
        files[other] = data
    workspace().change(f"rename {name_of(file)}", files)
    return reply(go=link_to(path), said=f"Renamed to {name}.")


@routes.post("/delete")
def delete() -> Response:
    path = request.form["file"]
    file = workspace().unit_file_at(path)
    name = name_of(file) if file else path
    users = list(_mentions(file)) if file and file.id not in bundled.units() else []
    workspace().change(f"delete {name}", workspace().with_copies_kept({path: None}))
    said = f"Deleted {name}. A copy is in the campaign’s {DELETED} folder."
    said += f" It is still named in {', '.join(users)}." if users else ""
    return reply(go=request.form.get("go", "#/units"), said=said)


def _posted_file() -> UnitFile:
    if file := workspace().unit_file_at(request.form["file"]):
        return file
    raise WarcodexError(f"{request.form['file']} is gone, or cannot be read.")


def _as_named(file: UnitFile, name: str, may_stay: bool = False) -> tuple[str, bytes]:
    """The file's name gives the id, so any `id` in it goes."""
    data = with_value(read_source(file.path), str(file.path), ("name",), name)
    if may_stay:
        return file.path.path, data
    path = workspace().free_path(name, file.path.parent.path)
    return path, with_value(data, str(file.path), ("id",), None)


def _mentions(file: UnitFile) -> dict[str, list[FieldPath]]:
    found = mentions(workspace().library, file)
    settings = workspace().sound_part()[0].settings
    for place, item in enumerate(listed(settings["include"]) if "include" in settings else ()):
        if isinstance(item, Scalar) and item.text == file.id:
            found.setdefault(CAMPAIGN_FILE, []).append(("include", place))
    return found
