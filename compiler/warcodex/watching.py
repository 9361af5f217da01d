"""Notices when a source file is saved."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from warcodex.library import find_home, is_path
from warcodex.source.documents import CAMPAIGN_FILE, source_files

_SECONDS_BETWEEN_LOOKS = 0.3


def saves(sources: Sequence[str]) -> Iterator[None]:
    """Yield at once, and then each time that a source has changed, come or gone."""
    last = None
    while True:
        # An editor may swap a file just as it is looked at. The next look will find it.
        with suppress(OSError):
            if (now := _stamps(sources)) != last:
                last = now
                yield
        time.sleep(_SECONDS_BETWEEN_LOOKS)


def _stamps(sources: Sequence[str]) -> dict[Path, tuple[int, int]]:
    files = [file for source in sources if is_path(source) for file in source_files(Path(source))]
    if home := find_home(list(sources)):
        files += [home / CAMPAIGN_FILE, *source_files(home)]
    return {file: ((status := file.stat()).st_mtime_ns, status.st_size) for file in files}
