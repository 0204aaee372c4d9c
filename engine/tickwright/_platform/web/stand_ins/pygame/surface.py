"""As much of `Surface` as the engine needs to make its sprites, on NumPy."""

from __future__ import annotations

from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

import numpy

from .color import Color
from .rect import Rect

SRCALPHA = 0x10000
BLEND_RGB_ADD, BLEND_RGB_SUB, BLEND_RGB_MULT = 1, 2, 3
BLEND_RGBA_ADD, BLEND_RGBA_SUB, BLEND_RGBA_MULT, BLEND_RGBA_MIN = 6, 7, 8, 9
BLEND_RGBA_MAX, BLEND_PREMULTIPLIED = 16, 17


def _over(under: Any, over: Any) -> Any:
    """With straight alpha."""
    alpha, below = over[..., 3:], under[..., 3:]
    mixed = (((over - under) * alpha + over) >> 8) + under
    mixed[..., 3:] = alpha + below - alpha * below // 255
    return numpy.where(below == 0, over, mixed)


def _premultiplied_over(under: Any, over: Any) -> Any:
    return numpy.minimum(over + under - ((under + 1) * over[..., 3:] >> 8), 255)


_BLENDS: dict[int, Any] = {
    0: _over,
    BLEND_PREMULTIPLIED: _premultiplied_over,
    **dict.fromkeys((BLEND_RGB_ADD, BLEND_RGBA_ADD), lambda a, b: numpy.minimum(a + b, 255)),
    **dict.fromkeys((BLEND_RGB_SUB, BLEND_RGBA_SUB), lambda a, b: numpy.maximum(a - b, 0)),
    **dict.fromkeys((BLEND_RGB_MULT, BLEND_RGBA_MULT), lambda a, b: a * b + 255 >> 8),
    BLEND_RGBA_MIN: numpy.minimum,
    BLEND_RGBA_MAX: numpy.maximum,
}


def packed(pixels: Any) -> Any:
    """A view with one number for each pixel, which NumPy copies four times as fast."""
    return pixels.view(numpy.uint32)[..., 0]


