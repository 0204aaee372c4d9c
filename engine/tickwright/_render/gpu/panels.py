"""A nine-slice of pixels that only the GPU has, which are those of a canvas."""

from ..._frame.calls import PanelCall
from ..._frame.lens import Lens
from ..slices import placed_panel
from ..software.panels import tint_of
from .batches import BLIT, SHARP, SMOOTH, Batches
from .textures import Region


def lower_panel(batches: Batches, call: PanelCall, lens: Lens, image: Region) -> None:
    if placed := placed_panel(call, lens):
        (left, top, slicing), whole = placed, image.area
        for source, target in slicing.areas(whole.size, whole.size):
            part = image._replace(area=source._replace(x=whole.x + source.x, y=whole.y + source.y))
            look = batches.image_look(BLIT, part, SMOOTH if lens.smooth else SHARP)
            place = left + target.x, top + target.y, *target.size
            batches.add(place, look, tint_of(call), image.texture)
