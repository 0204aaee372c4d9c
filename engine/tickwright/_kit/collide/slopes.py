"""Sliding among convex polygons.

Each solid is grown by the box's size, so that the box is a point. The move is made in straight
legs. Each leg goes the best way that *all* the touching solids allow, so that a corner buried
in a seam never stops it.
"""

from collections.abc import Callable, Sequence
from math import inf, sqrt
from typing import NamedTuple, TypeAlias

from .polygons import Plane, Solid
from .upright import TOUCH, UP, Outcome

MAX_LEGS = 2000
SKIN = TOUCH / 2
"""No move sinks deeper than this, so that the next one starts out touching, and not inside."""
Nearby: TypeAlias = Callable[[float, float, float, float], tuple[Sequence[Solid], Sequence[Solid]]]
"""The solids and the one-way solids within left, top, right and bottom."""


class Touch(NamedTuple):
    solid: Solid
    is_one_way: bool
    faces: list[Plane]
    """The normal of each face that the box is on, and its gap: two or more at a corner."""
    others: list[Plane]


def gaps(solid: Solid, x: float, y: float, w: float, h: float) -> list[Plane]:
    """Each side's normal, and how far outside of that side the box is."""
    left, top, width, height, _, slants, _ = solid
    return [
        *[
            (nx, ny, nx * (x if nx > 0 else x + w) + ny * (y if ny > 0 else y + h) - far)
            for nx, ny, far in slants
        ],
        (0.0, -1.0, top - y - h),
        (0.0, 1.0, y - top - height),
        (-1.0, 0.0, left - x - w),
        (1.0, 0.0, x - left - width),
    ]


def drop_to(solid: Solid, x: float, y: float, w: float, h: float) -> tuple[float, float, float]:
    """How far below the box's feet its top is (less than 0 if above them), and the normal there."""
    if solid.x - x - w >= -TOUCH or x - solid.x - solid.w >= -TOUCH:
        return inf, *UP
    if not solid.slants:
        return solid.y - y - h, *UP
    return max((gap / -ny, nx, ny) for nx, ny, gap in gaps(solid, x, y, w, h) if ny < 0)


def slide_slanted(
    box: Sequence[float], dx: float, dy: float, nearby: Nearby, level: float
) -> Outcome:
    """`level` is the least that a floor's normal points up, or a ceiling's down."""
    x, y, w, h = box
    floor, normal, on_ceiling, on_wall = None, UP, False, False
    is_falling = dy >= 0
    for _ in range(MAX_LEGS):
        if not (dx or dy):
            break
        solids, one_way = nearby(x - 1, y - 1, x + w + 1, y + h + 1)
        touches = _touches(solids, one_way if is_falling else (), x, y, w, h, level)
        vx, vy, fraction = dx, dy, 1.0
        if blockers := [touch for touch in touches if _blocks(touch, dx, dy)]:
            way = _best_way(touches, blockers, dx, dy, level)
            if way is None:
                under = [touch for touch in touches if dy > 0 and _blocks(touch, 0, dy)]
                if under:
                    # Wedged between two steep sides, it stands as on level ground.
                    faces = [(face, each.solid) for each in under for face in each.faces]
                    (nx, ny, _), floor = min(faces, key=lambda pair: pair[0][1])
                    normal = (nx, ny) if -ny >= level else UP
                on_ceiling |= dy < 0 and any(_blocks(touch, 0, dy) for touch in touches)
                on_wall |= dx != 0
                break
            vx, vy, (nx, ny, _), touch = way
            solid = touch.solid
            if -ny >= level and is_falling:
                floor, normal = solid, (nx, ny)
            on_ceiling |= ny >= level
            on_wall |= abs(ny) < level
            # As among boxes, a level or an upright face ends the movement along its axis.
            if not nx:
                y, dy = solid.y - h if ny < 0 else solid.y + solid.h, 0
            elif not ny:
                x, dx = solid.x - w if nx < 0 else solid.x + solid.w, 0
            else:
                fraction = _end_of_face(touch, vx, vy)
        if not (vx or vy):
            break
        to_x, to_y = x + vx * fraction, y + vy * fraction
        solids, one_way = nearby(
            min(x, to_x) - 1, min(y, to_y) - 1, max(x, to_x) + w + 1, max(y, to_y) + h + 1
        )
        for solid in (*solids, *one_way) if is_falling else solids:
            fraction = min(fraction, _entry(solid, x, y, w, h, vx, vy))
        x, y = x + vx * fraction, y + vy * fraction
        dx, dy = dx * (1 - fraction), dy * (1 - fraction)
    return Outcome(x, y, floor, normal, on_ceiling, on_wall)


