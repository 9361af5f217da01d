"""Notices when a source, a style sheet, a template or a picture is saved."""

import time
from collections.abc import Iterator

from warcodex.disk.save_times import times_and_sizes
from warcodex.project import Project

_SECONDS_BETWEEN_LOOKS = 0.3


def saves(project: Project) -> Iterator[None]:
    """Yield at once, and then each time that a file of the project has changed, come or gone."""
    last = None
    while True:
        project.reload()
        if (now := times_and_sizes(project)) != last:
            last = now
            project.reload()
            yield
        time.sleep(_SECONDS_BETWEEN_LOOKS)
