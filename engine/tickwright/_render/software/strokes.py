"""The shapes of a crowd that are no sprites, with NumPy doing the arithmetic of `shapes.py`."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain, islice, repeat
from typing import Any

import numpy
from pygame import Color, draw

from ..._base.colors import packed_color
from ..._base.geometry import Area, Point
from ..._frame.arrays import Array, is_array
from ..corners import Corners
from ..placing import Placed, at_rows
from ..tints import channels
from . import contours
from .painter import Painter
from .rasterizer import rasterized
from .shapes import MAX_HAIRLINE, MAX_THIN, NEAR
from .styles import Style
from .surfaces import Blit
from .tables import Table

_FEW_SHAPES = 50
"""Up to this many join the painter's batch, so that the next frame can be patched."""


class Strokes:
    """Work for some of a table's rows, to be done in order. A row may have several steps."""

    def __init__(self, table: Table, rows: Array) -> None:
        self.rows = rows
        self._before = rows.searchsorted(numpy.arange(len(table.which) + 1)).tolist()

    def draw(self, painter: Painter, start: int, end: int) -> None:
        """Those of these rows."""
        self._take_steps(painter, self._before[end] - self._before[start])

    def _take_steps(self, painter: Painter, count: int) -> None:
        raise NotImplementedError


class _Calls(Strokes):
    """To one of pygame's functions, which overwrite."""

    def __init__(
        self, table: Table, rows: Array, function: Callable[..., object], *arguments: Iterator[Any]
    ) -> None:
        super().__init__(table, rows)
        if is_array(table.tints):
            inks: Iterator[Any] = zip(*channels(table.tints[rows]).tolist(), strict=True)
        else:
            inks = repeat(Color(*table.tints.to_bytes(4, "little")))
        self._function, self._arguments = function, (inks, *arguments)

    def _take_steps(self, painter: Painter, count: int) -> None:
        deque(map(self._function, repeat(painter.direct(), count), *self._arguments), 0)


class _Rasterized(Strokes):
    def __init__(
        self,
        table: Table,
        rows: Array,
        edges: contours.Edges,
        bounds: Area,
        is_even_odd: bool = False,
    ) -> None:
        super().__init__(table, rows)
        self._blits = rasterized(edges, table.tints, bounds, is_even_odd)

    def _take_steps(self, painter: Painter, count: int) -> None:
        blits = chain.from_iterable(islice(self._blits, count))
        if count > _FEW_SHAPES:
            painter.blit_all(blits)
        else:
            painter.batch += blits


def line_strokes(
    table: Table, is_line: Array, is_solid: Any, thickness: Any, bounds: Area, *ends: Array
) -> Iterator[Strokes]:
    """`ends` are x1, y1, x2 and y2, in pixels. A row that `is_solid` may overwrite."""
    is_line = is_line & (thickness > 0)
    is_thin = is_solid & (thickness <= MAX_THIN) & (abs(numpy.array(ends)).max(axis=0) < NEAR)
    if len(rows := numpy.flatnonzero(is_line & is_thin)):
        yield _thin_lines(table, rows, thickness, *(each[rows] - 0.5 for each in ends))
    if len(rows := numpy.flatnonzero(is_line & ~is_thin)):
        edges = contours.of_lines(rows, at_rows(thickness, rows), *(each[rows] for each in ends))
        yield _Rasterized(table, rows, edges, bounds)


