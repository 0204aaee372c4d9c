"""Whether a driver is worth drawing with."""

import re

from ..._base.geometry import Box
from ..._frame.calls import View
from ..._frame.draw_list import DrawList
from ..._frame.frame import Frame
from ..._frame.images import Bitmap, Image, ImageTable
from ..._frame.looks import IMAGE, RECT, Look
from ..._frame.rows import HAS_ACROSS, HAS_DOWN
from ..software.pictures import differing
from ..software.renderer import SoftwareRenderer
from .renderer import GpuRenderer

_IMITATIONS = re.compile(
    r"llvmpipe|softpipe|swrast|swiftshader|software|basic render|gdi generic", re.I
)


def is_hardware(driver: str) -> bool:
    return not _IMITATIONS.search(driver)


def draws_right(renderer: GpuRenderer) -> bool:
    """A small picture with an image, a shape, a clip and a blend, against the software renderer's."""
    images = ImageTable()
    images.add("", Image.of(Bitmap("probe", (4, 4), bytes(range(255, 0, -4)))))
    looks = [Look(IMAGE), Look(IMAGE, color="gold"), Look(RECT, color="#2050c0c0")]
    sprites, extras = [1, 3, 3, 1 + HAS_ACROSS, 10, 6, 2 + HAS_ACROSS + HAS_DOWN, 1, 5], [2, 12, 6]
    drawn = DrawList(
        sprites, extras, [], [(6, View(Box(2, 2, 9, 7), blend="add"))], looks, images, {}
    )
    frame = Frame((16, 12), "", "#301020", (drawn,), ())
    renderer.draw(frame, frame.size)
    return not differing(SoftwareRenderer().screenshot(frame), renderer.read_pixels(), 6).count()
