"""How a flame wavers."""

from tickwright import Box, SimulationEngine

WAVERS = (0, 2, 1, 3, 1, -1, 0, -2, 1, 2, 0, -3, -1, 1, -1, 2, 3, 0, -2, -1, 1, 0, -2)
TICKS_A_WAVER = 6
LIVELY_TICKS = 8 * 60
KINDLING_TICKS = 6


def is_kindling(engine: SimulationEngine, area: Box) -> bool:
    """For a scene's first moment, dim the area in place of lighting it.

    The first light loads NumPy, and the window should not wait for that to open.
    """
    if engine.tick <= KINDLING_TICKS:
        with engine.blend("multiply"):
            engine.draw_rect(area, "#b09088")
    return engine.tick <= KINDLING_TICKS


class Flicker:
    """It takes nothing from the game's generator, and settles when the player has gone away,
    so that an idle window has nothing to draw."""

    def __init__(self) -> None:
        self._settles_at = LIVELY_TICKS
        self._step = 0

    def update(self, engine: SimulationEngine) -> None:
        if engine.events:
            self._settles_at = engine.tick + LIVELY_TICKS
        if engine.tick < self._settles_at and engine.tick % TICKS_A_WAVER == 0:
            self._step += 1

    def waver(self, flame: int = 0) -> float:
        """From -1 to 1. Each flame has its own."""
        return WAVERS[(self._step + 7 * flame) % len(WAVERS)] / 3
