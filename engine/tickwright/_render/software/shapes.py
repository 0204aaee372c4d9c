"""Drawing shapes with smooth edges. Small ones become cached sprites; large ones are drawn anew."""

from collections.abc import Callable, Hashable
from math import ceil, floor

import pygame
from pygame import Rect, Surface

from ..._base.colors import RGBA, rgba
from ..._base.geometry import Box, near
from ..._frame.calls import ShapeCall
from . import outlines
from .outlines import Polygon
from .painter import Painter
from .surfaces import Sprite, clear_surface, premultiplied, resized

SAMPLES = 4
MAX_SAMPLED_SIDE = 256
MAX_SAMPLED_POLYGON_AREA = 128 * 128


def paint_shape(painter: Painter, call: ShapeCall) -> None:
    color = rgba(call.color)
    thickness = max(1, near(call.thickness) * painter.zoom) if call.thickness else 0
    if call.kind == "fill":
        _fill(painter, painter.bounds, color)
    elif call.kind == "rect" and call.box:
        radius = round(near(call.radius) * painter.zoom)
        _rect(painter, painter.rect(call.box), color, round(thickness), radius)
    elif call.kind == "ellipse" and call.box:
        _ellipse(painter, painter.rect(call.box), color, thickness)
    elif call.center:
        radius_now = near(call.radius)
        corner = near(call.center[0]) - radius_now, near(call.center[1]) - radius_now
        left, top, _, _ = painter.rect(Box(*corner, 0, 0))
        side = round(2 * radius_now * painter.zoom)
        _ellipse(painter, (left, top, left + side, top + side), color, thickness)
    else:
        points = [painter.point(x, y) for x, y in call.points]
        if call.kind == "line":
            _line(painter, points, color, thickness)
        else:
            polygons = outlines.closed_stroke(points, thickness) if thickness else [points]
            _polygons(painter, polygons, color)


def _fill(painter: Painter, area: Rect, color: RGBA) -> None:
    if area and color[3] == 255:
        if area == painter.bounds:
            painter.hide_all()
        painter.direct().fill(color, area)
    elif area and color[3]:
        sprite = painter.cache.get(("fill", area.size, color))
        if sprite is None:
            sheet = clear_surface(*area.size)
            sheet.fill(premultiplied(color))
            sprite = painter.cache.put(("fill", area.size, color), (sheet, 0, 0))
        painter.add(sprite, area.x, area.y)


def _rect(
    painter: Painter, edges: tuple[int, int, int, int], color: RGBA, thickness: int, radius: int
) -> None:
    """Four cached corners, and plain fills between them."""
    left, top, right, bottom = edges
    if not painter.visible(*edges):
        return
    half = min(right - left, bottom - top) // 2
    radius = min(radius, half, MAX_SAMPLED_SIDE)
    thickness = thickness if thickness < half else 0
    corner = max(radius, thickness) if radius else 0
    if corner > MAX_SAMPLED_SIDE:
        radius = corner = 0
    if corner:
        whole = _rounded_square(painter, corner, radius, thickness, color)[0]
        for x, from_x in ((left, 0), (right - corner, corner)):
            for y, from_y in ((top, 0), (bottom - corner, corner)):
                painter.add((whole.subsurface(from_x, from_y, corner, corner), 0, 0), x, y)
    rim, gap = thickness or corner, corner or thickness
    bars = [
        (left + corner, top, right - corner, top + rim),
        (left + corner, bottom - rim, right - corner, bottom),
    ]
    if thickness:
        bars += [(x, top + gap, x + rim, bottom - gap) for x in (left, right - rim)]
    else:
        bars.append((left, top + corner, right, bottom - corner))
    for bar in bars:
        _fill(painter, painter.visible(*bar), color)


def _rounded_square(painter: Painter, half: int, radius: int, rim: int, color: RGBA) -> Sprite:
    def draw(mask: Surface) -> None:
        pygame.draw.rect(mask, "white", mask.get_rect(), border_radius=radius * SAMPLES)
        if rim:
            hole = mask.get_rect().inflate(-2 * rim * SAMPLES, -2 * rim * SAMPLES)
            pygame.draw.rect(mask, 0, hole, border_radius=max(0, radius - rim) * SAMPLES)

    return _sampled(painter, ("corners", radius, rim), (2 * half, 2 * half), color, draw)


