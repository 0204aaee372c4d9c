"""Buttons that Tab and the arrows pass by, since each has a key of its own or is a short cut.

A stored replay counts on where Tab takes the focus, so these leave that order alone.
"""

from collections.abc import Callable, Sequence
from typing import Any

from tickwright import Box, SimulationEngine
from tickwright.widgets import Button, CustomWidget, Widget

Paint = Callable[[bool], None]
"""Draws a button, given whether the pointer is over it."""


class _PaintedButton(Button):
    paint: Paint

    def draw_face(self, engine: SimulationEngine) -> None:
        self.paint(engine.mouse.over(self.box))


class _PaintedArea(CustomWidget):
    paint: Paint

    def draw(self, engine: SimulationEngine) -> None:
        self.paint(engine.mouse.over(self.box))


class SideButtons:
    """Call `begin` in each tick. Then draw each button, and hear whether it was pressed.

    With `as_buttons=False`, `frame.controls` lists them as custom widgets.
    """

    def __init__(self, *, as_buttons: bool = True) -> None:
        self._kind = _PaintedButton if as_buttons else _PaintedArea
        self._first = Widget()
        self._pressed_at = -1.0, -1.0

    def begin(self, engine: SimulationEngine) -> None:
        # A tick's first widget hands out its input, and must find ours disabled.
        self._first.update(engine)
        if engine.mouse.pressed():
            self._pressed_at = engine.mouse.x, engine.mouse.y

    def area(self, engine: SimulationEngine, label: str, box: Box, paint: Paint) -> bool:
        widget: Any = self._kind(label, box=box)
        widget.paint = paint
        widget.update(engine)
        widget.enabled = False
        return self.is_clicked(engine, box)

    def is_clicked(self, engine: SimulationEngine, box: Box) -> bool:
        """For acting on a click before the button is drawn."""
        mouse = engine.mouse
        return mouse.released() and mouse.over(box) and box.contains(*self._pressed_at)

    def button(
        self,
        engine: SimulationEngine,
        label: str,
        box: Box,
        *,
        cap: str = "",
        keys: Sequence[str] = (),
        primary: bool = False,
        **style: Any,
    ) -> bool:
        """`cap` is the key that is printed on it, and `style` is for its label."""
        theme = engine.theme
        style = {"size": round(box.h * 0.3 + 6), **style}

        def paint(is_hovered: bool) -> None:
            face = theme.accent if primary else theme.hover if is_hovered else theme.button
            ink = theme.on_accent if primary else theme.text
            engine.draw_rect(box, face, radius=theme.radius)
            if primary and is_hovered:
                engine.draw_rect(box, "#ffffff32", radius=theme.radius)
            right, y = box.right, box.center[1]
            if cap:
                size, height = style["size"] * 0.75, round(box.h * 0.6)
                width = max(height, engine.measure_text(cap, size=size)[0] + 8)
                right -= width + box.h * 0.2
                engine.draw_rect((right, y - height / 2, width, height), "#00000046", radius=4)
                engine.draw_text(cap, right + width / 2, y, anchor="center", size=size, color=ink)
            engine.draw_text(label, (box.x + right) / 2, y, anchor="center", color=ink, **style)

        is_clicked = self.area(engine, label, box, paint)
        return any(map(engine.keys.pressed, keys)) or is_clicked

    def cross(self, engine: SimulationEngine, box: Box) -> bool:
        """The way out, for a player with only a mouse."""

        def paint(is_hovered: bool) -> None:
            theme, arms = engine.theme, box.inset(box.w * 0.33)
            engine.draw_circle(box.center, box.w / 2, theme.hover if is_hovered else theme.button)
            for start, end in ((arms.top, arms.bottom), (arms.bottom, arms.top)):
                engine.draw_line((arms.left, start), (arms.right, end), theme.text, thickness=2)

        return self.area(engine, "Leave", box, paint)
