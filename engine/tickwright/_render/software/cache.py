"""A cache of sprites with a limit on its memory."""

from collections import OrderedDict
from collections.abc import Hashable
from functools import cached_property
from typing import Any

from .surfaces import Sprite

ENTRY_OVERHEAD = 1000


class SpriteCache:
    """Past its budget, it drops what was used longest ago."""

    def __init__(self, budget: int = 96 * 2**20) -> None:
        self.budget = budget
        self.bytes = 0
        self.letterings: dict[Hashable, Any] = {}
        self._sprites: OrderedDict[Hashable, Sprite] = OrderedDict()

    @cached_property
    def labels(self) -> "SpriteCache":
        """Kept apart, or a running score would fill the budget with sprites seen only once."""
        return SpriteCache(self.budget // 12)

    def get(self, key: Hashable) -> Sprite | None:
        sprite = self._sprites.get(key)
        if sprite is not None:
            self._sprites.move_to_end(key)
        return sprite

    def put(self, key: Hashable, sprite: Sprite) -> Sprite:
        self._sprites[key] = sprite
        self.bytes += _cost(sprite)
        while self.bytes > self.budget:
            self.bytes -= _cost(self._sprites.popitem(last=False)[1])
        return sprite


def _cost(sprite: Sprite) -> int:
    width, height = sprite[0].size
    return width * height * 4 + ENTRY_OVERHEAD
