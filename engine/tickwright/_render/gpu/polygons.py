"""Polygons as quads, each with a look that says where its edges are in the table of points."""

from typing import Any, NamedTuple

import numpy

from ..._frame.arrays import Array
from ..._frame.lens import Lens
from ..corners import Corners
from ..placing import at_rows
from ..software.tables import Table
from .batches import MAX_EDGES, MAX_QUAD_SIDE, POLYGON, Batches


class PolygonQuads(NamedTuple):
    boxes: list[Array]
    """The x and the y of their middles, their widths and their heights."""
    looks: list[int]
    fits: Array
    """Whether the GPU can draw each."""


def polygon_quads(
    batches: Batches, table: Table, rows: Array, lens: Lens, points: list[Any]
) -> PolygonQuads:
    corners = Corners.of(lens, points, rows, *table.fields[-2:])
    thickness = at_rows(table.each([style.thickness for style in table.used]), rows)
    (firsts, counts), middles, sides, local = corners.spans(), [], [], []
    for along in corners.x, corners.y:
        low, high = numpy.minimum.reduceat(along, firsts), numpy.maximum.reduceat(along, firsts)
        middles.append((low + high) / 2)
        sides.append(high - low + thickness)
        local.append(along - middles[-1].repeat(counts))
    following = corners.following()
    edges = numpy.column_stack((*local, *(along[following] for along in local)))
    first, _ = batches.add_points(edges.astype(numpy.float32).tobytes())
    spans = zip((first + firsts).tolist(), counts.tolist(), strict=True)
    looks = [
        batches.shape_look(POLYGON, each, 0, span)
        for each, span in zip(thickness.tolist(), spans, strict=True)
    ]
    fits = (numpy.maximum(*sides) <= MAX_QUAD_SIDE) & (counts <= MAX_EDGES)
    return PolygonQuads(middles + sides, looks, fits)
