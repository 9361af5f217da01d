"""Saves a forecast's page, in place of no file but an earlier forecast."""

import os
from pathlib import Path

from warcodex.disk.campaign import folder_to_write
from warcodex.disk.folder import OutputError
from warcodex.targets.forecast import MARK


def refuse_if_taken(path: Path) -> None:
    folder = folder_to_write(path.parent)
    if path.is_symlink() or (os.path.exists(path) and MARK not in (folder.read(path.name) or b"")):
        raise OutputError(
            f"{path} is in the way, and is not a forecast that warcodex wrote. Nothing was changed."
            "\nMove it, or give --page another name."
        )


def write_page(path: Path, page: str) -> None:
    refuse_if_taken(path)
    folder_to_write(path.parent).write(path.name, page.encode())
