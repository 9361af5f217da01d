"""Holds the files of a build until all are made, on disk if they are large."""

import os
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO

from warcodex.disk.folder import OutputError

_BYTES_IN_MEMORY = 32 * 2**20


class Spool(MutableMapping[str, bytes]):
    """It lists its files in the order of their paths."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._extents: dict[str, tuple[int, int]] = {}

    def __setitem__(self, path: str, data: bytes) -> None:
        try:
            self._extents[path] = self._file.seek(0, os.SEEK_END), self._file.write(data)
            self._file.flush()
        except OSError as error:
            message = f"The computer's temporary folder cannot be written: {error.strerror}."
            raise OutputError(f"{message} Nothing was changed.") from None

    def __getitem__(self, path: str) -> bytes:
        start, size = self._extents[path]
        self._file.seek(start)
        return self._file.read(size)

    def __delitem__(self, path: str) -> None:
        del self._extents[path]

    def __contains__(self, path: object) -> bool:
        return path in self._extents

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._extents))

    def __len__(self) -> int:
        return len(self._extents)


@contextmanager
def open_spool() -> Iterator[Spool]:
    with SpooledTemporaryFile(_BYTES_IN_MEMORY) as file:
        yield Spool(file)
