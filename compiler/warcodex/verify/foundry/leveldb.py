"""Reads a LevelDB database: as warcodex writes one, and as Foundry or its CLI leaves one."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TypeAlias

from warcodex.model.crc32c import crc32c
from warcodex.verify.report import Unreadable

# A key, its sequence number, and its value, which is None if the key was deleted.
_Write: TypeAlias = tuple[bytes, int, bytes | None]

_LOG_BLOCK = 32_768
_FOOTER = 48
_TABLE_MAGIC = bytes.fromhex("57fb808b247547db")


class _Damaged(Exception):
    pass


class _Cursor:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def __bool__(self) -> bool:
        return self.at < len(self.data)

    def take(self, size: int) -> bytes:
        if self.at + size > len(self.data):
            raise _Damaged("it is cut short")
        self.at += size
        return self.data[self.at - size : self.at]

    def fixed(self, size: int) -> int:
        return int.from_bytes(self.take(size), "little")

    def varint(self) -> int:
        number = 0
        for shift in range(0, 70, 7):
            byte = self.fixed(1)
            number |= (byte & 127) << shift
            if byte < 128:
                return number
        raise _Damaged("a number in it has no end")

    def prefixed(self) -> bytes:
        return self.take(self.varint())


def read_database(files: Mapping[str, bytes]) -> dict[bytes, bytes]:
    """The rows of a database, from its files by name."""
    reading = "CURRENT"

    def read(name: str) -> bytes:
        nonlocal reading
        reading = name
        if name not in files:
            raise Unreadable(f"{name} is missing")
        return files[name]

    try:
        current = read("CURRENT").decode("ascii", "replace")
        if not current.endswith("\n") or current.endswith("\r\n"):
            raise _Damaged("it must end in one line feed")
        tables, first_log = _live_files(read(current[:-1]))
        writes: list[_Write] = []
        for number, size in tables.items():
            table = read(f"{number:06}.ldb")
            if len(table) != size:
                raise _Damaged("its size is not the one on record")
            writes += _table_writes(table)
        for name in sorted(files):
            stem = name.removesuffix(".log")
            if stem != name and stem.isdecimal() and int(stem) >= first_log:
                writes += _log_writes(read(name))
    except _Damaged as error:
        raise Unreadable(f"{reading} is damaged: {error}") from None
    latest = {key: value for key, _, value in sorted(writes, key=lambda write: write[1])}
    return {key: value for key, value in latest.items() if value is not None}


def _live_files(manifest: bytes) -> tuple[dict[int, int], int]:
    """The size of each table in use, by its number, and the number of the first log in use."""
    tables: dict[int, int] = {}
    first_log = None
    for edit in map(_Cursor, _records(manifest)):
        while edit:
            match edit.varint():
                case 1:  # The comparator.
                    edit.prefixed()
                case 2:
                    first_log = edit.varint()
                case 3 | 4 | 9:  # Counters.
                    edit.varint()
                case 5:  # Where the next compaction starts.
                    edit.varint(), edit.prefixed()
                case 6:
                    _level, number = edit.varint(), edit.varint()
                    tables.pop(number, None)
                case 7:
                    _level, number, size = edit.varint(), edit.varint(), edit.varint()
                    _first_key, _last_key = edit.prefixed(), edit.prefixed()
                    tables[number] = size
                case tag:
                    raise _Damaged(f"it has an entry of unknown kind {tag}")
    if first_log is None:
        raise _Damaged("it names no log")
    return tables, first_log


def _records(log: bytes) -> Iterator[bytes]:
    record = b""
    for start in range(0, len(log), _LOG_BLOCK):
        block = _Cursor(log[start : start + _LOG_BLOCK])
        # The end of a block is padding if a header would not fit there.
        while block and block.at <= _LOG_BLOCK - 7:
            checksum, size = block.fixed(4), block.fixed(2)
            piece = _checked(block.take(1 + size), checksum)
            record += piece[1:]
            if piece[0] in (1, 4):  # A whole record, or the last piece of one.
                yield record
                record = b""
    if record:
        raise _Damaged("it is cut short")


def _log_writes(log: bytes) -> Iterator[_Write]:
    for batch in map(_Cursor, _records(log)):
        sequence, count = batch.fixed(8), batch.fixed(4)
        for place in range(count):
            is_put, key = batch.fixed(1), batch.prefixed()
            yield key, sequence + place, batch.prefixed() if is_put else None


# Each system is verified by itself and reads the same packs, whose checksums are slow in Python.
@lru_cache(maxsize=8)
def _table_writes(table: bytes) -> tuple[_Write, ...]:
    if not table.endswith(_TABLE_MAGIC):
        raise _Damaged("it is not a table")
    footer = _Cursor(table[-_FOOTER:])
    _block(table, footer)  # The filters, which are read only for their checksum.
    writes = []
    for _, handle in _entries(_block(table, footer)):
        for key, value in _entries(_block(table, _Cursor(handle))):
            tag = int.from_bytes(key[-8:], "little")
            writes.append((key[:-8], tag >> 8, value if tag & 255 else None))
    return tuple(writes)


def _block(table: bytes, handle: _Cursor) -> bytes:
    file = _Cursor(table)
    file.at, size = handle.varint(), handle.varint()
    stored = _checked(file.take(size + 1), file.fixed(4))
    return _unsnappy(_Cursor(stored[:-1])) if stored[-1] else stored[:-1]


def _entries(block: bytes) -> Iterator[tuple[bytes, bytes]]:
    restarts = int.from_bytes(block[-4:], "little")
    body, key = _Cursor(block[: -4 * (restarts + 1)]), b""
    while body:
        shared, unshared, size = body.varint(), body.varint(), body.varint()
        key = key[:shared] + body.take(unshared)
        yield key, body.take(size)


def _unsnappy(packed: _Cursor) -> bytes:
    wanted, out = packed.varint(), bytearray()
    while packed:
        size, kind = divmod(packed.fixed(1), 4)
        if kind == 0:
            out += packed.take((size if size < 60 else packed.fixed(size - 59)) + 1)
            continue
        if kind == 1:
            size, back = size % 8 + 4, (size >> 3) << 8 | packed.fixed(1)
        else:
            size, back = size + 1, packed.fixed(2 if kind == 2 else 4)
        if not 0 < back <= len(out):
            raise _Damaged("a block cannot be unpacked")
        # A copy may run on into its own output.
        start = len(out) - back
        out += (out[start : start + size] * (size // back + 1))[:size]
    if len(out) != wanted:
        raise _Damaged("a block cannot be unpacked")
    return bytes(out)


def _checked(data: bytes, masked: int) -> bytes:
    rotated = (masked - 0xA282EAD8) & 0xFFFFFFFF
    if crc32c(data) != (rotated >> 17 | rotated << 15) & 0xFFFFFFFF:
        raise _Damaged("a checksum is wrong")
    return data
