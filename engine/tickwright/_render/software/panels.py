"""Nine-slices."""

from functools import partial

from ..._base.colors import RGBA, rgba
from ..._frame.calls import PanelCall
from ..._frame.images import ImageTable
from ..sizing import level
from ..slices import Slicing, placed_panel
from .cache import SpriteCache
from .painter import Painter
from .scroll_cache import moved
from .styles import faded
from .surfaces import WHITE, Blit, recolored, resized
from .textures import Texture


def paint_panel(painter: Painter, call: PanelCall, images: ImageTable) -> None:
    if placed := placed_panel(call, painter.lens):
        (left, top, slicing), cache = placed, painter.cache
        texture = cache.textures.of(images[call.image])
        look = slicing, painter.lens.smooth, tint_of(call)
        slices = cache.recent((texture.token, *look), partial(_slices, cache, texture, *look))
        painter.batch += moved(slices, left, top)


def tint_of(call: PanelCall) -> RGBA:
    return faded(WHITE if call.tint is None else rgba(call.tint), level(call.opacity))


def _slices(
    cache: SpriteCache, texture: Texture, slicing: Slicing, smooth: bool, tint: RGBA
) -> list[Blit]:
    """Placed from the panel's top left."""
    pixels, slices = texture.detailed if slicing.zoom > 1 else texture.pixels, []
    for source, target in slicing.areas(texture.size, pixels.size):
        key = texture.token, pixels.size, source, target.size, smooth, tint
        if (sprite := cache.get(key)) is None:
            part = resized(pixels.subsurface(source), *target.size, smooth)
            sprite = cache.put(key, (recolored(part, tint), 0, 0))
        slices.append((sprite[0], target[:2]))
    return slices
