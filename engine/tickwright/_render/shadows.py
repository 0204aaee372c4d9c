"""Which edges of a light's blockers cast its shadows."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from .._base.geometry import Point
from .._frame.calls import LightCall
from .._frame.lens import Lens
from .software.cache import SpriteCache

Edge = tuple[Point, Point]


class Shadows(NamedTuple):
    """In pixels, before a camera's turn."""

    source: Point
    """Where the light really is, from the whole pixel that its glow is centred on."""
    edges: tuple[Edge, ...]
    """From the source."""


def shadows_of(light: LightCall, lens: Lens, cache: SpriteCache) -> Shadows:
    places = zip(
        lens.point(light.x, light.y), lens.anchor(light.x, light.y), lens.carry, strict=True
    )
    x, y = (place - carry - floor(center) for place, center, carry in places)

    def in_pixels() -> Shadows:
        return Shadows((x, y), tuple(_in_pixels(edge, lens.zoom, (x, y)) for edge in _edges(light)))

    return cache.recent((light, lens.zoom, round(x, 6), round(y, 6)), in_pixels)


def _in_pixels(edge: Edge, zoom: float, source: Point) -> Edge:
    """A level or plumb edge slides along its rays toward the light, to the side of a pixel.

    One that a wall only partly covers is then in shadow, and leaks no light.
    """
    start, end = edge
    axis = 0 if start[0] == end[0] else 1
    if start[axis] == end[axis] and abs(reach := start[axis] * zoom) >= 2:
        place = source[axis] + reach
        zoom *= ((floor(place + 1e-6) if reach > 0 else ceil(place - 1e-6)) - source[axis]) / reach
    return (start[0] * zoom, start[1] * zoom), (end[0] * zoom, end[1] * zoom)


def _edges(light: LightCall) -> list[Edge]:
    """The far sides, so that a blocker is lit and not what is behind it, measured from the light.

    A blocker that the light is inside casts none, as a lamp's own box would put it out.
    """
    edges = list(_far_sides_of_boxes(light))
    for polygon in light.polygons:
        points = [(x - light.x, y - light.y) for x, y in polygon]
        sides = list(pairwise([*points, points[0]]))
        turns = [a[0] * b[1] - a[1] * b[0] for a, b in sides]
        crossings = (
            (a[1] > 0) != (b[1] > 0) and (turn > 0) == (b[1] > a[1])
            for (a, b), turn in zip(sides, turns, strict=True)
        )
        if len(points) == 2 or sum(crossings) % 2 == 0:
            way = 1 if sum(turns) >= 0 else -1
            edges += [side for side, turn in zip(sides, turns, strict=True) if turn * way > 0]
    return edges


def _far_sides_of_boxes(light: LightCall) -> Iterator[Edge]:
    """Where two boxes share a side, as tiles do, there is none; sides in a line become one."""
    at_x, at_y = light.x, light.y
    sides: Counter[tuple[int, float, float, float]] = Counter()
    for left, top, width, height in set(light.boxes):
        right, bottom = left + width, top + height
        if not (width and height):  # A thin wall, whose two sides would cancel out.
            if (left - at_x) * height != (top - at_y) * width:
                yield (left - at_x, top - at_y), (right - at_x, bottom - at_y)
        elif not (left < at_x < right and top < at_y < bottom):
            sides[0, left, top, bottom] -= 1
            sides[0, right, top, bottom] += 1
            sides[1, top, left, right] -= 1
            sides[1, bottom, left, right] += 1
    lines = defaultdict(list)
    for (axis, place, start, end), facing in sides.items():
        if facing * (place - (at_y if axis else at_x)) > 0:
            lines[axis, place].append((start, end))
    for (axis, place), spans in lines.items():
        joined: list[list[float]] = []
        for start, end in sorted(spans):
            if joined and start <= joined[-1][1]:
                joined[-1][1] = max(end, joined[-1][1])
            else:
                joined.append([start, end])
        for start, end in joined:
            if axis:
                yield (start - at_x, place - at_y), (end - at_x, place - at_y)
            else:
                yield (place - at_x, start - at_y), (place - at_x, end - at_y)
