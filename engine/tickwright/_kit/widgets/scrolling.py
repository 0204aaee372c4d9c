"""A column for more widgets than there is room for."""

from bisect import bisect_right
from itertools import accumulate
from typing import Unpack

from ..._base.geometry import Box, Point
from ..._input.events import MouseDown, MouseMove, Wheel
from ..._sim.context import context_of
from ..._sim.engine import SimulationEngine
from . import scrollbar
from .base import Placement, Widget
from .boxes import Column
from .focus import focus_of

_SCROLL_THEMSELVES = ("list", "log")


class ScrollColumn(Column):
    """A `Column` that shows as many whole widgets as fit. The wheel, its bar and the focus scroll it."""

    _shrinks = True, True

    def __init__(
        self,
        *children: Widget,
        gap: float | None = None,
        padding: float | None = None,
        panel: bool = False,
        **placement: Unpack[Placement],
    ) -> None:
        super().__init__(*children, gap=gap, padding=padding, panel=panel, **placement)
        self._first = self._last_first = 0
        """The first widget in view, now and when it is scrolled to the end."""
        self._in_view: range | None = None
        """None while they all fit."""
        self._followed: Widget | None = None
        self._bar, self._is_pressed = scrollbar.Scrollbar(), False

    def _own_box(self, engine: SimulationEngine) -> Box:
        box = super()._own_box(engine)
        return box if self._pinned or box.h <= engine.height else box._replace(y=0, h=engine.height)

    def _place(self, engine: SimulationEngine, box: Box) -> None:
        (gap, padding), children = self._spacing(engine), self._shown()
        inner = box.inset(padding)
        if sum(child._size(engine, inner.w)[1] + gap for child in children) - gap <= inner.h + 1:
            self._first, self._in_view = 0, None
            super()._place(engine, box)
            return
        self._box, inner = box, inner._replace(w=max(0, inner.w - scrollbar.WIDTH))
        heights = [min(inner.h, child._size(engine, inner.w)[1]) for child in children]

        def fitting(some: list[float]) -> int:
            return max(1, bisect_right(list(accumulate(h + gap for h in some)), inner.h + gap))

        self._last_first = len(children) - fitting(heights[::-1])
        self._first = max(0, min(self._first, self._last_first))
        if (focused := focus_of(engine).widget) is not self._followed:
            self._followed = focused
            for index in (n for n, child in enumerate(children) if focused in [*child._inputs()]):
                self._first = min(index, max(self._first, index + 1 - fitting(heights[index::-1])))
        self._in_view = range(self._first, self._first + fitting(heights[self._first :]))
        y = inner.y
        for index, child in enumerate(children):
            if index in self._in_view:
                width = min(inner.w, child._width or inner.w)
                left = inner.x + (inner.w - width) // 2
                child._place(engine, Box(left, round(y), width, round(heights[index])))
                y += heights[index] + gap
                continue
            # Flat against the edge and in order: no click lands there, but the arrows lead there.
            edge = inner.y if index < self._first else inner.bottom
            for widget in child._inputs():
                widget._box = Box(inner.x, edge + index / len(children), inner.w, 0)

    def _draw(self, engine: SimulationEngine) -> None:
        if self._in_view is None:
            super()._draw(engine)
            return
        if context_of(engine).input.strokes:
            self._scroll(engine)
            self._place(engine, self._box)
        self._draw_themed_panel(engine)
        children = self._shown()
        in_view = [children[index] for index in self._in_view if index < len(children)]
        for child in in_view + [child for child in self.children if not child.visible]:
            child._update_inside(engine)
        shown = len(children) - self._last_first
        self._bar.draw(engine, self._box, self._first, shown, len(children))

    def _scroll(self, engine: SimulationEngine) -> None:
        for event in context_of(engine).input.strokes:
            if isinstance(event, MouseDown):
                self._is_pressed = event.button == "left" and self._box.contains(event.x, event.y)
            if isinstance(event, MouseDown | MouseMove) and self._is_pressed:
                if (fraction := self._bar.dragged_to(event, self._box)) is not None:
                    self._first = round(fraction * self._last_first)
            elif isinstance(event, Wheel) and self._has_the_wheel(engine):
                self._first += self._bar.rows_for(event.amount / scrollbar.WHEEL_ROWS)
        self._is_pressed &= engine.mouse.held()

    def _has_the_wheel(self, engine: SimulationEngine) -> bool:
        inner = (each.box for each in self._inputs() if each._kind in _SCROLL_THEMSELVES)
        return engine.mouse.over(self._box) and not any(map(engine.mouse.over, inner))


def wheel_toward(engine: SimulationEngine, label: str) -> tuple[Point, int] | None:
    """Where to turn the wheel, and by how much, if the widget of that label is scrolled out of view."""
    holders: list[Widget] = focus_of(engine).shown_roots()
    for holder in holders:  # It grows meanwhile.
        children = [child for child in getattr(holder, "children", ()) if child.visible]
        holders += children
        if isinstance(holder, ScrollColumn) and holder._in_view is not None:
            for index, child in enumerate(children):
                if index not in holder._in_view and label in (
                    str(w.label) for w in child._inputs()
                ):
                    return (holder.box.right - 2, holder.box.center[1]), holder._first - index
    return None
