"""Puts a build in the output folder. Whenever it is stopped, no file of the user's is lost."""

import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from itertools import count
from pathlib import Path, PurePosixPath
from typing import TypeAlias

from filelock import FileLock, Timeout

from warcodex.disk.folder import Folder, OutputError
from warcodex.disk.record import Record, read_record
from warcodex.source.documents import BUILD_RECORD
from warcodex.targets.index import RESULTS

EDITED = "edited"
_ASIDE, _LOCK = ".warcodex-aside-", ".warcodex-lock"
_SECONDS_TO_WAIT = 60

# A file's name, and what gives its new contents, so that few are in memory. None removes it.
_Change: TypeAlias = tuple[str, Callable[[], bytes | None]]


@dataclass(frozen=True)
class Replaced:
    """The last build, and where each file of it that the GM may have edited is now kept."""

    record: Record
    kept: dict[str, str]


def write_build(folder: Folder, files: Mapping[str, bytes], record: Record) -> Replaced:
    try:
        with _locked(folder):
            return _replace_build(folder, files, record)
    except OSError as error:
        # A move names two files, and the GM knows only the one that is not set aside.
        names = filter(None, [error.filename, error.filename2])
        where = next((name for name in names if _ASIDE not in str(name)), folder.root)
        raise OutputError(
            f"{where} cannot be written: {error.strerror}. Nothing was changed.\n"
            "If another program has it open, close that. Or build into another folder with -o."
        ) from None


@contextmanager
def _locked(folder: Folder) -> Iterator[None]:
    """The system lets go of the lock when its holder dies, so a killed build blocks no other."""
    folder.root.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(path := folder.on_disk(_LOCK), timeout=_SECONDS_TO_WAIT):
            try:
                yield
            finally:
                with suppress(OSError):
                    path.unlink()
    except Timeout:
        message = f"Another build is still writing to {folder.root}. Try again when it is done."
        raise OutputError(message) from None


def _replace_build(folder: Folder, files: Mapping[str, bytes], record: Record) -> Replaced:
    last = read_record(folder) or Record()
    digests = {name: [_digest(data)] for name, data in files.items()}
    old, both, kept = set(last.files), sorted({*files, *last.files}), {}
    # In the order that they are made.
    changes: list[_Change] = []
    for name in both:
        path, found = folder.on_disk(name), folder.read(name)
        if name in files and os.path.lexists(path) and (name not in old or found is None):
            raise OutputError(
                f"{path} is in the way, and warcodex did not write it. Nothing was changed.\n"
                "Move it, or build into another folder with -o."
            )
        digest = None if found is None else _digest(found)
        if [digest] == digests.get(name, [None]):
            continue
        if found is not None and digest not in last.digests.get(name, []):
            kept[name] = _place_to_keep(folder, name, found)
            changes.append((kept[name], partial(folder.read, name)))
        changes.append((name, partial(files.get, name)))

    # This record goes first and claims the files of both builds, for the next one to clean up.
    either = {name: [*last.digests.get(name, []), *digests.get(name, [])] for name in both}
    unfinished = replace(last, files=both, digests=either, is_finished=False, format=record.format)
    finished = replace(record, files=list(files), digests=digests)
    first: list[_Change] = [(BUILD_RECORD, unfinished.as_bytes), (RESULTS, lambda: None)]
    _apply(folder, [*first, *changes, (BUILD_RECORD, finished.as_bytes)])
    for name in old - files.keys():
        _remove_empty_folders(folder, name)
    return Replaced(last, kept)


def _apply(folder: Folder, changes: list[_Change]) -> None:
    """Each file is replaced in one step, and a failure puts back all that went before it."""
    for name in folder.children("."):
        if name.startswith(_ASIDE):
            shutil.rmtree(folder.root / name, ignore_errors=True)
    # On Windows, what is written in a folder from `tempfile` stays private after it is moved out.
    aside = folder.on_disk(f"{_ASIDE}{os.getpid()}")
    aside.mkdir()
    begun = []
    try:
        drafts: dict[int, Path] = {}
        for number, (_, contents) in enumerate(changes):
            if (data := contents()) is not None:
                drafts[number] = aside / f"new-{number}"
                drafts[number].write_bytes(data)
        for number, (name, _) in enumerate(changes):
            path, copy = folder.on_disk(name), aside / f"old-{number}"
            if path.is_file():
                shutil.copy2(path, copy)
            begun.append((name, path, copy))
            if number not in drafts:
                path.unlink(missing_ok=True)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                drafts[number].replace(path)
    except BaseException:
        for name, path, copy in reversed(begun):
            # What cannot be put back is what could not be changed.
            with suppress(OSError):
                copy.replace(path) if copy.exists() else path.unlink()
            _remove_empty_folders(folder, name)
        raise
    finally:
        # The build is in place, even if a virus scanner still holds one of the copies.
        shutil.rmtree(aside, ignore_errors=True)


def _place_to_keep(folder: Folder, name: str, data: bytes) -> str:
    """An earlier edit of the same file stays too."""
    path = PurePosixPath(EDITED, name)
    places = (str(path.with_stem(f"{path.stem}-{n}") if n > 1 else path) for n in count(1))
    return next(
        place
        for place in places
        if not os.path.lexists(folder.on_disk(place)) or folder.read(place) == data
    )


def _remove_empty_folders(folder: Folder, name: str) -> None:
    for parent in PurePosixPath(name).parents[:-1]:
        with suppress(OSError):
            folder.on_disk(str(parent)).rmdir()


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()
