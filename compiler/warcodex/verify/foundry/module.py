"""Verifies a module, from its files: the manifest, the script and the packs."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from warcodex.verify.foundry.contents import Check, Contents
from warcodex.verify.foundry.documents import OLDEST_FOUNDRY, Document, unpack, well_formed
from warcodex.verify.foundry.engine import open_foundry
from warcodex.verify.foundry.macros import check_figures
from warcodex.verify.report import FileReport, Unreadable

_SCRIPT = "scripts/warcodex.js"
# Each pack's type, and the name of its records.
_PACKS = {
    "macros": ("Macro", "macros"),
    "tables": ("RollTable", "tables"),
    "journals": ("JournalEntry", "journal"),
}


def check_module(
    id: str, files: Mapping[str, bytes], systems: Sequence[Contents], path: str
) -> list[FileReport]:
    """`path` is where the reports say that the module is."""
    return _ModuleChecker(id, files, systems, path).check()


class _ModuleChecker:
    def __init__(
        self, id: str, files: Mapping[str, bytes], systems: Sequence[Contents], path: str
    ) -> None:
        self.id = id
        self.files = files
        self.systems = systems
        self.path = path
        self.reports: list[FileReport] = []

    def check(self) -> list[FileReport]:
        manifest = self._report("module.json")
        script = self._script()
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
            return script
        return None

    def _macros(self, script: str | None) -> dict[str, Document]:
        def checker(contents: Contents, source: str) -> Check:
            def check(report: FileReport, macro: Document) -> None:
                procedure = contents.macros[source]
                command = contents.command_of(report, macro, procedure)
                if script is not None:
                    # A macro that has to be stopped must not take the others with it.
                    with open_foundry() as foundry:
                        foundry.start_module(self.id, [script])
                        contents.check_run(report, foundry, command, procedure)

            return check

        checks = {source: checker(it, source) for it in self.systems for source in it.macros}
        return self._pack("macros", checks)

    def _pack(self, name: str, checks: Mapping[str, Check]) -> dict[str, Document]:
        if not checks:
            return {}
        folder = f"packs/{name}"
        report = self._report(folder)
        files = {path.removeprefix(f"{folder}/"): data for path, data in self.files.items()}
        with well_formed(report, "the pack"):
            documents = unpack(files, _PACKS[name][1])
            for source, check in checks.items():
                with well_formed(report, source):
                    if source not in documents:
                        raise Unreadable("it is missing")
                    check(report, documents[source])
            return documents
        return {}

    def _report(self, file: str) -> FileReport:
        self.reports.append(FileReport(f"{self.path}/{file}"))
        return self.reports[-1]

    def _text(self, file: str) -> str:
        if file not in self.files:
            raise Unreadable(f"{file} is missing")
        try:
            return self.files[file].decode()
        except UnicodeDecodeError:
            raise Unreadable(f"{file} is not UTF-8 text") from None
