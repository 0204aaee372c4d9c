"""Shapes as polygons, half a pixel in all round: pygame's smooth outline reaches that far past them.

A length is a plain square root, to equal NumPy's in its last bit.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from math import ceil, cos, inf, pi, sin, sqrt

from pygame import Rect

from ..._base.geometry import Point

Polygon = list[Point]


def stroke(start: Point, end: Point, thickness: float) -> Polygon:
    (x1, y1), (x2, y2) = start, end
    length = sqrt((x2 - x1) * (x2 - x1) + (y2 - y1) * (y2 - y1))
    if not length:
        return []
    across, down, trim = (x2 - x1) / length, (y2 - y1) / length, min(0.5, length / 2)
    x1, y1, x2, y2 = x1 + across * trim, y1 + down * trim, x2 - across * trim, y2 - down * trim
    dx, dy = down * (thickness - 1) / 2, -across * (thickness - 1) / 2
    return [(x1 + dx, y1 + dy), (x2 + dx, y2 + dy), (x2 - dx, y2 - dy), (x1 - dx, y1 - dy)]


def closed_stroke(points: Polygon, thickness: float) -> Iterator[Polygon]:
    """One for each edge, with a round end that is its joint with the next."""
    edges = [(a, b) for a, b in pairwise([*points, points[0]]) if a != b]
    if not edges:
        nearby = points[0][0] + 1e-3, points[0][1]
        edges = [(points[0], nearby), (nearby, points[0])]
    cap, half = round_cap(cap_steps(thickness)), (thickness - 1) / 2
    for (x1, y1), (x2, y2) in edges:
        length = max(sqrt((x2 - x1) * (x2 - x1) + (y2 - y1) * (y2 - y1)), 1e-300)
        dx, dy = (x2 - x1) / length * half, (y2 - y1) / length * half
        joint = [(x2 + (dx * on - dy * aside), y2 + (dy * on + dx * aside)) for on, aside in cap]
        yield [*joint, (x1 - dy, y1 + dx), (x1 + dy, y1 - dx)]


def cap_steps(thickness: float) -> int:
    """Enough to stay within about a tenth of a pixel of the curve."""
    return min(1024, 2 * ceil(1.1 * sqrt(thickness)))


@lru_cache(maxsize=64)
def round_cap(steps: int) -> Polygon:
    """Half a circle of radius 1, which points along the x axis."""
    return [(sin(pi * step / steps), -cos(pi * step / steps)) for step in range(steps + 1)]


def inset(polygon: Polygon, is_sparing: bool = False) -> Polygon:
    """By half a pixel. If it `is_sparing`, by less where that would turn a sliver inside out.

    It then keeps repeated corners too, since `aalines` reads past the end of a list of two.
    """
    sides, area, perimeter, (x, y) = [], 0.0, 0.0, polygon[0]
    for next_x, next_y in *polygon[1:], polygon[0]:
        dx, dy = next_x - x, next_y - y
        if length := sqrt(dx * dx + dy * dy) or is_sparing * 1e-300:
            sides.append((x, y, dx / length, dy / length))
            area, perimeter = area + (x * dy - y * dx), perimeter + length
        x, y = next_x, next_y
    if not sides:
        return polygon
    moved, inward, (_, _, last_dx, last_dy) = [], 0.5 if area > 0 else -0.5, sides[-1]
    if is_sparing and abs(area) < perimeter:
        inward = 0.5 * area / perimeter
    for x, y, dx, dy in sides:
        bend = 1.0 + dx * last_dx + dy * last_dy
        reach = inward / bend if bend > 0.25 else inward * 4.0
        moved.append((x - (dy + last_dy) * reach, y + (dx + last_dx) * reach))
        last_dx, last_dy = dx, dy
    return moved


def in_fill_order(polygon: Polygon) -> Polygon:
    """Clockwise, and ending at the top.

    In each row, pygame rounds the first edge that it finds to the left, and the second to the right.
    In any other order its fill would round outward, and cover the smooth outline.
    """
    heights = [y for _, y in polygon]
    after_top = heights.index(min(heights)) + 1
    polygon = polygon[after_top:] + polygon[:after_top]
    (last_x, last_y), (x, y), (next_x, next_y) = polygon[-2], polygon[-1], polygon[0]
    is_clockwise = (x - last_x) * (next_y - y) >= (y - last_y) * (next_x - x)
    return polygon if is_clockwise else [*reversed(polygon[:-1]), polygon[-1]]


def extent(points: Iterable[Point]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom. For a few points, a loop is quicker than `min` and `max`."""
    left = top = inf
    right = bottom = -inf
    for x, y in points:
        if x < left:
            left = x
        if x > right:
            right = x
        if y < top:
            top = y
        if y > bottom:
            bottom = y
    return left, top, right, bottom


def clipped(polygon: Polygon, area: Rect) -> Polygon:
    """The part inside the area, cut along one side after another."""
    sides = (0, area.left, 1), (0, area.right, -1), (1, area.top, 1), (1, area.bottom, -1)
    for axis, limit, inward in sides:
        kept: Polygon = []
        for a, b in pairwise(polygon + polygon[:1]):
            depth_a, depth_b = (a[axis] - limit) * inward, (b[axis] - limit) * inward
            if depth_a >= 0:
                kept.append(a)
            if depth_a * depth_b < 0:
                share = depth_a / (depth_a - depth_b)
                kept.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
        polygon = kept
    return polygon
