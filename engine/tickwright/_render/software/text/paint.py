"""A text as sprites. One of ordinary size becomes a single cached sprite."""

from math import floor

from pygame import Rect

from ...._frame.images import FontChain
from ...._frame.text_call import TextCall
from ...._text.fonts import lay_out_in
from ..surfaces import NOTHING, Sprite
from .block import Block
from .labels import LabelMaker, is_label
from .pen import Pen

MAX_BLOCK_SIDE = 2560
MAX_PIXEL_SIZE = 2000
MAX_LETTERINGS = 32


def text_sprites(pen: Pen, fonts: FontChain, call: TextCall, view: Rect) -> list[Sprite]:
    """Placed from the point that the text is drawn at. `view` is what can be seen, from there too.

    A single sprite is the whole text, whatever the view.
    """
    if not call.size:
        return []
    style = fonts, pen.zoom, call[3:-2]
    if is_label(call, fonts, pen.zoom):
        letterings = pen.cache.letterings
        if (lettering := letterings.get(style)) is None:
            if len(letterings) >= MAX_LETTERINGS:
                letterings.clear()
            lettering = letterings[style] = LabelMaker(fonts, call)
        return [lettering.sprite(pen, call.text)]
    key = call.text, style
    if (sprite := pen.cache.get(key)) is None:
        layout = lay_out_in(fonts, call.text, call.size, call.width, call.bold, call.pitch)
        block = Block(pen, call, layout)
        if call.opacity <= 0 or not 1 <= block.size <= MAX_PIXEL_SIZE:
            return []
        if max(block.width, block.height) > MAX_BLOCK_SIDE:
            left, top = floor(block.left), floor(block.top)
            if max(abs(left + view.x), abs(top + view.y)) > 1e9:
                return [NOTHING] * 2
            parts = block.parts(view.move(-left, -top))
            placed = [(part[0], left + x + part[1], top + y + part[2]) for part, x, y in parts]
            return [*placed, NOTHING, NOTHING]
        sprite = pen.cache.put(key, block.sprite())
    return [sprite]
