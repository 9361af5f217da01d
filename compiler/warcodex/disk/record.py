"""`.warcodex.json`: what an output folder was built from, and which of its files a build wrote."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path, PurePosixPath

from warcodex.disk.campaign import find_home, project_of
from warcodex.disk.folder import Folder, OutputError
from warcodex.project import Project
from warcodex.source.documents import BUILD_RECORD
from warcodex.source.tree import TreePath

FORMAT = 2


@dataclass(frozen=True)
class Record:
    """A source with a `/` in it is a path, as seen from the folder. Any other is an id."""

    sources: list[str] = field(default_factory=list)
    home: str | None = None
    targets: list[str] = field(default_factory=list)
    units: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    # By file, the SHA-256 of what a build wrote there. Format 1 has none.
    digests: dict[str, list[str]] = field(default_factory=dict)
    # While files are being replaced, each may be that of the last build or of the next.
    is_finished: bool = True
    format: int = FORMAT

    def as_bytes(self) -> bytes:
        return json.dumps(asdict(self), indent=1).encode() + b"\n"


def read_record(folder: Folder) -> Record | None:
    if (data := folder.read(BUILD_RECORD)) is None:
        return None
    try:
        written = json.loads(data)
        if written.get("format", 1) > FORMAT:
            raise OutputError(f"A newer warcodex built {folder.root}. Install that version.")
        record = Record(**written)
        names = [*record.sources, *record.targets, *record.units, record.home or ""]
        names += [digest for digests in record.digests.values() for digest in digests]
        if all(isinstance(name, str) for name in names) and all(map(_is_plain, record.files)):
            return record
    except (ValueError, TypeError, AttributeError, RecursionError):
        pass
    path = folder.shown(BUILD_RECORD)
    raise OutputError(f"{path} is damaged. Build into a new folder, or empty this one.")


def new_record(folder: Folder, project: Project, targets: list[str]) -> Record:
    def seen_from_folder(source: TreePath) -> str:
        """A relative path is the same wherever a build is made, and lets a campaign be moved."""
        path, root = Path(str(source)).resolve(), folder.root.resolve()
        if path.drive != root.drive:
            return path.as_posix()
        return f"./{Path(os.path.relpath(path, root)).as_posix()}"

    return Record(
        sources=[it if isinstance(it, str) else seen_from_folder(it) for it in project.sources],
        home=seen_from_folder(project.root) if isinstance(project.tree, Folder) else None,
        targets=targets,
        units=project.campaign.unit_ids,
    )


def recorded_project(folder: Folder, record: Record) -> Project:
    """A record that came with a campaign can name nothing outside it."""
    campaign = find_home([folder.root])

    def seen_from_here(recorded: str) -> str:
        path = os.path.normpath(folder.root.resolve() / recorded)
        if campaign and not Path(path).resolve().is_relative_to(campaign.resolve()):
            raise OutputError(
                f"{folder.shown(BUILD_RECORD)} names {path}, which is outside the campaign.\n"
                "If you built from there, name the same sources after `warcodex verify`."
            )
        # Faults read better with a relative path, but on Windows none leads to another drive.
        return os.path.relpath(path) if Path(path).drive == Path.cwd().drive else path

    sources = [seen_from_here(it) if not _is_id(it) else it for it in record.sources]
    return project_of(sources, Path(seen_from_here(record.home)) if record.home else None)


def _is_id(source: str) -> bool:
    return not set(source) & set("/\\.:")


def _is_plain(name: str) -> bool:
    path = PurePosixPath(name)
    return not path.is_absolute() and ".." not in path.parts and not set(name) & set(":\\\0")
