"""The system's side of typing: the input method and the clipboard."""

import contextlib
from collections.abc import Callable

import pygame

from ..._base.geometry import Box
from ..._input.events import Event, KeyDown, Paste
from ..._input.keynames import typed_by
from ..._sim.questions import MAX_ANSWER_LENGTH
from ..protocol import TypedEarly


class TextInputSwitch:
    """Keeps text input on only while a field has the focus, so no input method eats a game's keys."""

    def __init__(self, to_window: Callable[[Box], pygame.Rect]) -> None:
        self._to_window = to_window
        self._caret: Box | None = None
        pygame.key.stop_text_input()

    def typed_early(self, event: Event, modifiers: set[str]) -> TypedEarly | None:
        if self._caret is not None or not isinstance(event, KeyDown):
            return None
        text = typed_by(event.key)
        if modifiers == {"shift"} and text.isalpha():
            return TypedEarly(text.upper())
        return TypedEarly(text) if text and not modifiers else None

    def follow(self, caret: Box | None) -> None:
        if caret is not None and caret != self._caret:
            pygame.key.set_text_input_rect(self._to_window(caret))
        if (caret is None) != (self._caret is None):
            (pygame.key.stop_text_input if caret is None else pygame.key.start_text_input)()
        self._caret = caret


def copy(text: str) -> None:
    with contextlib.suppress(pygame.error):
        pygame.scrap.put_text(text.replace("\0", "").encode(errors="replace").decode())


def paste() -> Paste:
    """Of a text past the limit, only enough to be refused."""
    try:
        return Paste(pygame.scrap.get_text()[: MAX_ANSWER_LENGTH + 1])
    except (pygame.error, UnicodeError):
        return Paste("")
