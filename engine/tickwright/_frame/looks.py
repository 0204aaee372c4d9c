"""What many draw calls have in common, kept once."""

from typing import NamedTuple

from .._base.colors import FixedColor
from .._base.geometry import Point

IMAGE, RECT, ELLIPSE, CIRCLE, LINE = range(5)
ZERO, ONE = 0.0, 1.0
"""Stand for arguments that were left out: `is`, and sums of floats, are the quickest in CPython."""
KIND_NAMES = ("image", "rect", "ellipse", "circle", "line")


class Look(NamedTuple):
    kind: int
    image: str = ""
    facing_right: bool = True
    anchor: str | Point = "center"
    color: FixedColor | None = None
    """An image's tint, or a shape's colour."""
    flash: float = 0
    layer: float = 0
    thickness: float = 0
    radius: float = 0
    """Of a rect's corners."""
    is_stretched: bool = False
    """Whether its scale was given for each axis."""


class Row(NamedTuple):
    """One image or simple shape. A renderer also takes these as the rows of an array."""

    look: int
    x: float
    y: float
    depth: float
    angle: float
    opacity: float
    across: float
    """An image's scale, a box's width, a circle's radius, or the x of a line's end."""
    down: float
