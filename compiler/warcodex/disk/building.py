"""Builds a project into an output folder."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from warcodex import TARGETS
from warcodex.diagnostics import SourceError, WarcodexError, suggest
from warcodex.disk.campaign import folder_to_write
from warcodex.disk.folder import Folder, OutputError
from warcodex.disk.output import write_build
from warcodex.disk.record import new_record
from warcodex.disk.save_times import with_rising_version
from warcodex.disk.spool import open_spool
from warcodex.project import Project
from warcodex.source.documents import CAMPAIGN_FILE, read_document, source_files
from warcodex.targets import compile_into


@dataclass(frozen=True)
class Built:
    """`files` are paths in the output folder. `dropped` are units that only the last build had.

    `removed` are files that only the last build had. `kept` gives the new path of each built file
    that was edited, or of each that may have been, if the last build's record could not tell.
    """

    systems: list[str]
    units: list[str]
    files: list[str]
    dropped: list[str]
    removed: list[str] = field(default_factory=list)
    kept: dict[str, str] = field(default_factory=dict)


def build_folder(
    project: Project,
    output: Path,
    targets: Iterable[str],
    pdf: bool,
    progress: Callable[[int, int], object] | None,
    paper: str | None = None,
) -> Built:
    targets = _known(targets)
    if pdf and "print" not in targets:
        raise WarcodexError("--pdf saves the pages to print, so it needs --target print too.")
    campaign, folder = project.campaign, folder_to_write(output, project)
    _refuse_if_it_holds_sources(folder, project)
    if paper:
        campaign = replace(campaign, printing=replace(campaign.printing, paper=paper))
    if campaign.module_url:
        campaign = with_rising_version(campaign, project)
    with open_spool() as files:
        compile_into(files, campaign, targets)
        if pdf:
            from warcodex.disk.pdf import add_pdfs

            add_pdfs(campaign, files, progress)
        last = write_build(folder, files, new_record(folder, project, targets))
    dropped = sorted(set(last.record.units) - set(campaign.unit_ids))
    removed = sorted(set(last.record.files) - set(files))
    return Built(
        list(campaign.rulesets), campaign.unit_ids, list(files), dropped, removed, last.kept
    )


def _known(targets: Iterable[str]) -> list[str]:
    wanted = list(targets)
    for target in wanted:
        if target not in TARGETS:
            raise WarcodexError(f"There is no target `{target}`. {suggest(target, TARGETS)}")
    return [target for target in TARGETS if target in wanted]


def _refuse_if_it_holds_sources(folder: Folder, project: Project) -> None:
    """A built folder is never searched for sources, so they would drop out of later builds."""
    root = folder.root.resolve()
    paths = [Path(str(file)) for file in project.source_files()]
    held = [path for path in paths if path.resolve().is_relative_to(root)]
    if (folder.root / CAMPAIGN_FILE).exists():
        held.append(folder.root / CAMPAIGN_FILE)
    # A build writes no YAML, and JSON in the folder may be any program's.
    with suppress(SourceError):
        for file in source_files(folder / ".") if folder.is_folder(".") else ():
            with suppress(SourceError):
                if not held and file.name.suffix.lower() != ".json":
                    held.append(Path(str(read_document(file).path)))
    if held:
        raise OutputError(
            f"{folder.root} holds sources, such as {held[0]}. Nothing was changed.\n"
            "Build into a folder of its own, as in `-o output`."
        )
