"""Scrolling the picture that lies under all else, which is cheaper than drawing it again."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import pygame
from pygame import Rect, Surface

from ..._base.colors import RGBA
from .surfaces import Blit, fill_clip, quick_scroll

_Area: TypeAlias = tuple[int, int, int, int]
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
        self._picture: object = None
        self._part: object = None
        self._pieces = Pieces([], [], False)
        self._areas: list[list[Rect]] = []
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
        is_same = picture == self._picture
        if not is_same or part != self._part:
            self._picture, self._part, self._pieces, self._areas = picture, part, cut(), []
        by, self._origin = (origin[0] - self._origin[0], origin[1] - self._origin[1]), origin
        if not is_same or (stale := self._stale_after(by, canvas.size)) is None:
            by, stale = (0, 0), [(0, 0, *canvas.size)]
        pieces = self._pieces
        if not (
            pieces.is_opaque
            and quick_scroll
            and quick_scroll(canvas, by, stale, pieces.solid, origin)
        ):
            self._scroll(canvas, by, stale, background)

    def _stale_after(self, by: tuple[int, int], size: tuple[int, int]) -> list[_Area] | None:
        """The areas that a scroll would leave wrong, or None if it is quicker to draw it all."""
        (dx, dy), (width, height) = by, size
        across, down = abs(dx), abs(dy)
        budget = width * height // 2 - across * height - down * width
        if self.covered_by is None or len(self.covered_by) * REPAIR_COST > budget:
            return None
        stale: list[_Area] = []
        for image, (left, top) in self.covered_by:
            if area := Rect(left + dx, top + dy, *image.size).clip(0, 0, width, height):
                stale.append((area.x, area.y, area.w, area.h))
                budget -= area.w * area.h + REPAIR_COST
        if dx:
            stale.append((0 if dx > 0 else width + dx, 0, across, height))
        if dy:
            stale.append((0, 0 if dy > 0 else height + dy, width, down))
        return stale if budget >= 0 else None

    def _scroll(
        self, canvas: Surface, by: tuple[int, int], stale: list[_Area], background: RGBA
    ) -> None:
        """And draw those areas again."""
        (solid, clear, is_opaque), (x, y) = self._pieces, self._origin
        if not self._areas:
            self._areas = [[Rect(at, each.size) for each, at in own] for own in (solid, clear)]
        solid_areas, clear_areas = self._areas
        if by != (0, 0):
            _shift(canvas, *by)
        for area in map(Rect, stale):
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
