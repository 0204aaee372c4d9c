"""A map as its files have it. Nothing here changes once it is read."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import ceil
from pathlib import Path
from typing import Any

import numpy

from ..._base.colors import RGBA
from ..._base.geometry import Box, Point
from ..._text.fonts import Fonts
from .cells import SIDE, Blocks, Span, paste
from .encodings import decode
from .files import Art, Files
from .layouts import LAYOUTS, MAX_TILE_SIDE
from .nodes import MapError, Node
from .placing import Placement, place_tile
from .shapes import ObjectData, read_object
from .tilesets import ID_BITS, Tilesets

MAX_LAYER_CELLS = 4096 * 4096
MAX_MAP_CELLS = 4 * MAX_LAYER_CELLS
MAX_CELL_INDEX = 2**24
KINDS = {"tilelayer": "tiles", "objectgroup": "objects", "imagelayer": "image", "group": "group"}
MODES = (
    *("normal", "add", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge"),
    *("color-burn", "hard-light", "soft-light", "difference", "exclusion"),
)


@dataclass(eq=False)
class LayerData:
    number: int
    parent: LayerData | None
    kind: str
    name: str
    type: str
    visible: bool
    opacity: float
    offset: Point
    parallax: Point
    tint: RGBA | None
    properties: dict[str, Any]
    mode: str
    """How it blends with the layers under it."""
    blocks: Blocks = field(default_factory=dict)
    gids: set[int] = field(default_factory=set)
    objects: list[ObjectData] = field(default_factory=list)
    drawn: list[ObjectData] = field(default_factory=list)
    """The objects that have pixels, in the order that they are drawn."""
    is_top_down: bool = True
    spans: Any = None
    """An array of left, top, right and bottom for each of `drawn`."""
    art: Art = field(default_factory=lambda: Art(None))
    repeats: tuple[bool, bool] = (False, False)

    def total_offset(self) -> Point:
        x, y = self.parent.total_offset() if self.parent else (0, 0)
        return x + self.offset[0], y + self.offset[1]


class Document:
    def __init__(self, path: Path, game_folder: Path | None = None, is_strict: bool = True) -> None:
        self.path = path
        files = Files(path.parent, game_folder or path.parent, is_strict)
        self.layers: list[LayerData] = []
        self._cells_left = MAX_MAP_CELLS
        try:
            self._read(files.document(path, "map"), files)
            # Replays hold this digest, so it covers only what the picture depends on.
            self.digest = files.digest.hexdigest()
            self._read_collisions(files)
        except RecursionError:
            raise MapError(f"{files.paths[-1]}: It is nested too deeply.") from None
        self.nbytes = files.nbytes + 1200 * sum(len(e.blocks) + len(e.objects) for e in self.layers)
        lost = (f"{each} It is left out." for each in self.tilesets.lost.values())
        self.problems = [*files.forgiven, *lost]
        self.sources, self.is_json = files.paths, path in files.in_json
        self.paths = list(dict.fromkeys([*files.paths, *files.named()]))
        """Every file that it names: its `sources`, which were read, and those in properties."""
        has_text = any(each.text for layer in self.layers for each in layer.drawn)
        self.fonts = Fonts(path.parent).chain(None) if has_text else ()

    def _read(self, node: Node, files: Files) -> None:
        self.orientation = node.choice("orientation", LAYOUTS, "orthogonal")
        self.layout = LAYOUTS[self.orientation](node)
        self.tile_size = node.whole("tilewidth"), node.whole("tileheight")
        self.is_infinite = node.flag("infinite")
        self.background = node.color("backgroundcolor")
        self.parallax_origin = node.pair("parallaxoriginx", "parallaxoriginy")
        self.properties = node.properties(files.home)
        self.tilesets = Tilesets(node, files)
        self._read_layers(node, None, 0, files)
        if not self.is_infinite:
            columns, rows = (
                node.whole(key, None, 0, MAX_CELL_INDEX) for key in ("width", "height")
            )
            self.cells = Span(0, 0, columns, rows)
        elif keys := [key for layer in self.layers for key in layer.blocks]:
            xs, ys = zip(*keys, strict=True)
            self.cells = Span(*(SIDE * n for n in (min(xs), min(ys), max(xs) + 1, max(ys) + 1)))
        else:
            self.cells = Span(0, 0, 1, 1)
        self.box = self.layout.box(self.cells)

    def picture_box(self) -> Box:
        """The map's box, grown by the offsets of its layers."""
        offsets = [layer.total_offset() for layer in self.layers if layer.kind != "group"]
        xs, ys = zip((0, 0), *offsets, strict=True)
        left, top, (x, y, width, height) = ceil(-min(xs)), ceil(-min(ys)), self.box
        return Box(x - left, y - top, width + left + ceil(max(xs)), height + top + ceil(max(ys)))

    def place_in_cell(self, gid: int) -> Placement:
        """From the top left of the cell's box."""
        tile = self.tilesets.art(gid)
        size = self.tile_size if tile.tileset.fits_grid else tile.area.size
        top = self.layout.height - size[1]
        return place_tile(tile, gid, 0, top, size, self.orientation == "hexagonal")

    def _read_layers(self, owner: Node, parent: LayerData | None, depth: int, files: Files) -> None:
        if depth > 64:
            raise RecursionError
        for node in owner.children("layers", "layer"):
            layer = LayerData(
                len(self.layers),
                parent,
                KINDS[node.choice("type", KINDS, "tilelayer")],
                node.text("name"),
                node.text("class"),
                node.flag("visible", True),
                min(max(node.number("opacity", 1), 0), 1),
                node.pair("offsetx", "offsety"),
                node.pair("parallaxx", "parallaxy", 1),
                node.color("tintcolor"),
                node.properties(files.home),
                node.one_of("mode", MODES),
            )
            self.layers.append(layer)
            if layer.kind == "tiles":
                self._read_cells(node, layer)
            elif layer.kind == "objects":
                self._read_objects(node, layer, files)
            elif layer.kind == "image":
                layer.art = files.art(node)
                if layer.art.problem and not files.is_strict:
                    files.forgive(layer.art.problem, "The layer is left out.")
                    layer.art = Art(None)
                layer.repeats = node.flag("repeatx"), node.flag("repeaty")
                if layer.offset == (0, 0):  # Before Tiled 0.15 it had a position instead.
                    layer.offset = node.pair("x", "y")
            else:
                self._read_layers(node, layer, depth + 1, files)

    def _read_cells(self, node: Node, layer: LayerData) -> None:
        is_chunked = "chunks" in node or (self.is_infinite and not node.values.get("data"))
        if self.is_infinite and isinstance(data := node.values.get("data"), str):
            is_chunked = not data.strip()
        parts = []
        for part in node.children("chunks") if is_chunked else [node]:
            width, height = (
                part.whole(key, None if part.values.get("data") else 0)
                for key in ("width", "height")
            )
            cost = (width + -width % SIDE) * (height + -height % SIDE)
            self._cells_left -= cost
            if cost > MAX_LAYER_CELLS or self._cells_left < 0:
                raise node.error(
                    f"Its {width}x{height} cells are too many: a layer can have "
                    f"{MAX_LAYER_CELLS:,}, and a map {MAX_MAP_CELLS:,}."
                )
            parts.append((part, width, height))
        for part, width, height in parts:
            x, y = (part.whole(axis, 0, -MAX_CELL_INDEX, MAX_CELL_INDEX) for axis in "xy")
            gids = decode(node, part, width, height)
            # Flips with no tile are an empty cell.
            gids = numpy.where(gids & ID_BITS, gids, numpy.uint32(0))
            lost: list[int] = []
            for gid in sorted(set(numpy.unique(gids[gids != 0]).tolist()) - layer.gids):
                if self.tilesets.has(gid):
                    layer.gids.add(gid)
                    continue
                if not lost:
                    row, column = numpy.argwhere(gids == gid)[0].tolist()
                where = "" if lost else f" at column {x + column}, row {y + row}"
                self.tilesets.note_lost(gid, node, where)
                lost.append(gid)
            if lost:
                gids[numpy.isin(gids, lost)] = 0
            paste(layer.blocks, gids, x, y)

    def _read_objects(self, node: Node, layer: LayerData, files: Files) -> None:
        layer.objects = [
            read_object(child, files, self.tilesets, self.layout, self.orientation)
            for child in node.children("objects", "object")
        ]
        for number, each in enumerate(layer.objects):
            each.number = number
        layer.gids = {each.gid for each in layer.objects if each.gid}
        layer.drawn = [each for each in layer.objects if each.gid or each.text]
        layer.is_top_down = node.choice("draworder", ("topdown", "index"), "topdown") == "topdown"
        if layer.is_top_down:
            layer.drawn.sort(key=lambda each: each.saved_y)
        layer.spans = numpy.array([each.placement.span() for each in layer.drawn]).reshape(-1, 4)

    def _read_collisions(self, files: Files) -> None:
        """A fault in them is kept for the game that uses them."""
        for tileset in self.tilesets.all:
            orientation = "isometric" if tileset.is_isometric else "orthogonal"
            width, height = (min(max(side, 1), MAX_TILE_SIDE) for side in tileset.grid)
            grid = Node({"tilewidth": width, "tileheight": height, "height": 1}, self.path)
            layout = LAYOUTS[orientation](grid)
            for number, tile in tileset.unread.items():
                try:
                    tileset.collisions[number] = [
                        read_object(child, files, self.tilesets, layout, orientation)
                        for child in tile.child("objectgroup").children("objects", "object")
                    ]
                except MapError as error:
                    tileset.collisions[number] = str(error)
            tileset.unread = {}
