"""What every side of a comparison shares: the art, and where things start."""

import os
import random
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

ROOT = Path(__file__).resolve().parents[1]
BALL = str(ROOT / "benchmarks" / "images" / "ball.png")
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


def turn_of(index: int) -> float:
    """Degrees a tick."""
    return 1 + index % 5


def style_of(index: int) -> tuple[float, tuple[int, int, int]]:
    """A scale and a tint. No two of 10,000 have the same tint."""
    return 0.5 + index % 13 / 10, (255 - index % 100, 255 - index // 100 % 100, 200)


def label(index: int, tick: int) -> tuple[str, int, int]:
    """A label's text and place. Each tick, a tenth of them change."""
    score = index * 37 + (tick + index) // 10
    return f"Score {score}", index % 8 * 100, index // 8 % 25 * 24


def scattered_boxes(count: int) -> list[tuple[int, int, int, int]]:
    """In a world that grows with their number, so that each overlaps about one other."""
    pick, side = random.Random(1).randrange, int(count**0.5 * 64)
    return [(pick(side), pick(side), 32, 32) for _ in range(count)]


def scroll_at(tick: int) -> tuple[int, int]:
    """The view's top left."""
    return 64 + tick * 5 % 20_000, 64 + tick * 3 % 20_000


def scratch() -> Path:
    """Where run.py has put the generated maps."""
    return Path(os.environ["BENCHMARK_SCRATCH"])


def peak_megabytes() -> float:
    """Of this process alone: getrusage would count its parent's peak too."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
