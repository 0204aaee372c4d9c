"""The shapes of a crowd that are no sprites, with NumPy doing the arithmetic of `shapes.py`.

Only those that are near are here: the solid ones, and the short lines that must blend.
"""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice, repeat
from typing import Any

import numpy
from pygame import Color, draw

from ..._frame.arrays import Array, is_array
from ..._frame.lens import Lens
from ..corners import Corners
from ..placing import Placed, at_rows
from ..tints import channels
from .outlines import Polygon, cap_steps, round_cap
from .painter import Painter
from .shapes import MAX_HAIRLINE, MAX_THIN, NEAR, SMALL_AREA, draw_smooth
from .surfaces import Blit, clear_surface, in_lanes, premultiplied
from .tables import Table

_FEW_BLITS = 50
"""Up to this many join the painter's batch, so that the next frame can be patched."""


class Strokes:
    """Calls to one function, each for a row of the table, to be made in order."""

    def __init__(
        self, table: Table, rows: Array, function: Callable[..., object], *arguments: Iterator[Any]
    ) -> None:
        self.rows, self._function = rows, function
        self._before = rows.searchsorted(numpy.arange(len(table.which) + 1)).tolist()
        if is_array(table.tints):
            inks: Iterator[Any] = zip(*channels(table.tints[rows]).tolist(), strict=True)
        else:
            inks = repeat(Color(*table.tints.to_bytes(4, "little")))
        self._arguments = inks, *arguments

    def suits(self, painter: Painter) -> bool:
        """In its present blend mode. If not, these rows are skipped, and drawn one by one."""
        return painter.overwrites

    def draw(self, painter: Painter, start: int, end: int) -> None:
        """Those of these rows."""
        surfaces = repeat(painter.direct(), self._before[end] - self._before[start])
        deque(map(self._function, surfaces, *self._arguments), 0)

    def skip(self, start: int, end: int) -> None:
        calls = zip(*self._arguments, strict=False)
        deque(islice(calls, self._before[end] - self._before[start]), 0)


class _Blended(Strokes):
    """Its function gives a blit for each row."""

    is_solid = False

    def suits(self, painter: Painter) -> bool:
        return not (self.is_solid and painter.overwrites)

    def draw(self, painter: Painter, start: int, end: int) -> None:
        count = self._before[end] - self._before[start]
        blits: Any = islice(map(self._function, *self._arguments), count)
        if count > _FEW_BLITS:
            painter.blit_all(blits)
        else:
            painter.batch += blits


def line_strokes(
    painter: Painter, table: Table, is_line: Array, thickness: Any, *ends: Array
) -> Iterator[Strokes]:
    """`ends` are x1, y1, x2 and y2, in pixels."""
    is_near = is_line & (abs(numpy.array(ends)).max(axis=0) < NEAR)
    can = is_near & (table.tints >> 24 == 255)
    is_thin = is_near & (thickness > 0) & (thickness <= MAX_THIN)
    for is_solid in True, False:
        if len(rows := numpy.flatnonzero(is_thin & (can == is_solid))):
            own = (each[rows] - 0.5 for each in ends)
            if is_solid and painter.overwrites:
                yield _thin_lines(table, rows, thickness, *own)
            else:
                yield _blended_lines(painter, table, rows, thickness, is_solid, *own)
    if numpy.any(is_thick := (thickness > MAX_THIN) & (thickness < NEAR)):
        is_long = numpy.hypot(ends[2] - ends[0], ends[3] - ends[1]) > 1
        if len(rows := numpy.flatnonzero(can & is_thick & is_long)):
            yield _thick_lines(table, rows, thickness, *(each[rows] - 0.5 for each in ends))


def polygon_strokes(
    table: Table, is_polygon: Array, thickness: Any, lens: Lens, points: list[Any]
) -> Iterator[Strokes]:
    can = is_polygon & (table.tints >> 24 == 255) & (thickness < NEAR)
    if not can.any():
        return
    origin: Any = lens.origin[0] - 0.5, lens.origin[1] - 0.5
    corners = Corners.of(
        lens._replace(origin=origin), points, numpy.flatnonzero(can), *table.fields[-2:]
    )
    can[corners.row[numpy.maximum(abs(corners.x), abs(corners.y)) >= NEAR]] = False
    for is_such, make in (
        (thickness == 0, _filled),
        ((thickness > 0) & (thickness < MAX_HAIRLINE), _hairlines),
        ((thickness >= MAX_HAIRLINE) & (thickness <= MAX_THIN), _thin_outlines),
        (thickness > MAX_THIN, _thick_outlines),
    ):
        if numpy.any(is_such) and len((own := corners.where((can & is_such)[corners.row])).row):
            yield from make(table, own, thickness)


