"""Reading an object: its template, its shape, and where that lies in the world."""

from dataclasses import dataclass
from math import cos, pi, sin
from typing import Any, NamedTuple

from ..._base.colors import RGBA
from ..._base.geometry import ANCHORS, Box, Point
from .files import Files
from .layouts import Layout
from .nodes import MapError, Node
from .placing import Placement, place_tile, turned
from .tilesets import Tilesets

_SHAPES = "polygon", "polyline", "ellipse", "capsule", "point", "text"
_ARC = [(cos(step * pi / 8), sin(step * pi / 8)) for step in range(5)]
"""A quarter of a circle."""


class TextObject(NamedTuple):
    text: str
    size: int
    color: RGBA
    bold: bool
    wraps: bool
    across: str
    down: str
    italic: bool = False


@dataclass(eq=False)
class ObjectData:
    """Its coordinates are the world's, before its layer's offset."""

    id: int
    name: str
    type: str
    shape: str
    position: Point
    saved_y: float
    rotation: float
    points: list[Point]
    properties: dict[str, Any]
    visible: bool
    gid: int
    text: TextObject | None
    placement: Placement
    opacity: float
    outline: list[Point]
    """As `points`, but round where the shape is."""
    number: int = 0
    """Its place in its layer."""

    def box(self) -> Box:
        xs, ys = zip(*self.points or [self.position], strict=True)
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def read_object(
    node: Node, files: Files, tilesets: Tilesets, layout: Layout, orientation: str
) -> ObjectData:
    node, gid, properties = _with_template(node, files, tilesets)
    if is_lost := bool(gid) and not tilesets.has(gid):
        tilesets.note_lost(gid, node)
    saved, rotation, kind = node.pair("x", "y"), node.number("rotation"), node.kind()
    x, y = layout.project(*saved)
    width, height = node.pair("width", "height")
    shape = "tile" if gid else next((s for s in _SHAPES if node.values.get(s)), "rectangle")
    left = top = 0.0
    place = Placement(width / 2, height / 2, width, height)
    if is_lost:
        gid, top = 0, -height
    elif gid:
        art, tile = tilesets.art(gid), tilesets.tile(gid)
        kind, properties = kind or tile.type, tile.properties | properties
        width, height = width or art.area.w, height or art.area.h
        usual = "bottom" if orientation == "isometric" else "bottomleft"
        across, down = ANCHORS.get(art.tileset.alignment, ANCHORS[usual])
        left, top = -across * width, -down * height
        place = place_tile(art, gid, left, top, (width, height), orientation == "hexagonal")
    arms = [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]
    if shape in ("polygon", "polyline"):
        arms = [point.pair("x", "y") for point in node.children(shape)]
    elif shape == "point":
        arms = [(0, 0)]

    def placed(arms: list[Point]) -> list[Point]:
        if shape not in ("tile", "text") and orientation in ("isometric", "oblique"):
            # A shape lies on the ground, whereas a picture stands upright.
            lying = (layout.project(saved[0] + arm[0], saved[1] + arm[1]) for arm in arms)
            arms = [(point[0] - x, point[1] - y) for point in lying]
        return [(x + dx, y + dy) for dx, dy in (turned(*arm, rotation) for arm in arms)]

    points = placed(arms)
    middle = turned(place.x, place.y, rotation)
    return ObjectData(
        node.whole("id"),
        node.text("name"),
        kind,
        shape,
        (x, y),
        saved[1],
        rotation,
        points,
        properties,
        node.flag("visible", True),
        gid,
        _lettering(node.child("text")) if shape == "text" else None,
        place._replace(x=x + middle[0], y=y + middle[1], angle=place.angle + rotation),
        min(max(node.number("opacity", 1), 0), 1),
        placed(_rounded(shape, width, height)) if shape in ("ellipse", "capsule") else points,
    )


def _rounded(shape: str, width: float, height: float) -> list[Point]:
    across, down = width / 2, height / 2
    if shape == "capsule":
        across = down = min(across, down)
    quarter = [(across * (1 - x), down * (1 - y)) for x, y in _ARC]
    half = quarter + [(width - x, y) for x, y in reversed(quarter)]
    return half + [(x, height - y) for x, y in reversed(half)]


def _with_template(
    node: Node, files: Files, tilesets: Tilesets
) -> tuple[Node, int, dict[str, Any]]:
    gid, properties = node.whole("gid", most=2**32 - 1), node.properties(files.home)
    if not node.text("template"):
        return node, gid, properties
    try:
        template = files.document(files.find(node, "template", "template"), "template")
    except MapError as error:
        files.forgive(error, "The object has only its own values.")
        return node, gid, properties
    base = template.child("object")
    if not gid and (inherited := base.whole("gid", most=2**32 - 1)):
        try:
            gid = tilesets.adopt(template, inherited, files)
        except MapError as error:
            files.forgive(error, "Its objects have no tile.")
    own_shape = any(node.values.get(shape) for shape in _SHAPES)
    values = {
        key: value for key, value in base.values.items() if not (own_shape and key in _SHAPES)
    }
    values |= {**node.values, "type": node.kind() or base.kind()}
    return Node(values, node.file, node.place), gid, base.properties(files.home) | properties


def _lettering(node: Node) -> TextObject:
    return TextObject(
        node.text("text"),
        min(max(int(node.number("pixelsize", 16)), 1), 1000),
        node.color("color") or (0, 0, 0, 255),
        node.flag("bold"),
        node.flag("wrap"),
        node.text("halign", "left"),
        node.text("valign", "top"),
        node.flag("italic"),
    )
