import math
from collections.abc import Sequence

from tickwright import SimulationEngine

from .frozen_statue import FrozenStatue


class StarshipRobot(FrozenStatue):
    """A statue that drives back and forth between two points."""

    def __init__(self, begin_and_end: Sequence[Sequence[float]]) -> None:
        begin, end = begin_and_end
        super().__init__(begin)
        self.begin_and_end = (begin, end)
        self.destination = end
        self.speed: float = 6
        self.image_name = "images/starshipRobot.png"

    def move_toward_destination(self) -> bool:
        """Move `speed` pixels, and say whether the destination was less than two moves away."""
        goal_x, goal_y = self.destination
        dx, dy = goal_x - self.x, goal_y - self.y
        distance = math.hypot(dx, dy)
        if distance:
            self.x += self.speed * dx / distance
            self.y += self.speed * dy / distance
        self.is_facing_right = dx > 0
        return distance < 2 * self.speed

    def update_destination(self) -> None:
        """Aim at the other end."""
        begin, end = self.begin_and_end
        self.destination = begin if tuple(self.destination) == tuple(end) else end

    def update(self, engine: SimulationEngine) -> None:
        if self.move_toward_destination():
            self.update_destination()
        super().update(engine)
