"""Dialogs: scenes made of widgets, to push as overlays."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ..._base.geometry import Box, Point
from ..._frame.calls import WidgetState
from ..._input.state import Stroke
from ..._sim.context import context_of
from ..._sim.engine import SimulationEngine
from ..._sim.questions import Validator, validation_error
from ..._sim.scene import Scene
from ..._sim.theme import Theme
from .base import Widget
from .boxes import Column, Row
from .button import Button
from .field import TextField
from .focus import focus_of
from .label import Label
from .listbox import ListBox
from .log import Log
from .scrolling import ScrollColumn
from .settings import Setting

_MAX_SUGGESTIONS = 4
_ROOMY = 420, 280
"""In a smaller scene, as pixel art has, a dialog's text and gaps shrink in proportion."""


class _LongText(Log):
    """Stands in for a label that does not fit. That depends on the theme, so it counts as one."""

    def __init__(self, text: str) -> None:
        super().__init__(grow=1)
        self.add(text)
        self._text, self.visible, self._top = text, False, (0, 0)

    def _recorded_states(self) -> Iterator[WidgetState]:
        yield WidgetState("label", self._text)


class Dialog(Scene):
    """A heading, some text or widgets, and buttons. Push it with `below="running"` or "paused".

    Its result is the label of the button that was pressed, or None for Escape. The keyboard
    starts on the first widget that can take it. It widens for its buttons, and long text, or
    a long list of settings, scrolls.
    """

    def __init__(
        self,
        heading: str,
        *content: str | Widget,
        buttons: Sequence[str] = ("OK",),
        width: float = 460,
        dim: bool = True,
    ) -> None:
        if isinstance(buttons, str):
            raise TypeError(f"buttons is a list of labels. Did you mean [{buttons!r}]?")
        row = [
            Button(label, partial(self.close, label), primary=index == 0)
            for index, label in enumerate(buttons)
        ]
        self._buttons, self._width = Row(Widget(grow=1), *row), width
        self._texts: list[tuple[Label, Log]] = []
        body = [widget for part in content for widget in self._widgets_for(part)]
        inputs = (
            each for widget in body if isinstance(widget, Widget) for each in widget._inputs()
        )
        if any(isinstance(each, Setting) for each in inputs):
            body, self._texts = [ScrollColumn(*body)], []
        self.panel = Column(
            Label(heading, bold=True),
            *body,
            *([self._buttons] if row else []),
            panel=True,
            width=width,
        )
        """The column that holds everything."""
        self._dims = dim

    def _widgets_for(self, part: str | Widget) -> Sequence[Widget]:
        if isinstance(part, list | tuple):
            raise TypeError(f"A dialog holds text and widgets. Did you mean buttons={part!r}?")
        if not isinstance(part, str):
            return [part]
        scrolling = _LongText(part)
        self._texts.append((Label(part), scrolling))
        return self._texts[-1]

    def _measure(self, engine: SimulationEngine) -> Point:
        most_width, most_height = engine.width - 8, engine.height - 8
        needed = self._buttons._size(engine, most_width)[0] + 2 * self.panel._spacing(engine)[1]
        self.panel._width = max(self._width, needed)
        for label, scrolling in self._texts:
            label.visible, scrolling.visible = True, False
        width, height = self.panel._size(engine, most_width)
        for label, scrolling in self._texts if height > most_height else ():
            label.visible, scrolling.visible = False, True
        return width, min(height, most_height)

    def start(self, engine: SimulationEngine) -> None:
        self._engine = engine
        if first := next(self.panel._inputs(), None):
            first.focus()

    def close(self, result: Any = None) -> None:
        """Pop the dialog with this result."""
        self._engine.pop(result)

    def place(self, engine: SimulationEngine, width: float, height: float) -> Box:
        """Where a panel of that size goes: the middle. Override it for another place."""
        return Box(
            (engine.width - width) // 2, max(4, (engine.height - height) // 2), width, height
        )

    def update(self, engine: SimulationEngine) -> None:
        theme = engine.theme
        fraction = min(1, engine.width / _ROOMY[0], engine.height / _ROOMY[1])
        engine.theme = theme if fraction == 1 else _compact(theme, fraction)
        # A theme of colours keeps the 12 that stored clicks depend on.
        self.panel._gap = round(1.5 * engine.theme.gap if theme.panel_art else 12 * fraction)
        shown_in = engine.theme
        try:
            self._update_panel(engine)
        finally:
            if engine.theme is shown_in:  # Or else a button has just chosen another.
                engine.theme = theme

    def _update_panel(self, engine: SimulationEngine) -> None:
        if self._dims:
            with context_of(engine).look_of():
                engine.fill(engine.theme.dim)
        focused = focus_of(engine).widget
        is_composing = isinstance(focused, TextField) and focused._composition
        self.panel.box = self.place(engine, *self._measure(engine))
        self.panel.update(engine)
        is_escape = any(
            isinstance(s, Stroke) and s[:2] == ("escape", False)
            for s in context_of(engine).input.strokes
        )
        if is_escape and not is_composing:
            self.close()


def _compact(theme: Theme, fraction: float) -> Theme:
    """What is small enough already stays as it is."""
    return replace(
        theme,
        text_size=min(theme.text_size, max(6, round(Theme.text_size * fraction))),
        gap=min(theme.gap, max(2, round(Theme.gap * fraction))),
        radius=min(theme.radius, round(Theme.radius * fraction)),
    )


class TextDialog(Dialog):
    """The dialog of `engine.ask`, with its arguments. Its result is the text, or None.

    `extra` widgets follow Cancel.
    """

    def __init__(
        self,
        prompt: str,
        *,
        validate: Validator | None = None,
        complete: Iterable[str] = (),
        initial: str = "",
        extra: Sequence[Widget] = (),
        width: float = 520,
        dim: bool = True,
    ) -> None:
        self.field = TextField(
            initial, label=prompt, complete=complete, on_submit=self._submit, grow=1
        )
        """The text field."""
        self.field._editor.select(0, len(self.field.text))
        self._validate = validate
        self._message = Label()
        rows = min(_MAX_SUGGESTIONS, len(self.field._choices))
        self._suggestions = ListBox(self.field._matches, self._submit, label="Names", rows=rows)
        accept = Button("OK", lambda: self._submit(self.field._answer), primary=True)
        line = Row(self.field, accept, Button("Cancel", self.close), *extra)
        super().__init__(
            prompt, line, self._message, self._suggestions, buttons=(), width=width, dim=dim
        )
        self._message.visible, self._suggestions.visible = False, rows > 0
        self.field.on_change = self._suggest
        self._suggest(self.field.text)

    def update(self, engine: SimulationEngine) -> None:
        self._message.color = engine.theme.error
        super().update(engine)

    def _suggest(self, text: str) -> None:
        matches = self._suggestions.items = self.field._matches
        answer = self.field._answer
        self._suggestions.index = matches.index(answer) if answer in matches else None

    def _submit(self, text: str) -> None:
        if (message := validation_error(self._validate, text)) is None:
            self.close(text)
            return
        self._message.text, self._message.visible = message, True
        self.field.text = ""
        self.field.focus()
        self._suggest("")
