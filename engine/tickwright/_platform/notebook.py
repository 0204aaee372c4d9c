"""A canvas in a notebook's page. Its events come in messages, and its pictures go out as JPEGs."""

import io
from typing import Any

from PIL import Image

from .._base.geometry import Box
from .._frame.frame import Frame
from .._input import events
from .._render.software.pictures import rgb_bytes
from .._render.software.renderer import SoftwareRenderer
from .._session.output import Output
from .._sim.audio import Mix
from .dom_events import DomTranslator
from .protocol import PlatformEvent

MAX_SIZE = 1280, 960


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
        self._translator = DomTranslator(self._to_scene)

    def receive(self, messages: list[list[Any]]) -> None:
        for message in messages:
            self._waiting += self._translator.translate(message)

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

    def _to_scene(self, across: float, down: float) -> tuple[int, int]:
        return int(across * self._scene_size[0] // 1), int(down * self._scene_size[1] // 1)
