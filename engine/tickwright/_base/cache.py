"""A cache with a limit on its memory."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

V = TypeVar("V")
ENTRY_BYTES = 1000
"""What an entry costs besides its value: its key, and the objects around both."""


class LruCache(Generic[V]):
    """Past its budget of bytes, it drops what was used longest ago. The newest entry always stays."""

    def __init__(self, budget: int) -> None:
        self.budget, self.bytes = budget, 0
        self._entries: OrderedDict[Hashable, tuple[V, int]] = OrderedDict()

    def get(self, key: Hashable) -> V | None:
        entry = self._entries.get(key)
        if entry is None:
            return None
        try:  # noqa: SIM105
            self._entries.move_to_end(key)
        except KeyError:  # A game in another thread has just dropped it.
            pass
        return entry[0]

    def store(self, key: Hashable, value: V, size: int) -> V:
        entries = self._entries
        if old := entries.pop(key, None):
            self.bytes -= old[1]
        entries[key] = value, size + ENTRY_BYTES
        self.bytes += size + ENTRY_BYTES
        while self.bytes > self.budget and len(entries) > 1:
            self.bytes -= entries.popitem(last=False)[1][1]
        return value
