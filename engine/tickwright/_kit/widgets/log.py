"""The scrolling log."""

from typing import Unpack

from ..._base.colors import Color
from ..._base.geometry import Box, Point
from ..._base.strings import split_lines
from ..._input.events import Event, Wheel
from ..._input.state import Stroke
from ..._sim.engine import SimulationEngine
from . import scrollbar
from .base import InputWidget, Placement, draw_themed, row_height, themed_layout

_Place = tuple[int, int]
"""A line, and a row of that line as it is wrapped."""


class Log(InputWidget):
    """Lines that wrap and scroll. It costs the same to draw however many it holds.

    The wheel, the bar, Page Up and Page Down scroll it; with the focus, so do the arrows, Home and
    End. A new line brings it back to the end.
    """

    _kind = "log"
    _shrinks = True, True
    _takes_focus_on_click = False

    def __init__(self, *, label: str = "", **placement: Unpack[Placement]) -> None:
        super().__init__(label, True, **placement)
        self.lines: list[str] = []
        """Every line, oldest first."""
        self._colors: dict[int, Color] = {}
        self._top: _Place | None = None
        self._bar = scrollbar.Scrollbar()

    def add(self, text: str, *, color: Color | None = None) -> None:
        """Add the text, which may have several lines."""
        for line in split_lines(str(text)):
            if color is not None:
                self._colors[len(self.lines)] = color
            self.lines.append(line)
        self._top = None

    def clear(self) -> None:
        """Remove every line."""
        self.lines, self._colors, self._top = [], {}, None

    def _recorded_value(self) -> tuple[int, str]:
        return len(self.lines), str(self.lines[-1]) if self.lines else ""

    def _natural_size(self, engine: SimulationEngine, room: float) -> Point:
        return engine.theme.text_size * 24, 6 * row_height(engine) + 2 * engine.theme.gap

    def _inner(self, engine: SimulationEngine) -> Box:
        box, height = self._box.inset(engine.theme.gap), row_height(engine)
        return Box(
            box.x + 4, box.y, max(1, box.w - scrollbar.WIDTH), max(1, box.h // height) * height
        )

    def _page(self, engine: SimulationEngine) -> int:
        return int(self._inner(engine).h // row_height(engine))

    def _rows(self, engine: SimulationEngine, line: int) -> int:
        return len(themed_layout(engine, self.lines[line], self._inner(engine).w).rows)

    def _moved(self, engine: SimulationEngine, place: _Place, rows: int) -> _Place:
        line, row = place[0], place[1] + rows
        while row < 0 and line > 0:
            line -= 1
            row += self._rows(engine, line)
        while line < len(self.lines) and row >= (count := self._rows(engine, line)):
            line, row = line + 1, row - count
        return line, max(0, row)

    def _end(self, engine: SimulationEngine) -> _Place:
        return self._moved(engine, (len(self.lines), 0), -self._page(engine))

    def _depth(self, engine: SimulationEngine, place: _Place) -> float:
        """How many lines lie above, counting the hidden part of a wrapped one."""
        line, row = place
        return line + (row / self._rows(engine, line) if row else 0)

    def _scroll_to(self, engine: SimulationEngine, top: _Place) -> None:
        self._top = top if top < self._end(engine) else None

    def _scroll(self, engine: SimulationEngine, rows: int) -> None:
        self._scroll_to(engine, self._moved(engine, self._top or self._end(engine), rows))

    def _on_shortcut(self, engine: SimulationEngine, stroke: Stroke) -> bool:
        """Even with the focus it takes only what is no button's key."""
        if direction := {"pageup": -1, "pagedown": 1}.get(stroke.chord):
            self._scroll(engine, direction * max(1, self._page(engine) - 1))
        elif stroke.chord in ("up", "down") and self.has_focus(engine):
            self._scroll(engine, 1 if stroke.chord == "down" else -1)
        elif stroke.chord in ("home", "end") and self.has_focus(engine):
            self._scroll_to(engine, (0 if stroke.chord == "home" else len(self.lines), 0))
        else:
            return False
        return True

    def _on_event(self, engine: SimulationEngine, event: Event) -> None:
        if isinstance(event, Wheel):
            self._scroll(engine, self._bar.rows_for(event.amount))
        elif (fraction := self._bar.dragged_to(event, self._box)) is not None:
            line, part = divmod(fraction * self._depth(engine, self._end(engine)), 1)
            rows = self._rows(engine, int(line)) if self.lines else 0
            self._scroll_to(engine, self._moved(engine, (int(line), 0), round(part * rows)))

    def _draw(self, engine: SimulationEngine) -> None:
        self._draw_well(engine)
        inner, height, end = self._inner(engine), row_height(engine), self._end(engine)
        top = min(self._top or end, end)
        line, y = top[0], inner.y - top[1] * height
        with engine.clip(inner):
            while line < len(self.lines) and y < inner.bottom:
                color = self._colors.get(line, engine.theme.text)
                draw_themed(engine, self.lines[line], inner.x, y, width=inner.w, color=color)
                line, y = line + 1, y + self._rows(engine, line) * height
        if end > (0, 0):
            shown = len(self.lines) - self._depth(engine, end)
            self._bar.draw(engine, self._box, self._depth(engine, top), shown, len(self.lines))
