"""Notices when a source, a style sheet, a template or a picture is saved."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from warcodex.diagnostics import SourceError
from warcodex.library import find_home, is_path
from warcodex.printing import picture_files, style_files
from warcodex.source.documents import CAMPAIGN_FILE, read_documents, source_files

_SECONDS_BETWEEN_LOOKS = 0.3
_Stamp = tuple[int, int]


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


def _stamps(sources: Sequence[str]) -> dict[Path, _Stamp]:
    files = [file for source in sources if is_path(source) for file in source_files(Path(source))]
    others = []
    if home := find_home(list(sources)):
        files += source_files(home)
        others = [home / CAMPAIGN_FILE, *style_files(home)]
    stamps = {file: _stamp(file) for file in files}
    others += filter(os.path.isfile, _pictures(tuple(stamps.items())))
    return stamps | {file: _stamp(file) for file in others}


def _stamp(file: Path) -> _Stamp:
    status = file.stat()
    return status.st_mtime_ns, status.st_size


@lru_cache(maxsize=1)
def _pictures(stamped: tuple[tuple[Path, _Stamp], ...]) -> list[Path]:
    """The sources are read again only when one has changed."""
    try:
        units = read_documents([file for file, _ in stamped]).units
        return [path for path, _ in picture_files(units.values()).values()]
    except SourceError:
        return []
