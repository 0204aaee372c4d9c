"""A quick way to the sprite of one short line of plain ASCII, such as a score.

It gives the pixels of the general way, from words and digits that are cached already.
"""

from __future__ import annotations

import pygame

from ...._base.colors import RGBA
from ...._base.geometry import anchor_fractions
from ...._frame.images import FontChain
from ...._frame.text_call import TextCall
from ...._text.fonts import style_of
from ...._text.layout import row_metrics
from ...._text.pieces import LATIN, Piece, for_ascii, with_looks
from ..surfaces import NOTHING, Sprite, clear_surface, in_lanes
from .block import sharp_pixel
from .glyphs import PHASES, ColorStamp, stamp_of, tint
from .pen import Pen

MAX_LENGTH = 48
MAX_PIXEL_SIZE = 64
MAX_WORDS_KEPT = 512

_Word = tuple[pygame.Surface | None, int, int, int, int, float]
"""Its pixels, their left, top, right and bottom from where it starts, and how far it advances."""


class ColorGlyph(Exception):
    """A label is tinted as a whole, so it can't hold one."""


class LabelMaker:
    """The words seen so far in one style at one zoom, in white."""

    def __init__(self, pen: Pen, fonts: FontChain, call: TextCall) -> None:
        self._style = style = style_of(fonts, call)
        plain = for_ascii(style.typefaces)
        self.is_able = bool(plain) and 0.5 <= style.size * pen.zoom <= MAX_PIXEL_SIZE
        if not plain:
            return
        self._face, self._split = plain[0], plain[1].findall
        self._is_sharp = sharp_pixel(pen, style, self._face) > 0
        self._steps = 1 if self._is_sharp else PHASES
        across, down = anchor_fractions(call.anchor)
        height, baseline = row_metrics(style)
        self._across = across
        self._top = -down * height * pen.zoom + round(baseline * pen.zoom)
        self._words: list[dict[str, _Word]] = [{} for _ in range(self._steps)]
        """For each place within a pixel."""

    def sprite(self, pen: Pen, text: str, color: RGBA) -> Sprite:
        words, steps, zoom = self._words, self._steps, pen.zoom
        parts, x = [], 0.0
        left = top = 10**9
        right = bottom = -left
        for word in self._split(text):
            place = int(x * zoom * steps + 0.5)
            found = words[place % steps].get(word) or self._learn(pen, word, place % steps)
            surface, start, high, end, low, advance = found
            if surface is not None:
                place //= steps
                parts.append((surface, place + start, high))
                if place + start < left:
                    left = place + start
                if place + end > right:
                    right = place + end
                if high < top:
                    top = high
                if low > bottom:
                    bottom = low
            x += advance
        if not parts:
            return NOTHING
        sheet = clear_surface(in_lanes(right - left), bottom - top)
        blits = [(surface, (dx - left, dy - top)) for surface, dx, dy in parts]
        sheet.fblits(blits, pygame.BLEND_PREMULTIPLIED)
        return tint(sheet, color), left - self._across * round(x, 9) * zoom, self._top + top

    def _learn(self, pen: Pen, word: str, phase: int) -> _Word:
        style, words = self._style, self._words[phase]
        if len(words) * self._steps >= MAX_WORDS_KEPT:
            words.clear()
        piece = Piece(word, 0, self._face, LATIN)
        if style.bold or style.italic:
            (piece,) = with_looks([piece], (), style)
        advance = piece.width(style)
        words[word] = None, 0, 0, 0, 0, advance
        if word[0] != " " and advance:
            stamp = stamp_of(pen, piece, style.size * pen.zoom, 0, phase, self._is_sharp)
            if isinstance(stamp, ColorStamp):
                self.is_able = False
                raise ColorGlyph
            surface, left, top = stamp
            if surface.width:
                words[word] = (
                    surface,
                    left,
                    top,
                    left + surface.width,
                    top + surface.height,
                    advance,
                )
        return words[word]
