"""The solids of `move_and_slide`, as pymunk's static shapes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

import pymunk

from ..._base.geometry import FAR
from ..collide.polygons import Points, Solid
from ..collide.solids import gather
from ..tiled.layers import Layer
from ..tiled.terrain import Shapes

LINE_RADIUS = 0.5
Edges: TypeAlias = tuple[float, float, float, float]


class Static:
    """One solid's shapes. Those of a layer follow its edits."""

    def __init__(self, solid: Any, given: Any, friction: float, elasticity: float) -> None:
        self.solid, self._surface = solid, (friction, elasticity)
        self.given = given
        """The list that it came in, or else the solid."""
        layer = solid._layer if isinstance(solid, Shapes) else solid
        self._layer = layer if isinstance(layer, Layer) else None
        self._edits = -1
        self.shapes: dict[tuple[int, Points], pymunk.Shape] = {}

    def refresh(self, space: pymunk.Space, owners: dict[pymunk.Shape, Any]) -> None:
        edits = self._layer._edits if self._layer else 0
        if edits == self._edits:
            return
        groups: dict[int, list[Solid]] = {}
        for piece in gather([self.solid], -FAR / 2, -FAR / 2, FAR / 2, FAR / 2):
            groups.setdefault(id(piece.owner), []).append(piece)
        wanted = {
            (key, points): pieces[0].owner
            for key, pieces in groups.items()
            for points in _outlines(pieces)
        }
        for key in [key for key in self.shapes if key not in wanted]:
            shape = self.shapes.pop(key)
            space.remove(shape)
            del owners[shape]
        for key, owner in wanted.items():
            if key not in self.shapes:
                shape = self.shapes[key] = shape_of(space.static_body, key[1])
                shape.friction, shape.elasticity = self._surface
                owners[shape] = owner
                space.add(shape)
        self._edits = edits


def shape_of(body: pymunk.Body, points: Points) -> pymunk.Shape:
    if len(points) == 2:
        return pymunk.Segment(body, points[0], points[1], LINE_RADIUS)
    return pymunk.Poly(body, points)


def corners(left: float, top: float, right: float, bottom: float) -> Points:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _outlines(pieces: list[Solid]) -> list[Points]:
    """Boxes are joined into rows and then into blocks, since a body can trip on a seam."""
    boxes = [(x, y, x + w, y + h) for x, y, w, h, _, _, points in pieces if not points]
    rows = _joined((top, bottom, left, right) for left, top, right, bottom in boxes)
    blocks = _joined((left, right, top, bottom) for top, bottom, left, right in rows)
    joined = [corners(left, top, right, bottom) for left, right, top, bottom in blocks]
    return joined + [piece.points for piece in pieces if piece.points]


def _joined(strips: Iterable[Edges]) -> list[Edges]:
    """Each is two sides, a start and an end. Those with the same sides join end to end."""
    found: list[Edges] = []
    for strip in sorted(strips):
        if found and found[-1][:2] == strip[:2] and strip[2] <= found[-1][3] + 1e-6:
            found[-1] = (*found[-1][:3], max(strip[3], found[-1][3]))
        else:
            found.append(strip)
    return found
