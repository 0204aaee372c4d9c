"""Lights, their shadows, and multiplying by a map of them."""

from cmath import phase
from functools import lru_cache, partial
from itertools import pairwise
from math import floor
from typing import Any

import numpy
import pygame
from pygame import Rect, Surface

from ..._base.colors import RGBA, rgba
from ..._base.geometry import Area, Point, turned_point
from ..._frame.arrays import Array
from ..._frame.calls import LightCall, LightingCall
from ..shadows import Shadows, shadows_of
from .painter import Painter
from .surfaces import copied, in_lanes

_STEPS = 4096
_OUTWARD = 1 + 1e-5
_MAX_WHOLE_RADIUS = 700
"""In pixels. Of a larger light, only what is in view is made."""


def paint_light(painter: Painter, call: LightCall) -> None:
    lens, cache, x, y = painter.lens, painter.cache, call.x, call.y
    x, y = lens.anchor(*turned_point(x, y, lens.angle, lens.pivot) if lens.angle else (x, y))
    x, y, radius, color = floor(x), floor(y), round(call.radius * lens.zoom), rgba(call.color)
    left, top, width, height = lens.bounds
    if not (radius and -radius < x - left < width + radius and -radius < y - top < height + radius):
        return
    area: Any = -radius, -radius, in_lanes(2 * radius), 2 * radius
    if radius > _MAX_WHOLE_RADIUS:
        seen = lens.visible(x - radius, y - radius, x + radius, y + radius)
        area = seen.x - x, seen.y - y, *seen.size
    key = "light", radius, color, area
    pixels = (cache.get(key) or cache.put(key, (_glow(radius, color, Area(*area)), 0, 0)))[0]
    if call.boxes or call.polygons:
        shadows = shadows_of(call, lens, cache)
        shaded = partial(_shaded, pixels, Area(*area), radius, shadows, lens.angle)
        pixels = cache.recent((shadows, pixels, lens.angle), shaded)
    painter.batch.append((pixels, (x + area[0], y + area[1])))


def paint_lighting(painter: Painter, call: LightingCall) -> None:
    painter.direct().blit(painter.light_maps[call.target], (0, 0), None, pygame.BLEND_RGB_MULT)


def _glow(radius: int, color: RGBA, area: Area) -> Surface:
    """`area` is measured from its centre."""
    across, down = (
        numpy.minimum(((numpy.arange(length) + (start + 0.5)) / radius) ** 2, 1) * _STEPS + 0.25
        for start, length in ((area.x, area.w), (area.y, area.h))
    )
    made = area.h // 2 if 2 * area.y == -area.h else area.h  # The rest mirrors these rows.
    pixels = numpy.empty((area.h, area.w), numpy.uint32)
    steps = down[:made].astype(numpy.intp)[:, None] + across.astype(numpy.intp)
    _falloff(color).take(steps, out=pixels[:made], mode="clip")
    pixels[made:] = pixels[: area.h - made][::-1]
    return pygame.image.frombuffer(pixels.data, area.size, "BGRA")


@lru_cache(maxsize=256)
def _falloff(color: RGBA) -> Array:
    """Pixels, by the square of their distance. It is smooth at both ends, so no rim shows."""
    red, green, blue, alpha = color
    strength = numpy.linspace(1, 0, _STEPS + 1) ** 2 * (alpha / 255)
    pixels = numpy.zeros((2 * _STEPS + 1, 4), numpy.uint8)
    pixels[: _STEPS + 1] = strength[:, None] * (blue, green, red, 255) + 0.5
    return pixels.view(numpy.uint32)[:, 0]


def _shaded(glow: Surface, area: Area, radius: int, shadows: Shadows, angle: float) -> Surface:
    if not shadows.edges:
        return glow
    pixels, view = copied(glow), Rect(area).inflate(8, 8)
    left, top = area.x - shadows.source[0], area.y - shadows.source[1]
    turn = complex(*turned_point(1, 0, angle))
    rays: dict[float, tuple[complex, complex]] = {}

    def ray_through(point: complex, far: float) -> tuple[complex, complex]:
        """Shadows that meet must share their side, or rounding would leave a crack between them."""
        return rays.setdefault(round(phase(point), 9), (point, point * (far / abs(point))))

    for start, end in shadows.edges:
        a, b = complex(*start) * turn, complex(*end) * turn
        if not (a and b and (between := a / abs(a) + b / abs(b))):
            continue
        # The point between keeps the far side of a wide shadow outside the light.
        far = 1.5 * max(radius, abs(a), abs(b))
        first, second = ray_through(a, far), ray_through(b, far)
        corners = a, b, *second, between * (far / abs(between)), *reversed(first)
        polygon = [(each.real, each.imag) for each in corners]
        if max(map(abs, corners)) > 3 * _MAX_WHOLE_RADIUS:
            polygon = _clipped(polygon, view)
        if len(polygon) > 2:
            # A corner lies between pixels, and takes the one that is further from the light.
            places = [(floor(x * _OUTWARD - left), floor(y * _OUTWARD - top)) for x, y in polygon]
            pygame.draw.polygon(pixels, 0, places)
    return pixels


def _clipped(polygon: list[Point], area: Rect) -> list[Point]:
    """The part inside the area, cut along one side after another."""
    sides = (0, area.left, 1), (0, area.right, -1), (1, area.top, 1), (1, area.bottom, -1)
    for axis, limit, inward in sides:
        kept: list[Point] = []
        for a, b in pairwise(polygon + polygon[:1]):
            depth_a, depth_b = (a[axis] - limit) * inward, (b[axis] - limit) * inward
            if depth_a >= 0:
                kept.append(a)
            if depth_a * depth_b < 0:
                share = depth_a / (depth_a - depth_b)
                kept.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
        polygon = kept
    return polygon
