"""From the edges of shapes to their blits, a batch of shapes at a time."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice, pairwise
from typing import Any

import numpy
import pygame
from pygame import Rect, Surface

from ..._base.geometry import Area
from ..._base.speedups import compiled
from ..._frame.arrays import Array, together
from ..tints import channels
from .cache import Generations, SpriteCache
from .contours import Edges
from .coverage import TILE_HEIGHT, TILE_WIDTH, WHOLE, Grids, covered_tiles
from .shape_arrays import Shapes
from .surfaces import Blit, Sprite, clear_surface, joined, packed

_BATCH = 12_000
"""About this many crossed pixels are worked on at once, which suits the processor's cache."""
_MOST = 300_000
"""A shape with more is taken some edges at a time, to bound the memory."""
_BLIT_COST = 1000
"""In pixels' worth of time."""
_TALLEST_BAR = 48
"""MAX_BAND in raster_speedups.c."""
_speedups = compiled("_render.software.raster_speedups")


def rasterized(
    edges: Edges, tints: Any, bounds: Area, is_even_odd: bool, cache: SpriteCache
) -> Iterator[Sequence[Blit]]:
    """Each shape's blits, which are right within the bounds. `tints` are packed, and go by row.

    One that is drawn again becomes a cached sprite. A small one may have moved by whole pixels.
    """
    shapes, sprites = Shapes.of(edges, tints, bounds), cache.styled
    keys = shapes.keys(is_even_odd)
    known = list(map(sprites.find, keys))
    unknown = shapes.where([not sprite for sprite in known])
    fresh = (_fresh_in_c if _speedups else _fresh)(unknown, is_even_odd)
    for key, sprite, x, y in zip(keys, known, *shapes.origins.tolist(), strict=True):
        if sprite:
            yield ((sprite[0], (x + int(sprite[1]), y + int(sprite[2]))),)
            continue
        blits = next(fresh)
        if sprites.is_wanted_again(key) and (sprite := _worth_keeping(blits, sprites)):
            sprites.keep(key, (sprite[0], sprite[1] - x, sprite[2] - y))
        yield blits


def _fresh_in_c(shapes: Shapes, is_even_odd: bool) -> Iterator[list[Blit]]:
    (rows, *numbers), colors, bounds, origins = shapes
    firsts = rows.searchsorted(numpy.arange(len(colors) + 1)).tolist()
    edges, inks = numpy.array(numbers).tobytes(), packed(_inks(colors))[0].tolist()
    blits = partial(_speedups.blits, pygame.image.frombuffer, _bar, edges, is_even_odd)
    yield from map(blits, firsts, firsts[1:], inks, *bounds.tolist(), *origins.tolist())


def _fresh(shapes: Shapes, is_even_odd: bool) -> Iterator[list[Blit]]:
    work = shapes.work()
    for start, end in _runs(numpy.bincount(shapes.edges.row, work), _BATCH):
        batch = shapes.part(start, end)
        own, work = numpy.split(work, [len(batch.edges.row)])
        parts = [Edges(*(each[a:b] for each in batch.edges)) for a, b in _runs(own, _MOST)]
        yield from _blits(batch, parts, is_even_odd)


def _runs(work: Array, limit: int) -> Iterator[tuple[int, int]]:
    """Where each starts and ends. It has about that much work, or one item with more."""
    numbers = work.cumsum() // limit
    return pairwise([0, *((numbers[1:] != numbers[:-1]).nonzero()[0] + 1).tolist(), len(work)])


def _worth_keeping(blits: list[Blit], sprites: Generations) -> Sprite | None:
    """One sprite of them all must be as quick to blend, and a large one must push out no other."""
    if len(blits) == 1 and blits[0][0].get_parent() is None:
        return blits[0][0], *blits[0][1]
    areas = [Rect(at, each.size) for each, at in blits]
    width, height = areas[0].unionall(areas).size if areas else (0, 0)
    is_dense = width * height <= 2 * sum(area.w * area.h + _BLIT_COST for area in areas)
    if is_dense and (width * height <= 64**2 or sprites.has_room_to_spare(4 * width * height)):
        return joined([(each, *at) for each, at in blits])
    return None


def _blits(shapes: Shapes, parts: list[Edges], is_even_odd: bool) -> list[list[Blit]]:
    edges, colors, bounds, origins = shapes
    grids = Grids.of(edges, bounds)
    tiles, cover = covered_tiles(grids, parts)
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
    xs, ys = xs + origins[0, shape], ys + origins[1, shape]
    areas = together(lefts, numpy.zeros_like(lefts), widths, heights)
    blits = zip(map(strip.subsurface, areas), together(xs, ys), strict=True)
    found = [[*islice(blits, n)] for n in numpy.bincount(shape, minlength=len(colors)).tolist()]

    # No edge lies between two runs, so the gap is solid if the first ends so. A row's last never does.
    if len(run := is_solid[ends - 1].nonzero()[0]):
        inks = packed(ink)[0, lefts[run]]
        gaps = shape[run], inks, (xs + widths)[run], ys[run], xs[run + 1], heights[run]
        for own, color, x, y, end, height in together(*gaps):
            found[own].append((_bar(color, end - x, height), (x, y)))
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
    ink = _inks(colors.repeat(TILE_WIDTH))
    strip.fblits([(ink, (0, y)) for y in range(strip.height)], pygame.BLEND_RGBA_MULT)
    return strip, ink


def _inks(colors: Array) -> Surface:
    """A row of them, premultiplied."""
    pixels = channels(colors).T.take((2, 1, 0, 3), 1)
    return pygame.image.frombuffer(pixels.data, (len(colors), 1), "BGRA").premul_alpha()


def _bar(ink: int, width: int, height: int) -> Surface:
    return _sheet(ink, 1 << width.bit_length()).subsurface(0, 0, width, height)


@lru_cache(maxsize=64)
def _sheet(ink: int, width: int) -> Surface:
    (sheet := clear_surface(width, _TALLEST_BAR)).fill(ink)
    return sheet
