"""Foundry VTT: a module with its zip, and single files for a GM who cannot install one."""

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import chain

from markupsafe import escape

from warcodex import __version__
from warcodex.model.campaign import Bestiary, Campaign, Ruleset
from warcodex.model.stamp import digest
from warcodex.targets import Files
from warcodex.targets.foundry import documents as docs
from warcodex.targets.foundry.actors import DND5E, actors, for_module, placeable, with_biography
from warcodex.targets.foundry.journals import Journals
from warcodex.targets.foundry.leveldb import database
from warcodex.targets.foundry.pictures import picture_file
from warcodex.targets.foundry.scripts import (
    MacroScripts,
    Scripts,
    module_script,
    self_test_script,
    start_script,
)

_START, _SCRIPT = "scripts/start.js", "scripts/warcodex.js"
# Each pack's name, with its type and the end of its label. Actors have a pack for each game system.
_PACKS = {
    "actors": ("Actor", "actors"),
    "journals": ("JournalEntry", "rules and units"),
    "macros": ("Macro", "macros"),
    "tables": ("RollTable", "tables"),
}
_GM_ONLY = {"PLAYER": "NONE", "TRUSTED": "NONE", "ASSISTANT": "OWNER"}


@dataclass
class _SystemFiles:
    """All that is built for one system: its script, each pack's documents, and its single files."""

    script: str
    output: Files
    packed: dict[str, list[docs.Document]] = field(default_factory=dict)
    pictures: dict[str, bytes] = field(default_factory=dict)
    # For each unit that can have an actor, where its picture and its journal are.
    units: dict[str, dict[str, str]] = field(default_factory=dict)

    def add(self, pack: str, document: docs.Document, packed: docs.Document | None = None) -> None:
        """`packed` takes the document's place in the module, if it differs there."""
        self.packed.setdefault(pack, []).append(docs.with_digest(packed or document))
        source = document["flags"]["warcodex"]["source"]
        self.output[f"foundry/import/{source}.json"] = _json(document)

    def add_macro(self, source: str, name: str, scripts: MacroScripts, icon: str) -> None:
        self.add("macros", *(docs.macro(source, name, script, icon) for script in scripts))
        # Not .js, which Windows would run when it is double-clicked.
        self.output[f"foundry/import/{source}.txt"] = scripts.pasted.encode()


def build(campaign: Campaign, files: Files) -> None:
    by_system = {id: _system_files(campaign, it, files) for id, it in campaign.rulesets.items()}
    module = {
        f"{campaign.module_id}/{path}": data for path, data in _module(campaign, by_system).items()
    }
    files.update((f"foundry/{path}", data) for path, data in module.items())
    files[f"foundry/{campaign.module_id}.zip"] = _zipped(module)


def _system_files(campaign: Campaign, ruleset: Ruleset, output: Files) -> _SystemFiles:
    system, scripts = ruleset.system, Scripts(campaign, ruleset)
    built = _SystemFiles(scripts.controller, output)
    built.add_macro(docs.panel_source(system), f"{system.name}: panel", scripts.panel(), "combat")
    for procedure in system.macros:
        source = docs.macro_source(system, procedure)
        built.add_macro(source, procedure.title, scripts.macro(procedure), "dice-target")
    for chart in system.tables:
        built.add("tables", docs.roll_table(system, chart))
    journals = Journals(system)
    rules = journals.rules()
    built.add("journals", rules, journals.with_macro_links(rules, campaign.module_id))
    sheets = {unit.id: journals.unit(unit) for unit in ruleset.units}
    for sheet in sheets.values():
        built.add("journals", sheet)
    for unit in placeable(ruleset):
        path, picture = picture_file(campaign, unit)
        built.pictures[path] = picture
        journal = f"Compendium.{campaign.module_id}.journals.JournalEntry.{sheets[unit.id]['_id']}"
        built.units[unit.id] = {"picture": _address(campaign, path), "journal": journal}
    for unit, game, plain in actors(ruleset, campaign.module_id):
        html = sheets[unit.id]["pages"][0]["text"]["content"]
        loose = with_biography(plain, html) if game == DND5E else plain
        packed = for_module(plain, built.units[unit.id]["picture"], campaign.module_id)
        built.add(f"actors-{game}", loose, packed)
    return built


