"""The surface being drawn on, and how a scene's coordinates map to it."""

from collections.abc import Callable, Iterable, Iterator
from math import floor
from typing import TypeAlias, TypeVar

import pygame
from pygame import Rect, Surface

from ..._base.geometry import FAR, Box, Point, near
from ..._frame.calls import NO_VIEW, View
from .cache import SpriteCache
from .scroll_cache import Pieces, ScrollCache, moved
from .surfaces import Blit, Sprite

T = TypeVar("T")
Remembered: TypeAlias = dict[int, tuple[Blit, object]]
"""By a call's id, the blit that it came to, and the call itself, which keeps that id its own."""
Blits: TypeAlias = dict[object, Remembered]
"""For each setting: the zoom and the origin."""


class Painter:
    """Gathers blits into batches, and keeps them in order with all other drawing."""

    def __init__(
        self,
        surface: Surface,
        zoom: float,
        cache: SpriteCache,
        background: pygame.Color | None = None,
        last_blits: Blits | None = None,
        scroll_cache: ScrollCache | None = None,
    ) -> None:
        self._scroll_cache = scroll_cache
        self._shows_only_ground = False
        self._background = background
        """Until it is painted, which may prove needless."""
        self.blits: Blits = {}
        self._last_blits = last_blits or {}
        self._before: Remembered = {}
        self._now: Remembered = {}
        self.cache = cache
        self.zoom = self._window_zoom = zoom
        self.origin = 0, 0
        self.smooth = True
        self.view = NO_VIEW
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

    def look_through(self, view: View) -> None:
        old_bounds = self.bounds
        self.zoom, self.origin, self.bounds = self._window_zoom, (0, 0), self._surface.get_rect()
        if view.clip is not None:
            self.bounds = self.visible(*self.rect(view.clip))
        if self.bounds != old_bounds:
            self.direct().set_clip(self.bounds)
        # A whole number of pixels, or things that stand still would shimmer against each other.
        x, y = self.point(view.x, view.y)
        self.view, self.origin, self.smooth = view, (floor(x + 0.5), floor(y + 0.5)), view.smooth
        self.zoom *= view.zoom
        setting = self.zoom, self.origin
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
            self._now[id(call)] = self._batch[-1], call

    def unrepeated(self, calls: Iterable[T]) -> Iterator[T]:
        """The calls to paint. One that the last frame remembered is simply done again."""
        before, now = self._before, self._now
        for call in calls:
            if (key := id(call)) in before:
                now[key] = found = before[key]
                self._batch.append(found[0])
            else:
                yield call

    def add_all(self, blits: Iterable[Blit]) -> None:
        self._batch += blits

    def blit_all(self, blits: Iterable[tuple[Surface, tuple[float, float]]]) -> None:
        """For very many: it keeps no list of them."""
        self.direct().fblits(blits, pygame.BLEND_PREMULTIPLIED)

    def lay(
        self, picture: object, part: object, cut: Callable[[], Pieces], origin: tuple[int, int]
    ) -> None:
        """Draw a picture too large to make whole, with the arguments of `ScrollCache.lay`."""
        if self._scroll_cache and self._background is not None and not self._batch:
            self._scroll_cache.lay(self._surface, self._background, picture, part, cut, origin)
            self._background, self._shows_only_ground = None, True
            return
        solid, clear, is_opaque = cut()
        if is_opaque:
            self.hide_all()
        if solid:
            self.direct().fblits(moved(solid, *origin))
        self._batch += moved(clear, *origin)

    def over_ground(self) -> list[Blit] | None:
        """The batch, if it is all that there is over the scrolled picture."""
        return self._batch if self._shows_only_ground else None

    def undrawn(self) -> list[Blit] | None:
        """The batch, if it is all that there is and no pixel has been touched."""
        return None if self._background is None else self._batch

    def hide_all(self) -> None:
        """Something solid is about to cover the bounds, so what is waiting need not be drawn."""
        self._background = None
        self._batch = []

    def direct(self) -> Surface:
        """The surface, with everything so far on it."""
        self._shows_only_ground = False
        if self._background is not None:
            self._surface.fill(self._background)
            self._background = None
        if self._batch:
            self._surface.fblits(self._batch, pygame.BLEND_PREMULTIPLIED)
            self._batch = []
        return self._surface