def rect_strokes(table: Table, is_rect: Array, thickness: Any, placed: Placed) -> Iterator[Strokes]:
    """An outline is four bars, since pygame fills its own if most of it is cut off."""
    x, y, width, height = placed[:4]
    can = is_rect & (table.tints >> 24 == 255) & (abs(x) + abs(y) + width + height < NEAR)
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
    return Strokes(table, rows.repeat(len(boxes)), draw.rect, zip(*sides, strict=True))


def _thin_lines(table: Table, rows: Array, thickness: Any, *ends: Array) -> Strokes:
    return Strokes(table, rows, draw.aaline, *_for_aaline(at_rows(thickness, rows), 0, 0, *ends))


def _blended_lines(
    painter: Painter, table: Table, rows: Array, thickness: Any, is_solid: bool, *ends: Array
) -> Strokes:
    """Of those that are short, and can be seen."""
    margin, starts, stops = at_rows(thickness, rows), numpy.array(ends[:2]), numpy.array(ends[2:])
    corner = numpy.floor(numpy.minimum(starts, stops) - margin - 2)
    size = numpy.floor(numpy.maximum(starts, stops) + margin + 3) - corner
    low, high = numpy.cumsum(numpy.reshape(painter.lens.bounds, (2, 2, 1)), axis=0)
    is_taken = ((corner < high) & (corner + size > low)).all(axis=0)
    is_taken &= (size[0] * size[1] <= SMALL_AREA) & (at_rows(table.tints, rows) >> 24 > 0)
    (x, y), (width, height) = (each[:, is_taken].astype(int) for each in (corner, size))
    line = _for_aaline(margin[is_taken], x, y, *(each[is_taken] for each in ends))
    boxes = _pairs(x, y), _pairs(in_lanes(width), height)
    strokes = _Blended(table, rows[is_taken], _line_blit, *boxes, *line)
    strokes.is_solid = is_solid
    return strokes


def _line_blit(color: Any, place: tuple[int, int], size: tuple[int, int], *line: Any) -> Blit:
    draw.aaline(pixels := clear_surface(*size), premultiplied(tuple(color)), *line)
    return pixels, place


def _for_aaline(thickness: Array, left: Any, top: Any, *ends: Array) -> tuple[Iterator[Any], ...]:
    """Starts, stops and widths, on surfaces with those top left corners."""
    x1, y1, x2, y2 = ends
    across, down = abs(x2 - x1), abs(y2 - y1)
    length = thickness * numpy.sqrt(across * across + down * down)
    width = numpy.rint(length / numpy.maximum(numpy.maximum(across, down), 1e-300)).astype(int)
    dx = (width % 2 == 0) * (across < down) * 0.5
    dy = (width % 2 == 0) * 0.5 - dx
    dx, dy = dx + left, dy + top
    return _pairs(x1 - dx, y1 - dy), _pairs(x2 - dx, y2 - dy), iter(width.tolist())


def _thick_lines(table: Table, rows: Array, thickness: Any, *ends: Array) -> Strokes:
    x1, y1, x2, y2 = ends
    across, down = _directions(x2 - x1, y2 - y1)
    x1, y1, x2, y2 = x1 + across * 0.5, y1 + down * 0.5, x2 - across * 0.5, y2 - down * 0.5
    thickness = at_rows(thickness, rows) - 1
    dx, dy = down * thickness / 2, -across * thickness / 2
    x = numpy.column_stack((x1 + dx, x2 + dx, x2 - dx, x1 - dx))
    y = numpy.column_stack((y1 + dy, y2 + dy, y2 - dy, y1 - dy))
    return _smooth_polygons(table, rows, _each_line(x, y))


def _hairlines(table: Table, corners: Corners, thickness: Any) -> Iterator[Strokes]:
    firsts, counts = corners.spans()
    polygons = _polygons(corners.x, corners.y, counts)
    yield Strokes(table, corners.row[firsts], draw.aalines, repeat(True), polygons)


def _thin_outlines(table: Table, corners: Corners, thickness: Any) -> Iterator[Strokes]:
    if len((corners := _distinct(corners)).row):
        (rows, x, y), following = corners, corners.following()
        yield _thin_lines(table, rows, thickness, x, y, x[following], y[following])


