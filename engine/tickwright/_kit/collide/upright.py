"""Sliding among boxes alone. Stored replays depend on every rounding here."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from ..._base.geometry import Point
from .polygons import Solid

TOUCH = 1e-7
"""An overlap this small is rounding, and counts as touching."""
UP = (0.0, -1.0)


class Outcome(NamedTuple):
    x: float
    y: float
    floor: Solid | None
    normal: Point
    on_ceiling: bool
    on_wall: bool


def slide_upright(
    x: float,
    y: float,
    w: float,
    h: float,
    dx: float,
    dy: float,
    solids: Sequence[Solid],
    one_way: Sequence[Solid],
) -> tuple[float, float, Solid | None, Point, bool, bool]:
    """An `Outcome`, as a plain tuple. Each hit ends the movement along one axis."""
    floor, on_ceiling, on_wall = None, False, False
    if dx and dy:
        hit = _first_hit(x, y, w, h, dx, dy, solids, one_way if dy > 0 else ())
        if hit is None:
            return x + dx, y + dy, None, UP, False, False
        _, fraction, is_level, solid = hit
        if is_level:
            x, y = x + dx * fraction, solid[1] - h if dy > 0 else solid[1] + solid[3]
            floor, on_ceiling = (solid, False) if dy > 0 else (None, True)
            dx, dy = dx * (1 - fraction), 0
        else:
            x, y = solid[0] - w if dx > 0 else solid[0] + solid[2], y + dy * fraction
            dx, dy, on_wall = 0, dy * (1 - fraction), True
    if dx:
        fraction, wall = _first_in_line(x, y, w, h, dx, solids, 0)
        if wall is None:
            return x + dx, y + dy, floor, UP, on_ceiling, False
        x = wall[0] - w if dx > 0 else wall[0] + wall[2]
        return x, y + dy * fraction, floor, UP, on_ceiling, True
    if dy:
        blockers = [*solids, *one_way] if one_way and dy > 0 else solids
        fraction, level = _first_in_line(y, x, h, w, dy, blockers, 1)
        if level is None:
            return x + dx, y + dy, None, UP, False, on_wall
        if dy > 0:
            return x + dx * fraction, level[1] - h, level, UP, False, on_wall
        return x + dx * fraction, level[1] + level[3], None, UP, True, on_wall
    return x, y, floor, UP, on_ceiling, on_wall


def _first_hit(
    x: float,
    y: float,
    w: float,
    h: float,
    dx: float,
    dy: float,
    solids: Sequence[Solid],
    one_way: Sequence[Solid],
) -> tuple[bool, float, bool, Solid] | None:
    """Whether only corners meet, the fraction of the move, whether the face is level, and what."""
    across, down = abs(dx), abs(dy)
    speed = across if across > down else down
    hits = []
    for group in (solids, one_way) if one_way else (solids,):
        for solid in group:
            left, top, width, height, _, _, _ = solid
            if dy > 0:
                near, far_y = top - y - h, top + height - y
            else:
                near, far_y = -(top + height - y), -(top - y - h)
            entry_y = near / down if near > 0 else 0.0 if near >= -TOUCH else -inf
            if entry_y > 1:
                continue
            if dx > 0:
                near, far_x = left - x - w, left + width - x
            else:
                near, far_x = -(left + width - x), -(left - x - w)
            entry_x = near / across if near > 0 else 0.0 if near >= -TOUCH else -inf
            entry = entry_y if entry_y > entry_x else entry_x
            if 0 <= entry <= 1 and (far_x - TOUCH) / across > entry < (far_y - TOUCH) / down:
                is_corner = abs(entry_x - entry_y) * speed <= TOUCH
                is_level = is_corner or entry_y > entry_x
                if is_level or group is solids:
                    hits.append((is_corner, entry, is_level, solid))
    if len(hits) < 2:
        return hits[0] if hits else None
    best, soonest = hits[0], inf
    for hit in hits:
        if hit[1] < soonest:
            soonest = hit[1]
    soonest += TOUCH / speed
    # At a seam between two tiles, the face that is met in full beats the next tile's corner.
    for hit in hits:
        if hit[1] <= soonest and (best[1] > soonest or hit[:2] < best[:2]):
            best = hit
    return best


def _first_in_line(
    start: float,
    side: float,
    length: float,
    breadth: float,
    step: float,
    solids: Sequence[Solid],
    axis: int,
) -> tuple[float, Solid | None]:
    """The fraction of a move along one axis at which it meets a solid, and which."""
    first, found, distance, other = inf, None, abs(step), 1 - axis
    for solid in solids:
        edge = solid[other]
        if edge - side - breadth >= -TOUCH or edge + solid[other + 2] - side <= TOUCH:  # type: ignore[operator]
            continue
        ahead, behind = solid[axis] - start - length, solid[axis] + solid[axis + 2] - start  # type: ignore[operator]
        near, far = (ahead, behind) if step > 0 else (-behind, -ahead)
        if near >= -TOUCH:
            entry = near / distance if near > 0 else 0.0
            if entry <= 1 and entry < first and entry < (far - TOUCH) / distance:
                first, found = entry, solid
    return first, found