def polygon_strokes(
    table: Table, corners: Corners, is_solid: Any, thickness: Any, bounds: Area
) -> Iterator[Strokes]:
    (rows, x, y), widths = corners, numpy.broadcast_to(thickness, len(table.which))
    is_thin = is_solid & (widths > 0) & (widths <= MAX_THIN)
    is_thin[rows[numpy.maximum(abs(x), abs(y)) >= NEAR]] = False
    ways = numpy.where(is_thin, 2 + (widths >= MAX_HAIRLINE), widths > 0)[rows]
    filled, outlined, hairlines, thin = (corners.where(ways == way) for way in range(4))
    if len(filled.row):
        yield _Rasterized(table, filled.rows(), contours.of_polygons(filled), bounds, True)
    if len(outlined.row):
        edges = contours.of_outlines(outlined, widths[outlined.row])
        yield _Rasterized(table, outlined.rows(), edges, bounds)
    if len(hairlines.row):
        points = repeat(_pairs(hairlines.x - 0.5, hairlines.y - 0.5))
        polygons = map(list, map(islice, points, hairlines.spans()[1].tolist()))
        yield _Calls(table, hairlines.rows(), draw.aalines, repeat(True), polygons)
    if len(thin.row):
        rows, x1, y1, x2, y2 = contours.of_polygons(thin._replace(x=thin.x - 0.5, y=thin.y - 0.5))
        own = (x1 != x2) | (y1 != y2)
        yield _thin_lines(table, rows[own], thickness, x1[own], y1[own], x2[own], y2[own])


def line_blits(style: Style, start: Point, end: Point, bounds: Area) -> list[Blit]:
    """Of one that is no part of a crowd."""
    numbers = numpy.array([style.thickness, *start, *end])[:, None]
    edges = contours.of_lines(numpy.zeros(1, numpy.intp), *numbers)
    return next(rasterized(edges, packed_color(style.color), bounds, False))


def polygon_blits(style: Style, points: list[Point], bounds: Area) -> list[Blit]:
    """Likewise."""
    corners = Corners(numpy.zeros(len(points), numpy.intp), *numpy.array(points).T)
    if thickness := style.thickness:
        edges = contours.of_outlines(corners, numpy.full(len(points), thickness))
    else:
        edges = contours.of_polygons(corners)
    return next(rasterized(edges, packed_color(style.color), bounds, not thickness))


def rect_strokes(table: Table, is_rect: Array, thickness: Any, placed: Placed) -> Iterator[Strokes]:
    """An outline is four bars, since pygame fills its own if most of it is cut off."""
    x, y, width, height = placed[:4]
    can = is_rect & (abs(x) + abs(y) + width + height < NEAR)
    is_hollow = (thickness > 0) & (numpy.rint(thickness) < numpy.minimum(width, height) // 2)
    if len(rows := numpy.flatnonzero(can & ~is_hollow)):
        yield _bars(table, rows, [[at_rows(each, rows) for each in placed[:4]]])
    if len(rows := numpy.flatnonzero(can & is_hollow)):
        x, y, width, height, rim = (at_rows(e, rows) for e in (*placed[:4], numpy.rint(thickness)))
        level = [[x, top, width, rim] for top in (y, y + height - rim)]
        yield _bars(table, rows, level + [[left, y, rim, height] for left in (x, x + width - rim)])


def _bars(table: Table, rows: Array, boxes: list[list[Array]]) -> Strokes:
    """Each row has one of each of these boxes."""
    sides = numpy.array(boxes).astype(int).transpose(1, 2, 0).reshape(4, -1).tolist()
    return _Calls(table, rows.repeat(len(boxes)), draw.rect, zip(*sides, strict=True))


def _thin_lines(table: Table, rows: Array, thickness: Any, *ends: Array) -> Strokes:
    x1, y1, x2, y2 = ends
    across, down = abs(x2 - x1), abs(y2 - y1)
    length = at_rows(thickness, rows) * numpy.sqrt(across * across + down * down)
    width = numpy.rint(length / numpy.maximum(numpy.maximum(across, down), 1e-300)).astype(int)
    dx = (width % 2 == 0) * (across < down) * 0.5
    dy = (width % 2 == 0) * 0.5 - dx
    starts, stops = _pairs(x1 - dx, y1 - dy), _pairs(x2 - dx, y2 - dy)
    return _Calls(table, rows, draw.aaline, starts, stops, iter(width.tolist()))


def _pairs(x: Array, y: Array) -> Iterator[tuple[float, float]]:
    return zip(x.tolist(), y.tolist(), strict=True)
