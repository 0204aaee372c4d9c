"""What many draw calls have in common, kept once."""

from typing import NamedTuple

from .._base.colors import FixedColor
from .._base.geometry import Point

IMAGE, RECT, ELLIPSE, CIRCLE, LINE, POLYGON = range(6)
KIND_NAMES = ("image", "rect", "ellipse", "circle", "line", "polygon")


class Look(NamedTuple):
    kind: int
    image: str = ""
    facing_right: bool = True
    anchor: str | Point = "center"
    flash: float = 0
    thickness: float = 0
    radius: float = 0
    """Of a rect's corners."""
    color: FixedColor | None = None
    """An image's tint, or a shape's colour."""
