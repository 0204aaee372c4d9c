"""Drawing a text. One of ordinary size becomes a single cached sprite."""

from math import floor

from ...._frame.calls import TextCall
from ...._frame.images import FontChain
from ...._text.fonts import lay_out_in
from ..painter import Painter
from .block import Block
from .labels import LabelMaker, is_label

MAX_BLOCK_SIDE = 2560
MAX_PIXEL_SIZE = 2000
MAX_LETTERINGS = 32


def paint_text(painter: Painter, fonts: FontChain, call: TextCall) -> None:
    if not call.size:
        return
    x, y = painter.point(call.x, call.y)
    style = fonts, painter.zoom, call[3:-2]
    if is_label(call, fonts, painter.zoom):
        letterings = painter.cache.letterings
        if (lettering := letterings.get(style)) is None:
            if len(letterings) >= MAX_LETTERINGS:
                letterings.clear()
            lettering = letterings[style] = LabelMaker(fonts, call)
        painter.add_and_remember(call, lettering.sprite(painter, call.text), x, y)
        return
    key = call.text, style
    if (sprite := painter.cache.get(key)) is None:
        layout = lay_out_in(fonts, call.text, call.size, call.width, call.bold, call.pitch)
        block = Block(painter, call, layout)
        if call.opacity <= 0 or not 1 <= block.size <= MAX_PIXEL_SIZE:
            return
        if max(block.width, block.height) > MAX_BLOCK_SIDE:
            left, top = floor(x + block.left), floor(y + block.top)
            if painter.visible(left, top, left + block.width, top + block.height):
                for part, part_x, part_y in block.parts(painter.bounds.move(-left, -top)):
                    painter.add(part, left + part_x, top + part_y)
            return
        sprite = painter.cache.put(key, block.sprite())
    painter.add_and_remember(call, sprite, x, y)
