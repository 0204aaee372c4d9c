"""Nine-slices."""

from itertools import pairwise, product

from ..._base.colors import RGBA, rgba
from ..._base.geometry import near
from ..._frame.calls import PanelCall
from ..._frame.images import ImageTable
from ..sizing import level
from .cache import SpriteCache
from .painter import Painter
from .scroll_cache import moved
from .styles import faded
from .surfaces import WHITE, Blit, recolored, resized
from .textures import Texture

_MARGIN = 2048
"""A slice that reaches further than this out of view is stretched only as far."""
_Span = tuple[int, int, int]
"""Along one axis, from the panel's start: its length, and the part of that which is made."""


def paint_panel(painter: Painter, call: PanelCall, images: ImageTable) -> None:
    lens, cache = painter.lens, painter.cache
    left, top, right, bottom = lens.edges(call[1:5])
    if not lens.visible(left, top, right, bottom).w:
        return
    x, y, width, height = lens.bounds
    spans = _span(right - left, x - left, width), _span(bottom - top, y - top, height)
    tint = faded(WHITE if call.tint is None else rgba(call.tint), level(call.opacity))
    texture = cache.textures.of(images[call.image])
    look = spans, call.border, near(call.scale) * lens.zoom, lens.smooth, tint
    slices = cache.recent((texture.token, *look), lambda: _slices(cache, texture, *look))
    painter.batch += moved(slices, left, top)


def _span(length: int, first_seen: int, seen: int) -> _Span:
    return length, max(0, first_seen - _MARGIN), min(length, first_seen + seen + _MARGIN)


def _slices(
    cache: SpriteCache,
    texture: Texture,
    spans: tuple[_Span, _Span],
    border: tuple[int, int, int, int],
    zoom: float,
    smooth: bool,
    tint: RGBA,
) -> list[Blit]:
    """Placed from the panel's top left."""
    pixels, parts, slices = texture.detailed if zoom > 1 else texture.pixels, [], []
    for axis, (length, low, high) in enumerate(spans):
        first, last = border[axis::2]
        # In a box that is too small for them, the borders shrink.
        factor = min(zoom, length / max(1, first + last))
        cuts = 0, round(first * factor), length - int(last * factor + 0.499), length
        targets = [min(max(cut, low), high) for cut in cuts]
        own, detail = texture.size[axis], pixels.size[axis] / texture.size[axis]
        sources = [round(cut * detail) for cut in (0, first, own - last, own)]
        both = zip(pairwise(sources), pairwise(targets), strict=True)
        parts.append([(a, b - a, c, d - c) for (a, b), (c, d) in both if b > a and d > c])
    for (x, width, left, across), (y, height, top, down) in product(*parts):
        key = texture.token, pixels.size, x, y, width, height, across, down, smooth, tint
        if (sprite := cache.get(key)) is None:
            part = resized(pixels.subsurface(x, y, width, height), across, down, smooth)
            sprite = cache.put(key, (recolored(part, tint), 0, 0))
        slices.append((sprite[0], (left, top)))
    return slices
