"""The fonts that HarfBuzz does not read, through SDL_ttf: WOFF, Type 1 and the old bitmap formats.

Only a game that uses one imports this, and so pygame.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, lru_cache
from io import BytesIO
from itertools import groupby, islice
from pathlib import Path
from typing import Any, TypeVar

from .. import _pygame  # noqa: F401

# isort: split
import pygame
import pygame.freetype
from PIL import Image, ImageChops

from .pictures import scaled, slanted
from .typeface import NO_GLYPHS, SOLID_OR_CLEAR, Glyphs, Shaping, Typeface

T = TypeVar("T")
MEASURING_SIZE = 1024
"""Large enough that hinting does not show in the widths."""


class SdlTypeface(Typeface):
    def __init__(self, path: Path, data: bytes, bold: bool = False, italic: bool = False) -> None:
        """Raises ValueError if SDL_ttf can't draw the file either."""
        self.path, self._data, self._style = path, data, (bold, italic)
        try:
            small, self._height = self._height_at(64), self._height_at(128)
            self._is_scalable = small != self._height
            self._picture("M", Shaping(), 64)
        except (RuntimeError, OSError, ValueError):
            raise ValueError from None
        if self._height < 1:
            raise ValueError

    def _height_at(self, size: int) -> int:
        return _using(lambda: _open(self, size).get_height())

    def _lists(self, character: str) -> bool:
        def ask() -> bool:
            font = _open_for_metrics(self)
            size = 16 if font.scalable else font.get_sizes()[0][3:]
            return font.get_metrics(character, size)[0] is not None

        with suppress(RuntimeError, OSError, IndexError, UnicodeError):
            return _using(ask)
        return False

    def has(self, character: str) -> bool:
        return self._lists(character) or (" " <= character <= "~" and self._has_unlisted_ascii)

    @cached_property
    def _has_unlisted_ascii(self) -> bool:
        """A font with a code page of its own may list nothing, and still tell letters apart."""
        if self._is_scalable or any(map(self._lists, " 0Aa")):
            return False
        with suppress(RuntimeError):
            return self._picture("A", Shaping(), 64) != self._picture("0", Shaping(), 64)
        return False

    def is_colored(self, cluster: str) -> bool:
        with suppress(RuntimeError):
            return self._picture(cluster, Shaping(), 16)[0].mode != "L"
        return False

    @property
    def em(self) -> float:
        return MEASURING_SIZE if self._is_scalable else self._height

    @cached_property
    def pixel(self) -> float:
        if not self._is_scalable:
            return 1 / self._height
        # Drawn large, a pixel font's round letters repeat each row many times.
        round_ones = "".join(islice(filter(self.has, "OS0os8"), 3)) or "O"
        mask, _ = SdlTypeface(self.path, self._data)._picture(round_ones, Shaping(), 256)
        mask = mask.split()[-1].crop(mask.getbbox())
        data, width = mask.tobytes().translate(SOLID_OR_CLEAR), mask.width
        rows = (data[at : at + width] for at in range(0, len(data), max(1, width)))
        runs = [len(list(run)) for _, run in groupby(rows)]
        steps = [run for run in runs if run >= 8]
        is_stepped = len(steps) > 2 and sum(steps) > 0.6 * sum(runs)
        return 1 / round(256 / min(steps)) if is_stepped else 0

    def styled(self, bold: bool, italic: bool) -> Typeface:
        if self.is_colored("O"):  # SDL_ttf would thicken only a white outline under the colours.
            return self
        return SdlTypeface(self.path, self._data, bold, italic)

    def _font(self, shaping: Shaping, size: int) -> pygame.Font:
        # For a bitmap font the size picks one of its few strikes, and a large one the largest.
        font = _open(self, size if self._is_scalable else 128)
        if self._is_scalable:
            font.bold, font.italic = self._style
        font.set_script(shaping.script)
        font.set_direction(pygame.DIRECTION_RTL if shaping.is_rtl else pygame.DIRECTION_LTR)
        return font

    @cached_property
    def _gap(self) -> str:
        """A space at each end hides any overhang, unless the font would draw a box for it."""
        with suppress(pygame.error):  # It refuses to draw what has no width.
            if self._font(Shaping(), 64).render(" ", True, "white").get_bounding_rect():
                return ""
        return " "

    def advance(self, text: str, shaping: Shaping) -> float:
        def measure() -> int:
            font, gap = self._font(shaping, MEASURING_SIZE), self._gap
            return font.size(gap + text + gap)[0] - font.size(2 * gap)[0]

        with suppress(RuntimeError):
            return _using(measure)
        return 0

    def _picture(
        self, text: str, shaping: Shaping, size: int
    ) -> tuple[Image.Image, tuple[int, int]]:
        """The glyphs, as a mask unless they have colours, and the offset of their top left."""

        def render() -> tuple[Image.Image, tuple[int, int]]:
            font, gap = self._font(shaping, size), self._gap
            surface = font.render(gap + text + gap, True, "white")
            image = Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA"))
            *colors, alpha = image.convert("RGBa").split()
            is_white = all(channel == alpha for channel in colors)
            return alpha if is_white else image, (-font.size(2 * gap)[0] // 2, -font.get_ascent())

        return _using(render)

    def draw(self, text: str, shaping: Shaping, size: float, shift: float, sharp: bool) -> Glyphs:
        # From a few large sizes, since hinting at a small one would move letters off their widths.
        source = 256 if size <= 128 else MEASURING_SIZE
        try:
            mask, (left, top) = self._picture(text, shaping, source)
        except RuntimeError:
            return NO_GLYPHS
        if not (ink := mask.getbbox()):
            return NO_GLYPHS
        mask, left, top = mask.crop(ink), left + ink[0], top + ink[1]
        scale = size / (source if self._is_scalable else self._height)
        if mask.mode != "L":
            return scaled(mask, left, top, scale, 0, sharp)._replace(kind="color")
        sharp = sharp or (self.pixel > 0 and round(size * self.pixel, 6) % 1 == 0)
        if self._style[0] and not self._is_scalable:  # Struck twice, as a terminal does it.
            strikes = (mask.crop((-x, 0, mask.width + 1 - x, mask.height)) for x in (0, 1))
            mask = ImageChops.lighter(*strikes)
        if self._style[1] and not self._is_scalable:
            mask, moved = slanted(mask, top)
            left += moved
        glyphs = scaled(mask, left, top, scale, 0 if sharp else shift, sharp)
        return glyphs._replace(data=glyphs.data.translate(SOLID_OR_CLEAR)) if sharp else glyphs


def _using(use: Callable[[], T]) -> T:
    try:
        return use()
    except RuntimeError:
        # The program may have called pygame.quit(), which ruins every open font.
        _open.cache_clear()
        _open_for_metrics.cache_clear()
        return use()


@lru_cache(maxsize=32)
def _open(face: SdlTypeface, size: int) -> pygame.Font:
    pygame.font.init()
    font = pygame.Font(BytesIO(face._data), size)
    font.size("M")  # pygame opens any file. This raises for a bad one, where other calls crash.
    return font


@lru_cache(maxsize=16)
def _open_for_metrics(face: SdlTypeface) -> Any:
    """SDL_ttf does not say which characters a font lacks."""
    pygame.freetype.init()
    return pygame.freetype.Font(BytesIO(face._data))
