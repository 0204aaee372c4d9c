"""Which characters a font file has, as release 0.1 read its `cmap` table."""

import struct
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO


class Coverage:
    """Code points, as the sorted bounds of half-open ranges: start, end, start, end..."""

    def __init__(self, bounds: list[int]) -> None:
        self.bounds = bounds

    def __contains__(self, character: str) -> bool:
        return bisect_right(self.bounds, ord(character)) % 2 == 1

    def around(self, character: str) -> int:
        """How many of the character's neighbours it has: a font made for a script has most."""
        first = ord(character) & ~0x7F
        return sum(chr(code) in self for code in range(first, first + 0x80, 2))


def read_coverage(path: Path) -> Coverage:
    """Raises ValueError if the file is not a font."""
    try:
        with open(path, "rb") as file:
            ranges = sorted(_ranges(_table(file, b"cmap")))
    except (OSError, struct.error, StopIteration, MemoryError):
        raise ValueError(f"The font {path} is damaged, or is not a font.") from None
    bounds: list[int] = []
    for start, end in ranges:
        if bounds and start <= bounds[-1]:
            bounds[-1] = max(end, bounds[-1])
        elif start < end:
            bounds += start, end
    return Coverage(bounds)


def _table(file: BinaryIO, name: bytes) -> bytes:
    header = file.read(16)
    start = struct.unpack(">I", header[12:])[0] if header.startswith(b"ttcf") else 0
    file.seek(start)
    (count,) = struct.unpack(">4xH6x", file.read(12))
    entries = struct.iter_unpack(">4s4xII", file.read(16 * count))
    offset, length = next(entry[1:] for entry in entries if entry[0] == name)
    file.seek(offset)
    return file.read(min(length, 2**24))


def _ranges(table: bytes) -> Iterator[tuple[int, int]]:
    (count,) = struct.unpack_from(">2xH", table)
    by_format = {
        struct.unpack_from(">H", table, offset)[0]: offset
        for platform, encoding, offset in struct.iter_unpack(">HHI", table[4 : 4 + 8 * count])
        if platform == 0 or (platform == 3 and encoding in (1, 10))
    }
    if 12 in by_format:
        (groups,) = struct.unpack_from(">12xI", table, by_format[12])
        rows = table[by_format[12] + 16 :][: 12 * groups]
        for first, last, glyph in struct.iter_unpack(">III", rows):
            yield first + (glyph == 0), last + 1
    elif 4 in by_format:
        yield from _segment_ranges(table[by_format[4] :])


def _segment_ranges(table: bytes) -> Iterator[tuple[int, int]]:
    (size,) = struct.unpack_from(">6xH", table)
    starts = 14, 16 + size, 16 + 2 * size, 16 + 3 * size
    columns = [struct.unpack_from(f">{size // 2}H", table, start) for start in starts]
    for index, (last, first, delta, offset) in enumerate(zip(*columns, strict=True)):
        if first == 0xFFFF:
            continue
        if offset == 0:
            yield first + ((first + delta) & 0xFFFF == 0), last + 1
        else:
            at = starts[3] + 2 * index + offset
            glyphs = struct.unpack_from(f">{max(0, last - first + 1)}H", table, at)
            yield from ((code, code + 1) for code, glyph in enumerate(glyphs, first) if glyph)
