"""A tile layer's gids, in square blocks that never change, so that an old frame can keep them."""

from __future__ import annotations

import hashlib
import struct
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy
from numpy.typing import NDArray

SIDE = 16
"""Tiled too grows an infinite map by 16 cells at a time."""
EMPTY = bytes(4 * SIDE * SIDE)
FAR = 2**30
FEW_CELLS = 64
"""Up to this many, a loop is quicker than NumPy."""
_GID = struct.Struct("=I")

Blocks: TypeAlias = dict[tuple[int, int], bytes]


class Span(NamedTuple):
    """Cells or pixels, without the right and bottom edges."""

    left: int
    top: int
    right: int
    bottom: int

    def touches(self, other: Span) -> bool:
        left, top, right, bottom = other
        return left < self.right and self.left < right and top < self.bottom and self.top < bottom


def gids_of(block: bytes) -> NDArray[numpy.uint32]:
    return numpy.frombuffer(block, numpy.uint32).reshape(SIDE, SIDE)


def paste(blocks: Blocks, gids: NDArray[numpy.uint32], column: int, row: int) -> None:
    (left, x), (top, y), (height, width) = divmod(column, SIDE), divmod(row, SIDE), gids.shape
    if x or y or width % SIDE or height % SIDE:
        gids = numpy.pad(gids, ((y, -(y + height) % SIDE), (x, -(x + width) % SIDE)))
    squares = gids.reshape(gids.shape[0] // SIDE, SIDE, gids.shape[1] // SIDE, SIDE).swapaxes(1, 2)
    for down, across in numpy.argwhere(squares.any(axis=(2, 3))).tolist():
        key, square = (left + across, top + down), squares[down, across]
        if key in blocks:
            square = numpy.where(square, square, gids_of(blocks[key]))
        blocks[key] = square.tobytes()


def mark(*numbers: float) -> int:
    """Combined by xor, these sum up a set of changes whatever their order."""
    return int.from_bytes(hashlib.blake2b(repr(numbers).encode(), digest_size=8).digest())


class Cells:
    """The blocks of the file, under those that the game has edited."""

    def __init__(self, loaded: Blocks, edited: Blocks, changes: int = 0) -> None:
        self.loaded, self.edited, self.changes = loaded, edited, changes

    def copy(self) -> Cells:
        return Cells(self.loaded, self.edited.copy(), self.changes)

    def get(self, column: int, row: int) -> int:
        key = column // SIDE, row // SIDE
        block = self.edited.get(key) or self.loaded.get(key, EMPTY)
        gid: int = _GID.unpack_from(block, 4 * (row % SIDE * SIDE + column % SIDE))[0]
        return gid

    def set(self, column: int, row: int, gid: int) -> None:
        key, at = (column // SIDE, row // SIDE), 4 * (row % SIDE * SIDE + column % SIDE)
        self.changes ^= mark(column, row, self.get(column, row)) ^ mark(column, row, gid)
        block = self.edited.get(key) or self.loaded.get(key, EMPTY)
        self.edited[key] = block[:at] + _GID.pack(gid) + block[at + 4 :]

    def blocks_in(self, span: Span) -> Iterator[tuple[tuple[int, int], bytes]]:
        columns = range(span.left // SIDE, (span.right - 1) // SIDE + 1)
        rows = range(span.top // SIDE, (span.bottom - 1) // SIDE + 1)
        if len(columns) * len(rows) > len(self.loaded) + len(self.edited):
            keys = sorted(k for k in self.loaded | self.edited if k[0] in columns and k[1] in rows)
        else:
            keys = [(x, y) for x in columns for y in rows]
        for key in keys:
            if block := self.edited.get(key) or self.loaded.get(key):
                yield key, block

    def listed(self, left: int, top: int, right: int, bottom: int) -> list[tuple[int, int, int]]:
        """The column, the row and the gid of each cell that is not empty, row by row."""
        if right <= left or bottom <= top:
            return []
        if (right - left) * (bottom - top) > FEW_CELLS:
            span = Span(*(min(max(edge, -FAR), FAR) for edge in (left, top, right, bottom)))
            columns, rows, gids = self.filled(span).tolist()
            return [(c, r, gid) for r, c, gid in sorted(zip(rows, columns, gids, strict=True))]
        found, edited, loaded, unpack = [], self.edited, self.loaded, _GID.unpack_from
        for row in range(top, bottom):
            down, start = row // SIDE, row % SIDE * SIDE
            for column in range(left, right):
                key = column // SIDE, down
                block = edited.get(key) or loaded.get(key, EMPTY)
                if gid := unpack(block, 4 * (start + column % SIDE))[0]:
                    found.append((column, row, gid))
        return found

    def table(self, span: Span) -> NDArray[numpy.uint32]:
        """The gids by row and column. The span's top left is that of a block."""
        height, width = span.bottom - span.top, span.right - span.left
        gids = numpy.zeros((height + SIDE, width + SIDE), numpy.uint32)
        for (x, y), block in self.blocks_in(span):
            left, top = x * SIDE - span.left, y * SIDE - span.top
            gids[top : top + SIDE, left : left + SIDE] = gids_of(block)
        return gids[:height, :width]

    def filled(self, span: Span) -> NDArray[numpy.int64]:
        """Three rows: the columns, the rows and the gids of the cells that are not empty."""
        found = [numpy.empty((3, 0), numpy.int64)]
        for (x, y), block in self.blocks_in(span):
            left, top = max(0, span.left - x * SIDE), max(0, span.top - y * SIDE)
            gids = gids_of(block)[top : span.bottom - y * SIDE, left : span.right - x * SIDE]
            rows, columns = gids.nonzero()
            places = columns + (x * SIDE + left), rows + (y * SIDE + top)
            found.append(numpy.array((*places, gids[rows, columns]), numpy.int64))
        return numpy.concatenate(found, axis=1)