class Surface:
    def __init__(self, size: Any, flags: int = 0, depth: int = 32) -> None:
        pixels = numpy.zeros((int(size[1]), int(size[0]), 4), numpy.uint8)
        self._hold(pixels, bool(flags & SRCALPHA))
        if not self._has_alpha:
            pixels[..., 3] = 255

    def _hold(self, pixels: Any, has_alpha: bool) -> None:
        self.pixels, self._has_alpha = pixels, has_alpha
        """Rows of blue, green, red and alpha."""
        self.height, self.width = pixels.shape[:2]
        self.size = self.width, self.height
        self._opacity = 255
        self._clip: Rect | None = None
        self._parent: Surface | None = None
        self._offset = 0, 0

    @classmethod
    def of(cls, pixels: Any, has_alpha: bool = True) -> Surface:
        made = cls.__new__(cls)
        made._hold(pixels, has_alpha)
        return made

    def like(self, pixels: Any) -> Surface:
        made = Surface.of(numpy.ascontiguousarray(pixels, numpy.uint8), self._has_alpha)
        made._opacity = self._opacity
        return made

    def __bool__(self) -> bool:
        return True

    def copy(self) -> Surface:
        return self.like(self.pixels.copy())

    __copy__ = copy

    def convert(self, like: Surface) -> Surface:
        made = Surface.of(self.pixels.copy(), like._has_alpha)
        if not like._has_alpha:
            made.pixels[..., 3] = 255
        return made

    def premul_alpha(self) -> Surface:
        wide = self.pixels.astype(numpy.uint16)
        wide[..., :3] = (wide[..., :3] + 1) * wide[..., 3:] >> 8
        return self.like(wide)

    def subsurface(self, *area: Any) -> Surface:
        x, y, width, height = Rect(*area)
        if min(x, y, width, height) < 0 or x + width > self.width or y + height > self.height:
            raise ValueError("subsurface rectangle outside surface area")
        part = Surface.of(self.pixels[y : y + height, x : x + width], self._has_alpha)
        part._parent, part._offset = (
            self.get_abs_parent(),
            (self._offset[0] + x, self._offset[1] + y),
        )
        return part

    def get_parent(self) -> Surface | None:
        return self._parent

    def get_abs_parent(self) -> Surface:
        return self._parent or self

    def get_abs_offset(self) -> tuple[int, int]:
        return self._offset

    def get_size(self) -> tuple[int, int]:
        return self.size

    def get_width(self) -> int:
        return int(self.width)

    def get_height(self) -> int:
        return int(self.height)

    def get_rect(self, **places: Any) -> Rect:
        return Rect(0, 0, *self.size).move_to(**places)

    def get_flags(self) -> int:
        return SRCALPHA if self._has_alpha else 0

    def get_masks(self) -> tuple[int, ...]:
        return 0xFF0000, 0xFF00, 0xFF, 0xFF000000 if self._has_alpha else 0

    def get_bytesize(self) -> int:
        return 4

    def get_buffer(self) -> Any:
        return SimpleNamespace(raw=self.pixels.tobytes())

    def get_colorkey(self) -> None:
        return None

    def set_colorkey(self, color: Any) -> None:
        if color is not None:
            raise NotImplementedError("In a browser, a surface has no colour key.")

    def get_alpha(self) -> int:
        return self._opacity

    def set_alpha(self, opacity: int) -> None:
        self._opacity = min(255, max(0, int(opacity)))

    def get_clip(self) -> Rect:
        return self.get_rect() if self._clip is None else self._clip.copy()

    def set_clip(self, area: Any) -> None:
        self._clip = None if area is None else self.get_rect().clip(area)

    def get_at(self, point: Any) -> Color:
        if not self.get_rect().collidepoint(point):
            raise IndexError("pixel index out of range")
        blue, green, red, alpha = self.pixels[int(point[1]), int(point[0])].tolist()
        return Color(red, green, blue, alpha)

    def set_at(self, point: Any, color: Any) -> None:
        self.fill(color, (point, (1, 1)))

    def get_bounding_rect(self) -> Rect:
        alphas = self.pixels[..., 3]
        columns, rows = alphas.any(axis=0).nonzero()[0], alphas.any(axis=1).nonzero()[0]
        if not len(rows):
            return Rect()
        return Rect(columns[0], rows[0], columns[-1] + 1 - columns[0], rows[-1] + 1 - rows[0])

    def ink(self, color: Any) -> Any:
        """A colour as one of its pixels."""
        red, green, blue, alpha = Color(color)
        return numpy.array((blue, green, red, alpha if self._has_alpha else 255), numpy.uint8)

    def fill(self, color: Any, rect: Any = None, special_flags: int = 0) -> Rect:
        area = self.get_clip() if rect is None else self.get_clip().clip(rect)
        x, y, width, height = area
        target = self.pixels[y : y + height, x : x + width]
        if special_flags:
            self._blend(target, self.ink(color), special_flags)
        else:
            packed(target)[...] = packed(self.ink(color))
        return area

    def blit(
        self, source: Surface, dest: Any = (0, 0), area: Any = None, special_flags: int = 0
    ) -> Rect:
        x, y, pixels = int(dest[0]), int(dest[1]), source.pixels
        if area is not None:
            wanted = Rect(area)
            left, top, width, height = source.get_rect().clip(wanted)
            pixels = pixels[top : top + height, left : left + width]
            x, y = x + left - wanted.x, y + top - wanted.y
        left, top, width, height = self._clip if self._clip is not None else (0, 0, *self.size)
        right, bottom = min(left + width, x + pixels.shape[1]), min(top + height, y + len(pixels))
        left, top = max(left, x), max(top, y)
        if right <= left or bottom <= top:
            return Rect(x, y, 0, 0)
        over = pixels[top - y : bottom - y, left - x : right - x]
        under = self.pixels[top:bottom, left:right]
        if source._opacity < 255 and not special_flags:
            over = over.astype(numpy.int32)
            over[..., 3] = over[..., 3] * source._opacity // 255
            self._blend(under, over, 0)
        elif _only_replaces(under, over, special_flags):
            packed(under)[...] = packed(over)
        else:
            self._blend(under, over, special_flags)
        return Rect(left, top, right - left, bottom - top)

    def fblits(self, blits: Iterable[tuple[Surface, Any]], special_flags: int = 0) -> None:
        for source, place in blits:
            self.blit(source, place, None, special_flags)

    def _blend(self, under: Any, over: Any, flags: int) -> None:
        keeps_alpha = not self._has_alpha or BLEND_RGB_ADD <= flags <= BLEND_RGB_MULT
        result = _BLENDS[flags](under.astype(numpy.int32), over.astype(numpy.int32))
        count = 3 if keeps_alpha else 4
        under[..., :count] = result[..., :count]


def _only_replaces(under: Any, over: Any, flags: int) -> bool:
    """Most blits put a letter or a tile on an empty place, or a solid tile anywhere."""
    if flags in (0, BLEND_PREMULTIPLIED, BLEND_RGBA_ADD) and not packed(under).any():
        return True
    return flags in (0, BLEND_PREMULTIPLIED) and packed(over).min() >= 0xFF000000
