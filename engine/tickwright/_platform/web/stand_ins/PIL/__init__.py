"""As much of Pillow as the engine needs in a browser. Games can't use it."""

from types import SimpleNamespace
from typing import Any

import numpy

from . import Image


def _each_pixel(operation: Any) -> Any:
    return lambda a, b: Image.Image(a.mode, operation(a.pixels.astype(int), b.pixels))


def _expand(image: Image.Image, border: int) -> Image.Image:
    return image.crop((-border, -border, image.width + border, image.height + border))


ImageChops = SimpleNamespace(
    difference=_each_pixel(lambda a, b: abs(a - b)),
    darker=_each_pixel(numpy.minimum),
    lighter=_each_pixel(numpy.maximum),
)
# The export has turned photos upright already.
ImageOps = SimpleNamespace(expand=_expand, exif_transpose=lambda image, in_place: None)
ImageFilter = SimpleNamespace(GaussianBlur=float)
