"""Verifies a module, from its files: the manifest, the script and the packs."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from warcodex.verify.foundry.contents import Check, Contents
from warcodex.verify.foundry.documents import OLDEST_FOUNDRY, Document, unpack, well_formed
from warcodex.verify.foundry.engine import open_foundry
from warcodex.verify.foundry.macros import check_figures
from warcodex.verify.probes import check_rules
from warcodex.verify.report import FileReport, Unreadable
from warcodex.verify.scope import Scope

_SCRIPT = "scripts/warcodex.js"
# How the source of a document starts, after its system, if the document is made for one unit.
_OF_A_UNIT = ("unit",)
# Each pack's type, and the name of its records.
_PACKS = {
    "macros": ("Macro", "macros"),
    "tables": ("RollTable", "tables"),
    "journals": ("JournalEntry", "journal"),
}


def check_module(
    id: str, files: Mapping[str, bytes], systems: Sequence[Contents], path: str, scope: Scope
) -> list[FileReport]:
    """`path` is where the reports say that the module is."""
    return _ModuleChecker(id, files, systems, path, scope).check()


class _ModuleChecker:
    def __init__(
        self,
        id: str,
        files: Mapping[str, bytes],
        systems: Sequence[Contents],
        path: str,
        scope: Scope,
    ) -> None:
        self.id = id
        self.files = files
        self.systems = systems
        self.path = path
        self.scope = scope
        self.reports: list[FileReport] = []

    def check(self) -> list[FileReport]:
        manifest = self._report("module.json")
        script = self._script() if self._wants(_SCRIPT, "packs/macros") else None
        macros = self._macros(script)
        tables = {source: check for it in self.systems for source, check in it.tables().items()}
        journals: dict[str, Check] = {}
        for contents in self.systems:
            ids = [macros[source]["_id"] for source in contents.macros if source in macros]
            links = [f"@UUID[Compendium.{self.id}.macros.Macro.{id}]" for id in ids]
            journals |= contents.journals(links if len(ids) == len(contents.macros) else None)
        self._pack("tables", tables)
        self._pack("journals", journals)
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
        pairs.append(("packs that were not built", [], sorted(listed.keys() - _PACKS.keys())))
        for name, (type_, _) in _PACKS.items():
            if any(it.file == f"{self.path}/packs/{name}" for it in self.reports):
                pack = listed.get(name, {})
                rights = pack.get("ownership", {})
                pairs += [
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
        with report.reading(), open_foundry() as foundry:
            script = self._text(_SCRIPT)
            foundry.start_module(self.id, [script])
            for contents in self.systems:
                check_figures(report, contents.codex, foundry.module_figures(self.id, contents.id))
                check_rules(report, contents.codex, self.scope, script, "systems")
            return script
        return None

    def _macros(self, script: str | None) -> dict[str, Document]:
        def checker(contents: Contents, source: str) -> Check:
            def check(report: FileReport, macro: Document) -> None:
                command = contents.command_of(report, macro, contents.macros[source])
                if script is not None:
                    # The same bytes do the same, in the folder or in the zip.
                    key = source, script, command
                    run = self.scope.once(key, lambda: self._run(contents, source, script, command))
                    report.count_in(run)
                    for it in run.differences:
                        report.differs(it.what, it.expected, it.found, it.inputs, it.dice)
                    self._report(_SCRIPT).count_in(run)

            return check

        checks = {source: checker(it, source) for it in self.systems for source in it.macros}
        return self._pack("macros", checks)

    def _run(self, contents: Contents, source: str, script: str, command: str) -> FileReport:
        run = FileReport(source)
        # A macro that has to be stopped must not take the others with it.
        with open_foundry() as foundry:
            foundry.start_module(self.id, [script])
            contents.check_run(run, foundry, command, contents.macros[source])
        return run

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
            documents = unpack(files, _PACKS[name][1])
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
        if all(system != contents.id for contents in self.systems):
            return bool(name) and self.scope.may_hold(system)
        kind, _, unit = name.partition("-")
        return kind in _OF_A_UNIT and self.scope.may_hold(unit)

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
