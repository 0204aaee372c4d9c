"""A quick way to the sprite of one short line of plain ASCII, such as a score.

It gives the pixels of the general way, from words and digits that are cached already.
"""

from __future__ import annotations

from pygame import BLEND_PREMULTIPLIED, SRCALPHA, Surface

from ...._base.geometry import anchor_fractions
from ...._frame.images import FontChain
from ...._frame.text_call import TextCall
from ...._text.fonts import style_of
from ...._text.layout import row_metrics
from ...._text.pieces import LATIN, Piece, for_ascii, with_looks
from ..surfaces import NOTHING, Sprite, fblits, in_lanes
from .block import sharp_pixel
from .glyphs import PHASES, ColorStamp, outline_of, stamp_of
from .pen import Pen

MAX_LENGTH = 48
MAX_PIXEL_SIZE = 64
MAX_WORDS_KEPT = 512

_Word = tuple[Surface | None, int, int, int, int, float]
"""Its pixels, their left, top, right and bottom from where it starts, and how far it advances."""


class ColorGlyphError(Exception):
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
        self._pixel = sharp_pixel(pen, style, self._face)
        self._steps = 1 if self._pixel else PHASES
        across, down = anchor_fractions(call.anchor)
        height, baseline = row_metrics(style)
        self._across, self._zoom = across, pen.zoom
        self._top = -down * height * pen.zoom + round(baseline * pen.zoom)
        self._words: list[list[dict[str, _Word]]] = [
            [{} for _ in range(self._steps)] for _ in range(2)
        ]
        """The letters, then their outlines; each for every place within a pixel."""

    def sprite(self, pen: Pen, text: str, is_outline: bool = False) -> Sprite:
        words, steps = self._words[is_outline], self._steps
        parts, x, scale = [], 0.0, self._zoom * steps
        left = top = 10**9
        right = bottom = -left
        for word in self._split(text):
            place = int(x * scale + 0.5)
            try:
                found = words[place % steps][word]
            except KeyError:
                found = self._learn(pen, word, place % steps, is_outline)
            surface, start, high, end, low, advance = found
            x += advance
            if surface is not None:
                place //= steps
                start += place
                parts.append((surface, start, high))
                if start < left:
                    left = start
                if end + place > right:
                    right = end + place
                if high < top:
                    top = high
                if low > bottom:
                    bottom = low
        if not parts:
            return NOTHING
        sheet = Surface((in_lanes(right - left), bottom - top), SRCALPHA, 32)
        fblits(sheet, [(s, (dx - left, dy - top)) for s, dx, dy in parts], BLEND_PREMULTIPLIED)
        if self._across:
            return sheet, left - self._across * round(x, 9) * self._zoom, self._top + top
        return sheet, left, self._top + top

    def _learn(self, pen: Pen, word: str, phase: int, is_outline: bool) -> _Word:
        style, words = self._style, self._words[is_outline][phase]
        if len(words) * self._steps >= MAX_WORDS_KEPT:
            words.clear()
        piece = Piece(word, 0, self._face, LATIN)
        if style.bold or style.italic:
            (piece,) = with_looks([piece], (), style)
        advance, size = piece.width(style), style.size * self._zoom
        found: _Word = None, 0, 0, 0, 0, advance
        if word[0] != " " and advance:
            stamp = stamp_of(pen, piece, size, 0, phase, self._pixel > 0)
            if isinstance(stamp, ColorStamp):
                self.is_able = False
                raise ColorGlyphError
            if stamp.surface.width:
                surface, x, y = outline_of(pen, stamp, size, self._pixel) if is_outline else stamp
                found = surface, x, y, x + surface.width, y + surface.height, advance
        words[word] = found
        return found