def _address(campaign: Campaign, path: str) -> str:
    return f"modules/{campaign.module_id}/{path}"


def _module(campaign: Campaign, by_system: Mapping[str, _SystemFiles]) -> dict[str, bytes]:
    self_test = docs.with_digest(docs.macro("self-test", "Self-test", self_test_script(campaign)))
    files = {path: it for built in by_system.values() for path, it in built.pictures.items()}
    packs, contents = [], {}
    for name in sorted({name for built in by_system.values() for name in built.packed}):
        kind, _, game = name.partition("-")
        type_, label = _PACKS[kind]
        folders = {
            (id, campaign.rulesets[id].system.name): built.packed.get(name, [])
            for id, built in by_system.items()
        }
        unfiled = [self_test] if type_ == "Macro" else []
        contents[name] = {
            it["_id"]: it["flags"]["warcodex"]["digest"] for it in chain(unfiled, *folders.values())
        }
        # LevelDB replays any log that it finds, so a build that is copied over an older one must
        # not share a folder with it.
        path = f"packs/{name}/{digest([contents[name], list(folders)])[:8]}"
        rows = docs.pack_rows(type_, folders, unfiled)
        files |= {f"{path}/{file}": data for file, data in database(rows).items()}
        pack = {"name": name, "label": f"{campaign.title}: {label}", "path": path, "type": type_}
        packs.append(pack | {"ownership": _GM_ONLY} | ({"system": game} if game else {}))
    addresses: dict[str, dict[str, str]] = {}
    for id, bestiary in _bestiaries(campaign).items():
        for edition, creatures in bestiary.editions.items():
            files[path := f"bestiaries/{id}-{edition}.json"] = creatures
            addresses.setdefault(id, {})[edition] = _address(campaign, path)
    units = {id: it for built in by_system.values() for id, it in built.units.items()}
    data = {"contents": contents, "units": units, "bestiaries": addresses}
    files[_SCRIPT] = module_script(
        campaign, [it.script for it in by_system.values()], data
    ).encode()
    files[_START] = start_script(campaign).encode()
    build = sha256(files[_SCRIPT]).hexdigest()[:8]
    return files | {"module.json": _json(_manifest(campaign, packs, build))}


def _bestiaries(campaign: Campaign) -> dict[str, Bestiary]:
    return {id: it for id, it in campaign.bestiaries.items() if id in campaign.rulesets}


def _manifest(campaign: Campaign, packs: list[docs.Document], build: str) -> docs.Document:
    systems = ", ".join(ruleset.system.name for ruleset in campaign.rulesets.values())
    notices = (it.notice for it in _bestiaries(campaign).values())
    paragraphs = [f"Mass combat for {systems}. Build {build}.", *notices]
    url = campaign.module_url
    return {
        "id": campaign.module_id,
        "title": campaign.title,
        "description": "".join(f"<p>{escape(it)}</p>" for it in paragraphs),
        "version": campaign.module_version or __version__,
        "authors": [{"name": "warcodex"}],
        "compatibility": {"minimum": docs.CORE_VERSION, "verified": "14"},
        "esmodules": [_START],
        "packs": packs,
        "packFolders": [
            {"name": campaign.title, "sorting": "m", "packs": [pack["name"] for pack in packs]}
        ],
    } | (
        {"manifest": f"{url}/module.json", "download": f"{url}/{campaign.module_id}.zip"}
        if url
        else {}
    )


def _json(data: object) -> bytes:
    return (json.dumps(data, ensure_ascii=False, indent=2) + "\n").encode()


def _zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, data in sorted(files.items()):
            # The date is fixed and the system is always Unix, so that equal builds are equal.
            entry = zipfile.ZipInfo(path)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()
