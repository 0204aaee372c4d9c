"""What every side of a comparison shares: the art, and where things start."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

ROOT = Path(__file__).resolve().parents[1]
BALL = str(ROOT / "benchmarks" / "ball.png")
WIDTH, HEIGHT = 800, 600
BACKGROUND = (20, 30, 50)

Step: TypeAlias = Callable[[], object]
"""One frame: update everything, draw it and show it."""


def movers(count: int) -> list[tuple[float, float, float, float]]:
    """x, y and their speeds. Quarter pixels are exact in the 32-bit floats that some sides use."""
    pick = random.Random(1).randrange
    return [
        (pick(WIDTH * 4) / 4, pick(HEIGHT * 4) / 4, pick(-8, 9) / 4, pick(-8, 9) / 4)
        for _ in range(count)
    ]
