"""Which of many boxes a shape touches. A box holds its left and top edges, not the others."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy
from numpy.typing import NDArray

from ..._base.geometry import Numbers, Point, to_box, to_point

Boxes: TypeAlias = Any
"""An (N, 4) array, or a sequence of (x, y, w, h): tuples, Boxes, entities or pygame's rectangles.

Rows of (x, y) alone are points.
"""
Floats: TypeAlias = NDArray[numpy.float64]
Indices: TypeAlias = NDArray[numpy.intp]


def edges(boxes: Boxes) -> tuple[Floats, Floats, Floats, Floats]:
    """Left, top, right and bottom."""
    try:
        if not isinstance(boxes, numpy.ndarray):
            boxes = [getattr(each, "box", each) for each in boxes]
        rows = numpy.asarray(boxes, numpy.float64)
    except (TypeError, ValueError):
        raise TypeError("boxes must be entities, or rows of (x, y, w, h).") from None
    if rows.size and (rows.ndim != 2 or rows.shape[1] not in (2, 4)):
        raise ValueError(
            f"boxes must have the shape (N, 4), or (N, 2) for points, not {rows.shape}."
        )
    if numpy.count_nonzero(numpy.isfinite(rows)) < rows.size:
        bad = numpy.flatnonzero(~numpy.isfinite(rows).all(axis=1))[0]
        raise ValueError(f"Box {bad} is not finite: {rows[bad].tolist()}.")
    if rows.size and rows.shape[1] == 2:
        x, y = rows[:, 0], rows[:, 1]
        return x, y, numpy.nextafter(x, numpy.inf), numpy.nextafter(y, numpy.inf)
    rows = rows.reshape(-1, 4)
    x, y = rows[:, 0], rows[:, 1]
    return x, y, x + rows[:, 2], y + rows[:, 3]


def _where(is_hit: NDArray[numpy.bool_]) -> list[int]:
    """A list, as `if` misreads an array."""
    found: list[int] = is_hit.nonzero()[0].tolist()
    return found


def at_point(boxes: Boxes, point: Numbers) -> list[int]:
    """The indices of the boxes that hold the point, in order."""
    (left, top, right, bottom), (x, y) = edges(boxes), to_point(point, "point")
    return _where((left <= x) & (x < right) & (top <= y) & (y < bottom))


def in_box(boxes: Boxes, box: Numbers) -> list[int]:
    """The indices of the boxes that share any area with the box, in order."""
    (left, top, right, bottom), area = edges(boxes), to_box(box, "box")
    across = numpy.maximum(left, area.x) < numpy.minimum(right, area.right)
    return _where(across & (numpy.maximum(top, area.y) < numpy.minimum(bottom, area.bottom)))


def in_circle(boxes: Boxes, center: Numbers, radius: float) -> list[int]:
    """The indices of the boxes that share any area with the circle, in order."""
    (left, top, right, bottom), (x, y) = edges(boxes), to_point(center, "center")
    if not len(left):
        return []
    # For a few boxes, `numpy.clip` would be a third of the time.
    dx = numpy.minimum(numpy.maximum(x, left), right) - x
    dy = numpy.minimum(numpy.maximum(y, top), bottom) - y
    is_near = dx * dx + dy * dy < max(0, radius) ** 2
    return _where(is_near) and _where(is_near & (left < right) & (top < bottom))


@dataclass(frozen=True)
class Hit:
    """Where a ray first enters a box."""

    index: int
    """Which box."""
    point: Point
    normal: Point
    """The way that the side faces; (0, 0) if the ray starts inside."""
    share: float
    """How far along the ray, from 0 to 1."""


def raycast(boxes: Boxes, start: Numbers, end: Numbers) -> Hit | None:
    """The first box that the line from `start` to `end` passes through."""
    sides, origin, goal = edges(boxes), to_point(start, "start"), to_point(end, "end")
    entries, exits = [], []
    for axis in (0, 1):
        low, high, move = (
            sides[axis] - origin[axis],
            sides[axis + 2] - origin[axis],
            goal[axis] - origin[axis],
        )
        if move:
            with numpy.errstate(over="ignore"):
                entries.append((low if move > 0 else high) / move)
                exits.append((high if move > 0 else low) / move)
        else:
            entries.append(numpy.where((low <= 0) & (high > 0), -numpy.inf, numpy.inf))
            exits.append(numpy.full(len(low), numpy.inf))
    entry = numpy.maximum(numpy.maximum(*entries), 0)
    struck = numpy.flatnonzero(entry < numpy.minimum(numpy.minimum(*exits), 1))
    if not len(struck):
        return None
    index = int(struck[numpy.argmin(entry[struck])])
    share, axis = float(entry[index]), int(entries[1][index] >= entries[0][index])
    facing = 0 if entries[axis][index] < 0 else -1 if goal[axis] > origin[axis] else 1
    x, y = (a + (b - a) * share for a, b in zip(origin, goal, strict=True))
    return Hit(index, (x, y), (0, facing) if axis else (facing, 0), share)
