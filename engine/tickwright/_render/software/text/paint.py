"""A text as sprites. One of ordinary size becomes a single cached sprite.

Its letters are kept in white, so a text that fades or changes colour is only tinted again.
"""

from collections.abc import Hashable
from math import floor

from pygame import Rect

from ...._base.colors import RGBA, rgba
from ...._base.markup import parse_markup
from ...._frame.images import FontChain
from ...._frame.text_call import TextCall
from ...._text.fonts import lay_out_call
from ..surfaces import NOTHING, Sprite
from .block import Block, joined
from .glyphs import WHITE, faded, tint
from .labels import MAX_LENGTH, ColorGlyph, LabelMaker
from .pen import Pen

MAX_BLOCK_SIDE = 2560
MAX_PIXEL_SIZE = 2000
MAX_LETTERINGS = 32
_SMALL_AREA = 40_000


def text_sprites(pen: Pen, fonts: FontChain, call: TextCall, view: Rect) -> list[Sprite]:
    """Placed from the point that the text is drawn at. `view` is what can be seen, from there too.

    A single sprite is the whole text, whatever the view.
    """
    (text, _, _, size, color, anchor, width, _, bold, _, pitch, reveal, opacity, outline, italic,
     line_height, markup, _, _) = call  # fmt: skip
    if not size or opacity <= 0:
        return []
    is_plain = width is pitch is reveal is None and outline is None and not markup
    if is_plain and len(text) <= MAX_LENGTH and text.isascii() and text.isprintable():
        style = fonts, pen.zoom, pen.smooth, size, anchor, bold, italic, line_height
        letterings, labels = pen.cache.letterings, pen.cache.labels
        if (maker := letterings.get(style)) is None:
            if len(letterings) >= MAX_LETTERINGS:
                letterings.clear()
            maker = letterings[style] = LabelMaker(pen, fonts, call)
        if maker.is_able:
            key = maker, text, color, opacity
            try:
                return [
                    labels.get(key)
                    or labels.put(key, maker.sprite(pen, text, faded(rgba(color), opacity)))
                ]
            except ColorGlyph:
                pass
    return block_sprites(pen, fonts, call, view)


def block_sprites(pen: Pen, fonts: FontChain, call: TextCall, view: Rect) -> list[Sprite]:
    """The general way."""
    names = parse_markup(call.text).images if call.markup else ()
    images = tuple((pen.images[name].bitmap.token, *pen.images[name][1:]) for name in names)
    white = call._replace(
        x=0, y=0, color=WHITE, opacity=1, outline=call.outline and WHITE, layer=0, depth=0
    )
    shape = white, fonts, pen.zoom, pen.smooth, images
    key = shape, call.color, call.outline, call.opacity
    if sprite := pen.cache.labels.get(key) or pen.cache.get(key):
        return [sprite]
    kept = [pen.cache.get((shape, layer)) for layer in range(3)]
    sheets = [sheet for sheet in kept if sheet]
    if len(sheets) < 3:
        block = Block(pen, call, lay_out_call(fonts, call, lambda name: pen.images[name].size))
        if not 0.5 <= block.size <= MAX_PIXEL_SIZE:
            return []
        if max(block.width, block.height) > MAX_BLOCK_SIDE:
            return [*_visible_parts(pen, block, call, view), NOTHING, NOTHING]
        layers = block.layers(Rect(0, 0, block.width, block.height))
        sheets = [
            pen.cache.put((shape, layer), (surface, block.left + left, block.top + top))
            for layer, (surface, left, top) in enumerate(map(joined, layers))
        ]
    sprite = _inked(sheets, call)
    # Small ones and fading ones come and go, and would push lasting sprites out.
    is_lasting = call.opacity >= 1 and sprite[0].width * sprite[0].height > _SMALL_AREA
    return [(pen.cache if is_lasting else pen.cache.labels).put(key, sprite)]


def _inks(call: TextCall) -> tuple[RGBA, RGBA, RGBA]:
    """For each of a block's layers."""
    color = rgba(call.color)
    return rgba(call.outline or WHITE), color, (255, 255, 255, color[3])


def _inked(sheets: list[Sprite], call: TextCall) -> Sprite:
    used = [(sheet, ink) for sheet, ink in zip(sheets, _inks(call), strict=True) if sheet[0].width]
    if not used:
        return NOTHING
    (first, left, top), ink = used[0]
    if len(used) == 1:
        ink = faded(ink, call.opacity)
        return first if ink == WHITE else tint(first.copy(), ink), left, top
    parts = [(tint(s.copy(), ink), round(x - left), round(y - top)) for (s, x, y), ink in used]
    # Faded as a whole, so that the outline does not show through the letters.
    surface, x, y = joined(parts)
    return tint(surface, faded(WHITE, call.opacity)), left + x, top + y


def _visible_parts(pen: Pen, block: Block, call: TextCall, view: Rect) -> list[Sprite]:
    left, top = floor(block.left), floor(block.top)
    if max(abs(left + view.x), abs(top + view.y)) > 1e9:
        return []
    sprites: list[Sprite] = []
    for layer, ink in zip(block.layers(view.move(-left, -top)), _inks(call), strict=True):
        ink = faded(ink, call.opacity)
        for surface, x, y in layer:
            if ink != WHITE:
                key: Hashable = surface, ink
                found = pen.cache.get(key) or pen.cache.put(key, (tint(surface.copy(), ink), 0, 0))
                surface = found[0]
            sprites.append((surface, left + x, top + y))
    return sprites
