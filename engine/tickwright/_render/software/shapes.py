"""Shapes that have no sprite of their look: lines, polygons, and rects too large for one.

pygame is quick at lines, but it overwrites what is under them, slants their ends and makes no joints.
So it draws the thin, solid ones in which that does not show, and the rasterizer all else.
"""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from math import floor, inf, sqrt

from pygame import Surface, draw

from ..._base.colors import RGBA
from ..._base.geometry import Area, Point, near, turned_point
from ..._frame.looks import LINE
from . import masks
from .painter import Painter
from .styles import Style, Styles
from .surfaces import fill_solid, sheet

MAX_HAIRLINE = 1.5
NEAR = 8000.0
"""Within this many pixels, pygame's arithmetic is exact enough."""
_LOW = -NEAR


def least_edge(style: Style) -> float:
    """For pygame to draw a solid shape, at least half of its edges must be this many pixels long."""
    thickness = style.thickness
    if not 0 < thickness <= (4 if style.kind == LINE else 2.5):
        return inf
    return 0 if thickness < MAX_HAIRLINE else 3.5 * thickness - 2


def suits_pygame(painter: Painter, style: Style, points: list[Point]) -> bool:
    """`points` are in pixels: the ends of a line, or the corners of a polygon."""
    least, shorts, (last_x, last_y) = least_edge(style), 0, points[-1]
    for x, y in points:
        if not (_LOW < x < NEAR and _LOW < y < NEAR):
            return False
        if least:
            shorts += (x - last_x) * (x - last_x) + (y - last_y) * (y - last_y) < least * least
            last_x, last_y = x, y
    return 2 * shorts <= len(points) and painter.overwrites and style.color[3] == 255


def paint_polygon(painter: Painter, style: Style, corners: Sequence[Point]) -> None:
    lens, corners = painter.lens, [(float(x), float(y)) for x, y in corners]
    if lens.angle:
        corners = [turned_point(near(x), near(y), lens.angle, lens.pivot) for x, y in corners]
    points = [lens.point(x, y) for x, y in corners]
    if not suits_pygame(painter, style, points):
        from .strokes import polygon_blits  # Only a game that draws one waits for NumPy.

        painter.batch += polygon_blits(painter, style, points)
        return
    points = [(x - 0.5, y - 0.5) for x, y in points]  # pygame's are at the middles of pixels.
    if style.thickness < MAX_HAIRLINE:
        draw.aalines(painter.direct(), style.color, True, points)
    else:
        _thin_lines(painter.direct(), style, [*points, points[0]])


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
    if not style.thickness:
        return
    if suits_pygame(painter, style, [start, end]):
        _thin_lines(painter.direct(), style, [(x - 0.5, y - 0.5) for x, y in (start, end)])
    else:
        from .strokes import line_blits

        painter.batch += line_blits(painter, style, start, end)


def _thin_lines(surface: Surface, style: Style, points: list[Point]) -> None:
    """pygame measures a width along an axis, and puts an even one half a pixel too far."""
    for (x1, y1), (x2, y2) in pairwise(points):
        across, down = abs(x2 - x1), abs(y2 - y1)
        if longer := down if across < down else across:
            width = round(style.thickness * sqrt(across * across + down * down) / longer)
            width = 1 if style.thickness < MAX_HAIRLINE else width
            shift = 0 if width % 2 else 0.5
            x, y = (shift, 0) if across < down else (0, shift)
            draw.aaline(surface, style.color, (x1 - x, y1 - y), (x2 - x, y2 - y), width)
