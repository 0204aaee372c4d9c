"""The way to a goal from every cell, by Dijkstra's search."""

from __future__ import annotations

from collections.abc import Sequence
from heapq import heappop, heappush
from math import inf, sqrt
from typing import Any

from ..._base.geometry import Point
from .board import STRAIGHT, Board, Cell
from .places import Places, to_cell


class FlowField:
    """The way to the nearest goal from every cell, as the grid was when it was made."""

    def __init__(self, board: Board, places: Places, goals: list[Cell], diagonal: bool) -> None:
        self._board, self._places, self._costs = board, places, board.costs[:]
        self._exits, self._steps = bytes(board.exits), board.steps(diagonal)
        self._goals, self._diagonal = goals, diagonal
        starts = [number for number in map(board.number, goals) if self._costs[number]]
        self._spent = dict.fromkeys(starts, 0.0)
        self._next = {number: number for number in starts}
        self._done: set[int] = set()
        self._totals, self._queues = [0.0], {0.0: starts}
        self._targets: dict[Cell, Point | None] = {}

    def __checksum__(self) -> Any:
        return self._goals, self._diagonal

    def distance(self, cell: Sequence[int]) -> float | None:
        """The cost of the way from the cell to the nearest goal, or None if there is no way."""
        number = self._reach(to_cell(cell, "cell"))
        return self._spent[number] / STRAIGHT if number else None

    def next_cell(self, cell: Sequence[int]) -> Cell | None:
        """The cell to step to. None in a goal, and where there is no way."""
        number = self._reach(to_cell(cell, "cell"))
        if not number or self._next[number] == number:
            return None
        return self._board.cell(self._next[number])

    def direction(self, x: float, y: float) -> Point:
        """From a point of the world to the middle of the next cell, with a length of 1; or (0, 0)."""
        cell = self._places.cell_at(x, y)
        if (target := self._targets.get(cell)) is None:
            if (step := self.next_cell(cell)) is None:
                return 0.0, 0.0
            target = self._targets[cell] = self._places.center(step)
        dx, dy = target[0] - x, target[1] - y
        length = sqrt(dx * dx + dy * dy)
        return dx / length, dy / length

    def _reach(self, cell: Cell) -> int:
        """Its number, or 0 if there is no way. The search goes only as far as it is asked."""
        wanted, costs, done = self._board.number(cell), self._costs, self._done
        if not costs[wanted]:
            return 0
        spent, following, totals, queues = self._spent, self._next, self._totals, self._queues
        known, exits, steps = spent.get, self._exits, self._steps
        while totals and wanted not in done:
            so_far = heappop(totals)
            for here in queues.pop(so_far):
                if here in done:
                    continue
                done.add(here)
                cost = costs[here]
                for step, length in steps[exits[here]]:
                    there = here + step
                    if there not in done and (total := so_far + length * cost) < known(there, inf):
                        spent[there], following[there] = total, here
                        if total in queues:
                            queues[total].append(there)
                        else:
                            queues[total] = [there]
                            heappush(totals, total)
        return wanted if wanted in done else 0
