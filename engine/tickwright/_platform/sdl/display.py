"""The window itself: its size, its title and its pixels."""

import gc
import os

import pygame
from pygame import Surface

from ..._base import letterbox
from ..._base.errors import UsageError
from ..._base.geometry import Box, near
from ..._frame.frame import Frame
from ..._render.software.renderer import SoftwareRenderer

_SCREEN_SHARE = 0.92
"""What a window may take of the screen, leaving room for its frame and for panels."""


def open_video() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    # SDL would start OpenGL only to copy finished pixels, which X11 does faster by itself.
    if os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    # The engine shows the text being composed; the system shows the candidates.
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    # A click that brings the window forward should also press what is under it.
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    advice = "To run without one, use `tickwright play SCENE --headless --ticks N`."
    try:
        pygame.display.init()
    except pygame.error as error:
        raise UsageError(f"There is no display to open a window on ({error}). {advice}") from None
    # Left to itself, SDL falls back to a driver that shows nothing.
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and os.environ.get("SDL_VIDEODRIVER") != driver:
        pygame.display.quit()
        raise UsageError(f"There is no display to open a window on. {advice}")
    # A full collection would walk all that was imported, and take longer than a frame has.
    gc.freeze()


def close_video() -> None:
    gc.unfreeze()
    pygame.display.quit()  # pygame.quit() would ruin the fonts of other games.


def unusual_refresh_rate() -> float | None:
    """The display's frames a second, unless that is 60 or unknown."""
    chosen = os.environ.get("TICKWRIGHT_REFRESH_RATE")
    if chosen and not chosen.isdecimal():
        raise UsageError(f"TICKWRIGHT_REFRESH_RATE must be a whole number, not {chosen!r}.")
    try:
        rate = int(chosen or pygame.display.get_desktop_refresh_rates()[0])
    except pygame.error:
        return None
    return None if rate < 20 or 59 <= rate <= 61 else rate


class Display:
    def __init__(self, title: str, size: tuple[int, int], keep_shape: bool) -> None:
        room = self._room()
        if keep_shape and (size[0] > room[0] or size[1] > room[1]):
            size = letterbox.fit(size, room).size
        size = min(size[0], room[0]), min(size[1], room[1])
        self.window = pygame.Window(_printable(title), size, resizable=True, allow_high_dpi=True)
        self._title = title
        self._is_full_screen = False
        self._renderer = SoftwareRenderer()
        self._canvas: Surface | None = None
        self._sizes = (size, size)

    def close(self) -> None:
        self._canvas = None
        self.window.destroy()

    def toggle_full_screen(self) -> None:
        self._is_full_screen = not self._is_full_screen
        if self._is_full_screen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def ask_for_size(self, size: tuple[int, int]) -> None:
        if not self._is_full_screen:
            room = self._room()
            width, height = min(size[0], room[0]), min(size[1], room[1])
            (x, y), (old_width, old_height) = self.window.position, self.window.size
            self.window.size = width, height
            # Grow about the middle, or the new part may be off the screen.
            x, y = x - (width - old_width) // 2, y - (height - old_height) // 2
            self.window.position = x, max(y, min(self.window.position[1], 32))

    def invalidate(self) -> None:
        """The window's pixels can't be trusted, so the next frame is drawn whatever it is."""
        self._canvas = None

    def to_scene(self, point: tuple[int, int]) -> tuple[int, int]:
        return letterbox.to_scene(point, self._sizes[0], self.window.size)

    def to_window(self, box: Box) -> pygame.Rect:
        area = letterbox.fit(self._sizes[0], self.window.size)
        x, y, width, height = (near(side) * area.w / self._sizes[0][0] for side in box)
        return pygame.Rect(area.x + x, area.y + y, width, height)

    def show(self, frame: Frame) -> bool:
        """Whether that changed anything."""
        if frame.title != self._title:
            self._title = frame.title
            self.window.title = _printable(frame.title)
        screen = self.window.get_surface()
        if self._canvas is None or self._sizes != (frame.size, screen.size):
            is_direct = screen.get_bitsize() == 32 and screen.get_masks()[0] == 0xFF0000
            self._sizes = frame.size, screen.size
            self._canvas = screen if is_direct else Surface(screen.size, 0, 32)
            self._renderer.invalidate()
        if not self._renderer.draw_on(self._canvas, frame):
            return False
        if self._canvas is not screen:
            screen.blit(self._canvas, (0, 0))
        self.window.flip()
        return True

    @staticmethod
    def _room() -> tuple[int, int]:
        width, height = pygame.display.get_desktop_sizes()[0]
        return int(width * _SCREEN_SHARE), int(height * _SCREEN_SHARE)


def _printable(title: str) -> str:
    return "".join(character if character.isprintable() else " " for character in title[:200])
