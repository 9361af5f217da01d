"""A campaign's files by their relative paths. A path that leads out of the tree is refused here."""

import posixpath
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from warcodex.diagnostics import SourceError, Span, fault


class SourceTree(ABC):
    """Its methods take a path such as `armies/orcs.yaml`, or `.` for the top."""

    @abstractmethod
    def children(self, folder: str) -> list[str]:
        """The names in a folder, in order."""

    @abstractmethod
    def is_folder(self, path: str) -> bool: ...

    @abstractmethod
    def read(self, path: str, most: int | None = None) -> bytes | None:
        """The file's bytes, up to `most` of them, or None if there is no such file."""

    @abstractmethod
    def write(self, path: str, data: bytes | None) -> None:
        """With no data, the file is deleted."""

    def shown(self, path: str) -> str:
        """The path as a message gives it."""
        return path

    def __truediv__(self, path: str) -> "TreePath":
        return TreePath(self, ".") / path


class MemoryTree(SourceTree):
    """`place` is the folder that messages say the files are in."""

    def __init__(self, files: Mapping[str, bytes] | None = None, place: str = "") -> None:
        self.files = dict(files or {})
        self.place = place

    def children(self, folder: str) -> list[str]:
        prefix = "" if folder == "." else f"{folder}/"
        inside = (path.removeprefix(prefix) for path in self.files if path.startswith(prefix))
        return sorted({path.partition("/")[0] for path in inside})

    def is_folder(self, path: str) -> bool:
        return path == "." or (path not in self.files and bool(self.children(path)))

    def read(self, path: str, most: int | None = None) -> bytes | None:
        return self.files[path][:most] if path in self.files else None

    def write(self, path: str, data: bytes | None) -> None:
        if data is None:
            self.files.pop(path, None)
        else:
            self.files[path] = data

    def shown(self, path: str) -> str:
        return posixpath.join(self.place, path)


@dataclass(frozen=True)
class TreePath:
    """A file or a folder of a tree."""

    tree: SourceTree
    path: str

    def __str__(self) -> str:
        return self.tree.shown(self.path)

    def __truediv__(self, relative: str) -> "TreePath":
        return self.join(relative)

    def join(self, relative: str, written_at: Span | None = None) -> "TreePath":
        # A campaign that was written on Windows must build anywhere.
        path = posixpath.normpath(posixpath.join(self.path, relative.replace("\\", "/")))
        if re.match(r"/|\.\.(/|$)|[A-Za-z]:/", path):
            raise outside_the_campaign(relative, written_at)
        return TreePath(self.tree, path)

    @property
    def parent(self) -> "TreePath":
        return TreePath(self.tree, posixpath.dirname(self.path) or ".")

    @property
    def name(self) -> PurePosixPath:
        return PurePosixPath(posixpath.basename(self.path))

    def holds(self, other: "TreePath") -> bool:
        """Whether the other is this, or is inside it."""
        is_inside = self.path == "." or f"{other.path}/".startswith(f"{self.path}/")
        return self.tree is other.tree and is_inside

    def children(self) -> list["TreePath"]:
        prefix = "" if self.path == "." else f"{self.path}/"
        return [TreePath(self.tree, prefix + name) for name in self.tree.children(self.path)]

    def walk(self) -> Iterator["TreePath"]:
        """Every file in this folder and those under it."""
        for child in self.children() if self.is_folder() else ():
            yield from child.walk() if child.is_folder() else [child]

    def is_folder(self) -> bool:
        return self.tree.is_folder(self.path)

    def is_file(self) -> bool:
        return self.tree.read(self.path, 0) is not None

    def read(self, limit: int, help_if_larger: str, named_at: Span | None = None) -> bytes:
        """`named_at` is where another file gave this one's path."""
        span, subject = (named_at, str(self)) if named_at else (Span(str(self)), "This file")
        data = self.tree.read(self.path, limit + 1)
        if data is None:
            help = "A path starts from the folder of the file that gives it." if named_at else ""
            raise fault("unreadable", f"There is no file {self}.", span, help)
        if len(data) > limit:
            message = f"{subject} is larger than the limit of {limit:,} bytes."
            raise fault("limit", message, span, help_if_larger)
        return data

    def write(self, data: bytes | None) -> None:
        self.tree.write(self.path, data)


def outside_the_campaign(path: str, written_at: Span | None = None) -> SourceError:
    help = (
        "A campaign can use only what is in its own folder, the one with warcodex.yaml."
        " Copy the file into it, in place of any link."
    )
    return fault("outside", f"{path} leads outside the campaign.", written_at, help)
