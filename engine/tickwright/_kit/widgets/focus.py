"""Which of a scene's widgets gets each key and each click."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._input.events import (
    Event,
    FocusLost,
    MouseDown,
    MouseMove,
    MouseUp,
    SideWheel,
    TextEvent,
    Wheel,
)
from ..._input.state import Stroke
from ..._sim.context import context_of
from ..._sim.engine import SimulationEngine
from .tooltips import Tooltips

if TYPE_CHECKING:
    from .base import InputWidget, Widget
    from .grid import Carried

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Focus:
    def __init__(self) -> None:
        self.widget: InputWidget | None = None
        self.dragged: InputWidget | None = None
        self.carried: Carried | None = None
        """What is on its way from one cell of a grid to another."""
        self.tooltips = Tooltips()
        self._last_root: Widget | None = None
        self._top_root: Widget | None = None
        """The last to be updated in the tick before."""
        self._roots: dict[Widget, int] = {}
        self._tick_handled = -1

    def take_input(self, engine: SimulationEngine, root: Widget) -> None:
        """The first widget updated in a tick hands out that tick's input, in order, for them all."""
        is_new = root not in self._roots
        self._roots[root] = engine.tick
        is_first = self._tick_handled != engine.tick
        if is_first:
            self._top_root = self._last_root
        self._last_root = root
        if not is_first:
            # Looking at every widget for each new one would be quadratic.
            if is_new and any(widget._wants_focus for widget in root._inputs()):
                self.usable()
            return
        self._tick_handled = engine.tick
        self._roots = {root: tick for root, tick in self._roots.items() if tick >= engine.tick - 1}
        widgets = self.usable()
        if not context_of(engine).input.on_top:
            self.dragged = self.carried = None
        self.tooltips.begin_tick(context_of(engine).input.strokes)
        for stroke in context_of(engine).input.strokes:
            if context_of(engine).is_stack_changing:
                break  # A dialog is opening or closing, so the rest was not meant for this scene.
            if isinstance(stroke, Stroke):
                self._key(engine, stroke, widgets)
            else:
                self._event(engine, stroke, widgets)
            widgets = self.usable()

    def draw_overlays(self, engine: SimulationEngine, root: Widget) -> None:
        """What floats above all the widgets is drawn with the last of them."""
        if root is self._top_root:
            if self.carried:
                self.carried.draw(engine)
            elif not self.dragged:
                self.tooltips.draw(engine)

    def shown_roots(self) -> list[Widget]:
        return [root for root in self._roots if root.visible]

    def enabled(self) -> list[InputWidget]:
        return [
            widget for root in self.shown_roots() for widget in root._inputs() if widget.enabled
        ]

    def usable(self) -> list[InputWidget]:
        """The enabled widgets. The focus first goes to one that asked, and leaves any that is gone."""
        widgets = self.enabled()
        for widget in widgets:
            if widget._wants_focus:
                self.widget, widget._wants_focus = widget, False
        if self.widget not in widgets:
            self.widget = None
        if self.dragged not in widgets:
            self.dragged = None
        if self.carried and not self.carried.is_possible(widgets):
            self.carried = None
        return widgets

    def _key(self, engine: SimulationEngine, stroke: Stroke, widgets: list[InputWidget]) -> None:
        if self.carried and stroke[:2] == ("escape", False):
            self.carried = self.dragged = None
            context_of(engine).input.capture()  # Or the dialog would close too.
            return
        if self.widget and self.widget._on_key(engine, stroke):
            return
        others_first = sorted(widgets, key=lambda widget: widget is self.widget)
        if any(widget._on_shortcut(engine, stroke) for widget in others_first) or not widgets:
            return
        if stroke.chord in ("tab", "shift+tab"):
            order = widgets if stroke.chord == "tab" else widgets[::-1]
            stops = [*order, None] if _game_shares_keys(engine) else order
            self.widget = stops[(order.index(self.widget) + 1 if self.widget else 0) % len(stops)]
        elif stroke.chord in _ARROWS and self.widget:
            self.widget = _neighbour(self.widget, widgets, *_ARROWS[stroke.chord])
        elif stroke.chord in _ARROWS and not _game_shares_keys(engine):
            self.widget = widgets[0]

    def _event(self, engine: SimulationEngine, event: Event, widgets: list[InputWidget]) -> None:
        def under(x: float, y: float) -> InputWidget | None:
            return next((widget for widget in widgets[::-1] if widget.box.contains(x, y)), None)

        target = None
        match event:
            case MouseDown(x, y, "left"):
                target = self.dragged = under(x, y)
                self.carried = None
                if target and target._takes_focus_on_click:
                    self.widget = target
                elif target is None and _game_shares_keys(engine):
                    self.widget = None
            case MouseMove():
                target = self.dragged
            case MouseUp(button="left") | FocusLost():
                target, self.dragged = self.dragged, None
            case Wheel() | SideWheel():
                target = under(engine.mouse.x, engine.mouse.y)
            case TextEvent():
                target = self.widget
        if target:
            target._on_event(engine, event)


def _game_shares_keys(engine: SimulationEngine) -> bool:
    """Whether the scene itself reads keys that a focused widget would act on too."""
    return not context_of(engine).keys_asked().isdisjoint((*_ARROWS, "enter", "space"))


def _neighbour(start: InputWidget, widgets: list[InputWidget], dx: int, dy: int) -> InputWidget:
    """The nearest widget that way, counting a step aside as worse than a step ahead."""
    x, y = start._focus_point()
    ahead = []
    for index, widget in enumerate(widgets):
        to_x, to_y = widget._focus_point((x, y))
        across, down = to_x - x, to_y - y
        if widget is not start and (forward := across * dx + down * dy) > 1:
            ahead.append((forward + 2 * abs(across * dy + down * dx), index))
    return widgets[min(ahead)[1]] if ahead else start


def focus_of(engine: SimulationEngine) -> Focus:
    context = context_of(engine)
    if context.focus is None:
        context.focus = Focus()
    focus: Focus = context.focus
    return focus


def shortcut_keys(engine: SimulationEngine) -> list[str]:
    """The keys of the scene's buttons."""
    return [key for widget in focus_of(engine).enabled() for key in getattr(widget, "_keys", ())]
