"""Where the player has been able to go in a room, so that it can go there again with something new."""

import heapq
import math
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from .observing import Room

Point: TypeAlias = tuple[float, float]
_Cell: TypeAlias = tuple[int, int]

_LONGEST_ROAD = 5
"""In cells. A move that goes further is a jump to somewhere else."""
_MOST_CELLS = 5000
_MOST_LANDMARKS = 40


class Visit(NamedTuple):
    """Where the player once was."""

    scene: str
    room: Room
    point: Point


class Roads:
    def __init__(self, cell: int) -> None:
        self.cell = cell
        self.landmarks: list[Point] = []
        """Where something first happened."""
        self.ways_out: dict[Room, Point] = {}
        """By the room that each leads to."""
        self._points: dict[_Cell, Point] = {}
        self._roads: dict[_Cell, dict[_Cell, None]] = {}

    def add(self, start: Point, end: Point) -> None:
        here, there = self._cell_of(start), self._cell_of(end)
        if 0 < math.dist(here, there) <= _LONGEST_ROAD and len(self._points) < _MOST_CELLS:
            for a, b, point in ((here, there, start), (there, here, end)):
                self._points.setdefault(a, point)
                self._roads.setdefault(a, {})[b] = None

    def add_landmark(self, point: Point) -> None:
        if all(math.dist(point, other) > 2 * self.cell for other in self.landmarks):
            self.landmarks = [*self.landmarks[1 - _MOST_LANDMARKS :], point]

    def add_way_out(self, to: Room, near: Point, way: tuple[int, int]) -> None:
        """Its point lies beyond it, so that going there leads through."""
        reach = _LONGEST_ROAD * self.cell
        self.ways_out[to] = near[0] + way[0] * reach, near[1] + way[1] * reach

    def leads_to(self, point: Point) -> bool:
        return self._cell_of(point) in self._points

    def route(self, start: Point, end: Point) -> list[Point]:
        """Places on a known way from near `start` to as near `end` as it gets."""
        if not self._points:
            return []
        first = min(self._points, key=lambda cell: math.dist(self._points[cell], start))
        came_from: dict[_Cell, _Cell] = {}
        pending = [(0.0, first, first)]
        while pending:
            cost, cell, before = heapq.heappop(pending)
            if cell not in came_from:
                came_from[cell] = before
                for other in self._roads[cell].keys() - came_from.keys():
                    # A long road may have bent round a corner, so short ones are preferred.
                    heapq.heappush(pending, (cost + math.dist(cell, other) ** 1.5, other, cell))
        cell = min(came_from, key=lambda cell: math.dist(self._points[cell], end))
        route = [self._points[cell]]
        while cell != first:
            cell = came_from[cell]
            route.append(self._points[cell])
        return route[::-1]

    def _cell_of(self, point: Point) -> _Cell:
        return int(point[0] // self.cell), int(point[1] // self.cell)


def next_stop(rooms: Mapping[Room, Roads], here: Room, destination: Visit) -> Point | None:
    """In this room: the destination, or the way out that leads to it through the fewest rooms."""
    first_stops: dict[Room, Point | None] = {here: None}
    for room in (pending := [here]):
        for other, way_out in rooms[room].ways_out.items() if room in rooms else ():
            if other not in first_stops:
                first_stops[other] = first_stops[room] or way_out
                pending.append(other)
    return destination.point if here == destination.room else first_stops.get(destination.room)
