"""The surface being drawn on."""

from collections.abc import Callable, Iterable
from enum import Flag, auto
from math import floor
from typing import TypeAlias

import pygame
from pygame import Rect, Surface

from ..._base.geometry import Area
from ..._frame.calls import NO_VIEW, View
from ..._frame.lens import Lens
from .cache import SpriteCache
from .scroll_cache import Pieces, ScrollCache, moved
from .surfaces import Blit, Sprite


class FastPath(Flag):
    """Each can be turned off, and none changes a pixel."""

    ARRAYS = auto()
    """Many rows are sorted and placed by NumPy."""
    OCCLUSION = auto()
    """The sprites of a crowd that later ones hide are left out."""
    PATCHING = auto()
    """Only what changed since the last frame is drawn."""
    SCROLLING = auto()
    """A map or a backdrop under all else is moved in place."""


Remembered: TypeAlias = dict[int, tuple[Blit, object]]
"""By a call's id, the blit that it came to, and the call itself, which keeps that id its own."""


class Painter:
    """Gathers blits into batches, and keeps them in order with all other drawing."""

    def __init__(
        self,
        surface: Surface,
        zoom: float,
        cache: SpriteCache,
        background: pygame.Color | None = None,
        scroll_cache: ScrollCache | None = None,
    ) -> None:
        self.cache, self.view = cache, NO_VIEW
        self.lens = Lens(zoom, (0, 0), Area(0, 0, *surface.size))
        self.batch: list[Blit] = []
        self._surface, self._zoom, self._scroll_cache = surface, zoom, scroll_cache
        self._shows_only_ground = False
        self._background = background
        """Until it is painted, which may prove needless."""

    def look_through(self, view: View) -> None:
        lens = Lens.of(view, self._surface.size, self._zoom)
        if lens.bounds != self.lens.bounds:
            self.direct().set_clip(lens.bounds)
        self.view, self.lens = view, lens

    def bounds_from(self, x: float, y: float) -> Rect:
        """The pixels that can change, measured from a point that is within 2**30 of them."""
        return Rect(self.lens.bounds).move(-floor(x), -floor(y))

    def add(self, sprite: Sprite, x: float, y: float) -> None:
        # Beyond 32 bits a blit wraps around or raises.
        if -1e8 < x < 1e8 and -1e8 < y < 1e8:
            self.batch.append((sprite[0], (floor(x + sprite[1]), floor(y + sprite[2]))))

    def blit_all(self, blits: Iterable[Blit]) -> None:
        """For very many: it keeps no list of them."""
        self.direct().fblits(blits, pygame.BLEND_PREMULTIPLIED)

    def lay(
        self, picture: object, part: object, cut: Callable[[], Pieces], origin: tuple[int, int]
    ) -> None:
        """Draw a picture too large to make whole, with the arguments of `ScrollCache.lay`."""
        if self._scroll_cache and self._background is not None and not self.batch:
            self._scroll_cache.lay(self._surface, self._background, picture, part, cut, origin)
            self._background, self._shows_only_ground = None, True
            return
        solid, clear, is_opaque = cut()
        if is_opaque:
            self.hide_all()
        if solid:
            self.direct().fblits(moved(solid, *origin))
        self.batch += moved(clear, *origin)

    def over_ground(self) -> list[Blit] | None:
        """The batch, if it is all that there is over the scrolled picture."""
        return self.batch if self._shows_only_ground else None

    def undrawn(self) -> list[Blit] | None:
        """The batch, if it is all that there is and no pixel has been touched."""
        return None if self._background is None else self.batch

    def hide_all(self) -> None:
        """Something solid is about to cover the bounds, so what is waiting need not be drawn."""
        self._background, self.batch = None, []

    def direct(self) -> Surface:
        """The surface, with everything so far on it."""
        self._shows_only_ground = False
        if self._background is not None:
            self._surface.fill(self._background)
            self._background = None
        if self.batch:
            self._surface.fblits(self.batch, pygame.BLEND_PREMULTIPLIED)
            self.batch = []
        return self._surface
