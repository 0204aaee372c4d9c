"""A canvas that fills a page. Its events come in messages, and all else goes out in the outbox."""

from math import floor
from typing import Any

import pygame

from ..._base import letterbox
from ..._base.geometry import Area, Box, near
from ..._frame.frame import Frame, WindowLook, window_of
from ..._frame.images import Image
from ..._input.events import Event
from ..._render.gpu.sources import compile_error
from ..._render.software.textures import straight_pixels
from ..._session.output import Output
from ..._sim.audio import Mix
from ..dom_events import DomTranslator
from ..protocol import PlatformEvent
from ..speaker import Speaker
from .gamepads import Gamepads
from .mixer import WebMixer
from .outbox import Outbox
from .renderer import WebRenderer

_CSS_CURSORS = {
    None: "none",
    "arrow": "default",
    "hand": "pointer",
    "no": "not-allowed",
    "resize_x": "ew-resize",
    "resize_y": "ns-resize",
}


class WebPlatform:
    """The page's first messages give it a size and a context."""

    refresh_rate: float | None = None
    renderer_name = "WebGL2"

    def __init__(self, outbox: Outbox, frame: Frame) -> None:
        self.size = self._pixels = frame.size
        self._outbox, self._frame = outbox, frame
        self._renderer: WebRenderer | None = None
        self._is_stale, self._is_fullscreen = True, False
        self._decor: tuple[WindowLook, float] | None = None
        self._waiting: list[PlatformEvent] = []
        self._translator, self._gamepads = DomTranslator(self._to_scene), Gamepads()
        self._mixer = WebMixer(outbox)
        self._speaker = Speaker(self._mixer)

    @property
    def is_fullscreen(self) -> bool:
        return self._is_fullscreen

    @is_fullscreen.setter
    def is_fullscreen(self, is_on: bool) -> None:
        self._is_fullscreen = is_on  # The page says so, if the browser refuses.
        self._outbox.send("fullscreen", is_on)

    def receive(self, message: list[Any]) -> None:
        match message:
            case ["size", width, height, across, down]:
                self.size, self._pixels, self._is_stale = (width, height), (across, down), True
            case ["context", max_side]:
                self._renderer = WebRenderer(self._outbox, max_side) if max_side else None
                self._is_stale = True
            case ["shader error", name, log]:
                raise compile_error(name, log)
            case ["fullscreen", is_on]:
                self._is_fullscreen = is_on
            case ["pads", states]:
                self._waiting += self._gamepads.follow(states)
            case ["ended", number]:
                self._mixer.note_ended(number)
            case _:
                self._waiting += self._translator.translate(message)

    def poll(self) -> list[PlatformEvent]:
        found, self._waiting = self._waiting, []
        return found

    def present(self, frame: Frame) -> bool:
        self._outbox.keep("voices", self._mixer.voices.copy())
        if not (self._renderer and (self._is_stale or frame != self._frame)):
            return False
        self._frame, self._is_stale = frame, False
        self._renderer.draw(frame, self._pixels)
        self._outbox.keep("title", frame.title)
        look, zoom = window_of(frame), self._zoom()
        if (look, zoom) != self._decor:
            self._decor = look, zoom
            cursor = self._picture(look.cursor_image) or _CSS_CURSORS.get(look.cursor, look.cursor)
            self._outbox.send(
                "decor", cursor, zoom, look.is_pixelated, self._picture(look.icon_image)
            )
        return True

    def screenshot(self, frame: Frame) -> Any:
        raise NotImplementedError("Only the page has the pixels.")

    def apply(self, output: Output) -> None:
        """A page can't choose its own size."""
        self._speaker.play(output.sounds, output.mix)
        if output.copied is not None:
            self._outbox.send("copy", output.copied)

    def place_caret(self, caret: Box | None) -> None:
        place = None
        if caret is not None:
            area, zoom, density = self._area(), self._zoom(), self._pixels[0] / self.size[0]
            place = [area[n] / density + near(caret[n]) * zoom for n in (0, 1)]
        self._outbox.keep("caret", place)

    def restart_sound(self, mix: Mix) -> None:
        self._speaker.start_over(mix)

    def devices(self) -> list[Event]:
        return self._gamepads.plugged()

    def _area(self) -> Area:
        return letterbox.fit(self._frame.size, self._pixels, window_of(self._frame).is_pixelated)

    def _zoom(self) -> float:
        """How many of the page's units one of the scene's takes."""
        return self._area().w / self._frame.size[0] * self.size[0] / self._pixels[0]

    def _to_scene(self, across: float, down: float) -> tuple[int, int]:
        pixel = floor(across * self._pixels[0]), floor(down * self._pixels[1])
        return letterbox.to_scene(pixel, self._frame.size, self._area())

    def _picture(self, image: Image | None) -> tuple[int, tuple[int, int]] | None:
        """Its width, and its pixels."""
        if image is None:
            return None
        pixels = pygame.image.tobytes(straight_pixels(image), "RGBA")
        return image.size[0], self._outbox.attach(pixels)
