"""Foundry VTT: a module with its zip, and single files for a GM who cannot install one."""

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field

from markupsafe import escape

from warcodex import __version__
from warcodex.model.campaign import Campaign, Codex
from warcodex.targets.foundry import documents as docs
from warcodex.targets.foundry.journals import Journals
from warcodex.targets.foundry.leveldb import database
from warcodex.targets.foundry.scripts import macro_scripts, module_script
from warcodex.targets.javascript import system_js

_SCRIPT = "scripts/warcodex.js"
# Each pack's name, with its type and the end of its label.
_PACKS = {
    "journals": ("JournalEntry", "rules and units"),
    "macros": ("Macro", "macros"),
    "tables": ("RollTable", "tables"),
}
_GM_ONLY = {"PLAYER": "NONE", "TRUSTED": "NONE", "ASSISTANT": "OWNER"}


@dataclass
class _Shelf:
    """All that is built for one system: its script, each pack's documents, and its single files."""

    script: str
    packed: dict[str, list[docs.Document]] = field(default_factory=dict)
    loose: dict[str, bytes] = field(default_factory=dict)

    def add(self, pack: str, document: docs.Document, packed: docs.Document | None = None) -> None:
        """`packed` takes the document's place in the module, if it differs there."""
        self.packed.setdefault(pack, []).append(packed or document)
        self.loose[f"{document['flags']['warcodex']['source']}.json"] = _json(document)


def build(campaign: Campaign) -> dict[str, bytes]:
    shelves = {id: _shelf(campaign, codex) for id, codex in campaign.codices.items()}
    module = {
        f"{campaign.module_id}/{path}": data for path, data in _module(campaign, shelves).items()
    }
    files = module | {f"{campaign.module_id}.zip": _zipped(module)}
    for shelf in shelves.values():
        files |= {f"import/{path}": data for path, data in shelf.loose.items()}
    return {f"foundry/{path}": data for path, data in files.items()}


def _shelf(campaign: Campaign, codex: Codex) -> _Shelf:
    system, shelf = codex.system, _Shelf(system_js(codex))
    for procedure in system.macros:
        scripts = macro_scripts(campaign, system, shelf.script, procedure)
        pasted, packed = (
            docs.macro(system, procedure, it) for it in (scripts.pasted, scripts.packed)
        )
        shelf.add("macros", pasted, packed)
        # Not .js, which Windows would run when it is double-clicked.
        shelf.loose[f"{docs.macro_source(system, procedure)}.txt"] = scripts.pasted.encode()
    for chart in system.tables:
        shelf.add("tables", docs.roll_table(system, chart))
    journals = Journals(system)
    rules = journals.rules()
    shelf.add("journals", rules, journals.with_macro_links(rules, campaign.module_id))
    for unit in codex.units:
        shelf.add("journals", journals.unit(unit))
    return shelf


def _module(campaign: Campaign, shelves: Mapping[str, _Shelf]) -> dict[str, bytes]:
    files = {_SCRIPT: module_script(campaign, [it.script for it in shelves.values()]).encode()}
    packs = []
    for name, (type_, label) in _PACKS.items():
        folders = {
            (id, campaign.codices[id].system.name): shelf.packed.get(name, [])
            for id, shelf in shelves.items()
        }
        if rows := docs.pack_rows(type_, folders):
            path, label = f"packs/{name}", f"{campaign.title}: {label}"
            files |= {f"{path}/{file}": data for file, data in database(rows).items()}
            packs.append(
                {"name": name, "label": label, "path": path, "type": type_, "ownership": _GM_ONLY}
            )
    systems = ", ".join(codex.system.name for codex in campaign.codices.values())
    manifest = {
        "id": campaign.module_id,
        "title": campaign.title,
        "description": f"<p>Macros, journals and roll tables for {escape(systems)}.</p>",
        "version": __version__,
        "authors": [{"name": "warcodex"}],
        "compatibility": {"minimum": docs.CORE_VERSION, "verified": "14"},
        "esmodules": [_SCRIPT],
        "packs": packs,
        "packFolders": [
            {"name": campaign.title, "sorting": "m", "packs": [pack["name"] for pack in packs]}
        ],
    }
    return files | {"module.json": _json(manifest)}


def _json(data: object) -> bytes:
    return (json.dumps(data, ensure_ascii=False, indent=2) + "\n").encode()


def _zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, data in sorted(files.items()):
            # The date is fixed and the system is always Unix, so that equal builds are equal.
            entry = zipfile.ZipInfo(path)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
