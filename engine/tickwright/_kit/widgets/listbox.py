"""The list."""

from collections.abc import Callable, Sequence
from typing import Any, Unpack

from ..._base.colors import Color
from ..._base.geometry import Box, Point
from ..._frame.calls import Control
from ..._input.events import Event, MouseDown, MouseUp, Wheel
from ..._input.state import Stroke
from ..._sim.context import context_of
from ..._sim.engine import SimulationEngine
from . import scrollbar
from .base import InputWidget, Placement, draw_themed, elided, notify, row_height

_MARGIN = 4


class ListBox(InputWidget):
    """Rows to choose from, each shown as `str(item)`. A click or Enter calls `on_choose(item)`.

    Only the rows in view are drawn. `rows` is how many it has room for by nature.
    """

    _kind = "list"
    _shrinks = True, True

    def __init__(
        self,
        items: Sequence[Any] = (),
        on_choose: Callable[[Any], Any] | None = None,
        *,
        label: str = "",
        rows: int = 6,
        enabled: bool = True,
        **placement: Unpack[Placement],
    ) -> None:
        super().__init__(label, enabled, **placement)
        self.items = items
        """What it lists. Assign another sequence at any time."""
        self.index: int | None = 0
        """The highlighted row, which is kept in view; None for no row."""
        self.on_choose = on_choose
        self._rows, self._first = rows, 0
        self._followed: object = None
        self._bar = scrollbar.Scrollbar()

    def draw_item(self, engine: SimulationEngine, item: Any, box: Box, color: Color) -> None:
        """Draw one row's contents in its box. Override it for richer rows."""
        text = elided(engine, str(item), box.w)
        draw_themed(engine, text, box.x, box.center[1], anchor="left", color=color)

    def _recorded_value(self) -> tuple[int, str | None]:
        count = len(self.items)
        if self.index is None or not count:
            return count, None
        return count, str(self.items[max(0, min(self.index, count - 1))])

    def _row_height(self, engine: SimulationEngine) -> int:
        return row_height(engine) + engine.theme.gap

    def _page(self, engine: SimulationEngine) -> int:
        return max(1, int((self._box.h - 2 * _MARGIN) // self._row_height(engine)))

    def _natural_size(self, engine: SimulationEngine, room: float) -> Point:
        return engine.theme.text_size * 16, self._rows * self._row_height(engine) + 2 * _MARGIN

    def _on_key(self, engine: SimulationEngine, stroke: Stroke) -> bool:
        if (
            stroke[:2] == ("enter", False)
            and self.index is not None
            and self.index < len(self.items)
        ):
            notify(engine, self.on_choose, self.items[self.index])
            return True
        if stroke.chord in ("home", "end") and self.items:
            self.index = 0 if stroke.chord == "home" else len(self.items) - 1
            return True
        return self._step(engine, stroke)

    def _on_shortcut(self, engine: SimulationEngine, stroke: Stroke) -> bool:
        """Let a search field above the list keep the keyboard while the arrows pick a row."""
        focused = context_of(engine).focus.widget
        return focused is not None and focused._kind == "field" and self._step(engine, stroke)

    def _step(self, engine: SimulationEngine, stroke: Stroke) -> bool:
        page = self._page(engine)
        step = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}.get(stroke.chord)
        if step is None or not self.items:
            return False
        self.index = (
            0 if self.index is None else min(max(0, self.index + step), len(self.items) - 1)
        )
        return True

    def _on_event(self, engine: SimulationEngine, event: Event) -> None:
        hidden = len(self.items) - self._page(engine)
        if isinstance(event, Wheel):
            self._first += self._bar.rows_for(event.amount)
        elif hidden > 0 and (fraction := self._bar.dragged_to(event, self._box)) is not None:
            self._first = round(fraction * hidden)
        elif isinstance(event, MouseDown | MouseUp):
            for index, box in self._rows_in_view(engine):
                if box.contains(event.x, event.y):
                    if isinstance(event, MouseDown):
                        self.index = index
                    elif index == self.index:
                        notify(engine, self.on_choose, self.items[index])

    def _rows_in_view(self, engine: SimulationEngine) -> list[tuple[int, Box]]:
        page, height, inner = self._page(engine), self._row_height(engine), self._box.inset(_MARGIN)
        if self.index is not None:
            self.index = max(0, min(self.index, len(self.items) - 1))
        chosen = str(self.items[self.index]) if self.index is not None and len(self.items) else ""
        followed, self._followed = self._followed, (self.index, len(self.items), chosen)
        if self.index is not None and self._followed != followed:
            self._first = min(max(self._first, self.index - page + 1), self.index)
        self._first = max(0, min(self._first, len(self.items) - page))
        width = inner.w - (scrollbar.WIDTH - _MARGIN if len(self.items) > page else 0)
        shown = range(self._first, min(len(self.items), self._first + page))
        return [(i, Box(inner.x, inner.y + n * height, width, height)) for n, i in enumerate(shown)]

    def _draw(self, engine: SimulationEngine) -> None:
        self._draw_well(engine)
        theme, rows = engine.theme, self._rows_in_view(engine)
        for index, box in rows:
            item, is_chosen = self.items[index], self.enabled and index == self.index
            context_of(engine).record(Control(str(item), box, self.enabled, "item", False))
            if is_chosen or (self.enabled and engine.mouse.over(box)):
                face = theme.accent if is_chosen else theme.button
                engine.draw_rect(box, face, radius=max(0, theme.radius - 2))
            ink = theme.on_accent if is_chosen else theme.text if self.enabled else theme.muted
            inside = Box(box.x + theme.gap, box.y, box.w - 2 * theme.gap, box.h)
            with engine.clip(inside):
                self.draw_item(engine, item, inside, ink)
        if len(rows) < len(self.items):
            self._bar.draw(engine, self._box, self._first, len(rows), len(self.items))
