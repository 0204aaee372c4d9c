"""Which items of a long list may be near an area, without looking at them all.

A game passes the same walls in call after call, so their places are remembered. Each call compares
the list with a copy, which is quick. A stale answer is therefore impossible, and so what is
remembered affects speed alone.
"""

import threading
from collections.abc import Iterable, Sequence
from itertools import compress, product
from math import isfinite
from operator import ne
from typing import Any

from ..._base.cache import LruCache
from ..._base.geometry import Box
from ..._base.optional import is_pygame
from ..._sim.entity import Entity, entities_near

SHORT_LIST = 16
CALLS_BEFORE_INDEXING = 8
"""Indexing costs about as much as this many looks at every item."""
MAX_CELLS_AN_ITEM = 64
CACHE_BYTES = 32 * 2**20
ITEM_BYTES = 1200
RECT_RANGE = 2**22
"""Within this, pygame's 32-bit numbers are good to a pixel."""
OBJECT_BYTES = CACHE_BYTES // 16
"""An index that holds an entity or a layer may be all that keeps a finished game alive."""


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.indexes: LruCache[_Index] = LruCache(CACHE_BYTES)


_per_thread = _PerThread()


def near(items: Any, left: float, top: float, right: float, bottom: float) -> Any:
    """At least those that touch the area, in order. `items` is a list, a tuple or an array."""
    is_array = type(items) is not list and not isinstance(items, (list, tuple))
    middle = items[len(items) // 2]
    key = len(items), middle.tobytes() if is_array else id(middle)
    indexes = _per_thread.indexes
    index = indexes.get(key) or indexes.store(key, _Index(), 0)
    if index.calls < CALLS_BEFORE_INDEXING:
        index.calls += 1
        if index.calls < CALLS_BEFORE_INDEXING:
            return _sifted(items, left, top, right, bottom)
        index.build(items.tolist() if is_array else items)
        indexes.store(key, index, index.nbytes)
    if index.rects and (positions := index.find_rects(items, left, top, right, bottom)) is not None:
        return [items[at] for at in positions]
    if index.follow_array(items) if is_array else index.follow(items):
        items = [items[at] for at in index.find(left, top, right, bottom)]
    return items if len(items) < SHORT_LIST else _sifted(items, left, top, right, bottom)


def _sifted(items: Any, left: float, top: float, right: float, bottom: float) -> Any:
    """An entity can move without anyone being told, so there is no index of them."""
    if any(isinstance(items[at], Entity) for at in (0, len(items) // 2, -1)):
        return entities_near(items, left, top, right, bottom)
    return items


class _Index:
    def __init__(self) -> None:
        self.calls = 0
        self.copies: list[Any] = []
        self.rects: list[Any] = []
        """The items themselves, if all are pygame's rectangles, which it searches faster."""
        self._bytes = b""
        self._side = 1.0
        self._cells: dict[tuple[int, int], list[int]] = {}
        self._recent: dict[tuple[float, ...], list[int]] = {}
        """The positions in each span of cells that was asked about."""
        self._everywhere: list[int] = []
        """The positions of those that are very large, or that have to be asked where they are."""

    @property
    def nbytes(self) -> int:
        return ITEM_BYTES * len(self.copies) + (OBJECT_BYTES if self._everywhere else 0)

    def build(self, items: Sequence[Any]) -> None:
        boxes = list(map(_bounds, items))
        if len(set(map(type, items))) == 1 and is_pygame(items[0], "Rect", "FRect") and all(boxes):
            self.rects = list(items)
        sides = sorted(max(box[2:]) for box in boxes if box)
        # A list of entities gains nothing, and a copy would keep them alive.
        if len(sides) >= SHORT_LIST:
            self._side = max(float(sides[len(sides) // 2]), 8.0)
            for at, (item, box) in enumerate(zip(items, boxes, strict=True)):
                self.copies.append(_copy(item) if box else item)
                for cell in self._cells_of(box):
                    cell.append(at)

    def follow(self, items: Sequence[Any]) -> bool:
        """Catch up with the changes. False if the index is of no use."""
        copies = self.copies
        if not copies:
            return False
        try:
            if copies == (items if type(items) is list else list(items)):
                return True
            changed = list(compress(range(len(copies)), map(ne, copies, items)))
        except (ValueError, TypeError):  # A row of an array has no plain equality.
            changed = list(range(len(copies)))
        if len(changed) > len(copies) // 4:
            _Index.__init__(self)
            return False
        self._recent.clear()
        for at in changed:
            for cell in self._cells_of(_bounds(copies[at])):
                cell.remove(at)
            box = _bounds(items[at])
            copies[at] = _copy(items[at]) if box else items[at]
            for cell in self._cells_of(box):
                cell.append(at)
        if len(self._cells) > MAX_CELLS_AN_ITEM * len(copies):
            self._cells = {key: cell for key, cell in self._cells.items() if cell}
        return True

    def follow_array(self, rows: Any) -> bool:
        if rows.dtype.hasobject:
            return False
        data = rows.dtype.char.encode() + rows.tobytes()
        if data != self._bytes:
            if not self.follow(rows.tolist()):
                return False
            self._bytes = data
        return True

    def find(self, left: float, top: float, right: float, bottom: float) -> Iterable[int]:
        side = self._side
        span = left // side, top // side, right // side, bottom // side
        if (found := self._recent.get(span)) is not None:
            return found
        if not (span[2] - span[0] + 1) * (span[3] - span[1] + 1) < len(self.copies):
            return range(len(self.copies))
        left, top, right, bottom = map(int, span)
        positions, get = set(self._everywhere), self._cells.get
        for key in product(range(left, right + 1), range(top, bottom + 1)):
            positions.update(get(key, ()))
        found = sorted(positions)
        if len(self._recent) > 2 * len(self.copies) + 1000:
            self._recent.clear()
        if len(found) <= SHORT_LIST:
            self._recent[span] = found
        return found

    def find_rects(
        self, items: Sequence[Any], left: float, top: float, right: float, bottom: float
    ) -> list[int] | None:
        """None if pygame can't say."""
        rects, kind = self.rects, type(self.rects[0])
        try:
            is_same = rects == (items if type(items) is list else list(items))
        except ValueError:  # A row of an array has no plain equality.
            is_same = False
        if not is_same:
            rects = self.rects = list(items) if set(map(type, items)) == {kind} else []
        if not (rects and -RECT_RANGE < left < right < RECT_RANGE > bottom > top > -RECT_RANGE):
            return None
        found: list[int] = kind(
            left - 2, top - 2, right - left + 5, bottom - top + 5
        ).collidelistall(items)
        return found

    def _cells_of(self, box: Sequence[float] | None) -> list[list[int]]:
        if box is None:
            return [self._everywhere]
        (x, y, width, height), side = box, self._side
        if (abs(width) / side + 1) * (abs(height) / side + 1) > MAX_CELLS_AN_ITEM:
            return [self._everywhere]
        columns = range(int(x // side), int((x + width) // side) + 1)
        rows = range(int(y // side), int((y + height) // side) + 1)
        return [self._cells.setdefault(key, []) for key in product(columns, rows)]


def _bounds(item: Any) -> Sequence[float] | None:
    """None unless it is plain numbers, which a copy can stand for."""
    if type(item) not in (Box, tuple, list) and not is_pygame(item, "Rect", "FRect"):
        return None
    try:
        if type(item[0]) in (tuple, list):
            if not all(type(point) in (tuple, list) for point in item):
                return None
            xs, ys = zip(*item, strict=True)
            is_sound = isfinite(sum(xs) + sum(ys))
            return (min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)) if is_sound else None
        x, y, width, height = map(float, item)
        return (x, y, width, height) if isfinite(x + y + width + height) else None
    except (TypeError, ValueError, IndexError, OverflowError):
        return None


def _copy(item: Any) -> Any:
    """What can't change is shared, since identical items compare fastest."""
    if type(item) is list:
        return [_copy(part) for part in item]
    if type(item) is tuple:
        return tuple(map(_copy, item)) if list in map(type, item) else item
    return item if type(item) in (Box, int, float) or not hasattr(item, "copy") else item.copy()
