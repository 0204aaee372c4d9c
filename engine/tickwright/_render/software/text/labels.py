"""A quick way to the sprite of one short line of plain text, such as a score.

It gives the pixels of the general way, from words and digits that are cached already.
"""

import pygame

from ...._base.geometry import anchor_fractions
from ...._frame.images import FontChain
from ...._frame.text_call import TextCall
from ...._text.fonts import lay_out_in, typefaces_of
from ...._text.layout import LINE_HEIGHT
from ...._text.pieces import PLAIN_PIECES, face_for_ascii
from ..surfaces import NOTHING, Sprite, clear_surface, in_lanes
from .block import Block
from .pen import Pen

MAX_LENGTH = 48
MAX_WORDS_KEPT = 256

_Word = tuple[pygame.Surface | None, int, int, float]
"""Its pixels, their offset from where the word starts, and how far it advances."""


class LabelMaker:
    """The words seen so far in one style, at a zoom of 1."""

    def __init__(self, fonts: FontChain, style: TextCall) -> None:
        self._fonts, self._style = fonts, style._replace(anchor="topleft")
        self._across, down = anchor_fractions(style.anchor)
        self._top = -down * round(max(1, round(style.size)) * LINE_HEIGHT)
        self._words: dict[str, _Word] = {}

    def sprite(self, pen: Pen, text: str) -> Sprite:
        labels, key = pen.cache.labels, (self, text)
        return labels.get(key) or labels.put(key, self._spell(pen, text))

    def _spell(self, pen: Pen, text: str) -> Sprite:
        parts, x = [], 0.0
        left = top = 10**9
        right = bottom = -left
        for word in PLAIN_PIECES.findall(text):
            surface, dx, dy, advance = self._words.get(word) or self._learn(pen, word)
            if surface is not None:
                dx += int(x)
                parts.append((surface, dx, dy))
                width, height = surface.size
                left, top = (dx if dx < left else left), (dy if dy < top else top)
                right = dx + width if dx + width > right else right
                bottom = dy + height if dy + height > bottom else bottom
            x += advance
        if not parts:
            return NOTHING
        sheet = clear_surface(in_lanes(right - left), bottom - top)
        sheet.fblits(
            [(s, (dx - left, dy - top)) for s, dx, dy in parts], pygame.BLEND_PREMULTIPLIED
        )
        return sheet, left - self._across * x, self._top + top

    def _learn(self, pen: Pen, word: str) -> _Word:
        if len(self._words) >= MAX_WORDS_KEPT:
            self._words.clear()
        call = self._style._replace(text=word)
        layout = lay_out_in(self._fonts, word, call.size, None, call.bold, None)
        surface, left, top = Block(pen, call, layout).sprite()
        self._words[word] = None if word[0] == " " else surface, int(left), int(top), layout.width
        return self._words[word]


def is_label(call: TextCall, fonts: FontChain, zoom: float) -> bool:
    text = call.text
    return (
        zoom == 1
        and call.opacity > 0
        and len(text) <= MAX_LENGTH
        and call.size <= 48
        and call.width is call.pitch is call.reveal is None
        and call.outline is None
        and text.isascii()
        and text.isprintable()
        and face_for_ascii(typefaces_of(fonts)) is not None
    )
