"""Foundry VTT: a module with its zip, and single files for a GM who cannot install one."""

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256

from markupsafe import escape

from warcodex import __version__
from warcodex.model.campaign import Bestiary, Campaign, Ruleset
from warcodex.model.system import System
from warcodex.targets import Files
from warcodex.targets.foundry import documents as docs
from warcodex.targets.foundry.actors import DND5E, actors, for_module, placeable, with_biography
from warcodex.targets.foundry.documents import Document
from warcodex.targets.foundry.journals import Journals
from warcodex.targets.foundry.packs import Pack
from warcodex.targets.foundry.pictures import picture_file
from warcodex.targets.foundry.scripts import (
    MacroScripts,
    Scripts,
    module_script,
    self_test_script,
    start_script,
)

_START, _SCRIPT = "scripts/start.js", "scripts/warcodex.js"


@dataclass
class _Module:
    """What goes in the module. Each document is also written as a single file, to `output`."""

    campaign: Campaign
    output: Files
    scripts: list[str] = field(default_factory=list)
    packs: dict[str, Pack] = field(default_factory=dict)
    pictures: dict[str, bytes] = field(default_factory=dict)
    # For each unit that can have an actor, where its picture and its journal are.
    units: dict[str, dict[str, str]] = field(default_factory=dict)

    def pack(self, name: str) -> Pack:
        if name not in self.packs:
            self.packs[name] = Pack(name)
        return self.packs[name]

    def add(
        self, system: System, pack: str, single: Document, packed: Document | None = None
    ) -> None:
        """`packed` takes the document's place in the module, if it differs there."""
        self.pack(pack).add(packed or single, system)
        self.output[f"foundry/import/{single['flags']['warcodex']['source']}.json"] = _json(single)

    def add_macro(
        self, system: System, source: str, name: str, scripts: MacroScripts, icon: str
    ) -> None:
        self.add(system, "macros", *(docs.macro(source, name, script, icon) for script in scripts))
        # Not .js, which Windows would run when it is double-clicked.
        self.output[f"foundry/import/{source}.txt"] = scripts.pasted.encode()


def build(campaign: Campaign, files: Files) -> None:
    module = _Module(campaign, files)
    module.pack("macros").add(docs.macro("self-test", "Self-test", self_test_script(campaign)))
    for ruleset in campaign.rulesets.values():
        _add_rules(module, ruleset)
        _add_units(module, ruleset)
    contents = {f"{campaign.module_id}/{path}": data for path, data in _files(module).items()}
    files.update((f"foundry/{path}", data) for path, data in contents.items())
    files[f"foundry/{campaign.module_id}.zip"] = _zipped(contents)


def _add_rules(module: _Module, ruleset: Ruleset) -> None:
    system, scripts = ruleset.system, Scripts(module.campaign, ruleset)
    module.scripts.append(scripts.controller)
    panel = docs.panel_source(system)
    module.add_macro(system, panel, f"{system.name}: panel", scripts.panel(), "combat")
    for procedure in system.macros:
        source = docs.macro_source(system, procedure)
        module.add_macro(system, source, procedure.title, scripts.macro(procedure), "dice-target")
    for chart in system.tables:
        module.add(system, "tables", docs.roll_table(system, chart))
    journals = Journals(system)
    rules = journals.rules()
    linked = journals.with_macro_links(rules, module.campaign.module_id)
    module.add(system, "journals", rules, linked)


def _add_units(module: _Module, ruleset: Ruleset) -> None:
    campaign, system, journals = module.campaign, ruleset.system, Journals(ruleset.system)
    module_id, on_the_map = campaign.module_id, placeable(ruleset)
    for unit in ruleset.units:
        journal = journals.unit(unit)
        module.add(system, "journals", journal)
        if unit not in on_the_map:
            continue
        path, module.pictures[path] = picture_file(campaign, unit)
        picture = _address(campaign, path)
        link = f"Compendium.{module_id}.journals.JournalEntry.{journal['_id']}"
        module.units[unit.id] = {"picture": picture, "journal": link}
        html = journal["pages"][0]["text"]["content"]
        for game, plain in actors(system, unit, module_id).items():
            single = with_biography(plain, html) if game == DND5E else plain
            module.add(system, f"actors-{game}", single, for_module(plain, picture, module_id))


def _address(campaign: Campaign, path: str) -> str:
    return f"modules/{campaign.module_id}/{path}"


def _files(module: _Module) -> dict[str, bytes]:
    campaign, files = module.campaign, dict(module.pictures)
    packs = [module.packs[name] for name in sorted(module.packs)]
    for pack in packs:
        files |= pack.files()
    addresses: dict[str, dict[str, str]] = {}
    for id, bestiary in _bestiaries(campaign).items():
        for edition, creatures in bestiary.editions.items():
            files[path := f"bestiaries/{id}-{edition}.json"] = creatures
            addresses.setdefault(id, {})[edition] = _address(campaign, path)
    contents = {pack.name: pack.digests for pack in packs}
    data = {"contents": contents, "units": module.units, "bestiaries": addresses}
    files[_SCRIPT] = module_script(campaign, module.scripts, data).encode()
    files[_START] = start_script(campaign).encode()
    build = sha256(files[_SCRIPT]).hexdigest()[:8]
    return files | {"module.json": _json(_manifest(campaign, packs, build))}


def _bestiaries(campaign: Campaign) -> dict[str, Bestiary]:
    return {id: it for id, it in campaign.bestiaries.items() if id in campaign.rulesets}


def _manifest(campaign: Campaign, packs: list[Pack], build: str) -> Document:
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
        "packs": [pack.in_manifest(campaign.title) for pack in packs],
        "packFolders": [
            {"name": campaign.title, "sorting": "m", "packs": [pack.name for pack in packs]}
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
