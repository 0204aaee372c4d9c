"""What the pixels of a text depend on, besides its call."""

from typing import NamedTuple

from ...._frame.images import ImageTable
from ..cache import SpriteCache


class Pen(NamedTuple):
    cache: SpriteCache
    zoom: float
    smooth: bool = True
    """False under `pixel_art`."""
    images: ImageTable = ImageTable()
