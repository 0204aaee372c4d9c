"""The slider."""

import math
from collections.abc import Callable, Iterator
from typing import Any, Unpack

from ..._base.geometry import Box, Point, check_finite
from ..._input.events import Event, MouseDown, MouseMove
from ..._input.state import Stroke
from ..._sim.engine import SimulationEngine
from .base import Placement, draw_themed, elided, themed_layout
from .settings import Setting

_PRESSES_END_TO_END = 20
_STEPS = {"left": -1, "right": 1, "pagedown": -5, "pageup": 5}


class Slider(Setting):
    """A number from `low` to `high`. Drag it, or use Left, Right, Home, End and the page keys.

    With `step` it keeps to multiples of that from `low`, so `step=1` gives whole numbers. Each
    move calls `on_change(value)`. `format(value)` gives the text beside it.
    """

    _kind = "slider"

    def __init__(
        self,
        label: str,
        value: float = 0,
        low: float = 0,
        high: float = 1,
        *,
        step: float | None = None,
        format: Callable[[float], str] | None = None,
        on_change: Callable[[float], Any] | None = None,
        enabled: bool = True,
        **placement: Unpack[Placement],
    ) -> None:
        super().__init__(label, on_change, enabled, **placement)
        if not check_finite(low, "low") < check_finite(high, "high"):
            raise ValueError(f"A slider's low must be below its high, not {low!r} and {high!r}.")
        if step is not None and not check_finite(step, "step") > 0:
            raise ValueError(f"A slider's step must be above 0, not {step!r}.")
        self._low, self._high, self._step = low, high, step
        self._format = format or self._usual_text
        self._is_held = False
        """Whether the last press was on the track, and not on the label."""
        self.value = value

    @property
    def value(self) -> float:
        """The number. What you assign is kept between the ends, and calls nothing back."""
        return self._number

    @value.setter
    def value(self, value: float) -> None:
        self._number = min(self._high, max(self._low, check_finite(value, "A slider's value")))

    def _recorded_value(self) -> float:
        return self._number

    def _usual_text(self, value: float) -> str:
        if (self._low, self._high) == (0, 1):
            return f"{value:.0%}"
        digits = max(0, 2 - math.floor(math.log10(self._high - self._low) + 1e-9))
        return f"{value if self._step else round(value, digits):.10g}"

    def _snapped(self, value: float) -> float:
        """To a step, and without the dust of sums such as 0.1 + 0.2."""
        low, high, step = self._low, self._high, self._step
        if step:
            nearest = low + round((value - low) / step) * step
            value = high if abs(high - value) < abs(nearest - value) else nearest
        return min(high, max(low, round(value, 9 - math.floor(math.log10(high - low)))))

    def _on_key(self, engine: SimulationEngine, stroke: Stroke) -> bool:
        if stroke.chord in ("home", "end"):
            self._change(engine, self._low if stroke.chord == "home" else self._high)
        elif stroke.chord in _STEPS:
            step = self._step or (self._high - self._low) / _PRESSES_END_TO_END
            self._change(engine, self._snapped(self.value + _STEPS[stroke.chord] * step))
        else:
            return False
        return True

    def _on_event(self, engine: SimulationEngine, event: Event) -> None:
        track = self._track(engine)
        if isinstance(event, MouseDown):
            reach = engine.theme.text_size
            self._is_held = track.x - reach <= event.x <= track.right + reach
        if isinstance(event, MouseDown | MouseMove) and self._is_held:
            fraction = min(1, max(0, (event.x - track.x) / track.w))
            self._change(engine, self._snapped(self._low + fraction * (self._high - self._low)))

    def _clicks_for(self, engine: SimulationEngine, value: Any) -> Iterator[Point]:
        low, high = self._low, self._high
        if not low <= check_finite(value, f"The value of {self.label!r}") <= high:
            raise ValueError(f"{self.label!r} goes from {low} to {high}, so not to {value!r}.")
        if abs((nearest := self._snapped(value)) - value) > (high - low) * 1e-6:
            raise ValueError(
                f"{self.label!r} moves in steps of {self._step}: the nearest to {value} is {nearest}."
            )
        if value != self.value:
            yield self._knob(self._track(engine), value)

    def _readout_width(self, engine: SimulationEngine) -> float:
        """The same for every value, or the track would move under the pointer."""
        ends = (
            themed_layout(engine, str(self._format(end))).width for end in (self._low, self._high)
        )
        widest = max(ends)
        return max(widest, engine.theme.text_size * 2.75) + engine.theme.gap if widest else 0

    def _part_width(self, engine: SimulationEngine) -> float:
        return engine.theme.text_size * 10 + self._readout_width(engine)

    def _track(self, engine: SimulationEngine) -> Box:
        """From the knob's middle at one end to its middle at the other."""
        part, size = self._part(engine), engine.theme.text_size
        width, height = part.w - self._readout_width(engine) - size * 1.25, max(2, size * 3 // 8)
        return Box(
            part.x + size // 2, part.y + (part.h - height) // 2, max(1, round(width)), height
        )

    def _knob(self, track: Box, value: float) -> Point:
        return track.x + track.w * (value - self._low) / (self._high - self._low), track.center[1]

    def _draw_part(self, engine: SimulationEngine, part: Box) -> None:
        theme, track = engine.theme, self._track(engine)
        (x, y), radius = self._knob(track, self.value), min(theme.radius, track.h / 2)
        ink = theme.text if self.enabled else theme.muted
        engine.draw_rect(track, theme.hover, radius=radius)
        filled = theme.accent if self.enabled else theme.muted
        engine.draw_rect(track._replace(w=x - track.x), filled, radius=radius)
        half = theme.text_size // 2 + (1 if self._is_hovered(engine) else 0)
        knob = Box(round(x) - half, y - half, 2 * half, 2 * half)
        engine.draw_rect(knob, ink, radius=min(half, 2 * theme.radius))
        if room := self._readout_width(engine):
            text = elided(engine, str(self._format(self.value)), room)
            draw_themed(engine, text, part.right - theme.gap, y, anchor="right", color=theme.muted)
