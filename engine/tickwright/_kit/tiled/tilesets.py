"""Tilesets, and what each gid stands for."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from ..._assets.images import part_name
from ..._base.geometry import ANCHORS, Area
from .files import Art, Files
from .layouts import MAX_TILE_SIDE
from .nodes import MapError, Node

FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28
ID_BITS = TURN_120 - 1
_SPARE_GIDS = 1 << 27
"""From here up, gids are lent to the tilesets that only templates name."""


@dataclass(frozen=True)
class Tile:
    """A tile of a tileset, flipped as it is in its cell."""

    id: int
    """Its number within the tileset, as Tiled shows it."""
    tileset: str
    """The tileset's name."""
    type: str = field(default="", compare=False)
    """Its type, which some versions of Tiled call its class."""
    properties: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """Its custom properties."""
    flip_x: bool = False
    """Whether it is mirrored left to right."""
    flip_y: bool = False
    """Whether it is mirrored top to bottom."""
    flip_diagonal: bool = False
    """Whether x and y are swapped before the other flips; on hexagons, a turn of 60 degrees."""
    _gid: int = field(default=0, repr=False)
    _image: str = field(default="", compare=False, repr=False)
    _problem: str = field(default="", compare=False, repr=False)

    @property
    def image(self) -> str:
        """The name to give `engine.draw` for its picture, without its flips."""
        if not self._image:
            raise MapError(self._problem or f"{self!r} has no image.")
        return self._image


class TileArt(NamedTuple):
    art: Art
    area: Area
    tileset: Tileset


