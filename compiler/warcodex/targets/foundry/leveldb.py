"""Writes a LevelDB database as one sorted table.

A log would be simpler, but a database opens without complaint when its log is lost or damaged.
"""

import struct
from collections.abc import Mapping, Sequence
from io import BytesIO

from warcodex.model.crc32c import crc32c

_TABLE_MAGIC = 0xDB4775248B80FB57
# What follows each key: it is a put, with sequence number 1.
_PUT = struct.pack("<Q", 1 << 8 | 1)
_WHOLE_RECORD = b"\x01"
_UNCOMPRESSED = b"\x00"


def database(rows: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files of a database with at least one row, by name."""
    entries = [
        (key + _PUT, value) for key, value in sorted((k.encode(), v) for k, v in rows.items())
    ]
    table = _table(entries)
    edit = b"".join(
        [
            b"\x01" + _prefixed(b"leveldb.BytewiseComparator"),
            b"\x02\x00",  # No log.
            b"\x03\x04",  # The next file is number 4.
            b"\x04\x01",  # The last sequence number is 1.
            b"\x07\x00\x03" + _varint(len(table)),  # File 3 is on level 0, and has these keys:
            _prefixed(entries[0][0]) + _prefixed(entries[-1][0]),
        ]
    )
    manifest = _checksum(_WHOLE_RECORD + edit) + struct.pack("<H", len(edit)) + _WHOLE_RECORD + edit
    return {"000003.ldb": table, "MANIFEST-000002": manifest, "CURRENT": b"MANIFEST-000002\n"}


def _table(entries: Sequence[tuple[bytes, bytes]]) -> bytes:
    file = BytesIO()

    def add_block(pairs: Sequence[tuple[bytes, bytes]]) -> bytes:
        block = _block(pairs)
        handle = _varint(file.tell()) + _varint(len(block))
        file.write(block + _UNCOMPRESSED + _checksum(block + _UNCOMPRESSED))
        return handle

    index = [(key, add_block([(key, value)])) for key, value in entries]
    handles = add_block([]) + add_block(index)
    file.write(handles.ljust(40, b"\0") + struct.pack("<Q", _TABLE_MAGIC))
    return file.getvalue()


def _block(pairs: Sequence[tuple[bytes, bytes]]) -> bytes:
    """No key shares a prefix with the one before it, so every entry is a restart point."""
    body, restarts = bytearray(), []
    for key, value in pairs:
        restarts.append(len(body))
        body += b"\0" + _varint(len(key)) + _varint(len(value)) + key + value
    restarts = restarts or [0]
    return bytes(body) + struct.pack(f"<{len(restarts) + 1}I", *restarts, len(restarts))


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _prefixed(data: bytes) -> bytes:
    return _varint(len(data)) + data


def _checksum(data: bytes) -> bytes:
    """CRC-32C, masked as LevelDB stores it."""
    crc = crc32c(data)
    return struct.pack("<I", ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF)
