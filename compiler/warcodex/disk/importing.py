"""Reads the file that is to be imported, and saves the source files: all of them or none."""

import os
import secrets
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from warcodex import limits
from warcodex.diagnostics import WarcodexError
from warcodex.disk.campaign import folder_to_write, named_path
from warcodex.project.bundled_rules import BundledRules
from warcodex.source.tree import MemoryTree

if TYPE_CHECKING:
    from warcodex.importers.importer import Importer

_PASTED = "pasted text"


@dataclass(frozen=True)
class Imported:
    """`files` has what each file holds, in a line. `skipped` has each name with its reason."""

    files: dict[Path, str]
    skipped: list[tuple[str, str]]
    warnings: list[str]


def import_file(
    file: str | os.PathLike[str],
    values: Mapping[str, object] | None = None,
    *,
    creature: str | Iterable[str] | None = None,
    every: bool = False,
    output: str | os.PathLike[str] = ".",
    force: bool = False,
) -> Imported:
    """Write a source file for each `creature` named or `every` one, for a roster, or for a table.

    The file `-` is standard input. `values` override fields, such as `members`. A file is replaced
    only with `force`.
    """
    # The importers are slow to load, and no other command needs them.
    from warcodex.importers.importer import Importer

    name, data = _read(file)
    importer = Importer(BundledRules(), values or {})
    importer.read(name, data, _listed(creature), every)
    return _saved(importer, Path(output), force)


def muster(
    names: str | Iterable[str],
    values: Mapping[str, object] | None = None,
    *,
    srd: str = "5.1",
    output: str | os.PathLike[str] = ".",
    force: bool = False,
) -> Imported:
    """Write an army for each of these creatures of the bundled bestiary, as `import_file` does."""
    from warcodex.importers.importer import Importer

    importer = Importer(BundledRules(), values or {})
    importer.muster(_listed(names), str(srd))
    return _saved(importer, Path(output), force)


def bestiary(
    words: str = "", *, type: str = "", challenge: object = "", srd: str = "5.1"
) -> list[dict[str, Any]]:
    """The creatures that `muster` knows, with their chief figures, as JSON data.

    `words` are parts of a name. `challenge` is a rating such as `1/4`, or a range such as `2-5`.
    """
    from warcodex.importers.bestiary import search

    return [
        {"name": found.name, "type": found.type, "challenge": found.challenge}
        | {name: found.value(name) for name in ("member_hp", "ac", "attack_bonus", "damage")}
        for found in search(words, type, str(challenge), str(srd))
    ]


def _listed(names: str | Iterable[str] | None) -> list[str]:
    return [names] if isinstance(names, str) else list(names or ())


def _read(file: str | os.PathLike[str]) -> tuple[str, bytes]:
    help = "Split it, or export fewer creatures."
    if os.fspath(file) != "-":
        return str(Path(file)), named_path(Path(file)).read(limits.IMPORT_BYTES, help)
    pasted = MemoryTree({_PASTED: sys.stdin.buffer.read(limits.IMPORT_BYTES + 1)})
    return _PASTED, (pasted / _PASTED).read(limits.IMPORT_BYTES, help)


def _saved(importer: "Importer", output: Path, force: bool) -> Imported:
    folder = folder_to_write(output).root
    files = {folder / f"{id}.yaml": source for id, source in importer.files.items()}
    _save({path: source.text for path, source in files.items()}, force)
    summaries = {path: source.summary for path, source in files.items()}
    return Imported(summaries, importer.skipped, importer.warnings)


def _save(files: Mapping[Path, str], force: bool) -> None:
    taken = [path for path in files if os.path.lexists(path) and (not force or path.is_dir())]
    if taken:
        others = f", as do {len(taken) - 1} more" if len(taken) > 1 else ""
        raise WarcodexError(
            f"{taken[0]} already exists{others}. Nothing was written.\n"
            "Add --force to replace it, or give another folder with -o or another name with name=."
        )
    # Each is written as a new file and then renamed. So a full disk leaves the old files whole,
    # and a symbolic link is replaced, never followed.
    temporary = {path: path.with_name(f".{secrets.token_hex(8)}.tmp") for path in files}
    try:
        for path, new in temporary.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with new.open("xb") as stream:
                stream.write(files[path].encode())
        for path, new in temporary.items():
            new.replace(path)
    except OSError as error:
        raise WarcodexError(f"{path} cannot be written: {error.strerror}.") from None
    finally:
        for new in temporary.values():
            with suppress(OSError):
                new.unlink()
