"""Widgets that hold one value: the checkbox, the choice, and what they share with the slider."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Unpack

from ..._base.errors import unknown
from ..._base.geometry import Box, Point
from ..._input.events import Event, MouseUp
from ..._input.state import Stroke
from ..._sim.engine import SimulationEngine
from .base import (
    InputWidget,
    Placement,
    check_callback,
    draw_plate,
    draw_ring,
    draw_themed,
    elided,
    notify,
    themed_layout,
)
from .captions import captioned_size, draw_caption, part_box
from .focus import focus_of

_FIRST: Any = object()
_OPTIONS_MEASURED = 50


class Setting(InputWidget):
    """A label, and a part that changes `value`."""

    # As for a button: a click must not take the arrows and Space from the game.
    _takes_focus_on_click = False
    value: Any

    def __init__(
        self,
        label: str,
        on_change: Callable[[Any], Any] | None,
        enabled: bool,
        **placement: Unpack[Placement],
    ) -> None:
        super().__init__(label, enabled, **placement)
        self.on_change = check_callback(on_change, "on_change")
        """Called with the new value when the player changes it. It may be an `async def`."""

    def _change(self, engine: SimulationEngine, value: Any) -> None:
        if value != self.value:
            self.value = value
            notify(engine, self.on_change, self.value)

    def _clicks_for(self, engine: SimulationEngine, value: Any) -> Iterator[Point]:
        raise TypeError(f"{self.label!r} has no value to set. Click it, and press a key.")

    def _part_width(self, engine: SimulationEngine) -> float:
        return engine.theme.text_size * 12

    def _part(self, engine: SimulationEngine) -> Box:
        least = min(self._part_width(engine), self._box.w / 2)
        return part_box(engine, str(self.label), self._box, least)

    def _natural_size(self, engine: SimulationEngine, room: float) -> Point:
        return captioned_size(engine, str(self.label), self._part_width(engine))

    def _is_hovered(self, engine: SimulationEngine) -> bool:
        return self.enabled and engine.mouse.over(self._box)

    def _draw(self, engine: SimulationEngine) -> None:
        if self._announce(engine):
            draw_ring(engine, self._box)
        part = self._part(engine)
        draw_caption(engine, str(self.label), self._box, part, self.enabled)
        self._draw_part(engine, part)

    def _draw_part(self, engine: SimulationEngine, part: Box) -> None:
        raise NotImplementedError

    def _draw_plate(self, engine: SimulationEngine, part: Box) -> None:
        draw_plate(engine, part, enabled=self.enabled, is_hovered=self._is_hovered(engine))


def clicks_for(engine: SimulationEngine, label: str, value: Any) -> Iterator[Point]:
    """Where a person would click, one place after another, to give that widget the value."""
    for widget in focus_of(engine).enabled():
        if isinstance(widget, Setting) and str(widget.label) == label:
            return widget._clicks_for(engine, value)
    raise TypeError(f"{label!r} is not a slider, a checkbox or a choice.")


class Checkbox(Setting):
    """On or off. A click, Enter or Space flips `value`, and calls `on_change(value)`."""

    _kind = "checkbox"

    def __init__(
        self,
        label: str,
        value: bool = False,
        *,
        on_change: Callable[[bool], Any] | None = None,
        enabled: bool = True,
        **placement: Unpack[Placement],
    ) -> None:
        super().__init__(label, on_change, enabled, **placement)
        if callable(value):
            raise TypeError(
                f"A checkbox's value is True or False. Did you mean on_change={value!r}?"
            )
        self.value: bool = bool(value)
        """Whether it is ticked."""

    def _recorded_value(self) -> bool:
        return bool(self.value)

    def _on_key(self, engine: SimulationEngine, stroke: Stroke) -> bool:
        if stroke.chord in ("enter", "space") and not stroke.is_repeat:
            self._change(engine, not self.value)
        return stroke.chord in ("enter", "space")

    def _on_event(self, engine: SimulationEngine, event: Event) -> None:
        if isinstance(event, MouseUp) and self._box.contains(event.x, event.y):
            self._change(engine, not self.value)

    def _clicks_for(self, engine: SimulationEngine, value: Any) -> Iterator[Point]:
        if value not in (True, False):
            raise ValueError(f"{self.label!r} is True or False, not {value!r}.")
        if value != bool(self.value):
            yield self._square(engine).center

    def _part_width(self, engine: SimulationEngine) -> float:
        return round(engine.theme.text_size * 1.4) + engine.theme.gap

    def _square(self, engine: SimulationEngine) -> Box:
        part, side = self._part(engine), round(engine.theme.text_size * 1.4)
        return Box(part.x, part.y + (part.h - side) // 2, side, side)

    def _draw_part(self, engine: SimulationEngine, part: Box) -> None:
        theme, (x, y, side, _) = engine.theme, self._square(engine)
        lit = theme.accent if self.enabled else theme.hover
        edge = theme.text if self._is_hovered(engine) else lit if self.value else theme.muted
        radius = min(theme.radius, side / 4)
        engine.draw_rect((x, y, side, side), lit if self.value else theme.well, radius=radius)
        engine.draw_rect((x, y, side, side), edge, radius=radius, thickness=1)
        if self.value:
            tick = (0.2, 0.53), (0.3, 0.43), (0.43, 0.56), (0.71, 0.26), (0.81, 0.36), (0.43, 0.76)
            engine.draw_polygon([(x + a * side, y + b * side) for a, b in tick], theme.on_accent)


class Choice(Setting):
    """One of some options, each shown as `str(option)`. `value` is the first unless you give it.

    A click on its left or right part, or Left or Right, goes round them and calls `on_change(value)`.
    """

    _kind = "choice"

    def __init__(
        self,
        label: str,
        options: Iterable[Any],
        *,
        value: Any = _FIRST,
        on_change: Callable[[Any], Any] | None = None,
        enabled: bool = True,
        **placement: Unpack[Placement],
    ) -> None:
        super().__init__(label, on_change, enabled, **placement)
        if isinstance(options, str):
            raise TypeError(f"options is a list. Did you mean [{options!r}]?")
        if isinstance(options, set | frozenset):
            raise TypeError("options is a list. A set's order differs from run to run.")
        self.options = list(options)
        """What there is to choose from."""
        if not self.options:
            raise ValueError(f"The choice {label!r} needs an option at least.")
        self.value = self.options[0 if value is _FIRST else self._index_of(value)]
        """The chosen option."""

    def _index_of(self, value: Any) -> int:
        if value not in self.options:
            if all(isinstance(each, str) for each in (value, *self.options)):
                raise ValueError(unknown(f"option of {self.label!r} called", value, self.options))
            raise ValueError(f"{self.label!r} has no option {value!r}, only {self.options[:20]}.")
        return self.options.index(value)

    def _recorded_value(self) -> str:
        return str(self.value)

    def _turn(self, engine: SimulationEngine, step: int) -> None:
        if options := self.options:
            index = options.index(self.value) + step if self.value in options else 0
            self._change(engine, options[index % len(options)])

    def _on_key(self, engine: SimulationEngine, stroke: Stroke) -> bool:
        step = {"left": -1, "right": 1, "enter": 1, "space": 1}.get(stroke.chord, 0)
        if step and not (stroke.is_repeat and stroke.chord in ("enter", "space")):
            self._turn(engine, step)
        return bool(step)

    def _on_event(self, engine: SimulationEngine, event: Event) -> None:
        if isinstance(event, MouseUp) and self._box.contains(event.x, event.y):
            part = self._part(engine)
            self._turn(engine, -1 if part.x <= event.x < part.x + min(part.h, part.w / 2) else 1)

    def _clicks_for(self, engine: SimulationEngine, value: Any) -> Iterator[Point]:
        goal, count = self._index_of(value), len(self.options)
        for _ in range(count):
            if self.value == value:
                return
            ahead = (
                (goal - self.options.index(self.value)) % count if self.value in self.options else 1
            )
            yield self._arrow(self._part(engine), 1 if ahead <= count / 2 else -1)

    def _arrow(self, part: Box, direction: int) -> Point:
        x, y = part.center
        return x + direction * (part.w - min(part.h, part.w / 2)) / 2, y

    def _part_width(self, engine: SimulationEngine) -> float:
        options = [self.value, *self.options[:_OPTIONS_MEASURED]]
        widest = max(themed_layout(engine, str(option)).width for option in options)
        return widest + 5 * engine.theme.text_size

    def _draw_part(self, engine: SimulationEngine, part: Box) -> None:
        theme, size = engine.theme, engine.theme.text_size / 3
        self._draw_plate(engine, part)
        for direction in (-1, 1):
            x, y = self._arrow(part, direction)
            back, tip = x - direction * size / 2, x + direction * size * 0.7
            ink = theme.accent if self.enabled else theme.muted
            engine.draw_polygon([(back, y - size), (tip, y), (back, y + size)], ink)
        text = elided(engine, str(self.value), part.w - 1.6 * part.h)
        ink = theme.text if self.enabled else theme.muted
        draw_themed(engine, text, *part.center, anchor="center", color=ink)
