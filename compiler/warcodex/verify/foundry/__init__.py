"""Verifies the Foundry module, its zip, and the single files to import or paste."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import replace

from warcodex.model.campaign import Campaign
from warcodex.source.tree import SourceTree
from warcodex.verify.foundry.module import ModuleChecker
from warcodex.verify.foundry.system_checks import SystemChecks
from warcodex.verify.report import FileReport, Unreadable, read_bytes, read_text
from warcodex.verify.scope import Scope

_UNZIPPED_BYTES = 2**30


def verify(campaign: Campaign, folder: SourceTree, scope: Scope) -> Iterator[FileReport]:
    systems = [SystemChecks(ruleset, scope) for ruleset in campaign.rulesets.values()]
    yield from _check_module(campaign, folder, systems, scope)
    for system in systems:
        yield from _check_imports(system, folder, scope)


def _check_module(
    campaign: Campaign, folder: SourceTree, systems: list[SystemChecks], scope: Scope
) -> Iterator[FileReport]:
    id = campaign.module_id
    path = f"foundry/{id}"
    report = FileReport(f"{path}.zip")
    files = _files_in(folder, path) if scope.wants(path) else {}
    reports = ModuleChecker(campaign, files, systems, scope).check() if scope.wants(path) else []
    yield from reports
    if not scope.wants(report.file):
        return
    with report.reading():
        zipped = _unzipped(read_bytes(folder, report.file), id)
        # The same bytes do the same, so a zip is run only if it is not the folder over again.
        if zipped == files and not scope.files:
            for part in reports:
                _include_copy(report, part)
        else:
            for part in ModuleChecker(campaign, zipped, systems, replace(scope, files=())).check():
                report.include(part, f"{part.file.removeprefix('foundry/')}: ")
    yield report


def _check_imports(system: SystemChecks, folder: SourceTree, scope: Scope) -> Iterator[FileReport]:
    for source, procedure in system.macros.items():
        pasted, imported = (FileReport(f"foundry/import/{source}.{it}") for it in ("txt", "json"))
        script = None
        if scope.wants(pasted.file):
            with pasted.reading(source):
                script = system.with_stamp_checked(pasted, read_text(folder, pasted.file))
                system.check_pasted(pasted, script, source)
            yield pasted
        if not scope.wants(imported.file):
            continue
        with imported.reading(source):
            document = json.loads(read_text(folder, imported.file))
            command = system.command_of(imported, document, procedure)
            if command == script:
                _include_copy(imported, pasted)
            else:
                system.check_pasted(imported, command, source)
        yield imported

    for _, source, check in system.documents():
        yield from scope.check(folder, f"foundry/import/{source}.json", check)


def _include_copy(report: FileReport, original: FileReport) -> None:
    """Its faults are told once, where they were found."""
    report.count_in(original)
    if original.differences:
        report.differs(f"it holds the same faults as {original.file}")


def _files_in(folder: SourceTree, path: str) -> dict[str, bytes]:
    inside = (file.path for file in (folder / path).walk())
    return {name.removeprefix(f"{path}/"): read_bytes(folder, name) for name in inside}


def _unzipped(data: bytes, id: str) -> Mapping[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            if sum(entry.file_size for entry in entries) > _UNZIPPED_BYTES:
                raise Unreadable("it unzips to far more than any module")
            if stray := next((it for it in entries if not it.filename.startswith(f"{id}/")), None):
                raise Unreadable(f"{stray.filename} is outside the module's folder")
            return {it.filename.removeprefix(f"{id}/"): archive.read(it) for it in entries}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Unreadable(f"it cannot be unzipped: {error}") from None
