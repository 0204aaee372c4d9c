"""The bar at the right edge of a log or a list."""

from ..._base.geometry import Box
from ..._input.events import Event, MouseDown, MouseMove, MouseUp
from ..._sim.engine import SimulationEngine

WIDTH = 16
WHEEL_ROWS = 3


class Scrollbar:
    def __init__(self) -> None:
        self._is_dragged = False
        self._turned = 0.0

    def draw(
        self, engine: SimulationEngine, box: Box, first: float, shown: float, total: int
    ) -> None:
        track = box.h - 12
        length = min(track, max(18, track * shown / max(1, total)))
        top = (
            box.y + 6 + (track - length) * (min(1, first / (total - shown)) if total > shown else 0)
        )
        engine.draw_rect((box.right - 11, top, 5, length), engine.theme.hover, radius=2)

    def dragged_to(self, event: Event, box: Box) -> float | None:
        """How far down, from 0 to 1, if this event moves the bar."""
        if isinstance(event, MouseDown):
            self._is_dragged = event.x >= box.right - WIDTH
        if not (self._is_dragged and isinstance(event, MouseDown | MouseMove | MouseUp)):
            return None
        return min(1, max(0, (event.y - box.y - 12) / max(1, box.h - 24)))

    def rows_for(self, notches: float) -> int:
        """Whole rows downward. A touchpad's fractions add up."""
        self._turned -= max(-1000, min(1000, notches)) * WHEEL_ROWS
        rows = int(self._turned)
        self._turned -= rows
        return rows
