"""The edges that enclose polygons, their outlines, and lines with a thickness."""

from typing import NamedTuple

import numpy

from ..._frame.arrays import Array, spread
from ..corners import Corners
from ..placing import overlap

_MOST_STEPS = 1024


class Edges(NamedTuple):
    """In pixels. Those of one shape make closed loops, but may come in any order."""

    row: Array
    """Of each one's shape. It never falls."""
    x1: Array
    y1: Array
    x2: Array
    y2: Array


def of_polygons(corners: Corners) -> Edges:
    (rows, x, y), following = corners, corners.following()
    return Edges(rows, x, y, x[following], y[following])


def of_lines(
    rows: Array, thickness: Array, covers: Array, x1: Array, y1: Array, x2: Array, y2: Array
) -> Edges:
    """With square ends."""
    length = numpy.maximum(numpy.hypot(x2 - x1, y2 - y1), 1e-200)
    extra = overlap(length, covers) / 2
    across, down = (x2 - x1) / length, (y2 - y1) / length
    x1, y1, x2, y2 = (
        x1 - across * extra,
        y1 - down * extra,
        x2 + across * extra,
        y2 + down * extra,
    )
    dx, dy = down * thickness / 2, -across * thickness / 2
    x = numpy.array((x1 + dx, x2 + dx, x2 - dx, x1 - dx, x1 + dx)).T
    y = numpy.array((y1 + dy, y2 + dy, y2 - dy, y1 - dy, y1 + dy)).T
    return Edges(rows.repeat(4), *(e.ravel() for e in (x[:, :4], y[:, :4], x[:, 1:], y[:, 1:])))


def of_outlines(corners: Corners, thickness: Array) -> Edges:
    """A loop on each side of the polygon, to be filled by the non-zero rule.

    The outer side of a joint is an arc. The inner side goes by way of the corner itself, so that
    an edge may be shorter than the outline is thick.
    """
    (rows, x, y), following = corners, corners.following()
    x = x.copy()
    x[corners.spans()[0]] += 1e-6  # A polygon that has shrunk to a point is then a dot.
    leaving = numpy.arctan2(y[following] - y, x[following] - x)
    arriving = numpy.empty_like(leaving)
    arriving[following] = leaving
    turn = (leaving - arriving + numpy.pi) % (2 * numpy.pi) - numpy.pi
    # Enough to stay within about a tenth of a pixel of the curve.
    arc_steps = numpy.ceil(abs(turn) * 0.8 * numpy.sqrt(thickness)).clip(1, _MOST_STEPS)
    # From here on, each corner has two joints: its left one, and then its right one.
    is_inner = numpy.column_stack((turn < 0, turn >= 0)).ravel()
    steps = numpy.where(is_inner, 2, arc_steps.astype(numpy.intp).repeat(2))
    joint, step, firsts = spread(steps + 1)
    corner, is_right = joint >> 1, joint & 1 == 1
    angle = arriving[corner] + turn[corner] * (step / steps[joint])
    reach = thickness[corner] * (is_right - 0.5) * ~(is_inner[joint] & (step == 1))
    x, y = x[corner] - numpy.sin(angle) * reach, y[corner] + numpy.cos(angle) * reach
    own = numpy.arange(len(joint))
    after = own + 1
    after[firsts + steps] = firsts.reshape(-1, 2)[following].ravel()
    start, end = numpy.where(is_right, after, own), numpy.where(is_right, own, after)
    return Edges(rows[corner], x[start], y[start], x[end], y[end])
