"""From the edges of shapes to their blits, a batch of shapes at a time."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import Any

import numpy
import pygame
from pygame import Surface

from ..._base.geometry import Area
from ..._frame.arrays import Array
from ..placing import at_rows
from ..tints import channels
from .contours import Edges
from .coverage import TILE_HEIGHT, TILE_WIDTH, WHOLE, Grids, covered_tiles
from .surfaces import Blit, clear_surface

_BATCH = 12_000
"""About this many crossed pixels are worked on at once, which suits the processor's cache."""
_MOST = 300_000
"""A shape with more is taken some rows at a time, to bound the memory."""


def rasterized(edges: Edges, tints: Any, bounds: Area, is_even_odd: bool) -> Iterator[list[Blit]]:
    """Each shape's blits, which are right within the bounds. `tints` are packed, and go by row."""
    rows, x1, y1, x2, y2 = edges
    y1, y2 = (numpy.rint(y * WHOLE) / WHOLE for y in (y1, y2))
    is_first = numpy.concatenate(([True], rows[1:] != rows[:-1]))
    shapes, firsts = is_first.cumsum() - 1, is_first.nonzero()[0]
    colors = at_rows(tints, rows[firsts]).astype(numpy.uint32)
    crossed = numpy.minimum(abs(x2 - x1), bounds.w) + numpy.minimum(abs(y2 - y1), bounds.h) + 1
    work = numpy.add.reduceat(crossed, firsts)
    batches, limits = work.cumsum() // _BATCH, [*firsts.tolist(), len(rows)]
    cuts = (batches[1:] != batches[:-1]).nonzero()[0] + 1
    for start, end in pairwise([0, *cuts.tolist(), len(firsts)]):
        own = slice(limits[start], limits[end])
        batch = Edges(shapes[own] - start, x1[own], y1[own], x2[own], y2[own])
        bands = _bands(bounds, int(work[start] // _MOST) + 1)  # Only a batch's first can be large.
        parts = [_blits(batch, colors[start:end], band, is_even_odd) for band in bands]
        yield from parts[0] if len(parts) == 1 else ([*chain(*e)] for e in zip(*parts, strict=True))


def _bands(bounds: Area, count: int) -> Iterator[Area]:
    count = max(1, min(count, bounds.h))
    tops = (bounds.y + bounds.h * step // count for step in range(count + 1))
    return (Area(bounds.x, top, bounds.w, bottom - top) for top, bottom in pairwise(tops))


def _blits(edges: Edges, colors: Array, bounds: Area, is_even_odd: bool) -> list[list[Blit]]:
    grids = Grids.of(edges, colors >> 24 > 0, bounds)
    tiles, cover = covered_tiles(grids, edges)
    if not len(tiles):
        return [[] for _ in colors]
    shape = grids.first.searchsorted(tiles, "right") - 1
    white = _white(cover, is_even_odd)
    is_solid = white[0, TILE_WIDTH - 1 :: TILE_WIDTH] > 0
    strip, ink = _colored(white, colors[shape])

    # Tiles that follow one another in a row are one run, and one blit.
    row, column = numpy.divmod(tiles - grids.first[shape], grids.across[shape])
    starts = numpy.flatnonzero((column == 0) | numpy.append(True, tiles[1:] - tiles[:-1] > 1))
    ends, shape = numpy.append(starts[1:], len(tiles)), shape[starts]
    xs = grids.left[shape] + column[starts] * TILE_WIDTH
    ys = grids.top[shape] + row[starts] * TILE_HEIGHT
    lefts, widths = starts * TILE_WIDTH, (ends - starts) * TILE_WIDTH
    heights = numpy.minimum(grids.bottom[shape] - ys, TILE_HEIGHT)
    areas = _together(lefts, numpy.zeros_like(lefts), widths, heights)
    blits = zip(map(strip.subsurface, areas), _together(xs, ys), strict=True)
    found = [[*islice(blits, n)] for n in numpy.bincount(shape, minlength=len(colors)).tolist()]

    # No edge lies between two runs, so the gap is solid if the first of them ends so.
    if len(run := is_solid[ends - 1].nonzero()[0]):
        last = None
        gaps = shape[run], lefts[run], (xs + widths)[run], ys[run], xs[run + 1], heights[run]
        for own, left, x, y, end, height in _together(*gaps):
            if own != last:
                last, bar = own, _bar(tuple(ink.get_at((left, 0))), bounds.w)
            found[own].append((bar.subsurface(0, 0, end - x, height), (x, y)))
    return found


def _white(cover: Array, is_even_odd: bool) -> Array:
    """Premultiplied pixels, in the same memory."""
    if is_even_odd:
        cover &= 2 * WHOLE - 1
        numpy.minimum(cover, 2 * WHOLE - cover, out=cover)
    white: Array = numpy.abs(cover, out=cover).clip(0, 255, out=cover).view(numpy.uint32)
    white *= 0x01010101
    return white


def _colored(white: Array, colors: Array) -> tuple[Surface, Surface]:
    """The strip with each tile in its colour, and a solid row of those colours."""
    strip = pygame.image.frombuffer(white.data, white.shape[::-1], "BGRA")
    inks = channels(colors.repeat(TILE_WIDTH)).T.take((2, 1, 0, 3), 1)
    ink = pygame.image.frombuffer(inks.data, (strip.width, 1), "BGRA").premul_alpha()
    strip.fblits([(ink, (0, y)) for y in range(strip.height)], pygame.BLEND_RGBA_MULT)
    return strip, ink


def _together(*arrays: Array) -> Iterator[Any]:
    return zip(*(each.tolist() for each in arrays), strict=True)


@lru_cache(maxsize=32)
def _bar(color: tuple[int, ...], width: int) -> Surface:
    (bar := clear_surface(width, TILE_HEIGHT)).fill(color)
    return bar