def _thick_outlines(table: Table, corners: Corners, thickness: Any) -> Iterator[Strokes]:
    if not len((corners := _distinct(corners)).row):
        return
    (rows, x1, y1), following = corners, corners.following()
    x2, y2, half = x1[following], y1[following], (at_rows(thickness, rows) - 1) / 2
    across, down = _directions(x2 - x1, y2 - y1)
    edges = numpy.array([x1, y1, x2, y2, across * half, down * half])[..., None]
    steps = at_rows(table.each([cap_steps(style.thickness) for style in table.used]), rows)
    for count in set(steps.tolist()):
        x1, y1, x2, y2, dx, dy = edges[:, (is_such := steps == count)]
        on, aside = numpy.array(round_cap(count)).T
        x = numpy.hstack((x2 + (dx * on - dy * aside), x1 - dy, x1 + dy))
        y = numpy.hstack((y2 + (dy * on + dx * aside), y1 + dx, y1 - dx))
        yield _smooth_polygons(table, rows[is_such], _each_line(x, y))


def _filled(table: Table, corners: Corners, thickness: Any) -> Iterator[Strokes]:
    corners = _distinct(corners)
    corners = corners.where(numpy.bincount(corners.row)[corners.row] > 2)
    if len(corners.row):
        yield _smooth_polygons(table, corners.row[corners.spans()[0]], _inset(corners))


def _inset(corners: Corners, is_sparing: bool = False) -> Corners:
    (rows, x, y), following = corners, corners.following()
    dx, dy = x[following] - x, y[following] - y
    length = numpy.maximum(numpy.sqrt(dx * dx + dy * dy), 1e-300)
    area = numpy.bincount(rows, x * dy - y * dx)
    inward = numpy.where(area > 0, 0.5, -0.5)
    if is_sparing:
        perimeter = numpy.bincount(rows, length).clip(1e-300)
        inward = numpy.where(abs(area) < perimeter, 0.5 * area / perimeter, inward)
    dx, dy, last = dx / length, dy / length, numpy.empty_like(following)
    last[following] = numpy.arange(len(rows))
    last_dx, last_dy = dx[last], dy[last]
    reach = inward[rows] / numpy.maximum(1.0 + dx * last_dx + dy * last_dy, 0.25)
    return Corners(rows, x - (dy + last_dy) * reach, y + (dx + last_dx) * reach)


def _distinct(corners: Corners) -> Corners:
    """Without each one that is where the next is."""
    (_, x, y), following = corners, corners.following()
    return corners.where((x != x[following]) | (y != y[following]))


def _directions(dx: Array, dy: Array) -> tuple[Array, Array]:
    length = numpy.maximum(numpy.sqrt(dx * dx + dy * dy), 1e-300)
    return dx / length, dy / length


def _each_line(x: Array, y: Array) -> Corners:
    """Each line of these arrays is a polygon."""
    return Corners(numpy.arange(len(x)).repeat(x.shape[1]), x.ravel(), y.ravel())


def _smooth_polygons(table: Table, rows: Array, corners: Corners) -> Strokes:
    """There is one of `rows` for each polygon."""
    (_, x, y), (_, counts) = (corners := _in_fill_order(corners)), corners.spans()
    rounded = _polygons(numpy.floor(x + 0.5), numpy.floor(y + 0.5), counts)
    inner = _polygons(*_inset(corners, is_sparing=True)[1:], counts)
    return Strokes(table, rows, draw_smooth, rounded, _polygons(x, y, counts), inner)


def _in_fill_order(corners: Corners) -> Corners:
    (rows, x, y), (firsts, counts) = corners, corners.spans()
    highest = numpy.flatnonzero(y == numpy.minimum.reduceat(y, firsts).repeat(counts))
    top = highest[highest.searchsorted(firsts)]
    before, after = (firsts + (top - firsts + step) % counts for step in (-1, 1))
    is_clockwise = (x[top] - x[before]) * (y[after] - y[top]) >= (y[top] - y[before]) * (
        x[after] - x[top]
    )
    starts = firsts.repeat(counts)
    steps = (numpy.arange(len(rows)) - starts + 1) * (2 * is_clockwise - 1).repeat(counts)
    order = starts + ((top - firsts).repeat(counts) + steps) % counts.repeat(counts)
    return Corners(rows, x[order], y[order])


def _pairs(x: Array, y: Array) -> Iterator[tuple[float, float]]:
    return zip(x.tolist(), y.tolist(), strict=True)


def _polygons(x: Array, y: Array, counts: Array) -> Iterator[Polygon]:
    return map(list, map(islice, repeat(_pairs(x, y)), counts.tolist()))
