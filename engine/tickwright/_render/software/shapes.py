"""Shapes that are drawn anew each time: lines, polygons, and rects too large for a sprite."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, pairwise, starmap
from math import ceil, floor, sqrt

import pygame
from pygame import Rect, Surface, draw

from ..._base.colors import RGBA
from ..._base.geometry import Area, Point
from . import masks, outlines
from .outlines import Polygon
from .painter import Painter
from .styles import Style, Styles
from .surfaces import clear_surface, fill_solid, in_lanes, premultiplied, sheet

Ink = RGBA | pygame.Color
MAX_HAIRLINE = 1.5
MAX_THIN = 4
"""Up to this many pixels, pygame's own lines will do: it is too few to see that their ends slant."""
NEAR = 8000.0
"""Within this many pixels, pygame's arithmetic is exact enough, and nothing needs clipping first."""
_LOW = -NEAR
SMALL_AREA = 128**2
"""A stroke's sprite of up to this many pixels is made whole, whatever is seen of it."""
_BAND = 96
"""The side of a square that takes as long to clear and blend as another band takes to start."""
_BORDER = 4
"""pygame misplaces the pixels of a line that is this close to leaving a surface."""


def paint_polygon(painter: Painter, style: Style, corners: Sequence[Point]) -> None:
    lens, color, thickness, points = painter.lens, style.color, style.thickness, []
    # pygame puts whole coordinates at the middles of pixels.
    zoom, left, top = lens.zoom, lens.origin[0] - 0.5, lens.origin[1] - 0.5
    for x, y in corners:
        x, y = float(x) * zoom + left, float(y) * zoom + top
        if x > _LOW and x < NEAR and y > _LOW and y < NEAR:
            points.append((x, y))
    if not (is_near := len(points) == len(corners)):
        points = [(x - 0.5, y - 0.5) for x, y in starmap(lens.point, corners)]
    if not thickness:
        _fill_polygons(painter, [outlines.inset(points)], color, is_near)
    elif thickness > MAX_THIN or not is_near:
        parts = list(outlines.closed_stroke(points, thickness))
        _fill_polygons(painter, parts, color, is_near and thickness < NEAR)
    elif thickness < MAX_HAIRLINE:
        _ink(painter, color, points, 1, partial(_hairlines, points))
    else:
        _ink(
            painter, color, points, thickness, partial(_thin_lines, [*points, points[0]], thickness)
        )


def fill(painter: Painter, area: Area, color: RGBA) -> None:
    if area.w and color[3] == 255 and painter.overwrites:
        if area == painter.lens.bounds:
            painter.hide_all()
        fill_solid(painter.direct(), color, area)
    elif area.w and color[3]:
        sprite = painter.cache.recent(("fill", area.size, color), partial(sheet, area.size, color))
        painter.add(sprite, area.x, area.y)


def paint_large_rect(painter: Painter, styles: Styles, style: Style, edges: masks.Edges) -> None:
    if painter.lens.visible(*edges).w:
        square = partial(styles.rounded_square, color=style.color)
        corners, bars = masks.rect_parts(edges, round(style.thickness), style.radius, square)
        for corner, x, y in corners:
            painter.add((corner, 0, 0), x, y)
        for bar in bars:
            fill(painter, painter.lens.visible(*bar), style.color)


def straight_edges(start: Point, end: Point, thickness: float) -> masks.Edges:
    """A line that is level or plumb is a rect of whole pixels."""
    (x1, y1), (x2, y2), pixels = start, end, round(thickness)
    if x1 == x2:
        left = floor(x1 - pixels / 2 + 0.5)
        return left, floor(min(y1, y2)), left + pixels, floor(max(y1, y2))
    top = floor(y1 - pixels / 2 + 0.5)
    return floor(min(x1, x2)), top, floor(max(x1, x2)), top + pixels


def paint_slanted_line(painter: Painter, style: Style, start: Point, end: Point) -> None:
    (x1, y1), (x2, y2), thickness = start, end, style.thickness
    if not thickness:
        return
    ends = [(x1 - 0.5, y1 - 0.5), (x2 - 0.5, y2 - 0.5)]
    is_near = _LOW < x1 < NEAR and _LOW < y1 < NEAR and _LOW < x2 < NEAR and _LOW < y2 < NEAR
    if is_near and thickness <= MAX_THIN:
        draw_it = partial(_thin_lines, ends, thickness)
        _ink(painter, style.color, ends, thickness, draw_it, partial(_bands, start, end))
    else:
        corners = outlines.stroke(ends[0], ends[1], thickness)
        _fill_polygons(painter, [corners], style.color, is_near and thickness < NEAR)


