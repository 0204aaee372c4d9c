"""A scene's list of objects, and finding one in it without a search."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterator
from itertools import count, repeat
from operator import indexOf, is_
from typing import Any

_SHORT = 32
"""Up to this length, a search is quicker than an index."""


def _counted(method: Any) -> Any:
    def counting(self: Objects, /, *args: Any, **kwargs: Any) -> Any:
        self._edits += 1
        return method(self, *args, **kwargs)

    return counting


class Objects(list[Any]):
    """A list that a loop can add to and remove from without skipping anything."""

    _edits = 0
    """How often it was changed other than by adding to its end."""

    def __iter__(self) -> Iterator[Any]:
        return iter(self.copy())

    insert, remove, pop = map(_counted, (list.insert, list.remove, list.pop))
    clear, sort, reverse = map(_counted, (list.clear, list.sort, list.reverse))
    __setitem__, __delitem__ = map(_counted, (list.__setitem__, list.__delitem__))
    __imul__ = _counted(list.__imul__)


class ObjectIndex:
    """Goes by identity: equal objects, as dataclasses make, are still two objects."""

    def __init__(self) -> None:
        self._seen: tuple[object, int] = None, 0
        """The list, and its number of edits."""
        self._places: dict[int, int] = {}
        """By id, as if nothing had been removed."""
        self._removed: list[int] = []
        self._searches = 0

    def holds(self, objects: list[Any], item: object) -> bool:
        if objects and (objects[-1] is item or objects[0] is item):
            return True
        return self._find(objects, item) is not None

    def remove(self, objects: list[Any], item: object) -> bool:
        """Whether it was there."""
        at = self._find(objects, item)
        if at is None:
            return False
        if id(item) in self._places:
            insort(self._removed, self._places.pop(id(item)))
        list.__delitem__(objects, at)
        return True

    def _find(self, objects: list[Any], item: object) -> int | None:
        if self._is_ready(objects):
            if (place := self._places.get(id(item))) is None:
                return None
            at = place - bisect_left(self._removed, place)
            if objects[at] is item:
                return at
        self._places, self._removed = {}, []
        try:
            return indexOf(map(is_, list.__iter__(objects), repeat(item)), True)
        except ValueError:
            return None

    def _is_ready(self, objects: list[Any]) -> bool:
        """Bring the index up to date, unless a search would do as well."""
        if len(objects) <= _SHORT or not isinstance(objects, Objects):
            return False
        if self._seen[0] is not objects or self._seen[1] != objects._edits:
            self._seen, self._searches = (objects, objects._edits), 0
            self._places, self._removed = {}, []
        self._searches += 1
        if self._searches < 4:  # A list that keeps being edited would not repay the work.
            return False
        if len(self._removed) > len(objects):
            self._places, self._removed = {}, []
        if (known := len(self._places)) < len(objects):
            added = map(id, objects[known:])
            self._places.update(zip(added, count(known + len(self._removed))))
        return len(self._places) == len(objects)  # Or else something is in it twice.
