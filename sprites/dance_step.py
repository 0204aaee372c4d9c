from collections.abc import Sequence
from enum import Enum

STEP_LENGTH = 64


class DanceStep(Enum):
    """One move of a dance."""

    UP = (0, -1)
    DOWN = (0, 1)
    LEFT = (-1, 0)
    RIGHT = (1, 0)

    def position_after(self, position: Sequence[float]) -> tuple[float, float]:
        x, y = position
        across, down = self.value
        return x + across * STEP_LENGTH, y + down * STEP_LENGTH
