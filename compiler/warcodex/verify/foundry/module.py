"""Verifies a module, from its files: the manifest, the script and the packs."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from hashlib import sha256
from itertools import islice
from typing import Any

from warcodex.model.campaign import Campaign
from warcodex.verify.foundry.actors import bindings, built_actors, nested, paths_for, placeable
from warcodex.verify.foundry.documents import OLDEST_FOUNDRY, Document, check_shape, unpack
from warcodex.verify.foundry.mock_host import Foundry, open_foundry
from warcodex.verify.foundry.system_checks import Check, Passed, SystemChecks
from warcodex.verify.probes import ProbeRunner, open_probe_runner
from warcodex.verify.report import FileReport, Unreadable, decoded
from warcodex.verify.scope import Scope

_START, _SCRIPT = "scripts/start.js", "scripts/warcodex.js"
# How the source of a document starts, after its system, if the document is made for one unit.
_OF_A_UNIT = ("unit", "actor")
# Each pack's type, and the name of its records. Actors have a pack for each game system.
_PACKS = {
    "macros": ("Macro", "macros"),
    "tables": ("RollTable", "tables"),
    "journals": ("JournalEntry", "journal"),
    "actors": ("Actor", "actors"),
}
_EMBLEM = re.compile(rb'<svg [^<>]*width="\d+"[^<>]*>(</?(path|clipPath)\b[^<>]*>)+</svg>')
_NO_PARTS: Document = {"pages": [], "results": []}
_SELF_TEST = "self-test"
# Gives the macros that are probed after the module's script a way to find its tables.
_EXPOSE_TABLES = (
    "globalThis.game = { modules: { get: () => "
    "({ api: new Map(tables.map((it) => [it.system.id, it])) }) } }"
)


class ModuleChecker:
    """`files` are those of the module's folder, or of its zip."""

    def __init__(
        self,
        campaign: Campaign,
        files: Mapping[str, bytes],
        systems: Sequence[SystemChecks],
        scope: Scope,
    ) -> None:
        self.id = campaign.module_id
        self.campaign = campaign
        self.pictures = campaign.printing.pictures
        self.files = files
        self.systems = systems
        self.scope = scope
        self.reports: dict[str, FileReport] = {}
        self.foundry: Foundry | None = None
        self.runner: ProbeRunner | None = None
        self.stack = ExitStack()

    def check(self) -> list[FileReport]:
        manifest = self._report("module.json")
        with self.stack:
            script = self._script() if self._wants(_SCRIPT, "packs/macros") else None
            if self._wants(_START, "packs/macros"):
                self._start(script)
            checks: dict[str, Check] = {
                source: partial(self._macro, system, source, script)
                for system in self.systems
                for source in system.macros
            }
            macros = self._pack("macros", checks | {_SELF_TEST: partial(self._self_test, script)})
        # A pack that is there is read, even if these systems put nothing in it.
        there = (path.split("/")[1] for path in sorted(self.files) if path.startswith("packs/"))
        packs: dict[str, dict[str, Check]] = {name: {} for name in there if name != "macros"}
        for system in self.systems:
            ids = [macros[source]["_id"] for source in system.macros if source in macros]
            links = [f"@UUID[Compendium.{self.id}.macros.Macro.{id}]" for id in ids]
            has_all = len(ids) == len(system.macros)
            for pack, source, check in system.documents(links if has_all else None):
                packs.setdefault(pack, {})[source] = check
        for name, checks in packs.items():
            if name.partition("-")[0] in _PACKS:
                self._pack(name, checks)
        if self._wants("pictures"):
            self._pictures()
        self._bestiaries()
        with manifest.reading("the manifest"):
            self._manifest(manifest, json.loads(self._text("module.json")))
        return list(self.reports.values())

    def _pictures(self) -> None:
        """Each unit with an actor has one, which is its own if it has any."""
        files = {
            path.rpartition(".")[0]: path for path in self.files if path.startswith("pictures/")
        }
        for unit in (it for system in self.systems for it in placeable(system.ruleset)):
            path = files.get(f"pictures/{unit.id}", f"pictures/{unit.id}.svg")
            report, data = self._report(path), self.files.get(path, b"")
            if own := self.pictures.get(unit.id):
                report.compare("it is the unit's picture", True, data == own.data)
            else:
                report.compare("it is an emblem", True, bool(_EMBLEM.fullmatch(data)))

    def _bestiaries(self) -> None:
        bestiaries = self.campaign.bestiaries
        for id in (it.id for it in self.systems if it.id in bestiaries):
            for edition, creatures in bestiaries[id].editions.items():
                if self._wants(path := f"bestiaries/{id}-{edition}.json"):
                    is_same = self.files.get(path) == creatures
                    self._report(path).compare("it is the bestiary", True, is_same)

    def _start(self, script: str | None) -> None:
        """It loads the GM's script for a GM alone, and gives each system its button."""
        report = self._report(_START)
        with report.reading("the script"), self._foundry(script or "") as foundry:
            systems = [it.ruleset.system for it in self.systems]
            for is_gm in (True, False):
                seen, who = foundry.start(self._text(_START), is_gm), "GM" if is_gm else "player"
                report.compare(f"it loads the rules for a {who}", is_gm, seen["hasLoaded"])
                for system in systems:
                    is_shown = is_gm or any(it.players for it in system.battles.values())
                    found = seen["buttons"].get(f"warcodex-{self.id}-{system.id}")
                    report.compare(f"a {who}'s button", [system.name, is_shown], found)

    def _manifest(self, report: FileReport, manifest: Any) -> None:
        compare, compatibility = report.compare, manifest["compatibility"]
        report.compare_fields("the module", manifest, id=self.id, esmodules=[_START])
        if url := self.campaign.module_url:
            addresses = {"manifest": f"{url}/module.json", "download": f"{url}/{self.id}.zip"}
            report.compare_fields("the module", manifest, **addresses)
        compare("has a title and a version", True, bool(manifest["title"] and manifest["version"]))
        compare("the oldest Foundry", OLDEST_FOUNDRY, compatibility["minimum"])
        compare("the newest Foundry", "any", compatibility.get("maximum", "any"))
        listed = {f"packs/{pack['name']}": pack for pack in manifest["packs"]}
        compare("packs that were not built", [], sorted(listed.keys() - self.reports.keys()))
        for path in (it for it in self.reports if it.startswith("packs/")):
            kind, _, game = path.removeprefix("packs/").partition("-")
            pack: Document = {"system": None, **listed.get(path, {})}
            report.compare_fields(path, pack, system=game or None, type=_PACKS[kind][0])
            if folder := self._folder_of(path.removeprefix("packs/")):
                report.compare_fields(path, pack, path=folder)
            rights = {"TRUSTED": "NONE", **pack.get("ownership", {})}
            for role, wanted in ("PLAYER", "NONE"), ("TRUSTED", "NONE"), ("ASSISTANT", "OWNER"):
                compare(f"{path}: the rights of {role}", wanted, rights.get(role))

    def _script(self) -> str | None:
        """The module's script, unless it cannot be started, in which case no macro could run."""
        report = self._report(_SCRIPT)
        with report.reading("the script"):
            script = self._text(_SCRIPT)
            with self._foundry(script) as foundry:
                for system in self.systems:
                    system.check_script_data(report, foundry.module_data(system.id))
            return script
        return None

    def _macro(
        self, system: SystemChecks, source: str, script: str | None, report: FileReport, macro: Any
    ) -> None:
        command = system.command_of(report, macro, system.macros[source])
        if script is not None:
            # The same bytes do the same, in the folder or in the zip.
            key = source, script, command
            run = self.scope.once(key, lambda: self._run(system, source, script, command))
            report.include(run)
            self._report(_SCRIPT).count_in(run)
            if not run.differences and not self._report(_SCRIPT).differences:
                system.passed[source] = Passed(command, script, run)

    def _self_test(self, script: str | None, report: FileReport, macro: Document) -> None:
        """Every trial must pass against the mock, which holds the assumptions that it tries."""
        check_shape(report, macro, name="Self-test", type="script")
        if script is None:
            return
        game, packs, start = "other", None, ""
        # A pack that cannot be read is reported under its own name.
        with FileReport("").reading("the packs"):
            packs = self._packs_for_mock()
            start = self._text(_START)
        if packs is None or not start or self._report(_START).differences:
            return
        for ruleset in (system.ruleset for system in self.systems):
            for unit, binding in islice(built_actors(ruleset), 1):
                # A game system works out some of the paths that are read, and the mock cannot.
                read = {it.path: 1 for _, each in bindings(ruleset.system) for it in each.reads}
                game, actor = binding.game, nested(read | paths_for(ruleset.system, unit, binding))
                if documents := packs.get(f"{self.id}.actors-{game}", {}).get("documents"):
                    flags = documents[0]["flags"] | actor["flags"]
                    documents[0] |= actor | {"flags": flags}
        with self._foundry(script) as foundry:
            foundry.add_macro(_SELF_TEST, macro["command"])
            for generation in (13, 14):
                foundry.open(generation=generation, game=game, packs=packs, start=start)
                seen = foundry.do("run", _SELF_TEST)
                report.cases += 1
                told = [text for it in seen["messages"] for _, text in it["parts"]]
                is_tidy = not (seen["journals"] or seen["actors"] or seen["tokens"])
                if seen["error"] or "FAILED" in told or "Passed" not in told or not is_tidy:
                    report.differs("the self-test", "passes, and tidies up", seen["error"] or told)

    def _packs_for_mock(self) -> dict[str, Any]:
        """Each document's id and flags, by which the self-test tells whose build it is."""
        packs = {}
        for name in {path.split("/")[1] for path in self.files if path.startswith("packs/")}:
            type_, collection = _PACKS[name.partition("-")[0]]
            # A stray document is reported by the check of its pack, and once is enough.
            documents = [
                it
                for source, it in unpack(self._files_of(name), collection).items()
                if sha256(source.encode()).hexdigest().startswith(it["_id"])
            ]
            marks = [{"_id": it["_id"], "flags": it["flags"]} | _NO_PARTS for it in documents]
            packs[f"{self.id}.{name}"] = {"type": type_, "documents": marks}
        return packs

    def _run(self, system: SystemChecks, source: str, script: str, command: str) -> FileReport:
        run, procedure = FileReport(source), system.macros[source]
        with self._foundry(script) as foundry:
            system.check_run(run, foundry, command, procedure)
        with run.reading(), self._restarting_on_failure():
            if not self.runner:
                self.runner = self.stack.enter_context(open_probe_runner())
                self.runner.load(script, _EXPOSE_TABLES)
            system.check_rules(run, self.runner, command, procedure)
        return run

    @contextmanager
    def _foundry(self, script: str) -> Iterator[Foundry]:
        with self._restarting_on_failure():
            if not self.foundry:
                self.foundry = self.stack.enter_context(open_foundry())
                self.foundry.install(self.id, script)
            yield self.foundry

    @contextmanager
    def _restarting_on_failure(self) -> Iterator[None]:
        """Macros share their sandboxes, but one that is stopped must not stop the rest."""
        try:
            yield
        except Unreadable:
            self.foundry = self.runner = None
            self.stack.close()
            raise

    def _pack(self, name: str, checks: Mapping[str, Check]) -> dict[str, Document]:
        folder = f"packs/{name}"
        report = self._report(folder)
        # The journals link to the macros, which also run the script.
        if name != "macros" and not self._wants(folder):
            return {}
        with report.reading("the pack"):
            documents = unpack(self._files_of(name), _PACKS[name.partition("-")[0]][1])
            for source, check in checks.items():
                with report.reading(source):
                    if source not in documents:
                        raise Unreadable("it is missing")
                    check(report, documents[source])
            for source in documents:
                if source not in checks and not self._is_for_another(source):
                    report.differs(f"{source} is in it, and in no rules")
            return documents
        return {}

    def _folder_of(self, pack: str) -> str:
        """Each build has its own, inside the one with the pack's name."""
        inside = (path for path in self.files if path.startswith(f"packs/{pack}/"))
        return max((path.rpartition("/")[0] for path in inside), default="")

    def _files_of(self, pack: str) -> dict[str, bytes]:
        folder = self._folder_of(pack)
        return {path.removeprefix(f"{folder}/"): data for path, data in self.files.items()}

    def _is_for_another(self, source: str) -> bool:
        """Whether a document is of a system or a unit that was built, but is not verified here."""
        id, _, name = source.partition("/")
        if all(id != system.id for system in self.systems):
            return bool(name) and self.scope.may_hold(id)
        kind, _, unit = name.partition("-")
        return kind in _OF_A_UNIT and self.scope.may_hold(unit.partition(".")[0])

    def _wants(self, *files: str) -> bool:
        return self.scope.wants(*(f"foundry/{self.id}/{file}" for file in files))

    def _report(self, file: str) -> FileReport:
        return self.reports.setdefault(file, FileReport(f"foundry/{self.id}/{file}"))

    def _text(self, file: str) -> str:
        if file not in self.files:
            raise Unreadable(f"{file} is missing")
        return decoded(self.files[file], file)
