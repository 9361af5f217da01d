"""Verifies an output folder, and leaves the results there for `index.html` to show."""

import json
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from warcodex import TARGETS
from warcodex.diagnostics import WarcodexError, suggest
from warcodex.disk.campaign import folder_to_write, open_project
from warcodex.disk.folder import Folder, OutputError
from warcodex.disk.record import Record, read_record, recorded_project
from warcodex.source.documents import BUILD_RECORD
from warcodex.targets.index import RESULTS
from warcodex.verify import verify_campaign
from warcodex.verify.report import FileReport
from warcodex.verify.scope import THOROUGH, Scope, overlap


def verify_folder(
    folder: Path,
    sources: Sequence[str | os.PathLike[str]],
    files: Sequence[Path],
    thorough: bool,
    processes: int,
    progress: Callable[[int, int], object] | None,
) -> tuple[list[FileReport], list[str]]:
    """The reports, and the files of the build that `sources` and `files` left out."""
    output = folder_to_write(folder)
    if not (record := read_record(output)):
        raise OutputError(f"There is no build in {folder}. Run `warcodex build` first.")
    if not record.is_finished:
        raise OutputError(f"The build in {folder} is not finished. Run `warcodex build` again.")
    if unknown := [target for target in record.targets if target not in TARGETS]:
        raise OutputError(f"There is no target `{unknown[0]}`. Run `warcodex build` again.")
    build = _identity(folder)
    names = tuple(_name_in_build(folder, record, file) for file in files)
    # Whatever stops this run, what an earlier one found is no longer known to be so.
    with suppress(OSError):
        (folder / RESULTS).unlink()

    campaign = (open_project(sources) if sources else recorded_project(output, record)).campaign
    known = None if sources else frozenset([*campaign.rulesets, *campaign.unit_ids])
    built = {}
    if sources and "roll20" in record.targets:
        # A macro of Roll20's lists other units too. Without them, those named must be all.
        with suppress(WarcodexError):
            built = dict(recorded_project(output, record).campaign.rulesets)
    # A PDF is vouched for by its page.
    scope = Scope(THOROUGH if thorough else 1, (*names, *map(_page_of, names)), known, built)
    meter = _Meter([it for it in record.files if scope.wants(it) and it == _page_of(it)], progress)
    reports = verify_campaign(campaign, output, record.targets, scope, meter.count, processes)
    meter.finish()
    read = {report.file: report for report in reports}
    for file in filter(scope.wants, _unread(record, reports)):
        if page := read.get(_page_of(file)):
            reports.append(_check_pdf(output, record, file, page))
        elif not sources:
            reports.append(orphan := FileReport(file))
            orphan.differs("it was built, but no source makes it now, so it cannot be checked")
    reports.sort(key=lambda report: report.file)
    for name in names:
        if not any(overlap(name, report.file) for report in reports):
            raise OutputError(f"{name} is not one of the files that these sources make.")

    skipped = _unread(record, reports)
    # A folder that cannot be written can still be verified.
    with suppress(OSError, OutputError):
        if _identity(folder) == build:
            _write_results(output, reports, is_whole=not skipped)
    return reports, skipped


def _unread(record: Record, reports: list[FileReport]) -> list[str]:
    """A pack has one report for the files in its build's folder, which is inside its own."""
    read = {report.file for report in reports}
    return [it for it in record.files if not read & {it, it.rsplit("/", 2)[0]}]


def _page_of(file: str) -> str:
    return re.sub(r"\.pdf$", ".html", file)


def _check_pdf(folder: Folder, record: Record, file: str, page: FileReport) -> FileReport:
    """It is not read. It must be just what the browser made of a page that agrees."""
    report = FileReport(file, exhaustive=False)
    for name in (file, page.file):
        if (data := folder.read(name)) is None:
            report.differs(f"{name} is missing")
        elif sha256(data).hexdigest() not in record.digests.get(name, []):
            report.differs(f"{name} is not known to be as it was built, so build with --pdf again")
    if page.differences:
        report.differs(f"it was printed from {page.file}, which does not agree")
    return report


def _name_in_build(folder: Path, record: Record, file: Path) -> str:
    """A file can be named from the current folder, or as `verify` lists it."""
    root, path = folder.resolve(), file.resolve()
    inside = [path.relative_to(root)] if path.is_relative_to(root) else []
    for name in (it.as_posix() for it in (*inside, file)):
        if any(f"{built}/".startswith(f"{name}/") for built in record.files):
            return name
    hint = suggest(name, record.files)
    raise OutputError(f"{file} is not a file of the build in {folder}. {hint}".strip())


def _identity(folder: Path) -> tuple[int, int]:
    """Each build writes its record anew, so this tells if one was made while verifying."""
    status = (folder / BUILD_RECORD).stat()
    return status.st_ino, status.st_mtime_ns


def _write_results(folder: Folder, reports: list[FileReport], is_whole: bool) -> None:
    """As a script, since a page that is opened from disk can load nothing else."""
    files = [vars(it) | {"differences": len(it.differences)} for it in reports]
    results = json.dumps({"whole": is_whole, "files": files})
    folder.write(RESULTS, f"showVerified({results});\n".encode())


class _Meter:
    """Counts the files of the build that have been verified. A pack is several."""

    def __init__(self, files: list[str], progress: Callable[[int, int], object] | None) -> None:
        self.waiting = set(files)
        self.total = max(len(files), 1)
        self.progress = progress or (lambda done, total: None)

    def count(self, name: str) -> None:
        inside = [name] if name in self.waiting else [f for f in self.waiting if overlap(f, name)]
        self.waiting.difference_update(inside)
        self.progress(self.total - len(self.waiting), self.total)

    def finish(self) -> None:
        self.progress(self.total, self.total)
