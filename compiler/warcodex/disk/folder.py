"""A folder as a source tree. No link in it is followed to a place outside it."""

import os
from pathlib import Path
from uuid import uuid4

from warcodex.diagnostics import Span, WarcodexError, fault
from warcodex.source.tree import SourceTree, outside_the_campaign


class OutputError(WarcodexError):
    """A folder cannot be written, or holds no build."""


class Folder(SourceTree):
    def __init__(self, root: Path) -> None:
        self.root = root
        self._real = os.path.realpath(root)

    def on_disk(self, path: str) -> Path:
        """Everything that is read, written or deleted in a user's folder gets its path here."""
        place = self.root / path
        if "\0" in path or not Path(os.path.realpath(place)).is_relative_to(self._real):
            raise outside_the_campaign(f"{place}, by a link," if ".." not in path else str(place))
        return place

    def children(self, folder: str) -> list[str]:
        """Linked folders are left out, since they can make a loop."""
        try:
            with os.scandir(self.on_disk(folder)) as entries:
                return sorted(
                    it.name for it in entries if not (it.is_symlink() and os.path.isdir(it))
                )
        except OSError as error:
            message = f"This folder cannot be read: {error.strerror}."
            help = "Every folder in a campaign is searched, so give the campaign one of its own."
            raise fault("unreadable", message, Span(self.shown(folder)), help) from None

    def is_folder(self, path: str) -> bool:
        return os.path.isdir(self.root / path)

    def read(self, path: str, most: int | None = None) -> bytes | None:
        # To open a pipe or a device could take for ever.
        if not os.path.isfile(place := self.on_disk(path)):
            return None
        try:
            with place.open("rb") as file:
                return file.read(most)
        except OSError as error:
            message = f"This file cannot be read: {error.strerror}."
            raise fault("unreadable", message, Span(str(place))) from None

    def write(self, path: str, data: bytes | None) -> None:
        """The file is replaced in one step, so it is never found half written."""
        place = self.on_disk(path)
        draft = place.with_name(f".warcodex-{uuid4().hex[:8]}")
        try:
            if data is None:
                place.unlink(missing_ok=True)
                return
            place.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(data)
                draft.replace(place)
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            raise OutputError(f"{place} cannot be written: {error.strerror}.") from None

    def shown(self, path: str) -> str:
        return str(self.root / path)
