"""Shapes as polygons. A length is a plain square root, to equal NumPy's in its last bit."""

from cmath import phase, rect
from collections.abc import Iterable
from itertools import pairwise
from math import ceil, copysign, cos, inf, pi, sin, sqrt

from pygame import Rect

from ..._base.geometry import Point

Polygon = list[Point]


def ellipse(x: float, y: float, radius_x: float, radius_y: float) -> Polygon:
    corners = _corner_count(max(radius_x, radius_y))
    turns = [2 * pi * corner / corners for corner in range(corners)]
    return [(x + radius_x * cos(turn), y + radius_y * sin(turn)) for turn in turns]


def stroke(start: Point, end: Point, thickness: float, trim: float = 0) -> Polygon:
    """Each end is shortened by `trim`."""
    (x1, y1), (x2, y2) = start, end
    length = sqrt((x2 - x1) * (x2 - x1) + (y2 - y1) * (y2 - y1))
    if not length:
        return []
    across, down = (x2 - x1) / length, (y2 - y1) / length
    x1, y1, x2, y2 = x1 + across * trim, y1 + down * trim, x2 - across * trim, y2 - down * trim
    dx, dy = down * thickness / 2, -across * thickness / 2
    return [(x1 + dx, y1 + dy), (x2 + dx, y2 + dy), (x2 - dx, y2 - dy), (x1 - dx, y1 - dy)]


def closed_stroke(points: Polygon, thickness: float) -> list[Polygon]:
    """One for each edge, with the round joint that follows it."""
    corners = [complex(*a) for a, b in pairwise([*points, points[0]]) if a != b]
    half = thickness / 2
    if not corners:
        return [ellipse(*points[0], half, half)]
    ends, step, polygons = corners[1:] + corners[:1], 2 * pi / _corner_count(half), []
    headings = [phase(end - start) for start, end in zip(corners, ends, strict=True)]
    for start, end, (heading, next_heading) in zip(
        corners, ends, pairwise([*headings, headings[0]]), strict=True
    ):
        turn = (next_heading - heading + pi) % (2 * pi) - pi
        outward = heading - copysign(pi / 2, turn)
        # It goes a pixel further round, or a seam would show against the next edge.
        turn += copysign(1 / half, turn)
        steps, side = ceil(abs(turn) / step), rect(half, outward)
        joint = [end + rect(half, outward + turn * each / steps) for each in range(steps + 1)]
        polygon = start - side, start + side, *joint, end - side
        polygons.append([(each.real, each.imag) for each in polygon])
    return polygons


def _corner_count(radius: float) -> int:
    """Enough for a whole circle to stay within about a tenth of a pixel of the curve."""
    return min(2048, 4 * ceil(2 * sqrt(radius) + 1))


def inset(polygon: Polygon, shift: float = 0) -> Polygon:
    """Half a pixel in all round, which is how far pygame's smooth outline reaches past its line."""
    sides, area, (x, y) = [], 0.0, polygon[0]
    for next_x, next_y in *polygon[1:], polygon[0]:
        dx, dy = next_x - x, next_y - y
        if length := sqrt(dx * dx + dy * dy):
            sides.append((x + shift, y + shift, dx / length, dy / length))
            area += x * dy - y * dx
        x, y = next_x, next_y
    if not sides:
        return [(x + shift, y + shift)] * len(polygon)
    moved, inward, (_, _, last_dx, last_dy) = [], 0.5 if area > 0 else -0.5, sides[-1]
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