class Tileset:
    def __init__(self, node: Node, first: int, files: Files, sheet: Art | None = None) -> None:
        self.first, self.name = first, node.text("name")
        self._is_sheet = bool(sheet or node.text("image") or node.text("imagedata"))
        self.size = (
            node.whole("tilewidth", None if self._is_sheet else 0, self._is_sheet, MAX_TILE_SIDE),
            node.whole("tileheight", None if self._is_sheet else 0, self._is_sheet, MAX_TILE_SIDE),
        )
        offset = node.child("tileoffset")
        self.offset = [offset.whole(axis, 0, -MAX_TILE_SIDE, MAX_TILE_SIDE) for axis in "xy"]
        self.alignment = node.one_of("objectalignment", ("unspecified", *ANCHORS))
        self.fits_grid = node.text("tilerendersize") == "grid"
        self.keeps_aspect = node.text("fillmode") == "preserve-aspect-fit"
        self._sheet = sheet or files.art(node)
        self._margin, self._spacing = node.whole("margin"), node.whole("spacing")
        self._columns, self._count = 1, 0
        if self._sheet.bitmap:
            # The image decides, as in Tiled: the saved counts go stale when it is enlarged.
            self._columns, rows = (
                max(0, (whole - self._margin + self._spacing) // (side + self._spacing))
                for whole, side in zip(self._sheet.size, self.size, strict=True)
            )
            self._count = self._columns * rows
        elif self._is_sheet:
            self._count = node.whole("tilecount") or ID_BITS
        self._is_crossed = bool(self._sheet.problem) and not files.is_strict
        if self._is_crossed:
            self._sheet = files.stand_in(self._sheet.problem, self.size)
        self._own: dict[int, TileArt] = {}
        self.details: dict[int, tuple[str, dict[str, Any]]] = {}
        self.animations: dict[int, tuple[list[int], list[int]]] = {}
        """Each frame's tile, and the millisecond at which it ends."""
        self.is_isometric = node.child("grid").text("orientation") == "isometric"
        self.grid = [int(side) for side in node.child("grid").pair("width", "height")]
        self.unread: dict[int, Node] = {}
        """What tiles have in the collision editor, until the document reads it."""
        self.collisions: dict[int, list[Any] | str] = {}
        """Each tile's collision objects, or why they can't be read."""
        self._read_tiles(node, files)
        self.once_had = max(node.number("tilecount"), max(self.details, default=-1) + 1)
        """Tiles up to this number may have been removed since a map used them."""

    def _read_tiles(self, node: Node, files: Files) -> None:
        if isinstance(old := node.values.get("tiles"), dict):  # JSON before Tiled 1.2
            extra = node.child("tileproperties").values
            listed = [
                {**node.child("tiles").child(key).values, "id": key, "properties": extra.get(key)}
                for key in old | extra
            ]
            node = Node({"tiles": listed}, node.file, node.place)
        tiles = {tile.whole("id", None): tile for tile in node.children("tiles", "tile")}
        for number, tile in tiles.items():
            self.details[number] = tile.kind(), tile.properties(files.home)
            if tile.values.get("objectgroup"):
                self.unread[number] = tile
            if not self._is_sheet:
                art = files.art(tile)
                size = tile.whole("width") or art.size[0], tile.whole("height") or art.size[1]
                area = Area(tile.whole("x"), tile.whole("y"), *size)
                if art.bitmap and not area.is_within(art.size):
                    art = Art(None, None, str(tile.error("Its rectangle is outside its image.")))
                if art.problem and not files.is_strict:
                    art = files.stand_in(art.problem, size)
                    area = Area(0, 0, *art.size)
                self._own[number] = TileArt(art, area, self)
        for number, tile in tiles.items():
            frames = tile.children("animation")
            # Tiled keeps a frame whose tile was removed.
            frames = [frame for frame in frames if frame.whole("tileid", None, -1) in self]
            shown = [frame.whole("tileid") for frame in frames]
            if frames and number in self:
                ends = accumulate(frame.whole("duration") for frame in frames)
                self.animations[number] = shown, list(ends)

    def __getstate__(self) -> dict[str, Any]:
        """A game may put anything into its tiles' properties, and no picture depends on them."""
        return vars(self) | {"details": {}}

    def __contains__(self, number: int) -> bool:
        return 0 <= number < self._count or number in self._own

    def images(self) -> list[Art]:
        return [self._sheet, *(each.art for each in self._own.values())]

    def art(self, number: int) -> TileArt:
        if not self._is_sheet:
            return self._own[number]
        if self._is_crossed:
            return TileArt(self._sheet, Area(0, 0, *self._sheet.size), self)
        row, column = divmod(number, self._columns) if self._sheet.bitmap else (0, 0)
        x = self._margin + column * (self.size[0] + self._spacing)
        y = self._margin + row * (self.size[1] + self._spacing)
        return TileArt(self._sheet, Area(x, y, *self.size), self)


class Tilesets:
    def __init__(self, node: Node, files: Files) -> None:
        self._external: dict[Path, Tileset] = {}
        self._tiles: dict[int, Tile] = {}
        self.all: list[Tileset] = []
        self._is_from_tiled = "tiledversion" in node
        self._grid = {key: node.whole(key) or 16 for key in ("tilewidth", "tileheight")}
        self.lost: dict[int, str] = {}
        """A remark on each gid whose tile is gone."""
        for entry in node.children("tilesets", "tileset"):
            self._add(entry, entry.whole("firstgid", None, 1, _SPARE_GIDS - 1), files)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_tiles": {}}

    def _add(self, entry: Node, first: int, files: Files) -> Tileset:
        if "source" in entry:
            try:
                path = files.find(entry, "source", "tileset")
                tileset = Tileset(files.document(path, "tileset"), first, files)
                self._external[path] = tileset
            except MapError as error:
                if files.is_strict:
                    raise
                name = PurePosixPath(entry.text("source")).stem
                unknown = Node({"name": name, **self._grid}, entry.file)
                tileset = Tileset(unknown, first, files, Art(None, None, str(error)))
        else:
            tileset = Tileset(entry, first, files)
        self.all = sorted([*self.all, tileset], key=lambda each: each.first)
        return tileset

    def adopt(self, template: Node, gid: int, files: Files) -> int:
        """The map's gid for one that a template counts from its own tileset."""
        entry = template.child("tileset")
        tileset = self._external.get(files.find(entry, "source", "tileset"))
        tileset = tileset or self._add(entry, _SPARE_GIDS + (len(self.all) << 18), files)
        number = (gid & ID_BITS) - entry.whole("firstgid", 1)
        if number not in tileset:
            raise template.error(f"The gid {gid & ID_BITS} is in no tileset.")
        return gid & ~ID_BITS | tileset.first + number

    def find(self, gid: int) -> tuple[Tileset, int]:
        """Raises KeyError for a gid that stands for nothing."""
        plain = gid & ID_BITS
        at = bisect_right(self.all, plain, key=lambda each: each.first) - 1
        if at < 0 or plain - self.all[at].first not in self.all[at]:
            raise KeyError(gid)
        return self.all[at], plain - self.all[at].first

    def has(self, gid: int) -> bool:
        try:
            self.find(gid)
        except KeyError:
            return False
        return True

    def note_lost(self, gid: int, node: Node, where: str = "") -> None:
        """For a gid in no tileset. Tiled keeps those of removed tiles; any other is damage."""
        plain = gid & ID_BITS
        error = node.error(f"The gid {plain}{where} is in no tileset.")
        below = [each for each in self.all if each.first <= plain]
        if not (below and (self._is_from_tiled or plain - below[-1].first < below[-1].once_had)):
            raise error
        self.lost.setdefault(plain, str(error))

    def tile(self, gid: int) -> Tile:
        if gid not in self._tiles:
            tileset, number = self.find(gid)
            kind, properties = tileset.details.setdefault(number, ("", {}))
            x, y, diagonal = (bool(gid & bit) for bit in (FLIP_X, FLIP_Y, FLIP_DIAGONAL))
            art, area, _ = tileset.art(number)
            image = part_name(art.name, area) if art.name and area.size != art.size else art.name
            self._tiles[gid] = Tile(
                number, tileset.name, kind, properties, x, y, diagonal, gid, image, art.problem
            )
        return self._tiles[gid]

    def art(self, gid: int) -> TileArt:
        tileset, number = self.find(gid)
        return tileset.art(number)

    def frames(self, gid: int) -> list[int]:
        """The gids that it cycles through; none if it is not animated."""
        tileset, number = self.find(gid)
        return [tileset.first + each for each in tileset.animations.get(number, ((), ()))[0]]

    def frame_at(self, gid: int, milliseconds: int) -> int:
        tileset, number = self.find(gid)
        shown, ends = tileset.animations[number]
        at = bisect_right(ends, milliseconds % ends[-1]) if milliseconds and ends[-1] else 0
        return tileset.first + shown[at]

    def problem(self, gid: int) -> str:
        """Why it can't be drawn, if it can't."""
        problems = (self.art(each).art.problem for each in (gid, *self.frames(gid)))
        return next(filter(None, problems), "")
