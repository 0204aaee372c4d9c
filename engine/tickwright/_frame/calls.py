"""The draw calls that a frame is made of, with their arguments as they were passed."""

import struct
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from .._base.colors import FixedColor
from .._base.geometry import Box, Point
from .text_call import TextCall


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


class WidgetState(NamedTuple):
    kind: str
    label: str
    value: Any = None
    enabled: bool = True


class WidgetsStart(NamedTuple):
    """The calls from here to the matching WidgetsEnd are only the look of these widgets."""

    states: tuple[WidgetState, ...]


class WidgetsEnd(NamedTuple):
    pass


class Note(NamedTuple):
    """Nothing draws it. It keeps its place among the calls, for whoever recorded it."""

    content: Any


class ManyCall(NamedTuple):
    """One `engine.draw_many`: the call for an image at (0, 0), and where each copy goes."""

    each: ImageCall
    packed: bytes
    """x, y, x, y... as doubles, which compare and hash as a frame needs."""
    layer: float = 0
    depth: float = 0

    def calls(self) -> Iterator[ImageCall]:
        return (self.each._replace(x=x, y=y) for x, y in struct.iter_unpack("dd", self.packed))


class TileLayerCall(NamedTuple):
    """One `TileMap.draw`: some layers of a map, with its origin at (x, y)."""

    stack: Any
    """A `LayerStack`, which never changes."""
    animated: tuple[int, ...]
    """The tile that each of the stack's animated tiles shows now."""
    x: float = 0
    y: float = 0
    layer: float = 0
    depth: float = 0


class View(NamedTuple):
    """How the calls after this one reach the screen: scaled by `zoom`, then moved to (x, y)."""

    clip: Box | None = None
    x: float = 0
    y: float = 0
    zoom: float = 1
    smooth: bool = True
    focus: Point | None = None
    """The world's point in the middle, if a camera is looking."""
    plane: int = 0
    steady: Point | None = None
    """A point of the world that must not shake: what is drawn there lands on the same pixel."""


NO_VIEW = View()


Drawn: TypeAlias = ImageCall | ShapeCall | TextCall | ManyCall | TileLayerCall
Call: TypeAlias = Drawn | View | Control | Caret | WidgetsStart | WidgetsEnd | Note
