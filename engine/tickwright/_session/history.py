"""A run's record so far: the lines of its replay, the older ones compressed."""

import json
import sys
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from .entries import Entry, from_values, to_values

MAX_REPLAY_BYTES = 256 * 2**20
MAX_TICKS = 100 * 60 * 60 * 60
_ROOM = MAX_REPLAY_BYTES - 8 * 2**20
"""The rest is for the header and the list of files."""
_BLOCK_BYTES = 2**15
_encode = json.JSONEncoder(separators=(",", ":")).encode


def line(gap: int, *values: object) -> bytes:
    return f"{_encode([gap, *values])}\n".encode()


class Extent(NamedTuple):
    """The part of a history that holds whole ticks."""

    size: int
    last_line_tick: int
    last_tick: int


class History:
    """Ctrl+C can strike between any two calls, so each change is made by one assignment."""

    def __init__(self) -> None:
        self.stopped: tuple[Extent, str] | None = None
        """Where and why it ended before its run did."""
        self._blocks: list[tuple[int, bytes]] = []
        """Each with the size of the history at its end."""
        self._packed, self._tail = 0, bytearray()
        self._tick = 0
        self._before = 0, 0
        """The size, and the tick of the last line, before the lines of `_tick`."""

    def add(self, tick: int, entry: Entry) -> None:
        if self.stopped:
            return
        data, size = line(tick - self._tick, *to_values(entry)), self._packed + len(self._tail)
        if size + len(data) > _ROOM:
            self.stop(tick - 1, f"it reached the limit of {MAX_REPLAY_BYTES >> 20} MB")
            return
        if tick != self._tick:
            self._before, self._tick = (size, self._tick), tick
        self._tail += data
        if len(self._tail) >= _BLOCK_BYTES:
            packer = zlib.compressobj(3, wbits=12, memLevel=4)  # The default takes 256 kB.
            size, tail = size + len(data), bytearray()
            block = [(size, packer.compress(self._tail) + packer.flush())]
            self._blocks[len(self._blocks) :], self._packed, self._tail = block, size, tail

    def stop(self, last_tick: int, why: str) -> None:
        if not self.stopped:
            self.stopped = self.extent(last_tick), why
            print(f"The record of this run ends at tick {last_tick}: {why}.", file=sys.stderr)

    def extent(self, last_whole_tick: int) -> Extent:
        if self.stopped:
            return self.stopped[0]
        if self._tick > last_whole_tick:
            return Extent(*self._before, last_whole_tick)
        return Extent(self._packed + len(self._tail), self._tick, last_whole_tick)

    def read(self, start: int, end: int) -> Iterator[bytes]:
        """In pieces that end with a line."""
        first = len(self._blocks)
        while first and self._blocks[first - 1][0] > start:
            first -= 1
        blocks, tail, packed = self._blocks[first:], bytes(self._tail), self._packed
        for block_end, block in blocks:
            data = zlib.decompress(block)
            offset = block_end - len(data)
            yield data[max(0, start - offset) : max(0, end - offset)]
        yield tail[max(0, start - packed) : max(0, end - packed)]

    def entries(self, end: int) -> Iterator[tuple[int, Entry]]:
        tick = 0
        for data in self.read(0, end):
            for gap, *values in json.loads(b"[%b]" % data.rstrip().replace(b"\n", b",")):
                tick += gap
                yield tick, from_values(values)
