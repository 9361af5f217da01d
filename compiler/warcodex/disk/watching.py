"""Notices when a source, a style sheet, a template or a picture is saved."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress

from warcodex.diagnostics import SourceError
from warcodex.project import Project
from warcodex.project.print_settings import picture_path, style_files
from warcodex.source.documents import CAMPAIGN_FILE

_SECONDS_BETWEEN_LOOKS = 0.3


def saves(project: Project) -> Iterator[None]:
    """Yield at once, and then each time that a file of the project has changed, come or gone."""
    last = None
    while True:
        project.reload()
        if (now := _look(project)) != last:
            last = now
            project.reload()
            yield
        time.sleep(_SECONDS_BETWEEN_LOOKS)


def _look(project: Project) -> dict[str, tuple[int, int]]:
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
