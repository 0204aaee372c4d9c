"""The draw calls that a frame is made of, with their arguments as they were passed."""

from typing import NamedTuple, TypeAlias

from .colors import FixedColor
from .geometry import Box, Point


class ImageCall(NamedTuple):
    """One `engine.draw`."""

    image: str
    x: float
    y: float
    facing_right: bool = True
    anchor: str | Point = "center"
    angle: float = 0
    scale: float | Point = 1
    opacity: float = 1
    tint: FixedColor | None = None
    flash: float = 0
    layer: float = 0
    depth: float = 0


class ShapeCall(NamedTuple):
    """One shape. `kind` is "rect", "ellipse", "circle", "line", "polygon" or "fill"."""

    kind: str
    color: FixedColor
    box: Box | None = None
    center: Point | None = None
    points: tuple[Point, ...] = ()
    radius: float = 0
    thickness: float = 0
    layer: float = 0
    depth: float = 0


class Clip(NamedTuple):
    """The calls after this one show only inside the box, or anywhere if it is None."""

    box: Box | None


Call: TypeAlias = ImageCall | ShapeCall | Clip
