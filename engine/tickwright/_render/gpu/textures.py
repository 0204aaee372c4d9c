"""Where pixels live on the GPU: in an atlas, in a texture of their own, or in a target."""

from itertools import count
from typing import NamedTuple

import numpy
import pygame
from pygame import Surface

from ..._base.geometry import Area
from ..software.surfaces import packed
from .commands import POINTS, Command, Create, Free, Upload

RGBA_ORDER, BGRA_ORDER, BGRX_ORDER = range(3)
CELL = 8
MAX_PAGE_SIDE = 4096
SPARE_BYTES = 64 * 2**20
"""For large images that the last frame did not draw."""


class Region(NamedTuple):
    texture: int
    area: Area
    order: int = RGBA_ORDER


class _Page:
    """Shelves, each for the images of about one height."""

    def __init__(self, texture: int, side: int) -> None:
        self.texture, self._side, self._top = texture, side, 0
        self._shelves: dict[int, tuple[int, int]] = {}

    def take(self, size: tuple[int, int]) -> Area | None:
        # There are four heights to an octave, or mixed images would leave most shelves nearly empty.
        step = max(CELL, 2 ** size[1].bit_length() // 8)
        width, height = -(-size[0] // CELL) * CELL, -(-size[1] // step) * step
        x, y = self._shelves.get(height, (self._side, 0))
        if x + width > self._side:
            if self._top + height > self._side:
                return None
            x, y, self._top = 0, self._top, self._top + height
        self._shelves[height] = x + width, y
        return Area(x, y, *size)


class GpuTextures:
    """Nothing leaves the atlas singly. Once it has overflowed, the next frame fills a new one."""

    def __init__(self, commands: list[Command], max_side: int) -> None:
        self._commands, self.max_side = commands, max_side
        self._numbers = count(POINTS + 1)
        self._side = min(2048, max_side)
        self._pages: list[_Page] = []
        self._pages_needed = 0
        """How many the first frame of this atlas took."""
        self._regions: dict[Surface, Region] = {}
        self._large: dict[Surface, Region] = {}
        """The one that was used longest ago comes first."""
        self._used: set[Surface] = set()
        self._targets: list[Region] = []
        self._spare_targets: list[Region] = []

    def next_frame(self) -> None:
        self._commands += [Free(each.texture) for each in self._spare_targets]
        self._spare_targets, self._targets = self._targets, []
        unused = [each for each in self._large if each not in self._used]
        excess = sum(4 * each.width * each.height for each in unused) - SPARE_BYTES
        while excess > 0:
            excess -= 4 * unused[0].width * unused[0].height
            self._commands.append(Free(self._large.pop(unused.pop(0)).texture))
        self._renew_atlas()
        self._used = set()

    def target(self, size: tuple[int, int]) -> Region:
        """A texture to draw on, for this frame. It may hold anything."""
        spare = self._spare_targets
        if found := next((each for each in spare if each.area.size == size), None):
            spare.remove(found)
        self._targets.append(found or Region(self._create(size), Area(0, 0, *size)))
        return self._targets[-1]

    def give_back(self, *targets: Region) -> None:
        for each in targets:
            self._targets.remove(each)
            self._spare_targets.append(each)

    def fits(self, surface: Surface) -> bool:
        return max(surface.size) <= self.max_side

    def region(self, surface: Surface) -> Region:
        """The surface must fit, and never change."""
        self._used.add(surface)
        if found := self._regions.get(surface):
            return found
        order = BGRA_ORDER if surface.get_flags() & pygame.SRCALPHA else BGRX_ORDER
        if max(surface.size) <= self._side // 2:
            found = self._regions[surface] = Region(*self._take(surface.size), order)
        elif found := self._large.pop(surface, None):
            self._large[surface] = found
            return found
        else:
            area = Area(0, 0, *surface.size)
            found = self._large[surface] = Region(self._create(surface.size), area, order)
        self._commands.append(Upload(*found[:2], numpy.array(packed(surface), order="C")))
        return found

    def _take(self, size: tuple[int, int]) -> tuple[int, Area]:
        for page in reversed(self._pages):
            if area := page.take(size):
                return page.texture, area
        self._pages.append(_Page(self._create((self._side, self._side)), self._side))
        return self._take(size)

    def _renew_atlas(self) -> None:
        self._pages_needed = self._pages_needed or len(self._pages)
        can_grow = 2 * self._side <= min(MAX_PAGE_SIDE, self.max_side)
        if len(self._pages) > (1 if can_grow else 2 * self._pages_needed):
            in_use = sum(each.width * each.height for each in self._used if each in self._regions)
            if can_grow and (self._pages_needed > 1 or 4 * in_use > self._side**2):
                self._side *= 2
            self._commands += [Free(page.texture) for page in self._pages]
            self._pages, self._regions, self._pages_needed = [], {}, 0

    def _create(self, size: tuple[int, int]) -> int:
        self._commands.append(Create(number := next(self._numbers), size))
        return number
