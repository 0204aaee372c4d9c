"""Scrolling the picture that lies under all else, which is cheaper than drawing it again."""

from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from ..._base.colors import RGBA
from .surfaces import Blit, fill_clip

REPAIR_COST = 6000
"""What starting a repair costs, in pixels' worth of time."""


class Pieces(NamedTuple):
    """Blits that don't overlap, placed from their picture's own origin."""

    solid: list[Blit]
    clear: list[Blit]
    is_opaque: bool
    """Whether the solid ones leave no gap."""


def moved(blits: list[Blit], x: int, y: int) -> list[Blit]:
    return [(image, (left + x, top + y)) for image, (left, top) in blits]


class ScrollCache:
    """Knows the picture that a canvas shows at the bottom, and where."""

    def __init__(self) -> None:
        self.covered_by: list[Blit] | None = None
        """What has been drawn over it since, or None if that is unknown."""
        self._draw_list: object = None
        self._part: object = None
        self._pieces = Pieces([], [], False)
        self._areas: list[list[Rect]] = [[], []]
        """Of the solid pieces, and of the clear ones."""
        self._origin = 0, 0

    def lay(
        self,
        canvas: Surface,
        background: RGBA,
        picture: object,
        part: object,
        cut: Callable[[], Pieces],
        origin: tuple[int, int],
    ) -> None:
        """Show just that picture over the background. `cut` gives the part of it that is in view."""
        is_same = picture == self._draw_list
        if not is_same or part != self._part:
            self._draw_list, self._part, self._pieces = picture, part, cut()
            self._areas = [[Rect(at, each.size) for each, at in own] for own in self._pieces[:2]]
        (x, y), (old_x, old_y), self._origin = origin, self._origin, origin
        stale = self._scroll(canvas, x - old_x, y - old_y) if is_same else None
        solid, clear, is_opaque = self._pieces
        solid_areas, clear_areas = self._areas
        for area in [canvas.get_rect()] if stale is None else stale:
            canvas.set_clip(area)
            if not is_opaque:
                fill_clip(canvas, background)
            touched = area.move(-x, -y).collidelistall
            for index in touched(solid_areas):
                image, (left, top) = solid[index]
                canvas.blit(image, (left + x, top + y))
            for index in touched(clear_areas) if clear else ():
                image, (left, top) = clear[index]
                canvas.blit(image, (left + x, top + y), None, pygame.BLEND_PREMULTIPLIED)
        canvas.set_clip(None)

    def _scroll(self, canvas: Surface, dx: int, dy: int) -> list[Rect] | None:
        """The areas that are wrong afterwards, or None if so much would be that it didn't."""
        width, height = canvas.size
        budget = width * height // 2 - abs(dx) * height - abs(dy) * width
        if self.covered_by is None or len(self.covered_by) * REPAIR_COST > budget:
            return None
        stale = []
        for image, (left, top) in self.covered_by:
            stale.append(area := Rect(left + dx, top + dy, *image.size).clip(0, 0, width, height))
            budget -= area.w * area.h + REPAIR_COST
        if budget < 0:
            return None
        if dx:
            stale.append(Rect(0 if dx > 0 else width + dx, 0, abs(dx), height))
        if dy:
            stale.append(Rect(0, 0 if dy > 0 else height + dy, width, abs(dy)))
        if dx or dy:
            _shift(canvas, dx, dy)
        return stale


def _shift(canvas: Surface, dx: int, dy: int) -> None:
    """As `Surface.scroll`, but the strips that it uncovers may hold anything."""
    if canvas.get_parent() is not None:
        canvas.scroll(dx, dy)
        return
    # One move of all the bytes takes a quarter less time than one for each row.
    pixels = memoryview(canvas.get_buffer())  # type: ignore[arg-type, unused-ignore]
    by = dy * canvas.get_pitch() + dx * 4
    if by > 0:
        pixels[by:] = pixels[:-by]
    else:
        pixels[:by] = pixels[-by:]
