"""Where the player has been able to go in a room, so that it can go there again with something new."""

import heapq
import math
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
_Cell: TypeAlias = tuple[int, int]

_LONGEST_ROAD = 5
"""In cells. A move that goes further is a jump to somewhere else."""
_MOST_CELLS = 5000
_MOST_LANDMARKS = 40


class Roads:
    def __init__(self, cell: int) -> None:
        self.cell = cell
        self.landmarks: list[Point] = []
        """Where something first happened, and the ways out."""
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

    def add_way_out(self, near: Point, way: tuple[int, int]) -> None:
        """To another room. Its landmark lies beyond it, so that going there leads through."""
        reach = _LONGEST_ROAD * self.cell
        self.add_landmark((near[0] + way[0] * reach, near[1] + way[1] * reach))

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