def _touches(
    solids: Sequence[Solid],
    one_way: Sequence[Solid],
    x: float,
    y: float,
    w: float,
    h: float,
    level: float,
) -> list[Touch]:
    found = []
    for group, is_one_way in (solids, False), (one_way, True):
        for solid in group:
            left, top, width, height, _, _, _ = solid
            if max(top - y - h, left - x - w, x - left - width, y - top - height) > TOUCH:
                continue
            sides = gaps(solid, x, y, w, h)
            faces = [side for side in sides if side[2] >= -TOUCH]
            if not faces or max([gap for _, _, gap in faces]) > TOUCH:
                continue
            if not is_one_way or any(-ny >= level for _, ny, _ in faces):
                found.append(Touch(solid, is_one_way, faces, sides))
    return found


def _blocks(touch: Touch, vx: float, vy: float) -> bool:
    rounding = -1e-14 * (abs(vx) + abs(vy))
    for nx, ny, gap in touch.faces:
        inward = nx * vx + ny * vy
        if inward >= rounding or gap + inward >= -SKIN:
            return False
    return True


def _best_way(
    touches: list[Touch], blockers: list[Touch], dx: float, dy: float, level: float
) -> tuple[float, float, Plane, Touch] | None:
    best, best_rank = None, (False, -inf)
    for touch in blockers:
        for face in touch.faces:
            nx, ny, _ = face
            is_floor = -ny >= level
            if touch.is_one_way and not is_floor:
                continue
            vx, vy = _along(nx, ny, dx, dy, level)
            stays_on = all(a * vx + b * vy < 0 for a, b, _ in touch.faces if (a, b) != (nx, ny))
            rank = is_floor and stays_on, vx * dx + vy * dy
            if rank > best_rank and not any(_blocks(other, vx, vy) for other in touches):
                best, best_rank = (vx, vy, face, touch), rank
    return best


def _along(nx: float, ny: float, dx: float, dy: float, level: float) -> tuple[float, float]:
    """What is left of a move that presses on a face."""
    if not (nx and ny):
        return (0, dy) if nx else (dx, 0)
    if -ny >= level:  # A floor takes nothing from the pace, and gravity gives no slip on it.
        return dx, -dx * nx / ny
    if ny < 0 and level < 1:  # Too steep to climb, so that only the fall or the jump counts.
        pace = min(abs(dy / nx), sqrt(dx * dx + dy * dy))
        pace = pace if (dy > 0) == (nx > 0) else -pace
    else:
        pace = nx * dy - ny * dx
    return -ny * pace, nx * pace


def _end_of_face(touch: Touch, vx: float, vy: float) -> float:
    fraction = 1.0
    for nx, ny, gap in touch.others:
        if gap < -TOUCH and (outward := nx * vx + ny * vy) > 0:
            fraction = min(fraction, -gap / outward)
    return fraction


def _entry(solid: Solid, x: float, y: float, w: float, h: float, vx: float, vy: float) -> float:
    """The fraction of the move at which it meets a solid that it is not yet touching."""
    meets, sinks, leaves, is_apart = 0.0, 0.0, 1.0, False
    for nx, ny, gap in gaps(solid, x, y, w, h):
        inward = -(nx * vx + ny * vy)
        if gap > -SKIN:
            if gap - inward >= -SKIN:
                return inf
            is_apart |= gap > TOUCH
            meets, sinks = max(meets, gap / inward), max(sinks, (gap + SKIN) / inward)
        elif inward < 0:
            leaves = min(leaves, (gap + SKIN) / inward)
    return meets if is_apart and sinks < leaves else inf
