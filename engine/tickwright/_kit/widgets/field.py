"""The text field."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, Unpack

from ..._base.geometry import Box, Point
from ..._frame.calls import Caret
from ..._input.events import Composition, Event, MouseDown, MouseMove, Paste, TextInput
from ..._input.keynames import split_chord, typed_by
from ..._input.state import Stroke
from ..._sim.context import context_of
from ..._sim.engine import SimulationEngine
from ..._sim.questions import TOO_LONG
from .base import InputWidget, Placement, draw_themed, notify, row_height
from .editor import Editor, one_line
from .field_view import FieldView

_BLINK_TICKS = 32
_DOUBLE_CLICK_TICKS = 20
_MAX_MATCHES = 50
_WHEEL = "1234567890abcdefghijklmnopqrstuvwxyz .-_#*@"


class TextField(InputWidget):
    """One line of text, of up to 100,000 characters.

    Enter calls `on_submit(text)`, and each edit `on_change(text)`. Of the strings in `complete`,
    those that fit the text are offered: Tab takes the first, and Up and Down go through them.
    """

    _kind = "field"

    def __init__(
        self,
        text: str = "",
        *,
        label: str = "",
        placeholder: str = "",
        complete: Iterable[str] = (),
        on_submit: Callable[[str], Any] | None = None,
        on_change: Callable[[str], Any] | None = None,
        enabled: bool = True,
        **placement: Unpack[Placement],
    ) -> None:
        super().__init__(label or placeholder, enabled, **placement)
        self.on_submit, self.on_change = on_submit, on_change
        self._placeholder = placeholder
        if isinstance(complete, str) and complete:
            raise TypeError(f"complete is a list of answers. Did you mean [{complete!r}]?")
        self._offered = ""
        self._choices = list(dict.fromkeys(complete))
        self._view = FieldView()
        self._composition = ""
        self._last_touched = 0
        self._last_click = (-_DOUBLE_CLICK_TICKS, -1)
        self.text = text

    @property
    def text(self) -> str:
        """The text. Assigning it puts the caret at the end, and forgets what could be undone."""
        return self._editor.text

    @text.setter
    def text(self, text: str) -> None:
        self._editor = Editor(text)
        self._was_too_long = False
        self._find_matches()

    @property
    def _answer(self) -> str:
        """The text, or the completion that it stands for: a field can't hold a tab."""
        return self._offered if one_line(self._offered) == self.text != "" else self.text

    def _recorded_value(self) -> str:
        return self.text

    def _find_matches(self) -> None:
        typed = self.text.casefold()
        starting = (choice for choice in self._choices if choice.casefold().startswith(typed))
        holding = (choice for choice in self._choices if choice.casefold().find(typed) > 0)
        self._matches = [*islice(starting, _MAX_MATCHES), *islice(holding, _MAX_MATCHES)]

    def _offer(self, step: int) -> None:
        """Put the next match in the field, without narrowing the matches down to it."""
        answer, matches = self._answer, self._matches
        at = matches.index(answer) + step if answer in matches else min(0, step)
        self._offered = matches[at % len(matches)]
        self._editor.select(0, len(self.text))
        self._editor.insert(self._offered)

    def _on_key(self, engine: SimulationEngine, stroke: Stroke) -> bool:
        if self._composition:
            return True  # The keys belong to the input method.
        self._last_touched, before = engine.tick, self.text
        is_tab = stroke.chord == "tab" and self._answer not in self._matches
        if self._matches and (is_tab or stroke.chord in ("up", "down")):
            self._offer(-1 if stroke.chord == "up" else 1)
            notify(engine, self.on_change, self.text)
            return True
        if stroke.chord == "enter" and self.on_submit:
            if not stroke.is_repeat:
                notify(engine, self.on_submit, self._answer)
            return True
        was_used = (stroke.is_from_pad and self._spin(stroke.chord)) or self._edit(
            engine, stroke.chord
        )
        self._after_edit(engine, before)
        return was_used

    def _spin(self, direction: str) -> bool:
        """Typing with a gamepad: up and down turn the last character, and right adds one."""
        editor = self._editor
        if direction not in ("up", "down") and (
            direction != "right" or editor.caret < len(self.text)
        ):
            return False
        turned = ""
        if direction != "right":
            editor.select(editor.before(editor.caret), editor.caret)
            turned = editor.selection
        at = _WHEEL.find(turned) + (1 if direction == "up" else -1) if turned else 0
        return editor.insert(_WHEEL[at % len(_WHEEL)])

    def _edit(self, engine: SimulationEngine, chord: str) -> bool:
        editor, (modifiers, key) = self._editor, split_chord(chord)
        by_word, selecting = "ctrl" in modifiers or "alt" in modifiers, "shift" in modifiers
        if key in ("left", "right"):
            is_back = (key == "left") != self._is_rtl(engine)
            if editor.selection and not modifiers:
                editor.move(editor.span[not is_back])
            else:
                step = editor.before if is_back else editor.after
                editor.move(step(editor.caret, by_word), selecting)
        elif key in ("home", "end"):
            editor.move(0 if key == "home" else len(self.text), selecting)
        elif key in ("backspace", "delete"):
            step = editor.before if key == "backspace" else editor.after
            editor.delete_to(step(editor.caret, by_word))
        elif chord == "ctrl+a":
            editor.select(0, len(self.text))
        elif chord in ("ctrl+c", "ctrl+x") and editor.selection:
            engine.copy(editor.selection)
            if key == "x":
                editor.insert("")
        elif chord == "ctrl+z" and editor._undo:
            editor.undo()
        elif chord in ("ctrl+y", "ctrl+shift+z"):
            editor.redo()
        else:
            return bool(typed_by(key)) and modifiers in ((), ("shift",))
        return True

    def _on_event(self, engine: SimulationEngine, event: Event) -> None:
        editor, before = self._editor, self.text
        self._last_touched = engine.tick
        match event:
            case TextInput(text) | Paste(text):
                self._composition = ""
                self._was_too_long = not editor.insert(text, isinstance(event, TextInput))
            case Composition(text):
                self._composition = one_line(text[:1000])
            case MouseDown(x) | MouseMove(x) if not self._composition:
                self._scroll(engine)
                index = self._view.index_at(x - self._inner(engine).x)
                is_drag = isinstance(event, MouseMove)
                editor.move(index, select=is_drag or "shift" in context_of(engine).input.keys.held)
                if not is_drag:
                    when, where = self._last_click
                    if engine.tick - when < _DOUBLE_CLICK_TICKS and where == index:
                        end = editor.after(index, by_word=True)
                        editor.select(editor.before(end, by_word=True), end)
                    self._last_click = engine.tick, index
        self._after_edit(engine, before)

    def _after_edit(self, engine: SimulationEngine, before: str) -> None:
        if self.text != before:
            self._was_too_long = False
            self._find_matches()
            notify(engine, self.on_change, self.text)

    def _natural_size(self, engine: SimulationEngine, room: float) -> Point:
        return engine.theme.text_size * 14, row_height(engine) + 1.5 * engine.theme.gap

    def _inner(self, engine: SimulationEngine) -> Box:
        box, margin, height = self._box, engine.theme.gap + 2, row_height(engine)
        return Box(
            box.x + margin, box.y + (box.h - height) // 2, max(1, box.w - 2 * margin), height
        )

    def _is_rtl(self, engine: SimulationEngine) -> bool:
        self._scroll(engine)
        return self._view.row.is_rtl

    def _scroll(self, engine: SimulationEngine) -> int:
        """Bring the caret into view, and return its index in the text as it is shown."""
        text, caret = self.text, self._editor.caret
        if self._composition:
            start, end = self._editor.span
            text, caret = (
                text[:start] + self._composition + text[end:],
                start + len(self._composition),
            )
        self._view.follow(engine, text, caret, self._inner(engine).w)
        return caret

    def _draw(self, engine: SimulationEngine) -> None:
        theme, inner, view = engine.theme, self._inner(engine), self._view
        has_focus = self._draw_well(engine)
        if not has_focus:
            self._composition = ""
        caret = self._scroll(engine)
        with engine.clip(inner.inset(-2)):
            if has_focus and not self._composition:
                for left, width in view.stretches(*self._editor.span):
                    engine.draw_rect((inner.x + left, inner.y, width, inner.h), theme.hover)
            for left, width in view.stretches(caret - len(self._composition), caret):
                engine.draw_rect((inner.x + left, inner.bottom - 1, width, 1), theme.accent)
            if view.text:
                ink = theme.text if self.enabled else theme.muted
                draw_themed(engine, view.text, inner.x + view.left, inner.y, color=ink)
            elif self._placeholder:
                draw_themed(engine, self._placeholder, inner.x, inner.y, color=theme.muted)
            if has_focus:
                self._draw_caret(engine, Box(inner.x + view.x_at(caret) - 1, inner.y, 2, inner.h))
        if self._was_too_long:
            engine.draw_rect(self._box, theme.error, radius=theme.radius, thickness=2)
            size, (x, y) = theme.text_size * 0.75, (inner.x, self._box.bottom)
            draw_themed(engine, TOO_LONG, x, y - 1, size=size, color=theme.error)

    def _draw_caret(self, engine: SimulationEngine, caret: Box) -> None:
        context_of(engine).record(Caret(caret))
        best = self._matches[0] if self._matches and self.text not in self._matches else ""
        is_at_end = self._editor.caret == len(self.text) and not self._composition
        if self.text and is_at_end and best.startswith(self.text) and not self._view.row.is_rtl:
            rest = best[len(self.text) :][:200]
            draw_themed(engine, rest, caret.x + 1, caret.y, color=engine.theme.muted, opacity=0.7)
        if (engine.tick - self._last_touched) // _BLINK_TICKS % 2 == 0:
            width = min(caret.w, engine.theme.text_size / 8)
            engine.draw_rect(caret._replace(w=width), engine.theme.accent)
