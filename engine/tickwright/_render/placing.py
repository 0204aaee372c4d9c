"""Where rows land and how large, as arrays. It is `sizing` and `Lens` for many at once."""

from typing import Any, NamedTuple

import numpy

from .._base.geometry import FAR, Point
from .._frame.arrays import Array, is_array, uniform
from .._frame.calls import View
from .._frame.lens import SLACK, Lens
from .._frame.looks import CIRCLE, IMAGE
from .._frame.passes import Others
from .sizing import MAX_SCALE, drawn_angle, level, pixels


class Placed(NamedTuple):
    """Each field is an array, or one number for all."""

    x: Any
    y: Any
    """An image's anchor, or the top left of a shape."""
    width: Any
    height: Any
    angle: Any
    opacity: Any
    """From 0 to 255."""


def at_rows(values: Any, rows: Array) -> Array:
    """From an array, or from one number for all."""
    found: Array = values[rows] if is_array(values) else numpy.full(len(rows), values)
    return found


def points(lens: Lens, x: Array, y: Array, snap: Point | None = None) -> tuple[Array, Array]:
    found = []
    for axis, (along, origin) in enumerate(zip((x, y), lens.origin, strict=True)):
        along = numpy.minimum(along, FAR)
        numpy.maximum(along, -FAR, out=along)
        if lens.zoom != 1:
            along *= lens.zoom
        if snap:
            if carry := lens.carry[axis]:
                along += carry
            numpy.floor(along, out=along)
            origin = snap[axis]
        if origin:
            along += origin
        found.append(along)
    return found[0], found[1]


def place(lens: Lens, kind: Any, size: tuple[Any, Any], fields: list[Any]) -> Placed:
    """`fields` are a Row's x, y, angle, opacity, across and down; `size` is each image's own."""
    if not is_array(kind):
        return (_images if kind == IMAGE else _circles if kind == CIRCLE else _boxes)(
            lens, size, *fields
        )
    ways = [(kind == IMAGE, _images), (kind == CIRCLE, _circles)]
    placed = _boxes(lens, size, *fields)
    for is_such, way in ways:
        if is_such.any():
            both = zip(way(lens, size, *fields), placed, strict=True)
            placed = Placed(*(a if a is b else numpy.where(is_such, a, b) for a, b in both))
    return placed


def _images(lens: Lens, size: Any, x: Any, y: Any, angle: Any, opacity: Any, *scale: Any) -> Placed:
    if not any(map(is_array, (*size, angle, opacity, *scale))):
        width, height = pixels(size[0], scale[0], lens.zoom), pixels(size[1], scale[1], lens.zoom)
        form = width, height, drawn_angle(angle, max(width, height)), level(opacity)
        return Placed(*points(lens, x, y, lens.snap), *form)
    sides = []
    for length, factor in zip(size, scale, strict=True):
        length = length * numpy.minimum(numpy.minimum(factor, FAR**2) * lens.zoom, MAX_SCALE)
        sides.append(numpy.ceil(length - 1e-6) * (length >= 0.5))
    if is_array(angle) or angle:
        longest = numpy.maximum(*sides)
        steps = 1 + (longest > 128) + 2 * (longest > 256) + 4 * (longest > 512)
        angle = numpy.floor(angle * steps + 0.5)
        angle = numpy.minimum(angle - 360 * steps * numpy.floor(angle / (360 * steps)), 2879)
        angle = numpy.maximum(angle, 0) / steps
    opacity = numpy.rint(numpy.minimum(numpy.maximum(opacity, 0), 1) * 255)
    return Placed(*points(lens, x, y, lens.snap), sides[0], sides[1], angle, opacity)


def _boxes(lens: Lens, size: Any, x: Any, y: Any, angle: Any, opacity: Any, *sides: Any) -> Placed:
    corners, lengths = [], []
    for start, side in zip(points(lens, x, y), sides, strict=True):
        corners.append(numpy.floor(start + SLACK))
        end = start + numpy.minimum(numpy.maximum(side, 0), 2 * FAR) * lens.zoom
        lengths.append(uniform(numpy.floor(end + SLACK) - corners[-1]))
    return Placed(corners[0], corners[1], lengths[0], lengths[1], 0, 255)


def _circles(
    lens: Lens, size: Any, x: Any, y: Any, angle: Any, opacity: Any, *radii: Any
) -> Placed:
    radius = numpy.minimum(numpy.maximum(radii[0], 0), FAR) * lens.zoom
    x, y = points(lens, x, y, lens.snap)
    side = numpy.rint(2 * radius)
    return Placed(numpy.floor(x - radius), numpy.floor(y - radius), side, side, 0, 255)


def straight_lines(start: tuple[Array, Array], end: tuple[Array, Array], thickness: Any) -> Placed:
    """As rects of whole pixels. It is right only for those that are level or plumb."""
    pixels, spans = numpy.rint(thickness), []
    is_long = (start[0] != end[0]) | (start[1] != end[1])
    for first, last in zip(start, end, strict=True):
        low, high = numpy.floor(numpy.minimum(first, last)), numpy.floor(numpy.maximum(first, last))
        low = numpy.where(first == last, numpy.floor(first - pixels / 2 + 0.5), low)
        spans.append((low, numpy.where(first == last, pixels, high - low) * is_long))
    (x, width), (y, height) = spans
    return Placed(x, y, width, height, 0, 255)


def blended_normally(view: View, others: Others, count: int) -> Any:
    """For each of a pass's rows, or for all."""
    switches = [(at, call.blend) for at, call in others if type(call) is View]
    if not switches:
        return view.blend == "normal"
    starts, modes = zip((0, view.blend), *switches, strict=True)
    return (numpy.array(modes) == "normal").repeat(numpy.diff([*starts, count]))


def overlap(length: Array, covers: Any) -> Any:
    """How much longer a slanted line is drawn, so that a path has no seams.

    It `covers` if it has no alpha and is blended normally. Any other would show where it overlaps.
    """
    return numpy.minimum(2 * length, 1) * covers
