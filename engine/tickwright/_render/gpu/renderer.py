"""Drawing frames with an OpenGL context."""

import moderngl
import pygame
from pygame import Surface

from ..._frame.frame import Frame
from .commands import MAX_TEXTURE_SIDE
from .device import Device
from .lowering import Lowering


class GpuRenderer:
    def __init__(
        self, context: moderngl.Context, max_side: int = MAX_TEXTURE_SIDE, version: str = "330 core"
    ) -> None:
        self._context, self.device = context, Device(context, version)
        self._lowering = Lowering(min(max_side, context.info["GL_MAX_TEXTURE_SIZE"]))
        self._own: moderngl.Framebuffer | None = None

    def draw(self, frame: Frame, size: tuple[int, int]) -> None:
        """Into a target of its own."""
        if self._own is None or self._own.size != size:
            old, self._own = self._own, self._context.framebuffer(self._context.renderbuffer(size))
            self._own.use()  # moderngl would go back to the old one after its release.
            if old is not None:
                old.color_attachments[0].release()
                old.release()
        self.draw_on(self._own, frame, size)

    def draw_on(self, target: moderngl.Framebuffer, frame: Frame, size: tuple[int, int]) -> None:
        self.device.run(self._lowering.lower(frame, size), target, size)

    def read_pixels(self) -> Surface:
        """A copy of what `draw` drew."""
        assert self._own is not None
        data = self._own.read((0, 0, *self._own.size))
        return pygame.image.frombytes(data, self._own.size, "RGB", True).convert(
            Surface((1, 1), 0, 32)
        )

    def invalidate(self) -> None:
        """It draws every frame in full, so there is nothing to forget."""
