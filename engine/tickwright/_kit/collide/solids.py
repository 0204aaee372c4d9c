"""From all that a game may call solid, to the convex pieces near an area."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from ..._base.cache import LruCache
from ..._base.geometry import Box, Numbers, check_finite, to_box, to_point
from .broad_phase import SHORT_LIST, near
from .polygons import Solid, convex_pieces, make, solid_of

_pieces: LruCache[list[Solid]] = LruCache(8 * 2**20)


class Terrain(Protocol):
    def boxes_in(self, area: Box) -> Iterable[Numbers]: ...


Solids = Terrain | Iterable[Any]


class OwnTerrain:
    """The engine's own terrain, which has its pieces ready."""

    _can_rise = False
    """Whether it lifts a box whose feet are a little way into it."""

    def _solids_in(self, left: float, top: float, right: float, bottom: float) -> list[Solid]:
        """Those that touch the area. The caller must not change the list."""
        raise NotImplementedError


_PLAIN = frozenset((Box, tuple, list))
READY = list, tuple, OwnTerrain


def listed(solids: Any) -> Any:
    """Something that `gather` can go through more than once."""
    if getattr(solids, "ndim", 0) > 1:
        return solids
    return list(solids) if isinstance(solids, Iterable) else [solids]


def gather(solids: Any, left: float, top: float, right: float, bottom: float) -> list[Solid]:
    """The caller must not change the list."""
    if isinstance(solids, OwnTerrain):
        return solids._solids_in(left, top, right, bottom)
    found: list[Solid] = []
    for item in solids if len(solids) < SHORT_LIST else near(solids, left, top, right, bottom):
        box = item if type(item) in _PLAIN else getattr(item, "box", item)
        try:
            if box is not item and (hasattr(item, "boxes_in") or hasattr(item, "layers")):
                raise TypeError
            x, y, w, h = box
            if x >= right or y >= bottom or x + w <= left or y + h <= top:
                continue
            if x + y + w + h - 0.5 < 1e30 and w > 0 and h > 0:  # A float32 can hold that.
                found.append(make(Solid, (x, y, w, h, item, (), ())))
                continue
        except (TypeError, ValueError, OverflowError):
            pass
        found += _unusual(item, box, left, top, right, bottom)
    return found


def _unusual(
    item: Any, box: Any, left: float, top: float, right: float, bottom: float
) -> list[Solid]:
    """Terrain, polygons and mistakes."""
    if isinstance(item, OwnTerrain):
        return item._solids_in(left, top, right, bottom)
    if hasattr(item, "layers"):
        raise TypeError("A whole map is no solid. Give a layer, as in level.layer('walls').")
    area = Box(left, top, right - left, bottom - top)
    if hasattr(item, "boxes_in"):
        return [make(Solid, (x, y, w, h, item, (), ())) for x, y, w, h in item.boxes_in(area)]
    if not is_polygon(box):
        box = to_box(box, "a solid")
        return [Solid(box.x, box.y, box.w, box.h, item)] if area.overlaps(box) else []
    return [
        make(Solid, (x, y, w, h, item, slants, points))
        for x, y, w, h, _, slants, points in pieces_of(box)
        if x <= right and y <= bottom and x + w >= left and y + h >= top
    ]


def is_polygon(value: Any) -> bool:
    try:
        return not isinstance(value, str) and len(value[0]) > 0
    except (TypeError, LookupError):
        return False


def pieces_of(polygon: Sequence[Numbers]) -> list[Solid]:
    key = tuple([to_point(point, "a polygon's point") for point in polygon])
    if (found := _pieces.get(key)) is None:
        if len(key) < 2:
            raise ValueError(f"A polygon needs three points, or two for a line, not {polygon!r}.")
        for number in (number for point in key for number in point):
            check_finite(number, "A polygon's point")
        # Adding 0.0 makes equal keys give the very same numbers.
        points = [(float(x) + 0.0, float(y) + 0.0) for x, y in key]
        found = _pieces.store(key, list(map(solid_of, convex_pieces(points))), 600 * len(key))
    return found


def place_of(owner: Any) -> tuple[float, float] | None:
    """The middle of its top, if it is one thing that could move."""
    if hasattr(owner, "boxes_in"):
        return None
    shape = getattr(owner, "box", owner)
    if is_polygon(shape):
        x, y = shape[0]
        return x, y
    x, y, width, _ = shape
    return x + width / 2, y
