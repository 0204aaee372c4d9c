"""Rows and columns."""

from collections.abc import Iterator, Sequence
from typing import Unpack

from ..._base.geometry import Box, Point
from ..._frame.calls import WidgetState
from ..._sim.engine import SimulationEngine
from .base import InputWidget, Placement, Widget, draw_surface


class _Line(Widget):
    _axis = 0

    def __init__(
        self,
        *children: Widget,
        gap: float | None = None,
        padding: float | None = None,
        panel: bool = False,
        **placement: Unpack[Placement],
    ) -> None:
        super().__init__(**placement)
        for child in children:
            if not isinstance(child, Widget):
                raise TypeError(f"{type(self).__name__} holds widgets, not {child!r}.")
        self.children = list(children)
        """The widgets inside, in order."""
        self._gap, self._padding, self._is_panel = gap, padding, panel

    def _shown(self) -> list[Widget]:
        return [child for child in self.children if child.visible]

    def _spacing(self, engine: SimulationEngine) -> Point:
        gap = engine.theme.gap
        padding = 2 * gap * self._is_panel if self._padding is None else self._padding
        if self._is_panel and self._padding is None and (art := engine.theme.panel_art):
            padding = max(padding, gap + (max(art[1]) if isinstance(art[1], Sequence) else art[1]))
        return gap if self._gap is None else self._gap, padding

    def _lengths(self, engine: SimulationEngine, inner: Box) -> list[float]:
        """Each child's length: those that grow share what the others leave, or else some shrink."""
        children, (gap, _) = self._shown(), self._spacing(engine)
        lengths = [0 if c.grow else c._size(engine, inner.w)[self._axis] for c in children]
        spare = inner[2 + self._axis] - sum(lengths) - gap * (len(children) - 1)
        if spare < 0:
            slack = [n * c._shrinks[self._axis] for n, c in zip(lengths, children, strict=True)]
            lost = min(1, -spare / (sum(slack) or 1))
            return [n - lost * give for n, give in zip(lengths, slack, strict=True)]
        shares = sum(child.grow for child in children) or 1
        return [n + spare * c.grow / shares for n, c in zip(lengths, children, strict=True)]

    def _natural_size(self, engine: SimulationEngine, room: float) -> Point:
        gap, padding = self._spacing(engine)
        children, inner = self._shown(), max(0, room - 2 * padding)
        sizes = [child._size(engine, inner) for child in children] or [(0, 0)]
        along = sum(size[self._axis] for size in sizes) + gap * (len(sizes) - 1)
        if self._axis == 0 and along > inner:
            widths = self._lengths(engine, Box(0, 0, inner, 0))
            sizes = [c._size(engine, width) for c, width in zip(children, widths, strict=True)]
        across = max(size[1 - self._axis] for size in sizes)
        width, height = (along, across) if self._axis == 0 else (across, along)
        return width + 2 * padding, height + 2 * padding

    def _place(self, engine: SimulationEngine, box: Box) -> None:
        self._box = box
        gap, padding = self._spacing(engine)
        inner = box.inset(padding)
        at = inner[self._axis]
        for child, length in zip(self._shown(), self._lengths(engine, inner), strict=True):
            start, span = round(at), round(at + length) - round(at)
            if self._axis == 0:
                height = min(inner.h, child._height or inner.h)
                child._place(engine, Box(start, inner.y + (inner.h - height) // 2, span, height))
            else:
                width = min(inner.w, child._width or inner.w)
                child._place(engine, Box(inner.x + (inner.w - width) // 2, start, width, span))
            at += length + gap

    def _draw_themed_panel(self, engine: SimulationEngine) -> None:
        theme = engine.theme
        if self._is_panel and theme.panel_art:
            draw_surface(engine, self._box, theme.panel_art, theme.panel)
        elif self._is_panel:
            engine.draw_rect(self._box, theme.panel, radius=theme.radius * 1.5)
            engine.draw_rect(self._box, theme.border, radius=theme.radius * 1.5, thickness=1)

    def _draw(self, engine: SimulationEngine) -> None:
        self._draw_themed_panel(engine)
        for child in self.children.copy():
            child._update_inside(engine)

    def _inputs(self) -> Iterator[InputWidget]:
        for child in self._shown():
            yield from child._inputs()

    def _recorded_states(self) -> Iterator[WidgetState]:
        for child in self._shown():
            yield from child._recorded_states()


class Row(_Line):
    """Widgets from left to right, `gap` apart and `padding` from the edge.

    With `panel`, they stand on the theme's panel. `Widget(grow=1)` is a spacer.
    """


class Column(_Line):
    """Widgets from top to bottom, with the keywords of `Row`."""

    _axis = 1
