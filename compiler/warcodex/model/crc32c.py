"""CRC-32C, which LevelDB uses and the standard library lacks."""

from functools import cache

# x^209 + x^144 + x^54 + x^39 + x^14 + 1 is a multiple of the CRC's polynomial, and stays one when
# it is squared. So data can be added in again at these distances, times any power of two, in place
# of where it stands, and the CRC is the same.
_DISTANCES = (65, 155, 170, 195, 209)


def crc32c(data: bytes) -> int:
    crc, table = 0xFFFFFFFF, _table()
    if len(data) > 2 * _DISTANCES[-1]:
        crc, data = 0, _folded(int.from_bytes(data, "little") ^ crc, len(data))
    for byte in data:
        crc = table[(crc ^ byte) & 255] ^ crc >> 8
    return crc ^ 0xFFFFFFFF


def _folded(data: int, size: int) -> bytes:
    """A few bytes with the same CRC. Python is far quicker on one long number than on its bytes."""
    while size > _DISTANCES[-1]:
        scale = 1 << ((size - 1) // _DISTANCES[-1]).bit_length() - 1
        taken = min(_DISTANCES[0] * scale, size - _DISTANCES[-1] * scale)
        start, data, size = data & (1 << 8 * taken) - 1, data >> 8 * taken, size - taken
        for distance in _DISTANCES:
            data ^= start << 8 * (distance * scale - taken)
    return data.to_bytes(size, "little")


@cache
def _table() -> list[int]:
    table = list(range(256))
    for _ in range(8):
        table = [crc >> 1 ^ (0x82F63B78 if crc & 1 else 0) for crc in table]
    return table
