"""When the sources, style sheets, templates and pictures of a project were last saved."""

import os
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from warcodex import __version__
from warcodex.diagnostics import SourceError
from warcodex.model.campaign import Campaign
from warcodex.project import Project
from warcodex.project.print_settings import picture_path, style_files
from warcodex.source.documents import CAMPAIGN_FILE


def times_and_sizes(project: Project) -> dict[str, tuple[int, int]]:
    files = [project.root / CAMPAIGN_FILE]
    # A fault is for the build to report. What was found before it is enough to notice its repair.
    with suppress(SourceError):
        files += project.source_files()
        files += style_files(project.root)
        files += filter(None, map(picture_path, project.library.own.units.values()))
    found = {}
    for file in map(str, files):
        with suppress(OSError):
            status = os.stat(file)
            found[file] = status.st_mtime_ns, status.st_size
    return found


def with_rising_version(campaign: Campaign, project: Project) -> Campaign:
    """The module's version ends in the time of the last save, so Foundry offers each update."""
    saved = {file: changed / 1e9 for file, (changed, _) in times_and_sizes(project).items()}
    # A folder changes when a file in it is deleted.
    folders = (it.stat().st_mtime for it in {Path(file).parent for file in saved})
    latest = time.strftime("%Y%m%d%H%M%S", time.gmtime(max([0, *saved.values(), *folders])))
    return replace(campaign, module_version=f"{campaign.module_version or __version__}.{latest}")
