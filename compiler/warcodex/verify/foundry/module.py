"""Verifies a module, from its files: the manifest, the script and the packs."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from typing import Any

from warcodex.verify.foundry.actors import bindings, built_actors, nested, paths_for
from warcodex.verify.foundry.documents import OLDEST_FOUNDRY, Document, check_shape, unpack
from warcodex.verify.foundry.mock_host import Foundry, open_foundry
from warcodex.verify.foundry.system_checks import Check, Passed, SystemChecks
from warcodex.verify.probes import ProbeRunner, open_probe_runner
from warcodex.verify.report import FileReport, Unreadable
from warcodex.verify.scope import Scope
from warcodex.verify.shapes import well_formed

_SCRIPT = "scripts/warcodex.js"
# How the source of a document starts, after its system, if the document is made for one unit.
_OF_A_UNIT = ("unit", "actor")
# Each pack's type, and the name of its records. Actors have a pack for each game system.
_PACKS = {
    "macros": ("Macro", "macros"),
    "tables": ("RollTable", "tables"),
    "journals": ("JournalEntry", "journal"),
    "actors": ("Actor", "actors"),
}
_SELF_TEST = "self-test"
# Gives the macros that are probed after the module's script a way to find its tables.
_EXPOSE_TABLES = (
    "globalThis.game = { modules: { get: () => "
    "({ api: new Map(tables.map((it) => [it.system.id, it])) }) } }"
)


def check_module(
    id: str, files: Mapping[str, bytes], systems: Sequence[SystemChecks], path: str, scope: Scope
) -> list[FileReport]:
    """`path` is where the reports say that the module is."""
    return _ModuleChecker(id, files, systems, path, scope).check()


class _ModuleChecker:
    def __init__(
        self,
        id: str,
        files: Mapping[str, bytes],
        systems: Sequence[SystemChecks],
        path: str,
        scope: Scope,
    ) -> None:
        self.id = id
        self.files = files
        self.systems = systems
        self.path = path
        self.scope = scope
        self.reports: list[FileReport] = []
        self.foundry: Foundry | None = None
        self.runner: ProbeRunner | None = None
        self.stack = ExitStack()

    def check(self) -> list[FileReport]:
        manifest = self._report("module.json")
        with self.stack:
            script = self._script() if self._wants(_SCRIPT, "packs/macros") else None
            macros = self._macros(script)
        tables = {source: check for it in self.systems for source, check in it.tables().items()}
        journals: dict[str, Check] = {}
        for checks_of in self.systems:
            ids = [macros[source]["_id"] for source in checks_of.macros if source in macros]
            links = [f"@UUID[Compendium.{self.id}.macros.Macro.{id}]" for id in ids]
            journals |= checks_of.journals(links if len(ids) == len(checks_of.macros) else None)
        self._pack("tables", tables)
        self._pack("journals", journals)
        actors: dict[str, dict[str, Check]] = {name: {} for name in self._actor_packs()}
        for checks_of in self.systems:
            for game, checks in checks_of.actors().items():
                actors.setdefault(f"actors-{game}", {}).update(checks)
        for name, checks in actors.items():
            self._pack(name, checks)
        with well_formed(manifest, "the manifest"):
            self._manifest(manifest, json.loads(self._text("module.json")))
        return self.reports

    def _manifest(self, report: FileReport, manifest: Any) -> None:
        compatibility = manifest["compatibility"]
        pairs = [
            ("the id", self.id, manifest["id"]),
            ("has a title and a version", True, bool(manifest["title"] and manifest["version"])),
            ("the scripts", [_SCRIPT], manifest["esmodules"]),
            ("the oldest Foundry", OLDEST_FOUNDRY, compatibility["minimum"]),
            ("the newest Foundry", "any", compatibility.get("maximum", "any")),
        ]
        listed = {pack["name"]: pack for pack in manifest["packs"]}
        folders = (it.file.partition(f"{self.path}/packs/")[2] for it in self.reports)
        built = list(filter(None, folders))
        pairs.append(("packs that were not built", [], sorted(listed.keys() - built)))
        for name in built:
            kind, _, game = name.partition("-")
            pack, type_ = listed.get(name, {}), _PACKS[kind][0]
            rights = pack.get("ownership", {})
            pairs += [
                (f"the game system of the pack {name}", game or None, pack.get("system")),
                (f"the path of the pack {name}", f"packs/{name}", pack.get("path")),
                (f"the type of the pack {name}", type_, pack.get("type")),
                (f"players' rights to the pack {name}", "NONE", rights.get("PLAYER")),
                (f"trusted players' rights to {name}", "NONE", rights.get("TRUSTED", "NONE")),
                (f"the GM's rights to the pack {name}", "OWNER", rights.get("ASSISTANT")),
            ]
        for what, expected, found in pairs:
            report.cases += 1
            if expected != found:
                report.differs(what, expected, found)

    def _script(self) -> str | None:
        """The module's script, unless it cannot be started, in which case no macro could run."""
        report = self._report(_SCRIPT)
        with well_formed(report, "the script"):
            script = self._text(_SCRIPT)
            with self._foundry(script) as foundry:
                for checks_of in self.systems:
                    checks_of.check_script_data(report, foundry.module_figures(checks_of.id))
            return script
        return None

    def _macros(self, script: str | None) -> dict[str, Document]:
        def checker(checks_of: SystemChecks, source: str) -> Check:
            def check(report: FileReport, macro: Document) -> None:
                command = checks_of.command_of(report, macro, checks_of.macros[source])
                if script is not None:
                    # The same bytes do the same, in the folder or in the zip.
                    key = source, script, command
                    run = self.scope.once(
                        key, lambda: self._run(checks_of, source, script, command)
                    )
                    report.count_in(run)
                    for it in run.differences:
                        report.differs(it.what, it.expected, it.found, it.inputs, it.dice)
                    self._report(_SCRIPT).count_in(run)
                    if not run.differences and not self._report(_SCRIPT).differences:
                        checks_of.passed[source] = Passed(command, script, run)

            return check

        checks = {source: checker(it, source) for it in self.systems for source in it.macros}
        return self._pack("macros", checks | {_SELF_TEST: partial(self._self_test, script=script)})

    def _self_test(self, report: FileReport, macro: Document, script: str | None) -> None:
        """Every trial must pass against the mock, which holds the assumptions that it tries."""
        check_shape(report, macro, name="Self-test", type="script")
        if script is None:
            return
        game, packs = "other", {f"{self.id}.macros": {"type": "Macro", "documents": [{}]}}
        for codex in (checks_of.codex for checks_of in self.systems):
            for unit, binding in islice(built_actors(codex), 1):
                # A game system works out some of the paths that are read, and the mock cannot.
                read = {it.path: 1 for _, each in bindings(codex.system) for it in each.reads}
                game, actor = binding.game, nested(read | paths_for(codex.system, unit, binding))
                packs[f"{self.id}.actors"] = {"type": "Actor", "documents": [actor]}
        with self._foundry(script) as foundry:
            foundry.add_macro(_SELF_TEST, macro["command"])
            for generation in (13, 14):
                foundry.open(generation=generation, game=game, packs=packs)
                seen = foundry.do("run", _SELF_TEST)
                report.cases += 1
                told = [text for it in seen["messages"] for _, text in it["parts"]]
                is_tidy = not (seen["journals"] or seen["actors"] or seen["tokens"])
                if seen["error"] or "FAILED" in told or "Passed" not in told or not is_tidy:
                    report.differs("the self-test", "passes, and tidies up", seen["error"] or told)

    def _actor_packs(self) -> list[str]:
        paths = (path.split("/") for path in self.files if path.startswith("packs/actors-"))
        return sorted({parts[1] for parts in paths})

    def _run(self, checks_of: SystemChecks, source: str, script: str, command: str) -> FileReport:
        run, procedure = FileReport(source), checks_of.macros[source]
        with self._foundry(script) as foundry:
            checks_of.check_run(run, foundry, command, procedure)
        with run.reading(), self._restarting_on_failure():
            if not self.runner:
                self.runner = self.stack.enter_context(open_probe_runner())
                self.runner.load(script, _EXPOSE_TABLES)
            checks_of.check_rules(run, self.runner, command, procedure)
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
        if not checks and not any(path.startswith(f"{folder}/") for path in self.files):
            return {}
        report = self._report(folder)
        # The journals link to the macros, which also run the script.
        if name != "macros" and not self._wants(folder):
            return {}
        files = {path.removeprefix(f"{folder}/"): data for path, data in self.files.items()}
        with well_formed(report, "the pack"):
            documents = unpack(files, _PACKS[name.partition("-")[0]][1])
            for source, check in checks.items():
                with well_formed(report, source):
                    if source not in documents:
                        raise Unreadable("it is missing")
                    check(report, documents[source])
            for source in documents:
                if source not in checks and not self._is_for_another(source):
                    report.differs(f"{source} is in it, and in no rules")
            return documents
        return {}

    def _is_for_another(self, source: str) -> bool:
        """Whether a document is of a system or a unit that was built, but is not verified here."""
        system, _, name = source.partition("/")
        if all(system != checks_of.id for checks_of in self.systems):
            return bool(name) and self.scope.may_hold(system)
        kind, _, unit = name.partition("-")
        return kind in _OF_A_UNIT and self.scope.may_hold(unit.partition(".")[0])

    def _wants(self, *files: str) -> bool:
        return self.scope.wants(*(f"{self.path}/{file}" for file in files))

    def _report(self, file: str) -> FileReport:
        path = f"{self.path}/{file}"
        if all(report.file != path for report in self.reports):
            self.reports.append(FileReport(path))
        return next(report for report in self.reports if report.file == path)

    def _text(self, file: str) -> str:
        if file not in self.files:
            raise Unreadable(f"{file} is missing")
        try:
            return self.files[file].decode()
        except UnicodeDecodeError:
            raise Unreadable(f"{file} is not UTF-8 text") from None
