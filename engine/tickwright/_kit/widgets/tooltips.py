"""The note that appears when the pointer or the focus rests on a widget."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..._base.geometry import Box
from ..._input.events import Event, MouseDown, MouseMove
from ..._input.state import Stroke
from ..._sim.engine import SimulationEngine

if TYPE_CHECKING:
    from .base import Widget

DELAY_TICKS = 30
_WIDTH_IN_LETTERS = 18


class Tooltips:
    def __init__(self) -> None:
        self._by_mouse = False
        """Whether the mouse was used more lately than the keyboard or a gamepad."""
        self._offered: Widget | None = None
        self._subject: tuple[Widget, Box] | None = None
        self._age = 0

    def begin_tick(self, strokes: Sequence[Stroke | Event]) -> None:
        self._offered = None
        for stroke in strokes:
            if isinstance(stroke, Stroke | MouseDown | MouseMove):
                self._by_mouse = not isinstance(stroke, Stroke)
            if isinstance(stroke, Stroke | MouseDown):
                self._subject = None

    def offer(self, engine: SimulationEngine, widget: Widget) -> None:
        """A later widget is above an earlier one, or inside it."""
        if engine.mouse.over(widget.box) if self._by_mouse else widget.has_focus(engine):
            self._offered = widget

    def draw(self, engine: SimulationEngine) -> None:
        if self._offered is None:
            self._subject = None
            return
        text, box = self._offered._tooltip_now(engine, self._by_mouse)
        self._age = self._age + 1 if self._subject == (self._offered, box) else 1
        self._subject = self._offered, box
        if text and self._age >= DELAY_TICKS:
            _draw_note(engine, text, box, engine.mouse.x if self._by_mouse else box.center[0])


def _draw_note(engine: SimulationEngine, text: str, subject: Box, middle: float) -> None:
    """Below its subject, or above if only that fits, and never off the screen."""
    theme = engine.theme
    size, margin = theme.text_size * 0.875, theme.gap
    room = max(1, min(size * _WIDTH_IN_LETTERS, engine.width - 3 * margin))
    natural, _ = engine.measure_text(text, size=size, font=theme.font)
    room = min(room, natural + 1)
    _, height = engine.measure_text(text, size=size, font=theme.font, width=room)
    width, height = round(room + 2 * margin), round(height + margin)
    x = round(max(0, min(middle - width / 2, engine.width - width - margin / 2)))
    y = subject.bottom + margin
    if y + height > engine.height:
        y = max(0, subject.y - margin - height)
    engine.draw_rect((x, y, width, height), theme.well, radius=theme.radius)
    engine.draw_rect((x, y, width, height), theme.muted, radius=theme.radius, thickness=1)
    engine.draw_text(
        text, x + margin, y + margin // 2, size=size, font=theme.font, width=room, color=theme.text
    )