def _ellipse(
    painter: Painter, edges: tuple[int, int, int, int], color: RGBA, thickness: float
) -> None:
    left, top, right, bottom = edges
    width, height = right - left, bottom - top
    if not painter.visible(*edges):
        return
    thickness = thickness if 2 * thickness < min(width, height) else 0
    if max(width, height) > MAX_SAMPLED_SIDE:
        middle = left + width / 2, top + height / 2
        shape = outlines.ellipse(*middle, width / 2, height / 2)
        if thickness:
            hole = outlines.ellipse(*middle, width / 2 - thickness, height / 2 - thickness)
            shape = outlines.ring(shape, hole)
        _large_polygons(painter, [shape], color)
        return
    rim = round(thickness * SAMPLES)

    def draw(mask: Surface) -> None:
        pygame.draw.ellipse(mask, "white", mask.get_rect())
        if rim:
            pygame.draw.ellipse(mask, 0, mask.get_rect().inflate(-2 * rim, -2 * rim))

    painter.add(_sampled(painter, ("ellipse", rim), (width, height), color, draw), left, top)


def _line(painter: Painter, ends: Polygon, color: RGBA, thickness: float) -> None:
    (x1, y1), (x2, y2) = sorted(ends)
    if not thickness or (x1, y1) == (x2, y2):
        return
    pixels = round(thickness)
    if x1 == x2:
        left = floor(x1 - pixels / 2 + 0.5)
        _fill(painter, painter.visible(left, y1, left + pixels, y2), color)
    elif y1 == y2:
        top = floor(y1 - pixels / 2 + 0.5)
        _fill(painter, painter.visible(x1, top, x2, top + pixels), color)
    else:
        _polygons(painter, [outlines.stroke((x1, y1), (x2, y2), thickness)], color)


def _polygons(painter: Painter, polygons: list[Polygon], color: RGBA) -> None:
    if not polygons:
        return
    left, top, right, bottom = outlines.extent(polygons)
    if not painter.visible(left - 1, top - 1, right + 1, bottom + 1):
        return
    left, top = floor(left), floor(top)
    size = ceil(right) - left + 1, ceil(bottom) - top + 1
    if size[0] * size[1] > MAX_SAMPLED_POLYGON_AREA:
        _large_polygons(painter, polygons, color)
        return
    sampled = tuple(
        tuple((floor((x - left) * SAMPLES), floor((y - top) * SAMPLES)) for x, y in polygon)
        for polygon in polygons
    )

    def draw(mask: Surface) -> None:
        for polygon in sampled:
            pygame.draw.polygon(mask, "white", polygon)

    painter.add(_sampled(painter, sampled, size, color, draw), left, top)


def _sampled(
    painter: Painter,
    shape: Hashable,
    size: tuple[int, int],
    color: RGBA,
    draw: Callable[[Surface], None],
) -> Sprite:
    """A sprite of what `draw` puts, in white, on a mask of SAMPLES times the size."""
    sprite = painter.cache.get((shape, size, color))
    if sprite is None:
        mask = painter.cache.get((shape, size))
        if mask is None:
            large = clear_surface(size[0] * SAMPLES, size[1] * SAMPLES)
            draw(large)
            mask = painter.cache.put((shape, size), (resized(large, *size), 0, 0))
        pixels = mask[0].copy()
        pixels.fill(premultiplied(color), special_flags=pygame.BLEND_RGBA_MULT)
        sprite = painter.cache.put((shape, size, color), (pixels, 0, 0))
    return sprite


def _large_polygons(painter: Painter, polygons: list[Polygon], color: RGBA) -> None:
    left, top, right, bottom = outlines.extent(polygons)
    area = painter.visible(left - 1, top - 1, right + 2, bottom + 2)
    if not area:
        return
    is_solid = color[3] == 255
    surface = painter.direct() if is_solid else Surface(area.size, 0, 32)
    ink = color if is_solid else (color[3],) * 3
    # pygame puts whole coordinates at the middles of pixels.
    dx, dy = (0.5, 0.5) if is_solid else (area.x + 0.5, area.y + 0.5)
    for polygon in polygons:
        points = [(x - dx, y - dy) for x, y in outlines.clipped(polygon, area.inflate(8, 8))]
        if len(points) > 2:
            pygame.draw.polygon(surface, ink, [(round(x), round(y)) for x, y in points])
            pygame.draw.aalines(surface, ink, True, points)
    if not is_solid:
        painter.add((_inked(surface, color), 0, 0), area.x, area.y)


def _inked(coverage: Surface, color: RGBA) -> Surface:
    """A premultiplied sprite from a grey picture of how much each pixel is covered."""
    levels = bytearray(pygame.image.tobytes(coverage, "BGRA"))
    levels[3::4] = levels[0::4]
    pixels = pygame.image.frombuffer(levels, coverage.size, "BGRA").copy()
    pixels.fill((*color[:3], 255), special_flags=pygame.BLEND_RGBA_MULT)
    return pixels
