"""The systems and units that come with warcodex."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath

from warcodex.source.documents import Documents, read_document
from warcodex.source.tree import MemoryTree, TreePath


@cache
def tree() -> MemoryTree:
    root = files("warcodex.rules")
    return MemoryTree(dict(sorted(_yaml_files(root, ""))), place=str(root))


@cache
def systems() -> list[str]:
    return [path.split("/")[0] for path in tree().files if path.endswith("/system.yaml")]


@cache
def starters() -> dict[str, bytes]:
    """Small systems to copy and change. No build has one unless its campaign does."""
    found = tree().files.items()
    return {PurePosixPath(path).stem: data for path, data in found if path.startswith("starters/")}


@cache
def units() -> dict[str, TreePath]:
    """And encounters, which share their ids."""
    paths = (tree() / path for path in tree().files if path.count("/") > 1)
    return {path.name.stem: path for path in paths}


@cache
def rules(system: str) -> Documents:
    """The tests hold these files to the schema, so a build need not."""
    paths = (path for path in (tree() / system).children() if not path.is_folder())
    return Documents(read_document(path, is_trusted=True) for path in paths)


def _yaml_files(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for child in folder.iterdir():
        if child.name.endswith(".yaml"):
            yield prefix + child.name, child.read_bytes()
        elif child.is_dir():
            yield from _yaml_files(child, f"{prefix}{child.name}/")
