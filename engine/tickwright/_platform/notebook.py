"""A canvas in a notebook's page. Its events come in messages, and its pictures go out as JPEGs."""

import io
import string
from collections.abc import Iterator
from typing import Any

from PIL import Image

from .._base.geometry import Box
from .._frame.frame import Frame
from .._input import events
from .._input.keynames import KEY_NAMES, MOUSE_BUTTONS, is_character_key, us_key
from .._render.software.pictures import rgb_bytes
from .._render.software.renderer import SoftwareRenderer
from .._session.output import Output
from .._sim.audio import Mix
from .._sim.questions import MAX_ANSWER_LENGTH
from .protocol import PlatformEvent, TypedEarly

MAX_SIZE = 1280, 960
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


class NotebookPlatform:
    """It makes no sound, and knows no gamepad."""

    refresh_rate: float | None = None
    is_fullscreen = False
    renderer_name = "software"

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = self._scene_size = size
        self.picture: bytes | None = None
        """One that has not been sent yet."""
        self.copied: str | None = None
        self._renderer = SoftwareRenderer()
        self._shown: Frame | None = None
        self._waiting: list[PlatformEvent] = []
        self._down: dict[str, str] = {}

    def receive(self, messages: list[list[Any]]) -> None:
        for message in messages:
            self._waiting += self._translated(message)

    def poll(self) -> list[PlatformEvent]:
        found, self._waiting = self._waiting, []
        return found

    def present(self, frame: Frame) -> bool:
        if frame == self._shown:
            return False
        self._shown, self._scene_size = frame, frame.size
        pixels = self.screenshot(frame)
        image = Image.frombytes("RGB", pixels.size, rgb_bytes(pixels))
        image.save(data := io.BytesIO(), "JPEG", quality=90, subsampling=0)
        self.picture = data.getvalue()
        return True

    def screenshot(self, frame: Frame) -> Any:
        zoom = min(1, *(most / side for most, side in zip(MAX_SIZE, frame.size, strict=True)))
        width, height = (max(1, round(side * zoom)) for side in frame.size)
        self._renderer.draw(frame, (width, height))
        return self._renderer.read_pixels()

    def invalidate(self) -> None:
        """A new view has no picture yet."""
        self._shown = None

    def apply(self, output: Output) -> None:
        if output.copied is not None:
            self.copied = output.copied
        if size := output.wanted_size:
            self.size = min(size[0], MAX_SIZE[0]), min(size[1], MAX_SIZE[1])

    def place_caret(self, caret: Box | None) -> None:
        pass

    def restart_sound(self, mix: Mix) -> None:
        pass

    def devices(self) -> list[events.Event]:
        return []

    def _translated(self, message: list[Any]) -> Iterator[PlatformEvent]:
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
                x, y = int(across * self._scene_size[0] // 1), int(down * self._scene_size[1] // 1)
                yield events.MouseMove(x, y)
                if kind != "move":
                    event = events.MouseDown if kind == "down" else events.MouseUp
                    yield event(x, y, MOUSE_BUTTONS[button])
            case ["wheel", across, down]:
                yield events.Wheel(round(-down, 3)) if down else events.SideWheel(round(across, 3))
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
