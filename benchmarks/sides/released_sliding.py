"""Release 0.1's move_and_slide, to measure and to check today's against."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Protocol

from tickwright._base.geometry import Box, Numbers, check_finite, to_box

TOUCH = 1e-7
"""An overlap this small is rounding, and counts as touching."""


class Terrain(Protocol):
    def boxes_in(self, area: Box) -> Iterable[Numbers]: ...


Solids = Terrain | Iterable[Any]


@dataclass(frozen=True)
class Slide:
    """Where a box ended, and what stopped it."""

    box: Box
    on_floor: bool
    on_ceiling: bool
    on_wall: bool


def move_and_slide(
    box: Numbers, dx: float, dy: float, solids: Solids, *, one_way: Solids = ()
) -> Slide:
    """Move the box in a straight line, and slide along whatever it meets, at any speed.

    `solids` is a tile layer, or a list of boxes, entities and tile layers. Those in `one_way`
    stop only what falls on them from above. A solid that the box starts inside does not hold it.
    """
    place = to_box(box, "box")
    move = [check_finite(dx, "dx"), check_finite(dy, "dy")]
    area = Box(
        place.x + min(0, dx), place.y + min(0, dy), place.w + abs(dx), place.h + abs(dy)
    ).inset(-1)
    obstacles = [(solid, False) for solid in _near(solids, area)]
    obstacles += [(solid, True) for solid in _near(one_way, area)]
    stopped = [False, False]
    while any(move):
        hits = [
            (*hit, solid)
            for solid, is_one_way in obstacles
            if (hit := _sweep(place, move, solid)) and not (is_one_way and (hit[2] == 0 or dy < 0))
        ]
        if not hits:
            place = place._replace(x=place.x + move[0], y=place.y + move[1])
            break
        # At a seam between two tiles, the face that is met in full beats the next tile's corner.
        soonest = min(hit[0] for hit in hits) + TOUCH / max(map(abs, move))
        fraction, _, axis, solid = min(
            (hit for hit in hits if hit[0] <= soonest), key=lambda h: h[1::-1]
        )
        corner = [place.x + move[0] * fraction, place.y + move[1] * fraction]
        corner[axis] = (
            solid[axis] - place[axis + 2] if move[axis] > 0 else solid[axis] + solid[axis + 2]
        )
        place = place._replace(x=corner[0], y=corner[1])
        move[axis], move[1 - axis], stopped[axis] = 0, move[1 - axis] * (1 - fraction), True
    return Slide(place, stopped[1] and dy > 0, stopped[1] and dy < 0, stopped[0])


def _near(solids: Solids, area: Box) -> list[Box]:
    found = []
    solid: Any
    for solid in solids if isinstance(solids, Iterable) else [solids]:
        if hasattr(solid, "layers"):
            raise TypeError("A whole map is no solid. Give a layer, as in level.layer('walls').")
        if hasattr(solid, "boxes_in"):
            found += [Box(*cell) for cell in solid.boxes_in(area)]
        elif area.overlaps(box := to_box(getattr(solid, "box", solid), "a solid")):
            found.append(box)
    return found


def _sweep(box: Box, move: list[float], solid: Box) -> tuple[float, bool, int] | None:
    """The fraction of the move at which they meet, whether only corners do, and the axis."""
    entries, exits = [], []
    for axis, step in enumerate(move):
        ahead = solid[axis] - box[axis] - box[axis + 2]
        behind = solid[axis] + solid[axis + 2] - box[axis]
        if step == 0:
            if ahead >= -TOUCH or behind <= TOUCH:
                return None
            entries.append(-math.inf)
            exits.append(math.inf)
            continue
        near, far = (ahead, behind) if step > 0 else (-behind, -ahead)
        entries.append(max(0, near) / abs(step) if near >= -TOUCH else -math.inf)
        exits.append((far - TOUCH) / abs(step))
    entry = max(entries)
    if not 0 <= entry <= 1 or entry >= min(exits):
        return None
    is_corner = abs(entries[0] - entries[1]) * max(map(abs, move)) <= TOUCH
    return entry, is_corner, int(is_corner or entries[1] > entries[0])


class ReleasedLayer:
    """A tile layer that is asked as it was then."""

    def __init__(self, layer: Any) -> None:
        self._layer = layer

    def boxes_in(self, area: Numbers) -> list[Box]:
        layer = self._layer
        layer._cell(0, 0)
        box = Box(*(min(max(number, -1e12), 2e12) for number in to_box(area, "area")))
        (x, y), (width, height) = layer._offset, layer._document.tile_size
        left, top = math.ceil((box.x - x) / width) - 1, math.ceil((box.y - y) / height) - 1
        right, bottom = math.floor((box.right - x) / width), math.floor((box.bottom - y) / height)
        get, rows, columns = layer._cells.get, range(top, bottom + 1), range(left, right + 1)
        found = [(row, column) for row in rows for column in columns if get(column, row)]
        return [Box(x + column * width, y + row * height, width, height) for row, column in found]
