"""The surface being drawn on, and how a scene's coordinates map to it."""

from collections.abc import Iterable
from math import floor
from typing import TypeAlias

import pygame
from pygame import Rect, Surface

from .._core.calls import View
from .._core.geometry import Box, Point
from .cache import SpriteCache
from .surfaces import Sprite

Blit: TypeAlias = tuple[Surface, tuple[int, int]]
Blits: TypeAlias = dict[object, dict[object, Blit]]
"""For each setting (the fonts, the zoom and the origin), the blit that each text came to."""

FAR = 1e9
"""Coordinates are held within this, so that arithmetic on them stays finite."""


def near(value: float) -> float:
    return -FAR if value < -FAR else FAR if value > FAR else value


class Painter:
    """Gathers blits into batches, and keeps them in order with all other drawing."""

    def __init__(
        self, surface: Surface, zoom: float, cache: SpriteCache, last_blits: Blits | None = None
    ) -> None:
        self.blits: Blits = {}
        self._last_blits = last_blits or {}
        self._before: dict[object, Blit] = {}
        self._now: dict[object, Blit] = {}
        self.cache = cache
        self.zoom = self._window_zoom = zoom
        self.origin = 0, 0
        self.smooth = True
        self.view = View()
        self.bounds = surface.get_rect()
        """The pixels that can change."""
        self._surface = surface
        self._batch: list[Blit] = []

    def point(self, x: float, y: float) -> Point:
        return near(x) * self.zoom + self.origin[0], near(y) * self.zoom + self.origin[1]

    def rect(self, box: Box) -> tuple[int, int, int, int]:
        """Left, top, right and bottom in pixels. Boxes that touch still touch."""
        left, top = self.point(box.x, box.y)
        width, height = (min(max(side, 0), 2 * FAR) * self.zoom for side in (box.w, box.h))
        return floor(left), floor(top), floor(left + width), floor(top + height)

    def visible(self, left: float, top: float, right: float, bottom: float) -> Rect:
        """The part of an area that is within bounds; it is false if there is none."""
        bounds = self.bounds
        left, top = floor(max(left, bounds.left)), floor(max(top, bounds.top))
        right, bottom = floor(min(right, bounds.right)), floor(min(bottom, bounds.bottom))
        if right <= left or bottom <= top:
            return Rect(0, 0, 0, 0)
        return Rect(left, top, right - left, bottom - top)

    def look_through(self, view: View, fonts: object) -> None:
        surface = self.direct()
        self.zoom, self.origin, self.bounds = self._window_zoom, (0, 0), surface.get_rect()
        if view.clip is not None:
            self.bounds = self.visible(*self.rect(view.clip))
        surface.set_clip(self.bounds)
        # A whole number of pixels, or things that stand still would shimmer against each other.
        x, y = self.point(view.x, view.y)
        self.view, self.origin, self.smooth = view, (floor(x + 0.5), floor(y + 0.5)), view.smooth
        self.zoom *= view.zoom
        setting = fonts, self.zoom, self.origin
        self._before, self._now = (
            self._last_blits.get(setting, {}),
            self.blits.setdefault(setting, {}),
        )

    def add(self, sprite: Sprite, x: float, y: float) -> None:
        # Beyond 32 bits a blit wraps around or raises.
        if -1e8 < x < 1e8 and -1e8 < y < 1e8:
            self._batch.append((sprite[0], (floor(x + sprite[1]), floor(y + sprite[2]))))

    def add_and_remember(self, call: object, sprite: Sprite, x: float, y: float) -> None:
        length = len(self._batch)
        self.add(sprite, x, y)
        if len(self._batch) > length:
            self._now[call] = self._batch[-1]

    def repeat(self, call: object) -> bool:
        """Do what was done for this very call in the last frame, if it was there."""
        if (blit := self._before.get(call)) is None:
            return False
        self._now[call] = blit
        self._batch.append(blit)
        return True

    def blit_all(self, blits: Iterable[tuple[Surface, tuple[float, float]]]) -> None:
        self.direct().fblits(blits, pygame.BLEND_PREMULTIPLIED)

    def direct(self) -> Surface:
        """The surface, with everything so far on it."""
        if self._batch:
            self._surface.fblits(self._batch, pygame.BLEND_PREMULTIPLIED)
            self._batch.clear()
        return self._surface
