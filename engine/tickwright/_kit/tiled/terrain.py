"""A layer's collision shapes, as convex pieces in the world."""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil, floor
from typing import TYPE_CHECKING, Any

import numpy

from ..._base.geometry import Box, Numbers, Point, near, to_box
from ..collide.polygons import Points, Solid, convex_pieces, segments, shifted, solid_of
from ..collide.solids import OwnTerrain
from .cells import Span
from .document import Document
from .nodes import MapError
from .placing import Placement, turned
from .shapes import ObjectData

if TYPE_CHECKING:
    from .layers import Layer

NEAR_EDGE = 0.5
"""A point that was drawn this near a tile's edge is put on it, so that seams are smooth."""
MAX_KEPT = 40_000
"""Solids and spans, which is about 8 MB."""


class Recent(dict[Any, list[Solid]]):
    """The solids in each span of cells that was asked about. Actors ask about the same ones again."""

    _count = 0

    def keep(self, span: Any, solids: list[Solid]) -> list[Solid]:
        if not self or self._count + len(solids) > MAX_KEPT:
            self.clear()
            self._count = 0
        if len(solids) < MAX_KEPT:
            self[span] = solids
            self._count += len(solids) + 1
        return solids


class Shapes(OwnTerrain):
    """A layer's collision shapes: `layer.shapes`. They follow its edits."""

    _can_rise = True

    def __init__(self, layer: Layer) -> None:
        self._layer = layer
        self._recent = Recent()
        self._of_gid: dict[int, list[Solid]] = {}
        """From the top left of the cell's box."""
        layout = layer._document.layout
        self._reach = Span(0, 0, layout.width, layout.height)
        self._of_object = [self._object_solids(each._data) for each in layer._objects]
        """As they were saved."""
        self._bounds = numpy.zeros((4, len(layer._objects)))
        for number in range(len(layer._objects)):
            self._note_move(number)
        for gid in sorted(layer._known) if layer.kind == "tiles" else ():
            self._meet(gid)

    def __repr__(self) -> str:
        return f"<Shapes of {self._layer.name!r}>"

    def boxes_in(self, area: Numbers) -> list[Box]:
        """The upright rectangles that overlap or touch the area."""
        return [Box(*solid[:4]) for solid in self._touching(area) if not solid.points]

    def polygons_in(self, area: Numbers) -> list[tuple[Point, ...]]:
        """All the others whose boxes do, as convex polygons. A piece of a line has two points."""
        return [solid.points for solid in self._touching(area) if solid.points]

    def _touching(self, area: Numbers) -> list[Solid]:
        box = Box(*(min(max(number, -1e12), 2e12) for number in to_box(area, "area")))
        left, top, right, bottom = box.x, box.y, box.right, box.bottom
        return [
            each
            for each in self._solids_in(left, top, right, bottom)
            if left - each.w <= each.x <= right and top - each.h <= each.y <= bottom
        ]

    def _solids_in(self, left: float, top: float, right: float, bottom: float) -> list[Solid]:
        layer = self._layer
        if layer._data.kind == "objects":
            a, b, c, d = self._bounds
            numbers = numpy.flatnonzero((a <= right) & (b <= bottom) & (c >= left) & (d >= top))
            return [solid for number in numbers.tolist() for solid in self._placed(number)]
        (x, y), reach, layout = layer._offset, self._reach, layer._document.layout
        span = layout.cells_in(
            Span(
                ceil(near(left - x)) - reach[2] + layout.width - 1,
                ceil(near(top - y)) - reach[3] + layout.height - 1,
                floor(near(right - x)) - reach[0] + 1,
                floor(near(bottom - y)) - reach[1] + 1,
            )
        )
        if (found := self._recent.get(span)) is None:
            found = []
            for column, row, gid in layer._cells.listed(*span):
                dx, dy = layout.corner(column, row)
                found += [shifted(each, x + dx, y + dy, self) for each in self._of_gid[gid]]
            self._recent.keep(span, found)
        return found

    def _meet(self, gid: int) -> None:
        if gid in self._of_gid:
            return
        document = self._layer._document
        pieces = _tile_pieces(document, gid, document.place_in_cell(gid))
        self._of_gid[gid] = solids = _solids(pieces or convex_pieces(document.layout.outline()))
        for x, y, width, height, *_ in solids:
            left, top, right, bottom = self._reach
            right, bottom = max(right, ceil(x + width)), max(bottom, ceil(y + height))
            self._reach = Span(min(left, floor(x)), min(top, floor(y)), right, bottom)

    def _object_solids(self, data: ObjectData) -> list[Solid]:
        document = self._layer._document
        own = _tile_pieces(document, data.gid, data.placement) if data.gid else []
        return _solids(own or _pieces(document, data, data.outline))

    def _placed(self, number: int) -> list[Solid]:
        thing, (x, y) = self._layer._objects[number], self._layer._offset
        dx, dy = thing._shift
        return [shifted(each, x + dx, y + dy, thing) for each in self._of_object[number]]

    def _note_move(self, number: int) -> None:
        edges = [(x, y, x + w, y + h) for x, y, w, h, *_ in self._placed(number)]
        left, top, right, bottom = zip(*edges or [(numpy.nan,) * 4], strict=True)
        self._bounds[:, number] = min(left), min(top), max(right), max(bottom)


def _solids(pieces: Iterable[Points]) -> list[Solid]:
    return [solid_of(piece) for piece in pieces]


def _pieces(document: Document, data: ObjectData, points: Iterable[Point]) -> list[Points]:
    # Rounding hides the last bit of a sine, which differs between platforms.
    rounded = [(round(x, 8) + 0.0, round(y, 8) + 0.0) for x, y in points]
    if data.shape in ("point", "text"):
        return []
    try:
        return segments(rounded) if data.shape == "polyline" else convex_pieces(rounded)
    except ValueError as error:
        raise MapError(f"{document.path}, object {data.id}: {error}") from None


def _tile_pieces(document: Document, gid: int, place: Placement) -> list[Points]:
    """The shapes from Tiled's collision editor, where the tile's image is drawn."""
    tileset, number = document.tilesets.find(gid)
    shapes = tileset.collisions.get(number, [])
    if isinstance(shapes, str):
        raise MapError(shapes)
    width, height = (max(1, side) for side in tileset.art(number).area.size)
    down = height - tileset.grid[1] if tileset.is_isometric else 0

    def placed(x: float, y: float) -> Point:
        x, y = _on_edge(x, width) / width - 0.5, _on_edge(y + down, height) / height - 0.5
        x, y = turned(x * place.width, y * place.height, place.angle)
        return place.x + x, place.y + y

    outlines = ((each, [placed(*point) for point in each.outline]) for each in shapes)
    return [piece for each, points in outlines for piece in _pieces(document, each, points)]


def _on_edge(number: float, side: float) -> float:
    return 0 if abs(number) < NEAR_EDGE else side if abs(number - side) < NEAR_EDGE else number
