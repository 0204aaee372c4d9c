"""Shapes that are drawn anew each time: lines, polygons, and whatever is too large for a sprite."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from math import floor, hypot

import pygame
from pygame import Rect, Surface

from ..._base.colors import RGBA, rgba
from ..._base.geometry import FAR, Area, Point
from ..._frame.calls import ShapeCall
from . import masks, outlines
from .outlines import Polygon
from .painter import Painter
from .styles import Style, Styles
from .surfaces import clear_surface, fill_solid, in_lanes, premultiplied, sheet

Ink = RGBA | pygame.Color
MAX_THIN = 4
"""Up to this many pixels, pygame's own lines will do: it is too few to see that their ends slant."""
NEAR = 8000
"""Within this many pixels, pygame's arithmetic is exact enough, and nothing needs clipping first."""


def paint_shape(painter: Painter, call: ShapeCall) -> None:
    """A polygon, or a fill."""
    color, lens = rgba(call.color), painter.lens
    if call.kind == "fill":
        fill(painter, lens.bounds, color)
        return
    # pygame puts whole coordinates at the middles of pixels.
    zoom, left, top = lens.zoom, lens.origin[0] - 0.5, lens.origin[1] - 0.5
    thickness = call.thickness and max(1, min(call.thickness, FAR) * zoom)
    try:
        points = [(x * zoom + left, y * zoom + top) for x, y in call.points]
        is_near = hypot(*chain(*points)) < NEAR * len(points) ** 0.25
    except OverflowError:
        is_near = False
    if is_near and 0 < thickness < 1.5 and color[3] == 255 and painter.overwrites:
        pygame.draw.aalines(painter.direct(), color, True, points)
    elif is_near and 0 < thickness <= MAX_THIN:
        sides = list(zip(points, points[1:] + points[:1], strict=True))
        _ink(painter, color, [points], thickness, partial(_thin_lines, sides, thickness))
    elif is_near and not thickness:
        _ink(painter, color, [points], 0, partial(_smooth_polygon, outlines.inset(points)))
    else:
        points = [lens.point(x, y) for x, y in call.points]
        paint_polygons(
            painter, outlines.closed_stroke(points, thickness) if thickness else [points], color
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


def paint_large_ellipse(painter: Painter, style: Style, edges: masks.Edges) -> None:
    left, top, right, bottom = edges
    if painter.lens.visible(*edges).w:
        across, down = (right - left) / 2, (bottom - top) / 2
        shape = outlines.ellipse(left + across, top + down, across, down)
        if 0 < (rim := style.thickness) < min(across, down):
            hole = outlines.ellipse(left + across, top + down, across - rim, down - rim)
            shape = outlines.ring(shape, hole)
        paint_polygons(painter, [shape], style.color)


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
    ends = (x1 - 0.5, y1 - 0.5), (x2 - 0.5, y2 - 0.5)
    is_near = -NEAR < x1 < NEAR and -NEAR < y1 < NEAR and -NEAR < x2 < NEAR and -NEAR < y2 < NEAR
    if is_near and thickness <= MAX_THIN:
        _ink(painter, style.color, [list(ends)], thickness, partial(_thin_lines, [ends], thickness))
    elif is_near and thickness < NEAR and hypot(x2 - x1, y2 - y1) > 1:
        corners = outlines.stroke(*ends, thickness - 1, 0.5)
        _ink(painter, style.color, [corners], 0, partial(_smooth_polygon, corners))
    else:
        paint_polygons(painter, [outlines.stroke(start, end, thickness)], style.color)


def _smooth_polygon(points: Polygon, surface: Surface, ink: Ink, corner: tuple[int, int]) -> None:
    """It reaches half a pixel past its points, which are in pygame's coordinates."""
    if corner != (0, 0):
        points = [(x - corner[0], y - corner[1]) for x, y in points]
    if len(points) > 2:
        pygame.draw.polygon(surface, ink, [((x + 0.5) // 1, (y + 0.5) // 1) for x, y in points])
        pygame.draw.aalines(surface, ink, True, points)


def _thin_lines(
    lines: list[tuple[Point, Point]],
    thickness: float,
    surface: Surface,
    ink: Ink,
    corner: Point,
) -> None:
    """pygame measures a width along an axis, and puts an even one half a pixel too far."""
    for (x1, y1), (x2, y2) in lines:
        across, down, (left, top) = abs(x2 - x1), abs(y2 - y1), corner
        if longer := down if across < down else across:
            width = round(thickness * (across * across + down * down) ** 0.5 / longer)
            if not width % 2:
                left, top = (left + 0.5, top) if across < down else (left, top + 0.5)
            pygame.draw.aaline(surface, ink, (x1 - left, y1 - top), (x2 - left, y2 - top), width)


def paint_polygons(painter: Painter, polygons: list[Polygon], color: RGBA) -> None:
    def draw(surface: Surface, ink: Ink, corner: tuple[int, int]) -> None:
        for polygon in polygons:
            if hypot(*chain(*polygon)) > NEAR * len(polygon) ** 0.25:
                polygon = outlines.clipped(polygon, Rect(painter.lens.bounds).inflate(8, 8))
            if len(polygon) > 2:
                _smooth_polygon(outlines.inset(polygon, -0.5), surface, ink, corner)

    if polygons:
        _ink(painter, color, polygons, 0, draw)


def _ink(
    painter: Painter,
    color: RGBA,
    polygons: list[Polygon],
    margin: float,
    draw: Callable[[Surface, Ink, tuple[int, int]], None],
) -> None:
    """pygame's strokes overwrite, so those that must blend become a sprite first."""
    if color[3] == 255 and painter.overwrites:
        draw(painter.direct(), color, (0, 0))
        return
    left, top, right, bottom = outlines.extent(polygons)
    area = painter.lens.visible(
        left - margin - 2, top - margin - 2, right + margin + 3, bottom + margin + 3
    )
    if area.w and color[3]:
        pixels = clear_surface(in_lanes(area.w), area.h)
        draw(pixels, premultiplied(color), (area.x, area.y))
        painter.add((pixels, 0, 0), area.x, area.y)
