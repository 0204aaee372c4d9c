"""How much of each pixel some shapes cover, from their edges.

In each pixel that it crosses, an edge notes by how much it changes the cover of all to its right.
A running sum along the rows then gives the picture. Only the tiles that an edge touches are
summed, side by side in one strip, so the work goes by a shape's perimeter and not by its area.
The sums are whole numbers, so that no shape's pixels depend on the others or on the bounds.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy

from ..._base.geometry import FAR
from ..._frame.arrays import Array, spread
from .contours import Edges

_WIDTH_BITS, _HEIGHT_BITS = 4, 5
TILE_WIDTH, TILE_HEIGHT = 2**_WIDTH_BITS, 2**_HEIGHT_BITS
WHOLE = 256
"""The cover of a pixel that is wholly inside."""


class Grids(NamedTuple):
    """For each shape, the tiles of its box. They are numbered by rows, one shape after another."""

    left: Array
    right: Array
    """The last column that an edge crosses. What is beside the bounds counts as just outside them."""
    top: Array
    bottom: Array
    across: Array
    first: Array
    total: int

    @classmethod
    def of(cls, edges: Edges, bounds: Array) -> Grids:
        """`bounds` has the x, y, width and height for each shape. The edges' rows count from 0."""
        x, y, width, height = bounds
        firsts = edges.row.searchsorted(numpy.arange(len(x)))
        least, most = numpy.minimum.reduceat, numpy.maximum.reduceat
        left, right = (_floored(pick(edges.x1, firsts), x - 1, x + width) for pick in (least, most))
        top = _floored(least(edges.y1, firsts), y, y + height)
        bottom = _floored(numpy.ceil(most(edges.y1, firsts)), y, y + height)
        bottom = numpy.where((right >= x) & (left < x + width), bottom, top)
        across = (right + 1 - left) // TILE_WIDTH + 1
        counts = across * ((bottom - top + TILE_HEIGHT - 1) // TILE_HEIGHT)
        ends = counts.cumsum()
        return cls(left, right, top, bottom, across, ends - counts, int(ends[-1]))


class _Segments(NamedTuple):
    """Edges cut by the rows of pixels."""

    shape: Array
    row: Array
    """From its shape's top."""
    start: Array
    end: Array
    """Its least x, and its greatest."""
    fall: Array
    """What the cover gains to its right. It is negative for one that rises."""


def covered_tiles(grids: Grids, parts: list[Edges]) -> tuple[Array, Array]:
    """The tiles that an edge touches, and their strip of pixels. Each loop round one counts.

    If the edges come in several parts, they are so many that every tile is taken to be touched.
    """
    changes: Iterable[Any] = (_changes(grids, _segments(grids, edges)) for edges in parts)
    is_touched = numpy.full(grids.total, len(parts) > 1)
    if len(parts) == 1:
        changes = list(changes)
        column = changes[0][0]
        is_touched[column >> _WIDTH_BITS] = is_touched[(column + 1) >> _WIDTH_BITS] = True
    tiles, shifts = is_touched.nonzero()[0], numpy.empty(grids.total, numpy.intp)
    shifts[tiles] = (numpy.arange(len(tiles)) - tiles) * TILE_WIDTH
    width, height = len(tiles) * TILE_WIDTH, min(TILE_HEIGHT, (grids.bottom - grids.top).max())
    cover = numpy.zeros(width * height, numpy.int32)
    for column, row, here, after in changes:
        places = column + shifts.take(column >> _WIDTH_BITS) + row * width
        numpy.add.at(cover, places, here)
        numpy.add.at(cover[1:], places, after)
    return tiles, cover.cumsum(dtype=numpy.int32, out=cover).reshape(height, width)


def _segments(grids: Grids, edges: Edges) -> _Segments:
    """The edges' heights must be in steps of 1 / WHOLE."""
    shape, x1, y1, x2, y2 = edges
    top, bottom = grids.top[shape], grids.bottom[shape]
    high = numpy.floor(numpy.minimum(y1, y2))
    # A level edge changes no cover, but it must still touch its tiles.
    low = numpy.maximum(numpy.ceil(numpy.maximum(y1, y2)), high + 1)
    high, low = _floored(high, top, bottom), _floored(low, top, bottom)
    edge, row, _ = spread(low - high)
    row += high.take(edge)
    slope = ((x2 - x1) / numpy.where(y1 == y2, numpy.inf, y2 - y1)).take(edge)
    above, xs, ys = row.astype(float), [], []
    for x, y in (x1.take(edge), y1.take(edge)), (x2.take(edge), y2.take(edge)):
        ys.append(within := numpy.minimum(numpy.maximum(y, above), above + 1))
        xs.append((x + (within - y) * slope).astype(numpy.float32))
    fall = ((ys[1] - ys[0]) * WHOLE).astype(numpy.float32)
    span = numpy.minimum(xs[0], xs[1]), numpy.maximum(xs[0], xs[1])
    return _Segments(shape.take(edge), row - top.take(edge), *span, fall)


def _changes(grids: Grids, segments: _Segments) -> tuple[Array, Array, Array, Array]:
    """For each pixel that a segment crosses: its place, and what the cover gains there and next to it.

    A place is a column, counted as if all the tiles lay side by side, and a row within its tile.
    """
    shape, row, start, end, fall = segments
    left, right = grids.left.take(shape), grids.right.take(shape)
    first, last = _floored(start, left, right), _floored(end, left, right)
    segment, column, firsts = spread(last - first + 1)
    column += first.take(segment)
    beyond = (column + 1).astype(numpy.float32)
    from_start, from_end = beyond - start.take(segment), beyond - end.take(segment)
    so_far = numpy.rint(from_start * (fall / numpy.maximum(end - start, 1e-20)).take(segment))
    so_far[firsts + (last - first)] = fall
    shares = so_far.copy()
    shares[1:] -= so_far[:-1]
    shares[firsts] = so_far.take(firsts)
    here = numpy.rint(shares * (from_start.clip(0, 1) + from_end.clip(0, 1)) * 0.5)
    first_tile = grids.first.take(shape) + (row >> _HEIGHT_BITS) * grids.across.take(shape)
    column += (first_tile * TILE_WIDTH - left).take(segment)
    gains = here.astype(numpy.int32), (shares - here).astype(numpy.int32)
    return column, (row & (TILE_HEIGHT - 1)).take(segment), *gains


def _floored(values: Array, least: Any, most: Any) -> Array:
    whole = numpy.floor(values.clip(-FAR, FAR)).astype(numpy.intp)
    within: Array = numpy.minimum(numpy.maximum(whole, least), most)
    return within
