"""Finds the campaign and the files that a command names, and opens them as a project."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

from warcodex.diagnostics import fault
from warcodex.disk.folder import Folder, OutputError
from warcodex.project import Project
from warcodex.project.forecasts import Forecaster
from warcodex.project.new_campaign import new_campaign, schema_files
from warcodex.source import bundled
from warcodex.source.documents import BUILD_RECORD, CAMPAIGN_FILE
from warcodex.source.tree import MemoryTree, SourceTree, TreePath

# A file, a folder, or the id of a unit or a system.
Source: TypeAlias = str | os.PathLike[str]


def open_project(sources: Iterable[Source] = ()) -> Project:
    """With no sources: the campaign around the current folder, or else everything bundled."""
    names = [os.fspath(source) for source in sources]
    home = find_home([*(Path(name) for name in names if is_path(name)), Path()])
    return project_of(names or ([str(home)] if home else []), home)


def project_of(names: list[str], home: Path | None) -> Project:
    trees: list[SourceTree] = [Folder(home)] if home else []

    def locate(name: str) -> TreePath | None:
        """What the user names is read wherever it is, but can reach only its own campaign."""
        if not is_path(name):
            return None
        if found := next(filter(None, (_path_in(tree, Path(name)) for tree in trees)), None):
            return found
        trees.append((found := named_path(Path(name))).tree)
        return found

    # Outer folders go first, so that a file in one is not taken for a second file.
    found = {name: locate(name) for name in sorted(names, key=lambda it: len(os.path.abspath(it)))}
    sources = [found[name] or name for name in names] or bundled.systems()
    return Project(trees[0] if home else MemoryTree(), sources, locate)


def named_path(path: Path) -> TreePath:
    """A file or a folder as part of its campaign or, if it is in none, of its own folder."""
    tree = Folder(_folder_of(path))
    in_campaign = (home := find_home([path])) and _path_in(Folder(home), path)
    return in_campaign or TreePath(tree, "." if os.path.isdir(path) else path.name)


def open_system(source: Source) -> tuple[Project, str]:
    """A project, and the id of the system that the source names or holds."""
    project, name = open_project([source]), os.fspath(source)
    if name in project.library.system_ids() or not is_path(name):
        return project, name
    id, *others = project.campaign.rulesets
    if others:
        raise fault("unknown-name", f"{name} holds several systems.", None, "Name one by its id.")
    return project, id


def open_forecaster(source: Source, battle: str | None, seed: int) -> Forecaster:
    """With no battle, the source is an encounter."""
    project, name = open_system(source) if battle else (open_project([source]), os.fspath(source))
    return project.forecaster(name, battle, seed)


def start_campaign(folder: Path, with_a_unit: bool = True, starter: str | None = None) -> list[str]:
    """Write the files that a new campaign lacks, and name them."""
    for path in [folder / CAMPAIGN_FILE, *([folder / f"{starter}.yaml"] if starter else [])]:
        if os.path.lexists(path):
            raise OutputError(f"{path} is already there. Nothing was changed.")
    if home := find_home([folder.absolute()]):
        raise OutputError(
            f"{home} is a campaign already, and would read the files of a new one inside it.\n"
            "To work on that campaign, name no folder. To start another, name one outside it."
        )
    files = new_campaign(folder.resolve().name, with_a_unit, starter)
    new = {name: data for name, data in files.items() if not os.path.lexists(folder / name)}
    _write(Folder(folder), schema_files(Project(new if starter else {})) | new)
    return list(new)


def refresh_schemas(folder: Path) -> list[str]:
    """Write the editor's schemas again, with the campaign's own systems among them."""
    if not (folder / CAMPAIGN_FILE).exists():
        raise OutputError(f"{folder.resolve()} is not a campaign. Start one with `warcodex init`.")
    schemas = schema_files(Project(tree := Folder(folder)))
    _write(tree, schemas)
    return list(schemas)


def folder_to_write(path: Path, project: Project | None = None) -> Folder:
    """A folder that the user named. If that is in a campaign, no link may lead it out."""
    home = find_home([path.parent])
    trees = [it.tree for it in (project.sources if project else ()) if isinstance(it, TreePath)]
    for tree in [Folder(home)] if home else trees:
        if isinstance(tree, Folder) and (inside := _path_in(tree, path)):
            tree.on_disk(inside.path)
    return Folder(path)


def find_home(paths: Iterable[Path]) -> Path | None:
    """The campaign's folder: the nearest around the first of the paths that is in one."""
    around = (folder for path in paths for folder in _outwards(_folder_of(path)))
    return next((folder for folder in around if os.path.isfile(folder / CAMPAIGN_FILE)), None)


def is_path(source: str) -> bool:
    """A built folder is no source, so it can have the name of what was built into it."""
    path, exists = Path(source), os.path.exists
    return exists(source) and (exists(path / CAMPAIGN_FILE) or not exists(path / BUILD_RECORD))


def _folder_of(path: Path) -> Path:
    return path if os.path.isdir(path) else path.parent


def _outwards(folder: Path) -> Iterator[Path]:
    """The folder and each one above it. A relative path stays so, as faults read better with it."""
    for _ in folder.absolute().parts:
        yield folder
        folder = Path(os.path.normpath(folder / ".."))


def _path_in(tree: SourceTree, path: Path) -> TreePath | None:
    for spell in (os.path.abspath, os.path.realpath):
        if (full := Path(spell(path))).is_relative_to(root := spell(tree.shown("."))):
            return TreePath(tree, full.relative_to(root).as_posix())
    return None


def _write(folder: Folder, files: dict[str, bytes]) -> None:
    # A refusal should come before the first file is written.
    for name in files:
        folder.on_disk(name)
    for name, data in files.items():
        folder.write(name, data)
