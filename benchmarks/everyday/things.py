"""What every workload moves, and what a workload is."""

from collections.abc import Callable
from typing import NamedTuple

from common import BALL, HEIGHT, WIDTH, movers
from pygame import Surface

from tickwright import Entity, SimulationEngine

Draw = Callable[[Surface, int], object]
TINT, RED = (255, 160, 160), (200, 40, 40)


class Thing(Entity):
    image_name = BALL

    def __init__(self, x: float, y: float, dx: float, dy: float) -> None:
        self.x, self.y, self.dx, self.dy, self.age = x, y, dx, dy, int(x + y)
        self.kind, self.spin = int(x) % 3, 1 + y / 150

    def move(self) -> None:
        self.x = (self.x + self.dx) % WIDTH
        self.y = (self.y + self.dy) % HEIGHT
        self.age += 1


def things(count: int) -> list[Thing]:
    return [Thing(*mover) for mover in movers(count)]


class Work(NamedTuple):
    size: int
    goal: float | None
    ours: Callable[[SimulationEngine, list[Thing]], object]
    """A tick, after the things have moved."""
    plain: Callable[[list[Thing]], Draw]
    scene_size: tuple[int, int] = WIDTH, HEIGHT
