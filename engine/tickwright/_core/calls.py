"""The draw calls that a frame is made of, with their arguments as they were passed."""

from typing import NamedTuple, TypeAlias

from .colors import FixedColor
from .geometry import Box, Point
from .strings import graphemes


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


class TextCall(NamedTuple):
    """One `engine.draw_text`."""

    text: str
    x: float
    y: float
    size: float = 20
    color: FixedColor = "white"
    anchor: str | Point = "topleft"
    width: float | None = None
    align: str = "auto"
    bold: bool = False
    font: str | None = None
    pitch: float | None = None
    reveal: int | None = None
    opacity: float = 1
    layer: float = 0
    depth: float = 0

    @property
    def shown(self) -> str:
        if self.reveal is None:
            return self.text
        return "".join(graphemes(self.text)[: max(0, int(self.reveal))])


class Control(NamedTuple):
    """One widget. `kind` is "button", "field", "log", "list" or, for a list's row, "item"."""

    label: str
    box: Box
    enabled: bool
    kind: str
    focused: bool


class Caret(NamedTuple):
    """A field has the keyboard, and this is where an input method's list belongs."""

    box: Box


class Said(NamedTuple):
    text: str
    is_aside: bool


class Copied(NamedTuple):
    text: str


class Clip(NamedTuple):
    """The calls after this one show only inside the box, or anywhere if it is None."""

    box: Box | None


Drawn: TypeAlias = ImageCall | ShapeCall | TextCall
Call: TypeAlias = Drawn | Clip | Control | Caret
Effect: TypeAlias = Said | Copied
"""What a tick does once, as opposed to what it shows."""
