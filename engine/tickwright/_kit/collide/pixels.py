"""Whether two pictures really touch."""

from math import floor

from ..._assets.images import rgba_of
from ..._base.geometry import Box
from ..._frame.calls import ImageCall
from ..._frame.images import Image
from ..._sim.context import context_of
from ..._sim.engine import SimulationEngine
from ..._sim.entity import Entity

_AS_BITS = b"0" * 128 + b"1" * 128

Figure = Entity | tuple[str, float, float] | tuple[str, float, float, bool]


def pixels_overlap(engine: SimulationEngine, a: Figure, b: Figure) -> bool:
    """Whether any pixel that is over half opaque in one is so in the other, as they are drawn.

    Each is an entity, or the plain arguments of `engine.draw`: (image, x, y, facing_right).
    """
    if not _box(engine, a).overlaps(_box(engine, b)):
        return False
    (first, x1, y1), (second, x2, y2) = _placed_mask(engine, a), _placed_mask(engine, b)
    left, top = min(x1, x2), max(y1, y2)
    rows = zip(first[top - y1 :], second[top - y2 :], strict=False)
    return any((one << (x1 - left)) & (other << (x2 - left)) for one, other in rows)


def _call(figure: Figure) -> ImageCall:
    if not isinstance(figure, Entity):
        return ImageCall(*figure)
    if figure.image_name is None:
        raise ValueError(f"{type(figure).__name__} has no image_name, so it has no pixels.")
    return ImageCall(figure.image_name, figure.x, figure.y, figure.is_facing_right)


def _box(engine: SimulationEngine, figure: Figure) -> Box:
    call = _call(figure)
    width, height = engine.image_size(call.image)
    return Box(call.x - width / 2, call.y - height / 2, width, height)


def _placed_mask(engine: SimulationEngine, figure: Figure) -> tuple[list[int], int, int]:
    call, box = _call(figure), _box(engine, figure)
    assets = context_of(engine).assets
    image, cache = assets.image(call.image), assets.game.cache
    key = "mask", image.bitmap.token, *image[1:], bool(call.facing_right)
    if (mask := cache.get(key)) is None:
        solid_key = "solid", image.bitmap.token
        if (solid := cache.get(solid_key)) is None:
            solid = rgba_of(image.bitmap)[3::4].translate(_AS_BITS)
            cache.store(solid_key, solid, len(solid))
        mask = _mask(image, solid, call.facing_right)
        cache.store(key, mask, len(mask) * (image.size[0] // 7 + 40))
    return mask, floor(box.x), floor(box.y)


def _mask(image: Image, solid: bytes, facing_right: bool) -> list[int]:
    """A number for each row, whose lowest bit is the leftmost pixel."""
    (x, y, width, height), (left, top) = image.area, image.offset
    rows = [0] * image.size[1]
    for row in range(height):
        start = (y + row) * image.bitmap.size[0] + x
        bits = (b"0" * left + solid[start : start + width]).ljust(image.size[0], b"0")
        rows[top + row] = int(bits[::-1] if facing_right else bits, 2)
    return rows
