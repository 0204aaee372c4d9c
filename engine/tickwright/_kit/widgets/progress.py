"""The progress bar."""

from collections.abc import Iterator
from typing import Unpack

from ..._base.colors import Color
from ..._base.geometry import Box, Point, check_finite
from ..._frame.calls import Control, WidgetState
from ..._sim.context import context_of
from ..._sim.engine import SimulationEngine
from .base import Placement, Widget, row_height
from .captions import captioned_size, draw_caption, part_box


class ProgressBar(Widget):
    """Shows how far `value` is from `low` to `high`, as for health. Change any of them at any time."""

    def __init__(
        self,
        label: str = "",
        value: float = 0,
        low: float = 0,
        high: float = 1,
        *,
        color: Color | None = None,
        **placement: Unpack[Placement],
    ) -> None:
        super().__init__(**placement)
        if isinstance(label, int | float):
            raise TypeError(f"A progress bar's label comes first. Did you mean value={label!r}?")
        self.label, self.value, self.low, self.high = label, value, low, high
        self.color = color
        """Of the filled part; None for the theme's accent."""

    def _recorded_states(self) -> Iterator[WidgetState]:
        yield WidgetState("progress", str(self.label), self._fraction())

    def _fraction(self) -> float:
        value, low, high = (
            check_finite(getattr(self, name), f"A progress bar's {name}")
            for name in ("value", "low", "high")
        )
        return float(min(1, max(0, (value - low) / (high - low)))) if high != low else 1

    def _natural_size(self, engine: SimulationEngine, room: float) -> Point:
        width, _ = captioned_size(engine, str(self.label), engine.theme.text_size * 12)
        return width, row_height(engine)

    def _draw(self, engine: SimulationEngine) -> None:
        theme, label = engine.theme, str(self.label)
        context_of(engine).record(Control(label, self._box, False, "progress", False))
        part = part_box(engine, label, self._box, self._box.w / 2)
        draw_caption(engine, label, self._box, part, True)
        height = min(part.h, theme.text_size) if label else part.h
        bar = Box(part.x, part.y + (part.h - height) // 2, part.w, height)
        radius, inner = min(theme.radius, height / 2), bar.inset(2 if height > 8 else 1)
        engine.draw_rect(bar, theme.well, radius=radius)
        engine.draw_rect(bar, theme.border, radius=radius, thickness=1)
        if fraction := self._fraction():
            # Clipped and not shortened, so that a sliver keeps to the rounded end.
            with engine.clip(inner._replace(w=max(1, inner.w * fraction))):
                engine.draw_rect(inner, self.color or theme.accent, radius=max(0, radius - 2))
