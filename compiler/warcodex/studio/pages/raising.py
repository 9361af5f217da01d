"""New units and tables: from the bestiary, from pasted text, or from a file."""

import re
from dataclasses import replace

from flask import Blueprint, Response, request

from warcodex import limits
from warcodex.diagnostics import WarcodexError
from warcodex.project.bundled_rules import BundledRules
from warcodex.source.documents import UnitFile, read_document
from warcodex.source.editing import with_value
from warcodex.source.tree import MemoryTree
from warcodex.studio.documents import form_of
from warcodex.studio.pages.units import ready_made, systems_by_use
from warcodex.studio.replies import faults_of, link_to, read_upload, render, reply, workspace
from warcodex.studio.workspace import Files

routes = Blueprint("raising", __name__)

# Beyond this many, the creatures of a file are listed by one line each, and none is ticked.
_MOST_IN_FULL = 20


@routes.get("/page/raise")
def raise_page() -> str:
    return render("raise", systems=systems_by_use(), ready=ready_made(are_battles=False))


@routes.post("/understand")
def understand() -> Response:
    """Shows what would be kept. Nothing is written."""
    from warcodex.importers.bestiary import search
    from warcodex.importers.importer import Importer

    given = {
        key.removeprefix("give."): it for key, it in request.form.items() if key.startswith("give.")
    }
    upload, text = request.files.get("upload"), request.form.get("text", "")
    importer = Importer(BundledRules(), {key: it for key, it in given.items() if it.strip()})
    faults = []
    words, srd = request.form.get("search", "").strip(), request.form.get("srd", "5.1")
    matches = sorted(
        search(words, "", "", srd) if words else [],
        key=lambda it: (words.lower() not in it.name.lower(), len(it.name)),
    )[:_MOST_IN_FULL]
    names = [match.name for match in matches]
    picked = ticked if (ticked := request.form.get("creature")) in names else [*names, words][0]
    try:
        if picked:
            importer.muster([picked], srd)
        elif upload and upload.filename:
            data = read_upload(upload, limits.IMPORT_BYTES, "file")
            importer.read(upload.filename, data, [], every=True)
        elif text.strip():
            importer.read("pasted text", text.encode(errors="replace"), [], every=True)
    except WarcodexError as error:
        # The rest of the advice is for a terminal.
        faults = [
            replace(it, help=re.sub(r"`warcodex .*|: add --srd [\d.]*\d", "", it.help))
            for it in faults_of(error)
        ]
    forms = {}
    for id, source in list(importer.files.items() if len(importer.files) <= _MOST_IN_FULL else ()):
        document = read_document(MemoryTree({f"{id}.yaml": source.text.encode()}) / f"{id}.yaml")
        if isinstance(document, UnitFile):
            forms[id] = form_of(workspace().library, document)
    # The importer names what it lacks as a terminal would take it.
    lacking = re.findall(r"(\w+)=…", " ".join(f"{it.message} {it.help}" for it in faults))
    asked = {
        name: given.get(name, "")
        for name in [*given, *lacking]
        if name not in request.form.getlist("shown")
    }
    found = {} if faults else importer.files
    html = render(
        "understood",
        importer=importer,
        matches=matches,
        picked=picked,
        found=found,
        forms=forms,
        faults=faults,
        asked=asked,
        in_full=len(found) <= _MOST_IN_FULL,
    )
    return reply(part=html)


@routes.post("/keep")
def keep() -> Response:
    files: Files = {}
    for id in request.form.getlist("keep"):
        path = workspace().free_path(id, taken=tuple(files))
        data = request.form[f"text.{id}"].replace("\r\n", "\n").encode()
        if re.search(rb"(?m)^id:", data):
            data = with_value(data, path, ("id",), path.removesuffix(".yaml"))
        files[path] = data
    if not files:
        raise WarcodexError("Tick at least one to keep.")
    first, *others = files
    workspace().change(f"add {len(files)} files" if others else f"add {first}", files)
    return reply(
        go="#/units" if others else link_to(first),
        said=f"{f'All {len(files):,} are' if others else 'It is'} in the campaign now.",
    )
