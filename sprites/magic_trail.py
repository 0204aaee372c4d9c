"""What a wizard leaves behind as it moves."""

from typing import NamedTuple

from tickwright import SimulationEngine

SPARK_TICKS = 36
SPACING = 24


class Spark(NamedTuple):
    x: float
    y: float
    size: int
    drift: float
    born: int


class MagicTrail:
    """Sparks in a glow. Their scatter is fixed, so they take nothing from the game's generator."""

    def __init__(self, color: str) -> None:
        self._color = color
        self._sparks: list[Spark] = []
        self._count = 0

    def lay(
        self, tick: int, start: tuple[float, float], end: tuple[float, float], *, is_bright: bool
    ) -> None:
        (x, y), (dx, dy) = start, (end[0] - start[0], end[1] - start[1])
        count = int(max(abs(dx), abs(dy)) // SPACING)
        for place in range(count):
            self._count += 1
            along, scatter = place / count, self._count * 0.618 % 1 - 0.5
            size = self._count % 3 + (4 if is_bright else 1)
            # Each appears as the wizard passes it.
            born = tick + round(6 * along)
            self._sparks.append(
                Spark(x + dx * along, y + dy * along + 14 * scatter, size, scatter, born)
            )

    def update(self, engine: SimulationEngine) -> None:
        self._sparks = [each for each in self._sparks if engine.tick - each.born < SPARK_TICKS]
        if not self._sparks:
            return
        with engine.blend("add"):
            for x, y, size, drift, born in self._sparks:
                if (age := engine.tick - born) < 0:
                    continue
                y += drift * age * 1.6
                strength = 8 - 8 * age // SPARK_TICKS  # In a few steps, since each glow is kept.
                engine.draw_light((x, y), size * 5 + 18, f"{self._color}{strength * 14:02x}")
                arm = (size + 1) * strength / 4.5
                for across, down in ((arm, arm / 5), (arm / 5, arm)):
                    engine.draw_ellipse((x - across, y - down, 2 * across, 2 * down), "#fffbe8")
