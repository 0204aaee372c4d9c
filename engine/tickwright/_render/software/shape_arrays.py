"""The shapes that wait for the rasterizer. A small one is the same wherever it lies."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy

from ..._base.geometry import Area
from ..._frame.arrays import Array
from ..placing import at_rows
from .contours import Edges
from .coverage import WHOLE

MAX_SMALL_SIDE = 160
_ODD, _LOW_HALF = numpy.int64(0x5E3779B97F4A7C15), numpy.int64(2**32 - 1)


class Shapes(NamedTuple):
    edges: Edges
    """Their rows count from 0. They are measured from the origins, in steps of 1 / WHOLE."""
    colors: Array
    bounds: Array
    """A line each for x, y, width and height. A small shape is made whole, or not at all."""
    origins: Array
    """A line each for x and y: the top left of a small shape, and else zero."""

    @classmethod
    def of(cls, edges: Edges, tints: Any, bounds: Area) -> Shapes:
        rows, *numbers = edges
        is_first = numpy.concatenate(([True], rows[1:] != rows[:-1]))
        shape, firsts = is_first.cumsum() - 1, is_first.nonzero()[0]
        colors = at_rows(tints, rows[firsts]).astype(numpy.uint32)
        ends = (numpy.rint(numpy.array(numbers) * WHOLE) / WHOLE).reshape(2, 2, -1)
        low = numpy.floor(numpy.minimum.reduceat(ends[0], firsts, 1))
        high, area = numpy.maximum.reduceat(ends[0], firsts, 1), numpy.array(bounds)[:, None]
        is_seen = ((high > area[:2]) & (low < area[:2] + area[2:])).all(0) & (colors >> 24 > 0)
        is_small = (high - low < MAX_SMALL_SIDE).all(0) & is_seen
        origins = (low * is_small).astype(numpy.intp)
        ends -= origins.take(shape, 1)
        own = numpy.where(is_small, [[0], [0], [MAX_SMALL_SIDE], [MAX_SMALL_SIDE]], area) * is_seen
        return cls(Edges(shape, *ends.reshape(4, -1)), colors, own, origins)

    def keys(self, is_even_odd: bool) -> list[int]:
        """A hash of all that decides each one's pixels. It is below zero, as no other sprite's is."""
        of_edges = _hashed(each * WHOLE for each in self.edges[1:])
        firsts = self.edges.row.searchsorted(numpy.arange(len(self.colors)))
        sums = numpy.add.reduceat(of_edges, firsts)
        keys = _hashed((sums, 2 * self.colors.astype(numpy.int64) + is_even_odd, *self.bounds))
        found: list[int] = (keys | numpy.int64(-(2**63))).tolist()
        return found

    def work(self) -> Array:
        """About how many pixels each edge crosses."""
        (shape, x1, y1, x2, y2), (_, _, width, height) = self.edges, self.bounds
        across = numpy.minimum(abs(x2 - x1), width[shape])
        work: Array = across + numpy.minimum(abs(y2 - y1), height[shape]) + 1
        return work

    def where(self, is_kept: list[bool]) -> Shapes:
        if all(is_kept):
            return self
        kept, (shape, *numbers) = numpy.array(is_kept), self.edges
        own = kept[shape]
        edges = Edges((kept.cumsum() - 1)[shape[own]], *(each[own] for each in numbers))
        return Shapes(edges, *(each[..., kept] for each in self[1:]))

    def part(self, start: int, end: int) -> Shapes:
        shape, *numbers = self.edges
        own = slice(*shape.searchsorted((start, end)))
        edges = Edges(shape[own] - start, *(each[own] for each in numbers))
        return Shapes(edges, *(each[..., start:end] for each in self[1:]))


def _hashed(columns: Iterable[Array]) -> Array:
    """For each row of whole numbers, 64 bits."""
    hashes: Any = 1
    for column in columns:
        hashes = (hashes + column.astype(numpy.int64)) * _ODD
        hashes ^= (hashes >> 32) & _LOW_HALF
        hashes *= _ODD
    mixed: Array = hashes ^ ((hashes >> 32) & _LOW_HALF)
    return mixed
