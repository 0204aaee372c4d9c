"""A window that the GPU renderer fills."""

import ctypes
import sys

import moderngl
import pygame
from pygame import Surface

from ..._frame.frame import Frame
from ..._render.gpu.probe import draws_right, is_hardware
from ..._render.gpu.renderer import GpuRenderer

_OPENGL_3_3 = {
    pygame.GL_CONTEXT_MAJOR_VERSION: 3,
    pygame.GL_CONTEXT_MINOR_VERSION: 3,
    pygame.GL_CONTEXT_PROFILE_MASK: pygame.GL_CONTEXT_PROFILE_CORE,
    pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG: 1,
    pygame.GL_DEPTH_SIZE: 0,
}


def _loaded_sdl() -> ctypes.CDLL:
    if sys.platform == "win32":  # By its name alone, a bundle would load a second copy.
        find = ctypes.WinDLL("kernel32").GetModuleHandleW
        find.restype = ctypes.c_void_p
        return ctypes.CDLL("SDL2", handle=find("SDL2.dll"))
    return ctypes.CDLL(pygame.base.__file__)


class _Sdl:
    """What pygame does not pass on from the SDL that it has loaded."""

    def __init__(self) -> None:
        self._library = sdl = _loaded_sdl()
        sdl.SDL_GL_GetProcAddress.restype = sdl.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p

    def load_opengl_function(self, name: str) -> int:
        return self._library.SDL_GL_GetProcAddress(name.encode()) or 0

    def drawable_size(self) -> tuple[int, int]:
        sdl, width, height = self._library, ctypes.c_int(), ctypes.c_int()
        window = ctypes.c_void_p(sdl.SDL_GL_GetCurrentWindow())
        sdl.SDL_GL_GetDrawableSize(window, ctypes.byref(width), ctypes.byref(height))
        return max(1, width.value), max(1, height.value)


class GpuScreen:
    def __init__(self, title: str, size: tuple[int, int], is_choosy: bool) -> None:
        """If it `is_choosy`, it refuses a driver that is no hardware, or that draws wrongly."""
        for attribute, value in _OPENGL_3_3.items():
            pygame.display.gl_set_attribute(attribute, value)
        self.window = pygame.Window(
            title, size, resizable=True, allow_high_dpi=True, opengl=True, hidden=True
        )
        self._shown: tuple[Frame, tuple[int, int]] | None = None
        try:
            self._sdl = _Sdl()
            moderngl.init_context(self._sdl)
            self._context = moderngl.get_context()
            self.name = f"GPU, {self._context.info['GL_RENDERER']}"
            if is_choosy and not is_hardware(self.name):
                raise moderngl.Error(f"{self.name} is no hardware")
            self._renderer = GpuRenderer(self._context)
            if is_choosy and not draws_right(self._renderer):
                raise moderngl.Error(f"{self.name} draws wrongly")
        except BaseException:
            self.window.destroy()
            raise
        self.window.show()

    @property
    def pixel_size(self) -> tuple[int, int]:
        return self._sdl.drawable_size()

    def show(self, frame: Frame) -> bool:
        if self._shown == (frame, size := self.pixel_size):
            return False
        self._renderer.draw_on(self._context.screen, frame, size)
        self.window.flip()
        self._shown = frame, size
        return True

    def screenshot(self, frame: Frame) -> Surface:
        self._renderer.draw(frame, self.pixel_size)
        return self._renderer.read_pixels()

    def invalidate(self) -> None:
        self._shown = None

    def close(self) -> None:
        self.window.destroy()
