"""A grid of cells, as for an inventory, with drag and drop."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple, Unpack

from ..._assets.finding import IMAGE_SUFFIXES
from ..._base.geometry import Box, Point, check_finite
from ..._frame.calls import Control
from ..._input.events import Event, FocusLost, MouseDown, MouseMove, MouseUp, Wheel
from ..._input.state import Stroke
from ..._sim.context import context_of
from ..._sim.engine import SimulationEngine
from . import scrollbar
from .base import InputWidget, Placement, check_callback, draw_surface, draw_themed, elided, notify
from .focus import focus_of
from .pictures import draw_fitted

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Carried(NamedTuple):
    """An item that has been picked up. It stays in its list until it is put down."""

    grid: GridBox
    cell: int
    item: Any
    by_mouse: bool

    def is_possible(self, widgets: list[InputWidget]) -> bool:
        """The game may have hidden the grid, or used the item up."""
        items = self.grid.items
        return self.grid in widgets and self.cell < len(items) and items[self.cell] is self.item

    def draw(self, engine: SimulationEngine) -> None:
        side, over = self.grid.cell_box(0).w, focus_of(engine).widget
        if self.by_mouse:
            x, y = engine.mouse.x, engine.mouse.y
        elif isinstance(over, GridBox):
            x, y = (at - side / 4 for at in over.cell_box(over.index).center)
        else:
            return
        box, theme = Box(round(x - side / 2), round(y - side / 2), side, side), engine.theme
        engine.draw_rect(box, theme.hover, radius=theme.radius)
        self.grid.draw_item(engine, self.item, box.inset(theme.gap // 2))


class GridBox(InputWidget):
    """Cells in rows, one for each of `items`; None is an empty cell. A click calls `on_choose(item)`.

    Dragging an item to a cell of this grid or another swaps the two in their lists, if each grid
    `accepts(item, index)` what it would get. Each grid that changed then calls `on_change(items)`.
    Space, or X on a gamepad, picks up and puts down. With `rows`, the rest scroll.
    """

    _kind = "grid"
    _shrinks = True, True
    _takes_focus_on_click = False

    def __init__(
        self,
        items: list[Any],
        on_choose: Callable[[Any], Any] | None = None,
        *,
        columns: int = 4,
        rows: int | None = None,
        cell: float | None = None,
        label: str = "",
        draggable: bool = True,
        accepts: Callable[[Any, int], bool] | None = None,
        on_change: Callable[[list[Any]], Any] | None = None,
        enabled: bool = True,
        **placement: Unpack[Placement],
    ) -> None:
        super().__init__(label, enabled, **placement)
        if not isinstance(items, list):
            raise TypeError(f"A grid takes a list, with None for an empty cell, not {items!r}.")
        for name, count in (("columns", columns), ("rows", 1 if rows is None else rows)):
            if not isinstance(count, int) or count < 1:
                raise ValueError(f"{name} is a whole number from 1, not {count!r}.")
        self.items = items
        """The very list that it was given, which a drop changes."""
        self.index = 0
        """The cell that the keyboard is on, or that was last clicked."""
        self.on_choose = check_callback(on_choose, "on_choose")
        self.on_change = check_callback(on_change, "on_change")
        self._accepts = check_callback(accepts, "accepts")
        self._columns, self._rows, self._is_draggable = columns, rows, draggable
        self._cell = cell and check_finite(cell, "cell", 1)
        self._first_row, self._bar = 0, scrollbar.Scrollbar()
        self._pressed: tuple[int, Point] | None = None
        self._pitch, self._corner, self._space = 1.0, (0.0, 0.0), 0.0

    def cell_box(self, index: int) -> Box:
        """Where that cell was last laid out."""
        (row, column), (x, y), pitch = divmod(index, self._columns), self._corner, self._pitch
        side = pitch - self._space
        return Box(x + column * pitch, y + (row - self._first_row) * pitch, side, side)

    def draw_item(self, engine: SimulationEngine, item: Any, box: Box) -> None:
        """Draw `item.image`, or the item if it names an image, or else its label. Override it."""
        image = item if _names_an_image(item) else getattr(item, "image", None)
        if isinstance(image, str):
            width, height = engine.image_size(image)
            # Whole numbers keep small art even.
            draw_fitted(engine, image, box, max(1, min(box.w // width, box.h // height)))
        else:
            text = elided(engine, _label_of(item), box.w / 0.75)
            draw_themed(
                engine, text, *box.center, anchor="center", size=engine.theme.text_size * 0.75
            )

    def _recorded_value(self) -> tuple[int, int, tuple[str, ...]]:
        return len(self.items), self.index, tuple(_label_of(self.items[i]) for i in self._in_view())

    def _row_count(self) -> int:
        return max(1, math.ceil(len(self.items) / self._columns))

    def _page(self) -> int:
        return self._rows or self._row_count()

    def _in_view(self) -> range:
        first = self._first_row * self._columns
        return range(first, min(len(self.items), first + self._page() * self._columns))

    def _bar_width(self) -> int:
        return scrollbar.WIDTH if self._row_count() > self._page() else 0

    def _natural_size(self, engine: SimulationEngine, room: float) -> Point:
        space = max(1, engine.theme.gap // 2)
        pitch = (self._cell or engine.theme.text_size * 3.5) + space
        return self._columns * pitch - space + self._bar_width(), self._page() * pitch - space

    def _place(self, engine: SimulationEngine, box: Box) -> None:
        self._box, self._space = box, max(1, engine.theme.gap // 2)
        width, height = box.w - self._bar_width() + self._space, box.h + self._space
        self._pitch = pitch = max(
            self._space + 1, min(width // self._columns, height // self._page())
        )
        spare_x, spare_y = width - pitch * self._columns, height - pitch * self._page()
        self._corner = box.x + spare_x // 2, box.y + spare_y // 2
        self.index = max(0, min(self.index, len(self.items) - 1))
        self._scroll_to(self._first_row)

    def _scroll_to(self, row: int) -> None:
        self._first_row = max(0, min(row, self._row_count() - self._page()))

    def _cell_at(self, x: float, y: float) -> int | None:
        boxes = ((i, self.cell_box(i).inset(-self._space / 2)) for i in self._in_view())
        return next((index for index, box in boxes if box.contains(x, y)), None)

    def _focus_point(self, near: Point | None = None) -> Point:
        """A cell's middle. From that of a wide grid, the row above would be nearer than its side."""
        cells = self._in_view() if near else [self.index]
        middles = (self.cell_box(index).center for index in cells if self._box.h)
        return min(middles, key=partial(math.dist, near or (0, 0)), default=self._box.center)

    def _tooltip_now(self, engine: SimulationEngine, by_mouse: bool) -> tuple[str, Box]:
        """A function is asked about each item."""
        if not callable(self._tooltip_source):
            return super()._tooltip_now(engine, by_mouse)
        index = self._cell_at(engine.mouse.x, engine.mouse.y) if by_mouse else self.index
        if index is None or index >= len(self.items) or self.items[index] is None:
            return "", self._box
        return str(self._tooltip_source(self.items[index]) or ""), self.cell_box(index)

    def _on_key(self, engine: SimulationEngine, stroke: Stroke) -> bool:
        if stroke.chord in _ARROWS:
            return self._move(*_ARROWS[stroke.chord])
        is_pick = stroke.chord == ("backspace" if stroke.is_from_pad else "space")
        if not (is_pick or stroke.chord == "enter"):
            return False
        if stroke.is_repeat or self.index >= len(self.items):
            return True
        if carried := focus_of(engine).carried:
            if self._drop(engine, carried, self.index):
                focus_of(engine).carried = None
        elif self._is_draggable and (is_pick or not self.on_choose):
            self._pick_up(engine, self.index, by_mouse=False)
        else:
            self._choose(engine, self.index)
        return True

    def _move(self, across: int, down: int) -> bool:
        """False at an edge, where the arrow goes on to the next widget."""
        row, column = divmod(self.index, self._columns)
        row, column = row + down, column + across
        index = min(row * self._columns + column, len(self.items) - 1)
        if not (
            0 <= row < self._row_count() and 0 <= column < self._columns and index != self.index
        ):
            return False
        self.index = max(0, index)
        self._scroll_to(min(max(self._first_row, row - self._page() + 1), row))
        return bool(self.items)

    def _on_event(self, engine: SimulationEngine, event: Event) -> None:
        focus, hidden = focus_of(engine), self._row_count() - self._page()
        if isinstance(event, Wheel):
            self._scroll_to(
                self._first_row + self._bar.rows_for(event.amount / scrollbar.WHEEL_ROWS)
            )
        elif hidden > 0 and (fraction := self._bar.dragged_to(event, self._box)) is not None:
            self._scroll_to(round(fraction * hidden))
        elif isinstance(event, MouseDown):
            index = self._cell_at(event.x, event.y)
            self._pressed = None if index is None else (index, (event.x, event.y))
            self.index = self.index if index is None else index
        elif isinstance(event, MouseMove | MouseUp) and self._pressed:
            index, start = self._pressed
            has_moved = math.dist(start, (event.x, event.y)) > self._pitch / 6
            if has_moved and self._is_draggable and not focus.carried:
                self._pick_up(engine, index, by_mouse=True)
            if isinstance(event, MouseUp):
                self._release(engine, index, event.x, event.y)
        elif isinstance(event, FocusLost):
            focus.carried = None

    def _release(self, engine: SimulationEngine, pressed: int, x: float, y: float) -> None:
        focus = focus_of(engine)
        carried, focus.carried, self._pressed = focus.carried, None, None
        if self._cell_at(x, y) == pressed:
            if not carried:
                self._choose(engine, pressed)
        elif carried:
            for grid in reversed(list(_grids(engine))):
                if (index := grid._cell_at(x, y)) is not None:
                    grid._drop(engine, carried, index)
                    return

    def _choose(self, engine: SimulationEngine, index: int) -> None:
        if self.items[index] is not None:
            notify(engine, self.on_choose, self.items[index])

    def _pick_up(self, engine: SimulationEngine, index: int, by_mouse: bool) -> None:
        if index < len(self.items) and self.items[index] is not None:
            focus_of(engine).carried = Carried(self, index, self.items[index], by_mouse)

    def _takes(self, item: Any, index: int) -> bool:
        is_welcome = item is None or not self._accepts or self._accepts(item, index)
        return self._is_draggable and bool(is_welcome)

    def _can_drop(self, carried: Carried, index: int) -> bool:
        return self._takes(carried.item, index) and carried.grid._takes(
            self.items[index], carried.cell
        )

    def _drop(self, engine: SimulationEngine, carried: Carried, index: int) -> bool:
        source = carried.grid
        if (source, carried.cell) == (self, index):
            return True
        if not self._can_drop(carried, index):
            return False
        source.items[carried.cell], self.items[index] = self.items[index], carried.item
        self.index = index
        for grid in dict.fromkeys((source, self)):
            notify(engine, grid.on_change, grid.items)
        return True

    def _draw(self, engine: SimulationEngine) -> None:
        theme, has_focus, carried = engine.theme, self._announce(engine), focus_of(engine).carried
        for index in self._in_view():
            item, box = self.items[index], self.cell_box(index)
            context_of(engine).record(Control(_label_of(item), box, self.enabled, "item", False))
            is_hovered = self.enabled and engine.mouse.over(box)
            is_current = has_focus and index == self.index
            draw_surface(engine, box, theme.well_art, theme.button if is_hovered else theme.well)
            edge, thickness = (theme.focus, 2) if is_current else (theme.border, 1)
            if carried and (is_hovered if carried.by_mouse else is_current):
                edge, thickness = theme.accent if self._can_drop(carried, index) else theme.error, 2
            if thickness > 1 or is_hovered or not theme.well_art:
                engine.draw_rect(box, edge, radius=theme.radius, thickness=thickness)
            if item is not None and not (carried and (carried.grid, carried.cell) == (self, index)):
                self.draw_item(engine, item, box.inset(theme.gap // 2))
        if self._bar_width():
            self._bar.draw(engine, self._box, self._first_row, self._page(), self._row_count())


def _grids(engine: SimulationEngine) -> Iterator[GridBox]:
    return (widget for widget in focus_of(engine).enabled() if isinstance(widget, GridBox))


def _label_of(item: Any) -> str:
    """Its `name`, or its text. An object's default text has an address, which differs between runs."""
    if isinstance(name := getattr(item, "name", None), str):
        return name
    text = "" if item is None else str(item)
    return type(item).__name__ if " at 0x" in text else text


def _names_an_image(item: Any) -> bool:
    return isinstance(item, str) and item.partition("#")[0].lower().endswith(IMAGE_SUFFIXES)
