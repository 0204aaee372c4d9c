"""Shapes with hard edges. A pixel on an edge may differ from pygame's."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy

from .rect import Rect
from .surface import Surface, packed


def _paint(surface: Surface, color: Any, box: Any, holds: Callable[[Any, Any], Any]) -> Rect:
    """`holds` is given the middles of the pixels in the box, and says which to paint."""
    x, y, width, height = area = surface.get_clip().clip(box)
    xs, ys = numpy.arange(x, x + width) + 0.5, numpy.arange(y, y + height)[:, None] + 0.5
    target = packed(surface.pixels)[y : y + height, x : x + width]
    numpy.copyto(target, packed(surface.ink(color)), where=holds(xs, ys))
    return area


def _outlined(surface: Surface, color: Any, box: Rect, within: Any, width: int) -> Rect:
    """With no width, it is filled."""
    if not 0 < 2 * width < min(box.size):
        return _paint(surface, color, box, lambda xs, ys: within(xs, ys, 0))
    return _paint(surface, color, box, lambda xs, ys: within(xs, ys, 0) & ~within(xs, ys, width))


def rect(surface: Surface, color: Any, box: Any, width: int = 0, border_radius: int = 0) -> Rect:
    area = Rect(box)
    if not (width or border_radius):
        return surface.fill(color, area)

    def within(xs: Any, ys: Any, inset: int) -> Any:
        radius = max(0, min(border_radius, area.w // 2, area.h // 2) - inset)
        across = abs(xs - area.x - area.w / 2) - (area.w / 2 - inset - radius)
        down = abs(ys - area.y - area.h / 2) - (area.h / 2 - inset - radius)
        return across.clip(0) ** 2 + down.clip(0) ** 2 <= radius**2

    return _outlined(surface, color, area, within, width)


def ellipse(surface: Surface, color: Any, box: Any, width: int = 0) -> Rect:
    area = Rect(box)

    def within(xs: Any, ys: Any, inset: int) -> Any:
        across, down = area.w / 2 - inset, area.h / 2 - inset
        x, y = xs - area.x - area.w / 2, ys - area.y - area.h / 2
        return (x / across) ** 2 < 1 - (y / down) ** 2

    return _outlined(surface, color, area, within, width)


def circle(surface: Surface, color: Any, center: Any, radius: int, width: int = 0) -> Rect:
    box = center[0] - radius, center[1] - radius, 2 * radius, 2 * radius
    return ellipse(surface, color, box, width)


def _around(points: Any, margin: int) -> Rect:
    xs, ys = zip(*points, strict=True)
    box = Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
    return box.inflate(2 * margin, 2 * margin)


def line(surface: Surface, color: Any, start: Any, end: Any, width: int = 1) -> Rect:
    """Its width is measured along an axis."""
    is_steep = abs(end[1] - start[1]) >= abs(end[0] - start[0])
    (a1, b1), (a2, b2) = sorted(
        point[::-1] if is_steep else point for point in map(tuple, (start, end))
    )

    def holds(xs: Any, ys: Any) -> Any:
        along, across = (ys - 0.5, xs - 0.5) if is_steep else (xs - 0.5, ys - 0.5)
        middle = numpy.floor(b1 + (along - a1) * (b2 - b1) / max(1e-9, a2 - a1) + 0.5)
        is_across = (across >= middle - (width - 1) // 2) & (across <= middle + width // 2)
        return is_across & (along > a1 - 0.5) & (along <= a2 + 0.5)

    return _paint(surface, color, _around((start, end), width), holds)


def lines(surface: Surface, color: Any, closed: bool, points: Any, width: int = 1) -> Rect:
    for start, end in pairwise([*points, points[0]] if closed else points):
        line(surface, color, start, end, width)
    return surface.get_clip().clip(_around(points, width))


def polygon(surface: Surface, color: Any, points: Any, width: int = 0) -> Rect:
    def holds(xs: Any, ys: Any) -> Any:
        # Each edge flips the pixels to its right.
        flips = numpy.zeros((len(ys), len(xs) + 1), numpy.uint8)
        for (x1, y1), (x2, y2) in pairwise([*points, points[0]]):
            rows = numpy.flatnonzero((ys - 0.5 >= y1) != (ys - 0.5 >= y2))
            crossings = x1 + (ys[rows, 0] - 0.5 - y1) * (x2 - x1) / (y2 - y1 or 1)
            flips[rows, numpy.searchsorted(xs - 0.5, crossings)] ^= 1
        return numpy.bitwise_xor.accumulate(flips, axis=1)[:, :-1] > 0

    if not width:
        _paint(surface, color, _around(points, 1), holds)
    return lines(surface, color, True, points, max(1, width))


aaline, aalines = line, lines
