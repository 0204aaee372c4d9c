"""From the messages of a web page, in a notebook or by itself, to the engine's events."""

import string
from collections.abc import Callable, Iterator
from typing import Any

from .._input import events
from .._input.keynames import KEY_NAMES, MOUSE_BUTTONS, is_character_key, us_key
from .._sim.questions import MAX_ANSWER_LENGTH
from .protocol import PlatformEvent, TypedEarly

_PUNCTUATION = (
    "Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash"
)
# By KeyboardEvent.code.
_PLACES = {
    **{f"Key{letter.upper()}": letter for letter in string.ascii_lowercase},
    **{f"Digit{digit}": digit for digit in string.digits},
    **dict(zip(_PUNCTUATION.split(), "`-=[]\\;',./", strict=True)),
    "IntlBackslash": "iso",
}
# By KeyboardEvent.key, in lower case.
_NAMES = {" ": "space", "control": "ctrl", "altgraph": "alt", "contextmenu": "menu"}


class DomTranslator:
    def __init__(self, to_scene: Callable[[float, float], tuple[int, int]]) -> None:
        """`to_scene` is given fractions of the canvas's width and height."""
        self._to_scene = to_scene
        self._down: dict[str, str] = {}

    def translate(self, message: list[Any]) -> Iterator[PlatformEvent]:
        match message:
            case ["keydown", code, key, is_shifted, is_typed]:
                place = _PLACES.get(code, "")
                if code not in self._down and (name := _key_name(key, place, is_shifted)):
                    self._down[code] = name
                    yield events.KeyDown(name, place=place)
                if is_typed and len(key) == 1:
                    yield TypedEarly(key)
            case ["keyup", code] if code in self._down:
                if (name := self._down.pop(code)) not in self._down.values():
                    yield events.KeyUp(name, place=_PLACES.get(code, ""))
            case ["mouse", kind, across, down, button] if 0 <= button < len(MOUSE_BUTTONS):
                x, y = self._to_scene(across, down)
                yield events.MouseMove(x, y)
                if kind != "move":
                    event = events.MouseDown if kind == "down" else events.MouseUp
                    yield event(x, y, MOUSE_BUTTONS[button])
            case ["wheel", across, down]:
                yield events.Wheel(round(-down, 3)) if down else events.SideWheel(round(across, 3))
            case ["text", text]:
                yield TypedEarly(text)
            case ["composing", text]:
                yield events.Composition(text)
            case ["paste", text]:
                yield events.Paste(text[: MAX_ANSWER_LENGTH + 1])
            case ["blur"]:
                self._down.clear()
                yield events.FocusLost()


def _key_name(key: str, place: str, is_shifted: bool) -> str | None:
    """A browser tells what the key types with Shift, and its name is what it types without."""
    key = key.lower()
    if not place:
        name = _NAMES.get(key, key.removeprefix("arrow"))
        return name if name in KEY_NAMES else None
    is_own = is_character_key(key) and (key.isalpha() or not is_shifted)
    if is_own and (key in string.ascii_lowercase or not place.isalnum() or place == "iso"):
        return key
    return us_key(f"pos:{place}")
