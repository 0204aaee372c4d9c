"""Nine-slices."""

from itertools import pairwise, product

from ..._base.colors import rgba
from ..._base.geometry import near
from ..._frame.calls import PanelCall
from ..._frame.images import ImageTable
from ..sizing import level
from .painter import Painter
from .styles import faded
from .surfaces import WHITE, recolored, resized

_MARGIN = 2048
"""A slice that reaches further than this out of view is stretched only as far."""


def paint_panel(painter: Painter, call: PanelCall, images: ImageTable) -> None:
    lens, cache = painter.lens, painter.cache
    edges, zoom = lens.edges(call[1:5]), near(call.scale) * lens.zoom
    if not lens.visible(*edges).w:
        return
    texture = cache.textures.of(images[call.image])
    tint = faded(WHITE if call.tint is None else rgba(call.tint), level(call.opacity))
    pixels = texture.detailed if zoom > 1 else texture.pixels
    spans = []
    for axis in (0, 1):
        start, end, (first, last) = edges[axis], edges[axis + 2], call.border[axis::2]
        # In a box that is too small for them, the borders shrink.
        factor = min(zoom, (end - start) / max(1, first + last))
        cuts = start, start + round(first * factor), end - int(last * factor + 0.499), end
        low, length = lens.bounds[axis] - _MARGIN, lens.bounds[axis + 2] + 2 * _MARGIN
        targets = [min(max(cut, low), low + length) for cut in cuts]
        own, detail = texture.size[axis], pixels.size[axis] / texture.size[axis]
        sources = [round(cut * detail) for cut in (0, first, own - last, own)]
        both = zip(pairwise(sources), pairwise(targets), strict=True)
        spans.append([(a, b - a, c, d - c) for (a, b), (c, d) in both if b > a and d > c])
    for (x, width, left, across), (y, height, top, down) in product(*spans):
        if lens.visible(left, top, left + across, top + down).w:
            key = texture.token, pixels.size, x, y, width, height, across, down, lens.smooth, tint
            if (sprite := cache.get(key)) is None:
                part = resized(pixels.subsurface(x, y, width, height), across, down, lens.smooth)
                sprite = cache.put(key, (recolored(part, tint), 0, 0))
            painter.add(sprite, left, top)
