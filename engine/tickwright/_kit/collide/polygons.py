"""Any polygon as convex pieces, and each piece as the planes that bound it."""

from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from typing import Any, NamedTuple, TypeAlias

from ..._base.geometry import Point

MAX_POINTS = 1000
Points: TypeAlias = tuple[Point, ...]
Plane: TypeAlias = tuple[float, float, float]
"""An outward unit normal, and how far along it the side lies."""
make: Any = tuple.__new__
"""It makes a named tuple in a third of the usual time."""


class Solid(NamedTuple):
    """A convex piece of something. With no `slants` it fills its box."""

    x: float
    y: float
    w: float
    h: float
    owner: Any
    slants: tuple[Plane, ...] = ()
    """Its sides that are neither level nor upright."""
    points: Points = ()
    """Empty for a box that has an area."""


def solid_of(points: Points, owner: Any = None) -> Solid:
    """From a piece that `convex_pieces` gave."""
    xs, ys = zip(*points, strict=True)
    slants = []
    for (x, y), (to_x, to_y) in zip(points, points[1:] + points[:1], strict=True):
        across, down = to_x - x, to_y - y
        if abs(across) > 1e-9 and abs(down) > 1e-9:
            length = sqrt(across * across + down * down)
            normal_x, normal_y = down / length, -across / length
            slants.append((normal_x, normal_y, normal_x * x + normal_y * y))
    left, top = min(xs), min(ys)
    width, height = max(xs) - left, max(ys) - top
    is_box = not slants and width > 0 and height > 0
    return Solid(left, top, width, height, owner, tuple(slants), () if is_box else points)


def shifted(solid: Solid, dx: float, dy: float, owner: Any) -> Solid:
    x, y, width, height, _, slants, points = solid
    if points:
        slants = tuple([(nx, ny, far + nx * dx + ny * dy) for nx, ny, far in slants])
        points = tuple([(px + dx, py + dy) for px, py in points])
    moved: Solid = make(Solid, (x + dx, y + dy, width, height, owner, slants, points))
    return moved


def segments(points: Sequence[Point]) -> list[Points]:
    """A line through the points, as pieces with two points each."""
    return [(a, b) for a, b in pairwise(points) if a != b]


def convex_pieces(outline: Sequence[Point]) -> list[Points]:
    """Clockwise on the screen. A polygon that crosses itself, or has no area, gives its sides."""
    if len(outline) > MAX_POINTS:
        raise ValueError(f"A polygon can have {MAX_POINTS:,} points, not {len(outline):,}.")
    points = [point for at, point in enumerate(outline) if point != outline[at - 1]]
    if len(points) < 3:
        return segments(points)
    if sum(_turn(points[0], points[at - 1], point) for at, point in enumerate(points)) < 0:
        points.reverse()
    corners = [point for at, point in enumerate(points) if _turn_at(points, at)]
    if len(corners) < 3 or _crosses_itself(corners):
        return segments([*points, points[0]])
    if all(_turn_at(corners, at) > 0 for at in range(len(corners))):
        return [tuple(corners)]
    return _joined(_triangles(corners)) or segments([*points, points[0]])


def _turn(a: Point, b: Point, c: Point) -> float:
    """Above 0 where the way from a through b to c turns clockwise."""
    return (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])


def _turn_at(points: Sequence[Point], at: int) -> float:
    return _turn(points[at - 1], points[at], points[(at + 1) % len(points)])


def _crosses_itself(points: list[Point]) -> bool:
    sides = sorted(sorted((points[at - 1], point)) for at, point in enumerate(points))
    for at, (a, b) in enumerate(sides):
        for c, d in sides[at + 1 :]:
            if c[0] > b[0]:
                break
            if _turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0:
                return True
    return False


def _triangles(points: list[Point]) -> list[list[Point]]:
    """By ear clipping. Empty if it runs out of ears."""
    left, found, at, misses = list(points), [], 0, 0
    dents = [point for number, point in enumerate(points) if _turn_at(points, number) <= 0]
    while len(left) > 2:
        at %= len(left)
        a, b, c = ear = [left[at - 1], left[at], left[(at + 1) % len(left)]]
        turn = _turn(a, b, c)
        if turn < 0 or (turn > 0 and any(_holds(ear, dent) for dent in dents)):
            at, misses = at + 1, misses + 1
            if misses > len(left):
                return []
            continue
        if turn:
            found.append(ear)
        del left[at]
        misses = 0
        if b in dents:
            dents.remove(b)
    return found


def _holds(triangle: list[Point], point: Point) -> bool:
    a, b, c = triangle
    is_inside = _turn(c, a, point) >= 0 and _turn(a, b, point) >= 0 and _turn(b, c, point) >= 0
    return is_inside and point not in triangle


def _joined(triangles: list[list[Point]]) -> list[Points]:
    """Neighbours are joined for as long as they stay convex."""
    pieces: dict[int, list[Point]] = {}
    owners: dict[tuple[Point, Point], int] = {}
    for number, piece in enumerate(triangles):
        for a, b in list(zip(piece, piece[1:] + piece[:1], strict=True)):
            if (other := pieces.get(owners.get((b, a), -1))) is None:
                continue
            here, there = piece.index(b), other.index(a)
            both = piece[here:] + piece[:here] + (other[there:] + other[:there])[1:-1]
            if all(_turn_at(both, at) >= 0 for at in range(len(both))):
                del pieces[owners[b, a]]
                piece = both
        pieces[number] = piece
        owners.update(dict.fromkeys(zip(piece, piece[1:] + piece[:1], strict=True), number))
    return [
        tuple(point for at, point in enumerate(piece) if _turn_at(piece, at))
        for piece in pieces.values()
    ]
