"""The base of a game's own widgets. Its hooks are apart from Widget, whose subclasses own all names."""

from numbers import Real
from typing import Any, Unpack

from ..._base.geometry import Point, to_point
from ..._input.events import Event
from ..._input.state import Stroke
from ..._sim.engine import SimulationEngine
from .base import InputWidget, Placement, draw_ring, row_height


class CustomWidget(InputWidget):
    """Subclass it for a widget of your own that takes input, and override any of its four hooks.

    It is laid out, focused and listed in `frame.controls` like any other, and gets the focus ring.
    """

    _kind = "custom"
    value: Any = None
    """What a replay checks in place of its look, if it is made of numbers, texts and lists."""

    def __init__(
        self, label: str = "", *, enabled: bool = True, **placement: Unpack[Placement]
    ) -> None:
        super().__init__(label, enabled, **placement)

    def measure(self, engine: SimulationEngine, room: float) -> Point:
        """Its natural width and height, when there is `room` for that much width."""
        return engine.theme.text_size * 8, row_height(engine) + 1.5 * engine.theme.gap

    def draw(self, engine: SimulationEngine) -> None:
        """Draw it in `self.box`, in the screen's pixels."""

    def on_key(self, engine: SimulationEngine, key: str) -> bool:
        """A press or a repeat, such as "left" or "ctrl+z", while it has the focus.

        A gamepad's controls come as keys too. Return True if you used it, or else it may move the focus.
        """
        return False

    def on_event(self, engine: SimulationEngine, event: Event) -> None:
        """The left button going down on it, then each move and the release; or the wheel over it."""

    def _recorded_value(self) -> Any:
        return _plain(self.value)

    def _natural_size(self, engine: SimulationEngine, room: float) -> Point:
        name = f"What {type(self).__name__}.measure returns"
        return to_point(self.measure(engine, room), name, "(width, height)")

    def _on_key(self, engine: SimulationEngine, stroke: Stroke) -> bool:
        return bool(self.on_key(engine, stroke.chord))

    def _on_event(self, engine: SimulationEngine, event: Event) -> None:
        self.on_event(engine, event)

    def _draw(self, engine: SimulationEngine) -> None:
        if self._announce(engine):
            draw_ring(engine, self._box)
        self.draw(engine)


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return tuple(map(_plain, value))
    return value if isinstance(value, str | Real) else None
