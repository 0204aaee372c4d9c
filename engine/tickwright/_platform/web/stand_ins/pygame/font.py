"""Fonts for Pygame Zero programs, drawn by HarfBuzz at the sizes that SDL_ttf would use."""

from math import ceil
from pathlib import Path
from typing import Any

import numpy
import uharfbuzz as hb

from tickwright._text.outline_fonts import OutlineTypeface
from tickwright._text.typeface import Shaping, Typeface

from .surface import SRCALPHA, Surface

_USUAL = Path(__file__).with_name("freesansbold.ttf")
"""The export copies it from pygame."""
_USUAL_SHRINK = 0.6875


def init() -> None:
    pass


class Font:
    bold = italic = underline = False

    def __init__(self, path: Path | None, size: int) -> None:
        self._size = max(1, int(size * _USUAL_SHRINK) if path is None else size)
        self._plain = OutlineTypeface(path := path or _USUAL)
        self._scale = self._size / self._plain.em
        self._extents = hb.Font(hb.Face(hb.Blob.from_file_path(path))).get_font_extents("ltr")

    def _face(self) -> Typeface:
        is_styled = self.bold or self.italic
        return self._plain.styled(self.bold, self.italic) if is_styled else self._plain

    def _pixels(self, units: float) -> int:
        return ceil(units * self._scale)

    def get_ascent(self) -> int:
        return self._pixels(self._extents.ascender)

    def get_height(self) -> int:
        return self._pixels(self._extents.ascender - self._extents.descender)

    def get_linesize(self) -> int:
        ascender, descender, gap = self._extents
        return self._pixels(ascender - descender + gap)

    def size(self, text: str) -> tuple[int, int]:
        face = self._face()
        ink = face.draw(text, Shaping(), self._size, 0, False)
        height = max(self.get_height(), self.get_ascent() + ink.top + ink.size[1] - 1)
        return round(face.advance(text, Shaping()) * self._scale), height

    def render(self, text: str, antialias: bool, color: Any) -> Surface:
        ink = self._face().draw(text, Shaping(), self._size, 0, not antialias)
        letters, row = Surface(ink.size, SRCALPHA), Surface(self.size(text), SRCALPHA)
        letters.fill(color)
        if ink.data:  # Of a colour glyph, only the shape.
            channels = numpy.frombuffer(ink.data, numpy.uint8).reshape(*ink.size[::-1], -1)
            letters.pixels[..., 3] = channels[..., -1]
        row.blit(letters, (ink.left, self.get_ascent() + ink.top))
        if self.underline:
            row.fill(color, (0, self.get_ascent() + 1, row.width, max(1, self._size // 14)))
        return row


def SysFont(name: str, size: int) -> Font:
    """A page can't read the machine's fonts."""
    return Font(None, size)
