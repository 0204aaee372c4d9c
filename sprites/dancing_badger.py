from collections.abc import Iterable, Sequence

from .dance_step import DanceStep
from .starship_robot import StarshipRobot


class DancingBadger(StarshipRobot):
    """A robot whose destinations are the steps of a dance."""

    def __init__(self, position: Sequence[float], dance_steps: Iterable[DanceStep]) -> None:
        self.dance_steps = list(dance_steps)
        if not self.dance_steps:
            raise ValueError("A dance needs at least one step.")
        super().__init__((position, self.dance_steps[0].position_after(position)))
        self.step_index = 1 % len(self.dance_steps)
        self.speed = 2
        self.image_name = "images/dancingBadger.png"

    def update_destination(self) -> None:
        """Aim at the next step, and start over after the last."""
        self.destination = self.dance_steps[self.step_index].position_after(self.destination)
        self.step_index = (self.step_index + 1) % len(self.dance_steps)
