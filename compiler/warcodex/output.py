"""The output folder: a build replaces the last one whole, and touches no file of anyone else's."""

import json
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path, PurePosixPath
from uuid import uuid4

from warcodex.diagnostics import WarcodexError
from warcodex.source.documents import BUILD_RECORD

# What `verify` found. It is true of one build only, so the next one removes it.
RESULTS = ".warcodex-verified.js"
_ASIDE = ".warcodex-aside-"


class OutputError(WarcodexError):
    """The output folder cannot be written, or holds no build."""


@dataclass(frozen=True)
class Record:
    """What a folder was built from, and which of its files the build wrote.

    A source with a `/` in it is a path, as seen from the folder. Any other is an id.
    """

    sources: list[str]
    home: str | None
    targets: list[str]
    units: list[str]
    files: list[str]
    format: int = 1


def read_record(folder: Path) -> Record | None:
    path = folder / BUILD_RECORD
    if not path.exists():
        return None
    try:
        record = Record(**json.loads(path.read_bytes()))
        names = [*record.sources, *record.targets, *record.units, *record.files, record.home or ""]
        if all(isinstance(name, str) for name in names) and all(map(_stays_inside, record.files)):
            return record
    except (OSError, ValueError, TypeError):
        pass
    raise OutputError(f"{path} is damaged. Build into a new folder, or empty this one.")


def as_seen_from(folder: Path, path: Path) -> str:
    """A relative path keeps a build the same wherever it is made, and lets a campaign be moved."""
    path, folder = path.resolve(), folder.resolve()
    if path.drive != folder.drive:
        return path.as_posix()
    return f"./{Path(os.path.relpath(path, folder)).as_posix()}"


def as_seen_from_here(folder: Path, recorded: str) -> str:
    """Faults read better with a relative path, but on Windows none leads to another drive."""
    try:
        return os.path.relpath(folder / recorded)
    except ValueError:
        return os.path.normpath(folder / recorded)


def write_build(folder: Path, files: Mapping[str, bytes], record: Record) -> None:
    previous = read_record(folder)
    ours = set(previous.files if previous else ())
    for name in files:
        _refuse_if_taken(folder, name, ours)
    text = json.dumps(asdict(record), indent=1) + "\n"
    try:
        _swap(folder, {**files, BUILD_RECORD: text.encode()}, ours | {BUILD_RECORD, RESULTS})
    except OSError as error:
        # A move names two files, and the GM knows only the one that is not set aside.
        names = filter(None, [error.filename, error.filename2])
        where = next((name for name in names if _ASIDE not in str(name)), folder)
        raise OutputError(
            f"{where} cannot be written: {error.strerror}. Nothing was changed.\n"
            "If another program has it open, close that. Or build into another folder with -o."
        ) from None


def _stays_inside(name: str) -> bool:
    path = PurePosixPath(name)
    return not path.is_absolute() and ".." not in path.parts and not set(name) & set(":\\")


def _refuse_if_taken(folder: Path, name: str, ours: set[str]) -> None:
    path = folder / name
    if os.path.lexists(path) and (name not in ours or path.is_dir()):
        raise OutputError(
            f"{path} is in the way, and warcodex did not write it. Nothing was changed.\n"
            "Move it, or build into another folder with -o."
        )


def _swap(folder: Path, files: Mapping[str, bytes], old: set[str]) -> None:
    """Write everything aside first, then move it into place. A failure moves it all back."""
    # On Windows, what is written in a folder from `tempfile` stays private after it is moved out.
    aside = folder / f"{_ASIDE}{uuid4().hex[:8]}"
    aside.mkdir(parents=True)
    moved: list[tuple[Path, Path]] = []

    def move(source: Path, destination: Path) -> None:
        source.replace(destination)
        moved.append((source, destination))

    try:
        for number, data in enumerate(files.values()):
            (aside / f"new-{number}").write_bytes(data)
        for number, name in enumerate(old):
            if (folder / name).is_file():
                move(folder / name, aside / f"old-{number}")
        for parent in {(folder / name).parent for name in files}:
            parent.mkdir(parents=True, exist_ok=True)
        for number, name in enumerate(files):
            move(aside / f"new-{number}", folder / name)
    except BaseException:
        for source, destination in reversed(moved):
            destination.replace(source)
        shutil.rmtree(aside, ignore_errors=True)
        raise
    # The build is in place, even if a virus scanner still holds one of the old files.
    shutil.rmtree(aside, ignore_errors=True)
    for name in old - files.keys():
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):
                (folder / parent).rmdir()
