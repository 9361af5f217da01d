"""A campaign as the studio edits it. Its files are the only truth, and a change can be undone."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from threading import Lock
from typing import TypeAlias

from warcodex.diagnostics import Diagnostic, SourceError, WarcodexError
from warcodex.importers.writing import free_id
from warcodex.model.campaign import Campaign
from warcodex.project import Project
from warcodex.project.library import Library
from warcodex.project.print_settings import style_files
from warcodex.source.documents import CAMPAIGN_FILE, UnitFile
from warcodex.source.nodes import Scalar
from warcodex.source.tree import SourceTree

# By path. None stands for no file.
Files: TypeAlias = dict[str, bytes | None]

# Its name starts with a dot, so that what it holds is never taken for a source.
DELETED = ".deleted"
_UNDO_STEPS = 100


class Conflict(WarcodexError):
    """Something else has changed a file since the page was drawn."""


class Superseded(Exception):
    """A newer request has taken the place of this one."""


@dataclass
class _Change:
    label: str
    before: Files
    after: Files
    # Changes in a row with the same key, such as the letters of one name, are undone together.
    key: Hashable


class Workspace:
    def __init__(self, tree: SourceTree) -> None:
        self.tree = tree
        self.project = Project(tree)
        self.lock = Lock()
        self._history: list[_Change] = []
        self._latest_job = object()

    def read(self, path: str) -> bytes | None:
        return self.tree.read((self.tree / path).path)

    def version(self, *paths: str) -> str:
        """It changes when any of the files does."""
        return sha256(repr([(path, self.read(path)) for path in paths]).encode()).hexdigest()[:16]

    def whole_version(self) -> str:
        self.project.reload()
        try:
            files = [*self.project.source_files(), *style_files(self.project.root)]
            return self.version(CAMPAIGN_FILE, *(file.path for file in files))
        except WarcodexError as error:
            return sha256(str(error).encode()).hexdigest()[:16]

    def sound_part(self) -> tuple[Project, list[Diagnostic]]:
        """The project without the files that cannot be read, or that break their system."""

        def loaded(project: Project) -> Project:
            library = project.library
            ruled = [key for key, _ in library.house_rules.pairs()]
            files = [*library.own.systems.values(), *library.own.extensions]
            for id in [*ruled, *(file.system for file in files)]:
                library.system(id)
            return project

        return self.project.despite_faults(loaded)

    def sound_campaign(self) -> tuple[Campaign | None, list[Diagnostic]]:
        """All that can be built, and the faults of the rest. To have nothing yet is no fault."""
        try:
            return self.project.despite_faults(lambda project: project.campaign)
        except SourceError as error:
            return None, [it for it in error.diagnostics if it.file or it.code != "empty"]

    def faults(self) -> list[Diagnostic]:
        return self.sound_campaign()[1]

    @property
    def library(self) -> Library:
        return self.sound_part()[0].library

    def unit_file_at(self, path: str) -> UnitFile | None:
        return next((it for it in self.library.own.units.values() if it.path.path == path), None)

    def systems_in_use(self) -> list[str]:
        """Or, in a new campaign, those that have a unit to start with."""
        library, known = self.library, self.library.system_ids()
        used = {file.system.text for file in library.own}.intersection(known)
        return sorted(used) or [id for id in known if library.system(Scalar(id)).starter]

    def free_path(self, name: str, folder: str = ".", taken: tuple[str, ...] = ()) -> str:
        """For a new source, whose id must be no other's."""
        library = self.library
        stem = free_id(name, "unit", library.system_ids())
        ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        paths = (
            (self.tree / folder / f"{id}.yaml").path for id in ids if id not in library.own.units
        )
        return next(path for path in paths if path not in taken and self.read(path) is None)

    def refuse_if_changed(self, path: str, version: str) -> None:
        if version != self.version(path):
            raise Conflict(f"{path} was changed outside this page.")

    def change(self, label: str, files: Mapping[str, bytes | None], key: Hashable = None) -> None:
        before = {path: self.read(path) for path in files}
        self._write(files, before)
        last = self._history[-1] if self._history else None
        if last and key and last.key == key and last.after == before:
            last.after = dict(files)
        elif before != files:
            self._history = [
                *self._history[-_UNDO_STEPS:],
                _Change(label, before, dict(files), key),
            ]

    def with_copies_kept(self, files: Mapping[str, bytes | None]) -> Files:
        """Undo ends when the studio is closed, so what these replace goes in a folder too."""
        copies: Files = {}
        for path, data in files.items():
            if (old := self.read(path)) not in (None, data):
                places = (f"{DELETED}/{number}/{path}" for number in count(1))
                copies[next(it for it in places if self.read(it) in (None, old))] = old
        return copies | dict(files)

    @property
    def undo_label(self) -> str:
        return self._history[-1].label if self._history else ""

    def undo(self) -> str:
        if not self._history:
            raise WarcodexError("There is nothing to undo.")
        last = self._history.pop()
        for path, data in last.after.items():
            if self.read(path) != data:
                raise WarcodexError(f"That cannot be undone, as {path} has been changed since.")
        self._write(last.before, last.after)
        return last.label

    def start_job(self) -> Callable[[str], None]:
        """Gives a listener for a slow job's progress, which stops it once another has started."""
        self._latest_job = job = object()

        def listen(news: str) -> None:
            if self._latest_job is not job:
                raise Superseded

        return listen

    def _write(self, files: Mapping[str, bytes | None], before: Files) -> None:
        """All of them or none. Deleting comes last, so that a crash can only leave too much."""
        done = []
        try:
            for path in sorted(files, key=lambda path: files[path] is None):
                self.project.write(path, files[path])
                done.append(path)
        except WarcodexError:
            for path in done:
                self.project.write(path, before[path])
            raise
