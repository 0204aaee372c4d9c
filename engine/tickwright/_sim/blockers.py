"""What stands in a light's way."""

from collections.abc import Iterable
from numbers import Real
from typing import Any

from .._base.geometry import Box, Point, near, to_box, to_point


def blockers_in(area: Box, blockers: Any) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """Copies of the boxes and polygons that reach into the area."""
    boxes: list[tuple[float, ...]] = []
    polygons: list[tuple[Point, ...]] = []
    left, top, right, bottom = area.x, area.y, area.right, area.bottom
    if hasattr(blockers, "boxes_in"):
        blockers = [blockers]
    if not isinstance(blockers, Iterable):
        raise _wrong(blockers)
    for each in blockers:
        if type(each) is not Box:
            if hasattr(each, "boxes_in"):
                boxes += map(tuple, each.boxes_in(area))
                polygons += getattr(each, "polygons_in", lambda area: ())(area)
                continue
            each = _shape_of(each)
        if type(each) is Box:
            x, y, width, height = each
            if x < right and y < bottom and x + width > left and y + height > top:
                boxes.append(tuple([float(near(side)) for side in each]))
        else:
            xs, ys = zip(*each, strict=True)
            if min(xs) < right and min(ys) < bottom and max(xs) > left and max(ys) > top:
                polygons.append(each)
    return tuple(boxes), tuple(polygons)


def _shape_of(blocker: Any) -> Any:
    """A Box, or a polygon's points."""
    try:
        parts = tuple(blocker if isinstance(blocker, Iterable) else blocker.box)
    except (AttributeError, TypeError):
        raise _wrong(blocker) from None
    if len(parts) < 2 or isinstance(blocker, str):
        raise _wrong(blocker)
    if isinstance(parts[0], int | float | Real):
        return Box(*(float(near(side)) for side in to_box(parts, "A blocker")))
    points = (to_point(point, "A blocker's point") for point in parts)
    return tuple((float(near(x)), float(near(y))) for x, y in points)


def _wrong(blocker: object) -> TypeError:
    return TypeError(
        f"blockers is a list of boxes, polygons, entities and tile layers. {blocker!r} is none of "
        "those."
    )
