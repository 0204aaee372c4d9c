"""The draw calls that a frame is made of, with their arguments as they were passed."""

import math
import struct
from collections.abc import Iterator
from itertools import repeat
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
    angles: bytes | None = None
    """These four stand in for `each`'s values, with one for each position."""
    scales: bytes | None = None
    """One double for each, or two."""
    opacities: bytes | None = None
    tints: bytes | None = None
    """Four bytes for each."""

    def calls(self) -> Iterator[ImageCall]:
        each, is_stretched = self.each, len(self.scales or b"") == len(self.packed)
        columns = zip(
            struct.iter_unpack("dd", self.packed),
            _column(self.angles, "d", each.angle),
            _column(self.scales, "dd" if is_stretched else "d", each.scale),
            _column(self.opacities, "d", each.opacity),
            _column(self.tints, "4B", each.tint),
            strict=False,
        )
        for (x, y), angle, scale, opacity, tint in columns:
            yield each._replace(x=x, y=y, angle=angle, scale=scale, opacity=opacity, tint=tint)


def _column(data: bytes | None, layout: str, otherwise: Any) -> Iterator[Any]:
    if data is None:
        return repeat(otherwise)
    return (row[0] if len(row) == 1 else row for row in struct.iter_unpack(layout, data))


class PanelCall(NamedTuple):
    """One `engine.draw_panel`."""

    image: str
    x: float
    y: float
    width: float
    height: float
    border: tuple[int, int, int, int]
    scale: float = 1
    opacity: float = 1
    tint: FixedColor | None = None
    layer: float = 0
    depth: float = 0


class LightCall(NamedTuple):
    """One `engine.draw_light`, with those of its blockers that are in its reach."""

    x: float
    y: float
    radius: float
    color: FixedColor = "white"
    boxes: tuple[tuple[float, ...], ...] = ()
    polygons: tuple[tuple[Point, ...], ...] = ()
    layer: float = 0
    depth: float = 0


class LightingCall(NamedTuple):
    """The end of a `lighting` block: multiply by the light that went to this target."""

    target: int
    size: tuple[int, int] | None
    """Of the canvas that it lights, or None for the screen."""
    ambient: FixedColor
    layer: float = 0
    depth: float = math.inf


class CanvasCall(NamedTuple):
    """The end of a `canvas` block: what went to this target is now that image."""

    target: int
    size: tuple[int, int]
    name: str


class EffectCall(NamedTuple):
    """One `engine.effect`."""

    name: str
    settings: tuple[tuple[str, Any], ...] = ()
    source: str | None = None
    """The text of a GLSL file, without its comments."""
    seconds: float = 0
    """The scene's time, for a GLSL file to read."""
    layer: float = 0
    depth: float = 0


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
    angle: float = 0
    """Then it is all turned by this many degrees clockwise."""
    pivot: Point | None = None
    """The point of the world that it turns about."""
    has_followed: bool = False
    """Whether its camera has ever followed something."""
    carried: tuple[bool, bool] = False, False
    """Along which axes these calls move to a whole pixel together, as `steady` does."""
    blend: str = "normal"
    target: int = 0
    """0 is the screen; any other number is that of a canvas or of a lighting block."""


NO_VIEW = View()


Target: TypeAlias = CanvasCall | LightingCall
Drawn: TypeAlias = (
    ImageCall
    | ShapeCall
    | TextCall
    | ManyCall
    | TileLayerCall
    | PanelCall
    | LightCall
    | LightingCall
)
Call: TypeAlias = (
    Drawn | CanvasCall | EffectCall | View | Control | Caret | WidgetsStart | WidgetsEnd | Note
)
