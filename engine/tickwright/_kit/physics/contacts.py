"""What touches what."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import pymunk

from ..._base.geometry import Point


@dataclass(frozen=True)
class Contact:
    """Two things that touch. Each is an entity or a solid as it was given, or else a pymunk body."""

    thing: Any
    """The one that was asked about."""
    other: Any
    point: Point
    normal: Point
    """The way that `other` pushes `thing`: (0, -1) for level ground under it."""
    speed: float
    """How fast they were closing when they met, in pixels a second."""
    is_new: bool
    """Whether they met in the last tick."""


class Meeting(NamedTuple):
    a: pymunk.Shape
    b: pymunk.Shape
    point: Point
    normal: Point
    """From a to b."""
    speed: float


class Contacts:
    """Only meetings and partings call back into Python, so a heap at rest costs nothing."""

    def __init__(self, space: pymunk.Space, owner_of: Callable[[pymunk.Shape], Any]) -> None:
        self._owner_of = owner_of
        self._touching: dict[frozenset[pymunk.Shape], Meeting] = {}
        self._new: dict[frozenset[pymunk.Shape], Meeting] = {}
        """Those of this tick, even if they have bounced apart again."""
        self._by_owner: dict[int, list[tuple[Meeting, bool]]] | None = None
        self._before: list[Meeting] = []
        space.on_collision(None, None, begin=self._begin, separate=self._separate)

    def start_tick(self) -> None:
        self._before = list(self._touching.values())
        self._new, self._by_owner = {}, None

    def _begin(self, arbiter: pymunk.Arbiter, space: pymunk.Space, data: Any) -> None:
        (a, b), found = arbiter.shapes, arbiter.contact_point_set
        assert a.body is not None and b.body is not None
        point = _middle(found) or a.body.position
        closing = a.body.velocity_at_world_point(point) - b.body.velocity_at_world_point(point)
        speed = max(0.0, closing.dot(found.normal))
        meeting = Meeting(a, b, point, found.normal, speed)
        key = frozenset((a, b))
        self._touching[key] = self._new[key] = meeting

    def _separate(self, arbiter: pymunk.Arbiter, space: pymunk.Space, data: Any) -> None:
        self._touching.pop(frozenset(arbiter.shapes), None)
        self.forget_answers()

    def forget_answers(self) -> None:
        self._by_owner = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_by_owner": None}

    def of(self, thing: Any) -> list[Contact]:
        """In the order in which they met. None asks for all."""
        return [self._contact(meeting, is_new, thing) for meeting, is_new in self._of(thing)]

    def others(self, thing: Any) -> Iterator[Any]:
        for meeting, _ in self._of(thing):
            a, b = self._owner_of(meeting.a), self._owner_of(meeting.b)
            yield b if a is thing else a

    def _of(self, thing: Any) -> list[tuple[Meeting, bool]]:
        if self._by_owner is None:
            self._by_owner, old = {}, defaultdict(list)
            for meeting in self._before if self._new else ():
                owners, normal = self._facing(meeting)
                old[owners].append(normal)
            for key, meeting in (self._touching | self._new).items():
                if meeting.a.space is None or meeting.b.space is None:
                    continue
                # To roll from one tile of a floor to the next is nothing new, but to hit a wall is.
                owners, (x, y) = self._facing(meeting)
                is_new = key in self._new and all(x * a + y * b < 0.9 for a, b in old[owners])
                if is_new:
                    old[owners].append((x, y))
                for owner in {*owners, id(None)}:
                    self._by_owner.setdefault(owner, []).append((meeting, is_new))
        return self._by_owner.get(id(thing), [])

    def _facing(self, meeting: Meeting) -> tuple[tuple[int, int], Point]:
        """The same whichever shape comes first."""
        a, b = id(self._owner_of(meeting.a)), id(self._owner_of(meeting.b))
        return ((a, b), meeting.normal) if a <= b else ((b, a), _plain(meeting.normal, -1))

    def _contact(self, meeting: Meeting, is_new: bool, thing: Any) -> Contact:
        a, b, point, normal, speed = meeting
        if not is_new and (now := _touch_of(a, b)):
            point, normal = now
        first, second = self._owner_of(a), self._owner_of(b)
        if second is thing or (thing is None and _is_static(a)):
            return Contact(second, first, _plain(point), _plain(normal), speed, is_new)
        return Contact(first, second, _plain(point), _plain(normal, -1), speed, is_new)


def _is_static(shape: pymunk.Shape) -> bool:
    return shape.body is not None and shape.body.body_type == pymunk.Body.STATIC


def _touch_of(a: pymunk.Shape, b: pymunk.Shape) -> tuple[Point, Point] | None:
    try:
        found = a.shapes_collide(b)
    except AssertionError:  # pymunk's answer for shapes that have just parted.
        return None
    point = _middle(found)
    return (point, found.normal) if point else None


def _middle(found: pymunk.ContactPointSet) -> Point | None:
    if not found.points:
        return None
    (x, y), (to_x, to_y) = found.points[0].point_a, found.points[-1].point_b
    return (x + to_x) / 2, (y + to_y) / 2


def _plain(vector: Point, sign: int = 1) -> Point:
    return sign * vector[0] + 0.0, sign * vector[1] + 0.0
