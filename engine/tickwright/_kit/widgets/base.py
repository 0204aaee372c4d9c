"""What all widgets share."""

from __future__ import annotations

import inspect
from bisect import bisect_right
from collections.abc import Callable, Coroutine, Iterator
from functools import lru_cache
from typing import Any, TypedDict, TypeVar, Unpack

from ..._base.colors import Color
from ..._base.errors import unknown_keyword
from ..._base.geometry import Box, Numbers, Point, to_box
from ..._base.strings import graphemes
from ..._frame.calls import Control, WidgetState
from ..._input.events import Event
from ..._input.state import Stroke
from ..._sim.context import context_of
from ..._sim.engine import SimulationEngine
from ..._sim.text_styles import TextStyle
from ..._sim.theme import Art
from ..._text.layout import LINE_HEIGHT, Layout
from .focus import focus_of

_MAX_SHOWN = 400
Callback = TypeVar("Callback", bound=Callable[..., Any] | None)


class Placement(TypedDict, total=False):
    """The keywords that every widget takes."""

    box: Numbers
    width: float
    height: float
    grow: float
    tooltip: str | Callable[..., str]


class Widget:
    """Put one in a scene's `objects`, by itself or inside a `Row` or a `Column`.

    By itself it takes its `box`; with none, it is centred, or fills the scene if it has `grow`.
    In a row or a column, `width` and `height` replace its natural size, and `grow` is its share
    of the room that is left over. `tooltip` is a text, or a function that gives one.
    """

    _shrinks = True, False
    """Across and down: whether it still works with less than its natural size."""
    _is_awaited = False
    """Whether the row or column that holds it is calling its `update`, and it has yet to draw."""
    _tooltip_source: str | Callable[..., str] = ""

    def __init__(self, **placement: Unpack[Placement]) -> None:
        for name in placement.keys() - Placement.__optional_keys__:
            own = inspect.getfullargspec(type(self).__init__)
            known = *own.args[1:], *own.kwonlyargs, *Placement.__optional_keys__
            raise TypeError(unknown_keyword(name, known))
        self._width = placement.get("width")
        self._height = placement.get("height")
        self.grow = placement.get("grow", 0)
        self._tooltip_source = placement.get("tooltip", "")
        self.visible = True
        """If false, it takes no room and no input."""
        self._pinned = to_box(placement["box"], "box") if "box" in placement else None
        self._box = self._pinned or Box(0, 0, 0, 0)

    @property
    def box(self) -> Box:
        """Where it was last laid out. Assign a box to place a widget that stands by itself."""
        return self._box

    @box.setter
    def box(self, box: Numbers) -> None:
        self._box = self._pinned = to_box(box, "box")

    def update(self, engine: SimulationEngine) -> None:
        """Lay out, take input and draw. A row or a column calls it for the widgets inside."""
        if not self.visible:
            return
        if self._is_awaited:
            self._is_awaited = False
            self._draw_with_tooltip(engine)
            return
        if context_of(engine).input.strokes:
            self._place(engine, self._own_box(engine))
        focus = focus_of(engine)
        focus.take_input(engine, self)
        self._place(engine, self._own_box(engine))
        with context_of(engine).look_of(self._recorded_states()), engine.view():
            self._draw_with_tooltip(engine)
            focus.draw_overlays(engine, self)

    def _update_inside(self, engine: SimulationEngine) -> None:
        """Its holder has placed it and given it its input."""
        self._is_awaited = True
        try:
            if context_of(engine).updates_inner_widgets and _takes_the_engine(type(self).update):
                self.update(engine)
            if self._is_awaited and self.visible:  # An override that doesn't call super's.
                self._draw_with_tooltip(engine)
        finally:
            self._is_awaited = False

    def _draw_with_tooltip(self, engine: SimulationEngine) -> None:
        if self._tooltip_source:
            focus_of(engine).tooltips.offer(engine, self)
        self._draw(engine)

    def _tooltip_now(self, engine: SimulationEngine, by_mouse: bool) -> tuple[str, Box]:
        """Its tooltip now, and what that points at."""
        return str(
            self._tooltip_source() if callable(self._tooltip_source) else self._tooltip_source
        ), self._box

    def has_focus(self, engine: SimulationEngine) -> bool:
        """Whether it, or a widget inside it, has the keyboard."""
        return context_of(engine).input.on_top and focus_of(engine).widget in list(self._inputs())

    def _own_box(self, engine: SimulationEngine) -> Box:
        if self._pinned or self.grow:
            return self._pinned or Box(0, 0, engine.width, engine.height)
        width, height = self._size(engine, engine.width)
        return Box((engine.width - width) // 2, (engine.height - height) // 2, width, height)

    def _size(self, engine: SimulationEngine, room: float) -> Point:
        if self._width and self._width < room:
            room = self._width
        width, height = self._natural_size(engine, room)
        return room if self._width or room < width else width, self._height or height

    def _natural_size(self, engine: SimulationEngine, room: float) -> Point:
        return 0, 0

    def _place(self, engine: SimulationEngine, box: Box) -> None:
        self._box = box

    def _draw(self, engine: SimulationEngine) -> None:
        pass

    def _inputs(self) -> Iterator[InputWidget]:
        return iter(())

    def _recorded_states(self) -> Iterator[WidgetState]:
        return iter(())


class InputWidget(Widget):
    """A widget that can have the keyboard."""

    _kind = ""
    _takes_focus_on_click = True

    def __init__(self, label: str, enabled: bool, **placement: Unpack[Placement]) -> None:
        super().__init__(**placement)
        self.label = label
        """What `game.click` and `frame.controls` know it by."""
        self.enabled = enabled
        """If false, it takes no input."""
        self._wants_focus = False

    def focus(self) -> None:
        """Give it the keyboard."""
        self._wants_focus = True

    def _inputs(self) -> Iterator[InputWidget]:
        yield self

    def _recorded_states(self) -> Iterator[WidgetState]:
        yield WidgetState(self._kind, str(self.label), self._recorded_value(), bool(self.enabled))

    def _recorded_value(self) -> Any:
        return None

    def _focus_point(self, near: Point | None = None) -> Point:
        """Where an arrow leaves it from; or where one that comes from `near` would arrive."""
        return self._box.center

    def _on_key(self, engine: SimulationEngine, stroke: Stroke) -> bool:
        """A key for the focused widget. Returns whether it was used."""
        return False

    def _on_shortcut(self, engine: SimulationEngine, stroke: Stroke) -> bool:
        """A key that the focused widget did not use."""
        return False

    def _on_event(self, engine: SimulationEngine, event: Event) -> None:
        """Text while it has the focus; the mouse over it, or dragged from it."""

    def _announce(self, engine: SimulationEngine) -> bool:
        """Enter the frame's controls, and say whether it has the keyboard."""
        has_focus = self.has_focus(engine)
        context_of(engine).record(
            Control(str(self.label), self._box, self.enabled, self._kind, has_focus)
        )
        return has_focus

    def _draw_well(self, engine: SimulationEngine) -> bool:
        theme, has_focus = engine.theme, self._announce(engine)
        edge, thickness = (theme.focus, 2) if has_focus else (theme.border, 1)
        draw_surface(engine, self._box, theme.well_art, theme.well)
        if has_focus or not theme.well_art:
            engine.draw_rect(self._box, edge, radius=theme.radius, thickness=thickness)
        return has_focus


@lru_cache(maxsize=256)
def _takes_the_engine(update: Callable[..., Any]) -> bool:
    """A widget written for release 0.1 may have one of another meaning, such as `update(score)`."""
    code = getattr(inspect.unwrap(update), "__code__", None)
    if code is None or "super" in code.co_names or code.co_flags & inspect.CO_VARARGS:
        return True
    return code.co_argcount > 1 and "engine".startswith(code.co_varnames[1].lstrip("_"))


def draw_surface(engine: SimulationEngine, box: Box, art: Art | None, color: Color) -> None:
    """The theme's art for something, or else its colour."""
    if art:
        engine.draw_panel(art[0], box, art[1])
    else:
        engine.draw_rect(box, color, radius=engine.theme.radius)


def draw_plate(
    engine: SimulationEngine,
    box: Box,
    *,
    enabled: bool,
    is_hovered: bool,
    is_accented: bool = False,
    is_down: bool = False,
) -> Color:
    """The face of a button. Gives the colour for text on it."""
    theme = engine.theme
    is_accented = is_accented and enabled and bool(theme.accent_art or not theme.button_art)
    art = theme.accent_art if is_accented else (is_hovered and theme.hover_art) or theme.button_art
    face = theme.accent if is_accented else theme.hover if is_hovered else theme.button
    draw_surface(engine, box, art, face if enabled else theme.well)
    shows_hover = not is_accented and (theme.hover_art or not art)
    if is_down or (is_hovered and not shows_hover):
        engine.draw_rect(box, (255, 255, 255, 50), radius=theme.radius)
    if art and not enabled:
        engine.draw_rect(box, (0, 0, 0, 110), radius=theme.radius)
    return theme.on_accent if is_accented else theme.text


def draw_ring(engine: SimulationEngine, box: Box) -> None:
    """The mark of the widget that has the keyboard."""
    theme = engine.theme
    engine.draw_rect(box.inset(-3), theme.focus, radius=theme.radius + 3, thickness=2)


def check_callback(callback: Callback, name: str) -> Callback:
    if callback is not None and not callable(callback):
        raise TypeError(f"{name} must be a function to call later, not {callback!r}.")
    return callback


def notify(engine: SimulationEngine, callback: Callable[..., Any] | None, *args: Any) -> None:
    """Call back; an `async def` runs on as a script."""
    if callback is not None and isinstance(result := callback(*args), Coroutine):
        engine.spawn(result)


def row_height(engine: SimulationEngine) -> int:
    return round(engine.theme.text_size * LINE_HEIGHT)


def themed_layout(engine: SimulationEngine, text: str, width: float | None = None) -> Layout:
    theme = engine.theme
    layout: Layout = context_of(engine).assets.lay_out(
        text, theme.text_size, width, False, theme.font
    )
    return layout


def elided(engine: SimulationEngine, text: str, width: float) -> str:
    """The text, cut short with an ellipsis if it is wider than that."""
    if len(text) <= _MAX_SHOWN and themed_layout(engine, text).width <= width:
        return text
    parts = graphemes(text[:_MAX_SHOWN])

    def cut(length: int) -> str:
        return "".join(parts[:length]).rstrip() + "…"

    fitting = bisect_right(
        range(1, len(parts)), width, key=lambda length: themed_layout(engine, cut(length)).width
    )
    return cut(fitting)


def draw_themed(
    engine: SimulationEngine, text: str, x: float, y: float, **style: Unpack[TextStyle]
) -> None:
    theme = engine.theme
    usual: TextStyle = {"size": theme.text_size, "font": theme.font, "color": theme.text}
    engine.draw_text(text, x, y, **(usual | style))
