"""What a renderer keeps from one frame to the next, within a limit on its memory."""

from collections.abc import Hashable
from functools import cached_property
from typing import Any

from ..._base.cache import LruCache
from .surfaces import Sprite
from .textures import Textures


class SpriteCache(LruCache[Sprite]):
    def __init__(self, budget: int = 96 * 2**20) -> None:
        super().__init__(budget)
        self.textures = Textures(budget)
        self.letterings: dict[Hashable, Any] = {}
        self.chunks: dict[str, Any] = {}
        self.last_chunks: dict[str, Any] = {}
        """They hold their maps, so only those of the last frame are kept."""

    def next_frame(self) -> None:
        self.textures.next_frame()
        self.last_chunks, self.chunks = self.chunks, {}

    @cached_property
    def labels(self) -> "SpriteCache":
        """Kept apart, or a running score would fill the budget with sprites seen only once."""
        return SpriteCache(self.budget // 12)

    def put(self, key: Hashable, sprite: Sprite) -> Sprite:
        width, height = sprite[0].size
        return self.store(key, sprite, width * height * 4)
