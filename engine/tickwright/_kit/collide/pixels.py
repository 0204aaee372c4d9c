"""Whether two pictures really touch."""

from math import floor

from pygame import Mask

from ..._base.geometry import Box
from ..._frame.calls import ImageCall
from ..._sim.engine import SimulationEngine
from ..._sim.entity import Entity

Figure = Entity | tuple[str, float, float] | tuple[str, float, float, bool]


def pixels_overlap(engine: SimulationEngine, a: Figure, b: Figure) -> bool:
    """Whether any pixel that is over half opaque in one is so in the other, as they are drawn.

    Each is an entity, or the plain arguments of `engine.draw`: (image, x, y, facing_right).
    """
    if not _box(engine, a).overlaps(_box(engine, b)):
        return False
    (first, x1, y1), (second, x2, y2) = _placed_mask(engine, a), _placed_mask(engine, b)
    return first.overlap(second, (x2 - x1, y2 - y1)) is not None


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


def _placed_mask(engine: SimulationEngine, figure: Figure) -> tuple[Mask, int, int]:
    call, box = _call(figure), _box(engine, figure)
    masks = engine._assets.library.image(call.image).masks
    return masks[bool(call.facing_right)], floor(box.x), floor(box.y)
