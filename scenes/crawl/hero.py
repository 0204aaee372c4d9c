"""The figure that walks about the map. The rules never wait for it."""

from typing import Any

from tickwright import SimulationEngine

from .dungeon import Cell

TICKS_A_ROOM = 16
SIZE = 128


class Hero:
    """(x, y) is in cells."""

    def __init__(self, cell: Cell) -> None:
        self.x: float = cell[0]
        self.y: float = cell[1]
        self.is_facing_right = True
        self._goal = cell
        self._path: list[Cell] = []

    @property
    def is_walking(self) -> bool:
        return bool(self._path)

    def head_for(self, cell: Cell) -> None:
        """One tick of the walk there. It hurries when it is behind, and jumps what has no way."""
        if cell != self._goal:
            is_next_door = abs(cell[0] - self._goal[0]) + abs(cell[1] - self._goal[1]) == 1
            self._goal = cell
            self._path.append(cell)
            if not is_next_door or len(self._path) > 3:
                (self.x, self.y), self._path = cell, []
        if self._path:
            (x, y), pace = self._path[0], len(self._path) / TICKS_A_ROOM
            if x != self.x:
                self.is_facing_right = x > self.x
            self.x += min(pace, max(-pace, x - self.x))
            self.y += min(pace, max(-pace, y - self.y))
            if (self.x, self.y) == (x, y):
                del self._path[0]

    def draw(self, engine: SimulationEngine, x: float, y: float, size: float, **style: Any) -> None:
        is_striding = self.is_walking and engine.tick // 4 % 2 == 0
        image = "images/crawl/striding.png" if is_striding else "images/crawl/standing.png"
        y -= size / 24 if is_striding else 0
        engine.draw(image, x, y, self.is_facing_right, scale=size / SIZE, **style)
