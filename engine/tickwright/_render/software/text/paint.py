"""A text as sprites. One of ordinary size becomes a single cached sprite.

Its letters are kept in white, so a text that fades or changes colour is only tinted again.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import product
from math import floor

from pygame import Rect

from ...._base.colors import RGBA, rgba
from ...._base.geometry import Point
from ...._base.markup import parse_markup
from ...._frame.images import FontChain
from ...._frame.text_call import TextCall
from ...._text.fonts import lay_out_call
from ..surfaces import NOTHING, Sprite, joined
from .block import Block
from .glyphs import WHITE, tint, tinted
from .labels import MAX_LENGTH, ColorGlyphError, LabelMaker
from .pen import Pen

MAX_BLOCK_SIDE = 2560
MAX_PIXEL_SIZE = 2000
_SMALL_AREA = 40_000
_TILE = 1024, 128
"""A text too large for one sprite is made in parts of this size, as they come into view."""


def text_sprites(
    pen: Pen, fonts: FontChain, call: TextCall, view: Callable[[], Rect]
) -> list[Sprite]:
    """Placed from the point that the text is drawn at. `view` gives what can be seen, from there too.

    A single sprite is the whole text, whatever the view.
    """
    opacity = call.opacity
    if not call.size or opacity <= 0:
        return []
    label = label_sprite(pen, fonts, call)
    sprites = [label] if label else block_sprites(pen, fonts, call, view())
    if opacity >= 1:
        return sprites
    # Faded as a whole, so that an outline does not show through its letters.
    return [_kept_tinted(pen, each, (255, 255, 255, round(255 * opacity))) for each in sprites]


def label_sprite(pen: Pen, fonts: FontChain, call: TextCall) -> Sprite | None:
    """At full opacity. None for a text that is no short, plain line."""
    (text, _, _, size, color, anchor, width, _, bold, _, pitch, reveal, _, outline, italic,
     line_height, markup, _, _) = call  # fmt: skip
    is_plain = width is pitch is reveal is None and not markup and len(text) <= MAX_LENGTH
    if not (is_plain and text.isascii() and text.isprintable()):
        return None
    cache, zoom, smooth, _ = pen
    style = fonts, zoom, smooth, size, anchor, bold, italic, line_height
    if (maker := cache.letterings.get(style)) is None:
        maker = cache.letterings.store(style, LabelMaker(pen, fonts, call), 0)
    if not maker.is_able:
        return None
    key = maker, text, color, outline
    if found := cache.labels.get(key):
        return found
    try:
        sprite: Sprite = maker.sprite(pen, text)
    except ColorGlyphError:
        return None
    if outline is not None:
        sprite = _inked([maker.sprite(pen, text, is_outline=True), sprite, NOTHING], call)
    elif color != "white":
        tint(sprite[0], rgba(color))
    return cache.labels.put(key, sprite)


def block_sprites(pen: Pen, fonts: FontChain, call: TextCall, view: Rect) -> list[Sprite]:
    """The general way, at full opacity."""
    (text, _, _, size, color, anchor, width, align, bold, _, pitch, reveal, _, outline, italic,
     line_height, markup, _, _) = call  # fmt: skip
    images = [pen.images[name] for name in parse_markup(text).images] if markup else ()
    shape = (
        text, size, anchor, width, align, bold, pitch, outline is None, italic, line_height, markup,
        fonts, pen.zoom, pen.smooth, *[(each.bitmap.token, *each[1:]) for each in images],
    )  # fmt: skip
    key = (shape, reveal), color, outline
    if sprite := pen.cache.labels.get(key) or pen.cache.get(key):
        return [sprite]
    if not (sheets := _kept_sheets(pen, (shape, reveal))):
        block = Block(pen, call, lay_out_call(fonts, call, lambda name: pen.images[name].size))
        if not 0.5 <= block.size <= MAX_PIXEL_SIZE:
            return []
        if max(block.width, block.height) > MAX_BLOCK_SIDE:
            return [*_visible_tiles(pen, block, call, view, shape), NOTHING, NOTHING]
        sheets = _new_sheets(pen, (shape, reveal), block, None, (block.left, block.top))
    sprite = _inked(sheets, call)
    # Small ones come and go, and would push lasting sprites out.
    is_small = sprite[0].width * sprite[0].height <= _SMALL_AREA
    return [(pen.cache.labels if is_small else pen.cache).put(key, sprite)]


def _kept_sheets(pen: Pen, key: Hashable) -> list[Sprite] | None:
    """One for each layer of a block or of a tile. `key` stands for it whatever its colours."""
    sheets = [sheet for layer in range(3) if (sheet := pen.cache.get((key, layer)))]
    return sheets if len(sheets) == 3 else None


def _new_sheets(
    pen: Pen, key: Hashable, block: Block, area: Rect | None, corner: Point
) -> list[Sprite]:
    """Of that area of the block, or of all of it, with the block's top left at `corner`."""
    layers = block.layers(area or Rect(0, 0, block.width, block.height))
    return [
        pen.cache.put((key, layer), (surface, corner[0] + left, corner[1] + top))
        for layer, (surface, left, top) in enumerate(joined(each, area) for each in layers)
    ]


def _inked(sheets: Sequence[Sprite], call: TextCall) -> Sprite:
    """From one for each of a block's layers."""
    color = rgba(call.color)
    inks = rgba(call.outline or WHITE), color, (255, 255, 255, color[3])
    parts = [
        (tinted(surface, ink), x, y)
        for (surface, x, y), ink in zip(sheets, inks, strict=True)
        if surface.width
    ]
    if len(parts) < 2:
        return parts[0] if parts else NOTHING
    _, left, top = parts[0]
    surface, x, y = joined([(each, round(x - left), round(y - top)) for each, x, y in parts])
    return surface, left + x, top + y


def _kept_tinted(pen: Pen, sprite: Sprite, color: RGBA) -> Sprite:
    surface, left, top = sprite
    if color == WHITE or not surface.width:
        return sprite
    key: Hashable = surface, color
    if (found := pen.cache.labels.get(key)) is None:
        found = pen.cache.labels.put(key, (tinted(surface, color), 0, 0))
    return found[0], left, top


def _visible_tiles(
    pen: Pen, block: Block, call: TextCall, view: Rect, shape: Hashable
) -> Iterator[Sprite]:
    left, top, (width, height) = floor(block.left), floor(block.top), _TILE
    if max(abs(left + view.x), abs(top + view.y)) > 1e9:
        return
    view = view.move(-left, -top)

    def tile(key: Hashable, area: Rect) -> Sprite:
        return _inked(
            _kept_sheets(pen, key) or _new_sheets(pen, key, block, area, (left, top)), call
        )

    for x, y in product(
        range(view.x // width * width, view.right, width),
        range(view.y // height * height, view.bottom, height),
    ):
        key = shape, block.revealed_in(area := Rect(x, y, width, height)), x, y
        yield pen.cache.recent((key, call.color, call.outline), partial(tile, key, area))
