"""A whole campaign as a zip. One that is opened is trusted with nothing."""

import zlib
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from warcodex import limits
from warcodex.diagnostics import WarcodexError
from warcodex.source.documents import BUILD_RECORD, CAMPAIGN_FILE
from warcodex.source.tree import MemoryTree, SourceTree, TreePath


def zipped(tree: SourceTree) -> bytes:
    """Without hidden files and built folders."""
    with ZipFile(stream := BytesIO(), "w") as archive:
        for file in _files(tree / "."):
            if (data := tree.read(file.path)) is not None:
                archive.writestr(ZipInfo(file.path), data, ZIP_DEFLATED)
    return stream.getvalue()


def unzipped(data: bytes) -> dict[str, bytes]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            # `zipfile` reads no more of an entry than the size that is stated here.
            if (
                len(entries) > limits.ZIP_FILES
                or sum(it.file_size for it in entries) > limits.ZIP_BYTES
            ):
                raise WarcodexError(
                    f"This zip holds more than the limit of {limits.ZIP_FILES:,} files"
                    f" or {limits.ZIP_BYTES:,} bytes. Nothing was changed."
                )
            files = {(MemoryTree() / it.filename).path: archive.read(it) for it in entries}
    except (BadZipFile, EOFError, NotImplementedError, RuntimeError, ValueError, zlib.error):
        raise WarcodexError("This is not a zip, or it is damaged or has a password.") from None
    tree = MemoryTree(files)
    settings = [tree / path for path in files if (tree / path).name.name == CAMPAIGN_FILE]
    if not settings:
        raise WarcodexError(f"This zip holds no campaign: there is no {CAMPAIGN_FILE} in it.")
    # People zip the folder as often as what is in it.
    top = min(settings, key=lambda file: file.path.count("/")).parent
    return {it.path.removeprefix(f"{top.path}/"): files[it.path] for it in _files(top)}


def _files(folder: TreePath) -> Iterator[TreePath]:
    for child in folder.children():
        if str(child.name).startswith((".", "__MACOSX")):
            continue
        if not child.is_folder():
            yield child
        elif BUILD_RECORD not in child.tree.children(child.path):
            yield from _files(child)