def _fill_polygons(painter: Painter, polygons: list[Polygon], color: RGBA, is_near: bool) -> None:
    if not is_near:
        area = Rect(painter.lens.bounds).inflate(8, 8)
        polygons = [outlines.clipped(polygon, area) for polygon in polygons]
    if polygons := [polygon for polygon in polygons if len(polygon) > 2]:
        _ink(painter, color, chain(*polygons), 0, partial(_smooth_polygons, polygons))


def _moved(points: Polygon, left: int, top: int) -> Polygon:
    return [(x - left, y - top) for x, y in points]


def _smooth_polygons(
    polygons: list[Polygon], surface: Surface, ink: Ink, left: int, top: int
) -> None:
    for points in polygons:
        points = outlines.in_fill_order(_moved(points, left, top) if left or top else points)
        rounded = [((x + 0.5) // 1, (y + 0.5) // 1) for x, y in points]
        draw_smooth(surface, ink, rounded, points, outlines.inset(points, is_sparing=True))


def draw_smooth(
    surface: Surface, ink: Ink, rounded: Polygon, edge: Polygon, inner: Polygon
) -> None:
    """pygame fills between whole pixels, so the inner line seals the cracks that it leaves."""
    draw.polygon(surface, ink, rounded)
    draw.aalines(surface, ink, True, edge)
    draw.aalines(surface, ink, True, inner)


def _hairlines(points: Polygon, surface: Surface, ink: Ink, left: int, top: int) -> None:
    draw.aalines(surface, ink, True, _moved(points, left, top) if left or top else points)


def _thin_lines(
    points: Polygon, thickness: float, surface: Surface, ink: Ink, left: int, top: int
) -> None:
    """pygame measures a width along an axis, and puts an even one half a pixel too far."""
    for (x1, y1), (x2, y2) in pairwise(points):
        across, down = abs(x2 - x1), abs(y2 - y1)
        if longer := down if across < down else across:
            width = round(thickness * sqrt(across * across + down * down) / longer)
            shift = 0 if width % 2 else 0.5
            x, y = (left + shift, top) if across < down else (left, top + shift)
            draw.aaline(surface, ink, (x1 - x, y1 - y), (x2 - x, y2 - y), width)


def _ink(
    painter: Painter,
    color: RGBA,
    points: Iterable[Point],
    margin: float,
    draw_it: Callable[[Surface, Ink, int, int], None],
    split: Callable[[Area], Iterable[Area]] | None = None,
) -> None:
    """pygame's strokes overwrite, so one that must blend becomes a sprite that holds its points.

    A large one becomes several, if it can `split` its area into the parts that it touches.
    """
    if color[3] == 255 and painter.overwrites:
        draw_it(painter.direct(), color, 0, 0)
        return
    left, top, right, bottom = outlines.extent(points)
    left, top = floor(left - margin - 2), floor(top - margin - 2)
    right, bottom = floor(right + margin + 3), floor(bottom + margin + 3)
    if not (color[3] and (seen := painter.lens.visible(left, top, right, bottom)).w):
        return
    if (right - left) * (bottom - top) <= SMALL_AREA:
        pixels = clear_surface(in_lanes(right - left), bottom - top)
        draw_it(pixels, premultiplied(color), left, top)
        painter.batch.append((pixels, (left, top)))
        return
    for x, y, width, height in split(seen) if split else [seen]:
        width = in_lanes(width)
        pixels = clear_surface(width + 2 * _BORDER, height + 2 * _BORDER)
        draw_it(pixels, premultiplied(color), x - _BORDER, y - _BORDER)
        painter.batch.append((pixels.subsurface(_BORDER, _BORDER, width, height), (x, y)))


def _bands(start: Point, end: Point, seen: Area) -> Iterator[Area]:
    """Strips of that area, one under another, which hold all of a thin, slanted line."""
    (x, y), slope = start, (end[0] - start[0]) / (end[1] - start[1])
    reach = (MAX_THIN / 2 + 3) * (1 + abs(slope))
    rows = max(16, round(_BAND / sqrt(abs(slope) + 0.01)))
    for top in range(seen.y, seen.y + seen.h, rows):
        bottom = min(top + rows, seen.y + seen.h)
        first, last = sorted((x + (top - y) * slope, x + (bottom - y) * slope))
        left, right = max(first - reach, seen.x), min(last + reach, seen.x + seen.w)
        if left < right:
            yield Area(floor(left), top, ceil(right) - floor(left), bottom - top)
