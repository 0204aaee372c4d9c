"""Ellipses that are too large for a sprite. Only the cells that an edge crosses get pixels."""

from typing import Any

import numpy
import pygame

from ..._base.colors import RGBA
from ..._base.geometry import Area, Point
from ..._frame.arrays import Array
from .masks import Edges
from .painter import Painter
from .shapes import fill
from .styles import Style
from .surfaces import Blit, recolored

CELL = 16
_CELL_BYTES = 4 * CELL**2 + 600
_MAX_WHOLE_RADIUS = 512
"""Of a larger one, only what is in view is made."""
_MIDDLES = numpy.arange(CELL) + 0.5


def paint_large_ellipse(painter: Painter, style: Style, edges: Edges) -> None:
    (left, top, right, bottom), area = edges, painter.lens.visible(*edges)
    if not area.w:
        return
    across, down = (right - left) / 2, (bottom - top) / 2
    if max(across, down) <= _MAX_WHOLE_RADIUS:
        area = Area(left, top, right - left, bottom - top)
    corner = area.x - left - across, area.y - top - down
    form = corner, area.size, (across, down), style.thickness, style.color
    cache: Any = painter.cache
    if (parts := cache.get(("ellipse", form))) is None:
        parts = _parts(*form)
        cache.store(("ellipse", form), parts, len(parts[0]) * _CELL_BYTES)
    blits, bars = parts
    for x, y, width, height in bars:
        x, y = area.x + x, area.y + y
        fill(painter, painter.lens.visible(x, y, x + width, y + height), style.color)
    painter.blit_all((cell, (area.x + x, area.y + y)) for cell, (x, y) in blits)


def _parts(
    corner: Point, size: tuple[int, int], radii: Point, rim: float, color: RGBA
) -> tuple[list[Blit], list[Area]]:
    """The smooth cells and the solid bars of an area, whose corner is measured from the middle."""
    xs, ys = (start + numpy.arange(0, side, CELL) for start, side in zip(corner, size, strict=True))
    hole = (radii[0] - rim, radii[1] - rim) if 0 < rim < min(radii) else None
    is_touched, is_solid = _cells_in(xs, ys, radii)
    if hole:
        touches_hole, is_in_hole = _cells_in(xs, ys, hole)
        is_touched, is_solid = is_touched & ~is_in_hole, is_solid & ~touches_hole
    rows, columns = (is_touched & ~is_solid).nonzero()
    blits: list[Blit] = []
    if len(rows):
        x, y = xs[columns, None] + _MIDDLES, ys[rows, None] + _MIDDLES
        coverage = _coverage(x, y, radii)
        if hole:
            coverage = abs(coverage - _coverage(x, y, hole))
        white = (coverage * 255 + 0.5).astype(numpy.int32).view(numpy.uint32) * 0x01010101
        cells = recolored(
            pygame.image.frombuffer(white.data, (CELL, CELL * len(rows)), "BGRA"), color
        )
        places = zip((CELL * columns).tolist(), (CELL * rows).tolist(), strict=True)
        blits = [(cells.subsurface(0, CELL * n, CELL, CELL), at) for n, at in enumerate(places)]
    rows, ends = (
        CELL * each for each in numpy.diff(is_solid, prepend=False, append=False).nonzero()
    )
    runs = zip(rows[::2].tolist(), ends[::2].tolist(), ends[1::2].tolist(), strict=True)
    return blits, [Area(start, top, end - start, CELL) for top, start, end in runs]


def _cells_in(xs: Array, ys: Array, radii: Point) -> tuple[Array, Array]:
    """By row and column, whether each is partly inside an ellipse, and whether it is wholly."""
    x, y = abs(xs + CELL / 2), abs(ys + CELL / 2)[:, None]
    nearest, farthest = (
        (numpy.maximum(x + reach, 0) / radii[0]) ** 2
        + (numpy.maximum(y + reach, 0) / radii[1]) ** 2
        for reach in (-CELL / 2, CELL / 2)
    )
    return nearest < 1, farthest < 1


def _coverage(x: Array, y: Array, radii: Point) -> Array:
    """For each cell's pixels, from 0 to 1. Near the edge, a level over its slope is a distance."""
    longest = max(radii)
    level_x, level_y = (x / radii[0]) ** 2, (y / radii[1]) ** 2
    slope_x, slope_y = (
        level_x * (2 * longest / radii[0]) ** 2,
        level_y * (2 * longest / radii[1]) ** 2,
    )
    # 32-bit floats are quicker, and exact enough once the terms that cancel are taken out.
    first = level_x[:, :1]
    level = _sums((level_x - first) * longest, (level_y + first - 1) * longest)
    return (0.5 - level / numpy.sqrt(_sums(slope_x, slope_y + 1e-12))).clip(0, 1)


def _sums(across: Array, down: Array) -> Array:
    sums: Array = across.astype(numpy.float32)[:, None] + down.astype(numpy.float32)[..., None]
    return sums
