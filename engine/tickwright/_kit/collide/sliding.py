"""Moving a box through a solid world."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, inf, radians
from typing import Any, ClassVar, NamedTuple

from ..._base.geometry import Box, Numbers, Point, check_finite, to_box
from .polygons import Solid, make
from .slopes import drop_to, gaps, slide_slanted
from .solids import READY, OwnTerrain, Solids, gather, listed, place_of
from .upright import TOUCH, UP, Outcome, slide_upright

LIFT = 4
"""A solid that is at most this far into a box's feet lifts it."""
MAX_SLOPE = 50
_FIXED = tuple, OwnTerrain
_REAL = float, int
_NOTHING: Sequence[Solid] = ()


class Footing(NamedTuple):
    """What the next move needs to know of this one."""

    floor: Any
    normal: Point | None
    place: Point | None
    """Where the floor was."""
    one_way: Sequence[Solid]


@dataclass(frozen=True)
class Slide:
    """Where a box ended, and what stopped it."""

    box: Box
    on_floor: bool
    on_ceiling: bool
    on_wall: bool
    _footing: ClassVar[Footing] = Footing(None, None, None, ())

    @property
    def floor(self) -> Any:
        """What it stands on, as that was given: an entity, a box, a polygon or a layer; or None."""
        return self._footing.floor

    @property
    def normal(self) -> Point | None:
        """The way that the floor faces, with a length of 1: (0, -1) if it is level; or None."""
        return self._footing.normal

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle leaves the floor behind, as that may be anything."""
        return vars(self) | {"_footing": Footing(None, self.normal, None, ())}


def move_and_slide(
    box: Numbers,
    dx: float,
    dy: float,
    solids: Solids,
    *,
    one_way: Solids = (),
    snap: float = 0,
    max_slope: float = MAX_SLOPE,
    previous: Slide | None = None,
) -> Slide:
    """Move the box in a straight line, and slide along whatever it meets, at any speed.

    `solids` is a tile layer, a layer's `shapes`, or a list of those, of boxes, of entities and of
    polygons. A solid that is up to 4 pixels into the box's feet lifts it. Any other that it starts
    inside does not hold it.

    - `one_way`: solids that stop only what falls on them from above.
    - `snap`: a box that starts on a floor, and does not jump, steps down this far to stay on one.
    - `max_slope`: the steepest floor, in degrees. Give 0 in a game that is seen from above.
    - `previous`: this box's last `Slide`. If what it stood on has moved, the box moves with it.
    """
    x, y, w, h = to_box(box, "box")
    if not (type(dx) in _REAL and type(dy) in _REAL and abs(dx) < 1e300 and abs(dy) < 1e300):
        dx, dy = check_finite(dx, "dx"), check_finite(dy, "dy")
    if not isinstance(solids, READY):
        solids = listed(solids)
    if not isinstance(one_way, READY):
        one_way = listed(one_way)
    if snap or previous is not None or (max_slope is not MAX_SLOPE and max_slope != 0):
        return Mover(w, h, solids, one_way, max_slope).walk(x, y, dx, dy, snap, previous)
    # Most moves meet nothing but boxes, and have no need of a Mover.
    left, right = (x - 1, x + w + dx + 1) if dx > 0 else (x + dx - 1, x + w + 1)
    top, bottom = (y - 1, y + h + dy + 1) if dy > 0 else (y + dy - 1, y + h + 1)
    near, ledges = gather(solids, left, top, right, bottom), _NOTHING
    if one_way is not _NOTHING:
        ledges = gather(one_way, left, top, right, bottom + LIFT)
    if not near and not ledges and (dx or dy):
        return _slide((x + dx, y + dy, w, h), None, UP, False, False, ledges)
    lowest, highest = y + h - TOUCH, y + h - LIFT - TOUCH
    for solid in (*near, *ledges) if ledges else near:
        if solid[5] or (highest <= solid[1] < lowest and _can_rise(solid)):
            return Mover(w, h, solids, one_way, max_slope).walk(x, y, dx, dy, 0, None)
    x, y, floor, _, on_ceiling, on_wall = slide_upright(x, y, w, h, dx, dy, near, ledges)
    if floor and not floor[0] <= x + w / 2 <= floor[0] + floor[2]:
        floor = _under_middle((*near, *ledges), x + w / 2, floor)
    return _slide((x, y, w, h), floor, UP, on_ceiling, on_wall, ledges)


def _slide(
    box: tuple[float, float, float, float],
    floor: Solid | None,
    normal: Point,
    on_ceiling: bool,
    on_wall: bool,
    ledges: Sequence[Solid],
) -> Slide:
    # A frozen dataclass's own __init__ takes a tenth of a move's time.
    slide = object.__new__(Slide)
    fields = slide.__dict__
    fields["box"], fields["on_floor"] = make(Box, box), floor is not None
    fields["on_ceiling"], fields["on_wall"] = on_ceiling, on_wall
    if floor:
        owner = floor[4]
        place = None if isinstance(owner, _FIXED) else place_of(owner)
        fields["_footing"] = make(Footing, (owner, normal, place, ledges))
    elif ledges:
        fields["_footing"] = make(Footing, (None, None, None, ledges))
    return slide


def _can_rise(solid: Solid) -> bool:
    return not isinstance(solid[4], OwnTerrain) or solid[4]._can_rise


def _under_middle(solids: Sequence[Solid], middle: float, floor: Solid) -> Solid:
    for solid in solids:
        if solid[1] == floor[1] and solid[0] <= middle <= solid[0] + solid[2]:
            return solid
    return floor


def _floor_under(
    solids: Sequence[Solid], x: float, y: float, w: float, h: float, level: float
) -> tuple[Solid | None, Point]:
    """Of the floors that the box stands on, the one nearest to its middle."""
    best, normal, least = None, UP, inf
    for solid in solids:
        if solid[1] - y - h <= TOUCH:
            drop, nx, ny = drop_to(solid, x, y, w, h)
            if abs(drop) <= 2 * TOUCH and -ny >= level:
                aside = max(solid.x - x - w / 2, x + w / 2 - solid.x - solid.w)
                if aside < least:
                    best, normal, least = solid, (nx, ny), aside
    return best, normal


class Mover:
    """One move of one box, in its steps: ride, be lifted, slide, and snap."""

    def __init__(self, w: float, h: float, solids: Any, one_way: Any, max_slope: float) -> None:
        if not 0 <= check_finite(max_slope, "max_slope") < 90:
            raise ValueError(f"max_slope is in degrees, from 0 to under 90, not {max_slope!r}.")
        self.w, self.h, self.solids, self.one_way = w, h, solids, one_way
        # Rounded, as the last bit of a cosine differs between platforms.
        self.level = round(cos(radians(max_slope)) - 1e-9, 10) if max_slope else 1
        self._area = 0.0, 0.0, -1.0, -1.0
        self._found: tuple[Sequence[Solid], Sequence[Solid]] = (), ()
        self._left_out: Any = None

    def nearby(
        self, left: float, top: float, right: float, bottom: float
    ) -> tuple[Sequence[Solid], Sequence[Solid]]:
        a, b, c, d = self._area
        if left < a or top < b or right > c or bottom > d:
            self._area = area = left - 2, top - 2, right + 2, bottom + LIFT
            ledges = _NOTHING if self.one_way is _NOTHING else gather(self.one_way, *area)
            self._found = gather(self.solids, *area), ledges
        if (owner := self._left_out) is None:
            return self._found
        solids, ledges = ([each for each in part if each[4] is not owner] for part in self._found)
        return solids, ledges

    def slide(self, x: float, y: float, dx: float, dy: float) -> Outcome:
        w, h = self.w, self.h
        left, right = (x - 1, x + w + dx + 1) if dx > 0 else (x + dx - 1, x + w + 1)
        top, bottom = (y - 1, y + h + dy + 1) if dy > 0 else (y + dy - 1, y + h + 1)
        solids, ledges = self.nearby(left, top, right, bottom)
        for solid in (*solids, *ledges):
            if solid[5]:
                return slide_slanted((x, y, w, h), dx, dy, self.nearby, self.level)
        outcome: Outcome = make(Outcome, slide_upright(x, y, w, h, dx, dy, solids, ledges))
        return outcome

    def walk(
        self, x: float, y: float, dx: float, dy: float, snap: float, previous: Slide | None
    ) -> Slide:
        check_finite(snap, "snap", 0)
        if previous is not None and not isinstance(previous, Slide):
            raise TypeError(f"previous is the last move's Slide, or None, not {previous!r}.")
        w, h, start = self.w, self.h, y
        if previous:
            x, y = self._ride(x, y, previous)
        is_falling, is_crushed = dy >= 0, False
        depth, lift = self._sunk(x, y, previous if is_falling else None, start)
        if lift:
            lifted = self.slide(x, y, 0, -depth)
            is_crushed = lifted.y > y - depth + TOUCH
            y = lifted.y if is_crushed or lift.slants else lift.y - h
        end = self.slide(x, y, dx, 0 if is_crushed else dy)
        to_x, to_y, floor, normal, on_ceiling, on_wall = end
        if is_falling and (floor or lift or snap):
            under = self._floor_at(to_x, to_y)
            if not under[0] and snap and (floor or self._floor_at(x, y)[0]):
                to_y, under = self._snapped(to_x, to_y, snap)
            if under[0]:
                floor, normal = under
        ledges = self.nearby(to_x, to_y, to_x + w, to_y + h + LIFT)[1]
        floor = floor or (lift if is_crushed else None)
        on_ceiling = bool(on_ceiling or is_crushed)
        return _slide((to_x, to_y, w, h), floor, normal, on_ceiling, bool(on_wall), ledges)

    def _ride(self, x: float, y: float, previous: Slide) -> Point:
        floor, _, was, _ = previous._footing
        # A box that the game has put somewhere else has left its platform.
        if was is None or not self._is_at(x, y, previous):
            return x, y
        now = place_of(floor)
        if now is None or now == was:
            return x, y
        self._left_out = floor
        x, y = self.slide(x, y, now[0] - was[0], now[1] - was[1])[:2]
        self._left_out = None
        return x, y

    def _is_at(self, x: float, y: float, previous: Slide) -> bool:
        box = previous.box
        return abs(y + self.h - box.bottom) < 0.999 and box.x - self.w <= x <= box.right

    def _sunk(
        self, x: float, y: float, previous: Slide | None, start: float
    ) -> tuple[float, Solid | None]:
        """How far its feet are into something that lifts it, and what."""
        w, h = self.w, self.h
        solids, ledges = self.nearby(x - 1, y - 1, x + w + 1, y + h + 1)
        # A one-way solid lifts only what was above it, and so not what jumps or drops through.
        if ledges and previous and self._is_at(x, start, previous):
            drops = (drop_to(each, *previous.box)[0] for each in previous._footing.one_way)
            if any(-2 * TOUCH <= drop <= LIFT for drop in drops):
                solids = (*solids, *ledges)
        most, found = TOUCH, None
        for solid in solids:
            if solid[1] < y + h - TOUCH and _can_rise(solid):
                depth = -drop_to(solid, x, y, w, h)[0]
                if most < depth <= LIFT + TOUCH and depth < h and _is_in(solid, x, y, w, h):
                    most, found = depth, solid
        return most, found

    def _floor_at(self, x: float, y: float) -> tuple[Solid | None, Point]:
        solids, ledges = self.nearby(x - 1, y - 1, x + self.w + 1, y + self.h + 1)
        return _floor_under((*solids, *ledges), x, y, self.w, self.h, self.level)

    def _snapped(self, x: float, y: float, snap: float) -> tuple[float, tuple[Solid | None, Point]]:
        w, h = self.w, self.h
        solids, ledges = self.nearby(x - 1, y - 1, x + w + 1, y + h + snap + 1)
        drops = [drop_to(solid, x, y, w, h)[0] for solid in (*solids, *ledges)]
        drop = min((drop for drop in drops if drop >= -2 * TOUCH), default=snap + 1)
        if drop <= snap + TOUCH and (under := self._floor_at(x, y + drop))[0]:
            return y + drop if under[1] != UP else under[0].y - h, under
        return y, (None, UP)


def _is_in(solid: Solid, x: float, y: float, w: float, h: float) -> bool:
    return all(gap < -TOUCH for _, _, gap in gaps(solid, x, y, w, h))
