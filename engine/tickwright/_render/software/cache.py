"""What a renderer keeps from one frame to the next, within limits on its memory."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

from ..._base.cache import ENTRY_BYTES, LruCache
from .surfaces import Sprite
from .textures import Textures

T = TypeVar("T")
_OFFERS_KEPT = 2000
_LETTERINGS_KEPT = 200


class Generations:
    """Sprites by number. A hit costs one look in a dict, so it drops half of them at a time."""

    def __init__(self, budget: int) -> None:
        self.budget, self.bytes = budget, 0
        self.young: dict[int, Sprite] = {}
        self.old: dict[int, Sprite] = {}
        self._offered, self._offered_before = set[int](), set[int]()
        self._colors: set[int] = set()

    def next_frame(self) -> None:
        if len(self._offered) > _OFFERS_KEPT:
            self._offered, self._offered_before = set(), self._offered

    def offer(self, key: int, sprite: Sprite) -> Sprite:
        """For one that is quick to make. It is kept only if it is soon wanted again.

        Sparks that turn and fade seldom repeat, and new memory costs more than making them does.
        """
        return self.keep(key, sprite) if self.is_wanted_again(key) else sprite

    def is_wanted_again(self, key: int) -> bool:
        if key in self._offered or key in self._offered_before:
            return True
        self._offered.add(key)
        return False

    def has_room_to_spare(self, size: int) -> bool:
        return 4 * (self.bytes + size) < self.budget

    def find(self, key: int) -> Sprite | None:
        if sprite := self.young.get(key):
            return sprite
        return self.keep(key, sprite) if (sprite := self.old.get(key)) else None

    def count_new(self, colors: set[int]) -> int:
        """How many of these have not been counted lately."""
        if len(self._colors) > _OFFERS_KEPT:
            self._colors.clear()
        known = len(self._colors)
        self._colors |= colors
        return len(self._colors) - known

    def keep(self, key: int, sprite: Sprite) -> Sprite:
        width, height = sprite[0].size
        self.bytes += (size := 4 * width * height + ENTRY_BYTES)
        if 2 * self.bytes > self.budget:
            self.young, self.old, self.bytes = {}, self.young, size
        self.young[key] = sprite
        return sprite


class SpriteCache(LruCache[Sprite]):
    def __init__(self, budget: int = 96 * 2**20) -> None:
        super().__init__(budget)
        self.textures = Textures(budget)
        self.styled = Generations(budget)
        self.style_numbers: dict[Hashable, int] = {}
        self.letterings: LruCache[Any] = LruCache(_LETTERINGS_KEPT * ENTRY_BYTES)
        self._recent: dict[Hashable, Any] = {}
        self._last: dict[Hashable, Any] = {}

    def next_frame(self) -> None:
        self.textures.next_frame()
        self.styled.next_frame()
        self._last, self._recent = self._recent, {}
        if len(self.style_numbers) > 50_000:
            self.style_numbers, self.styled, self._last = {}, Generations(self.styled.budget), {}

    @cached_property
    def labels(self) -> "SpriteCache":
        """Kept apart, or a running score would fill the budget with sprites seen only once."""
        return SpriteCache(self.budget // 12)

    def put(self, key: Hashable, sprite: Sprite) -> Sprite:
        width, height = sprite[0].size
        return self.store(key, sprite, width * height * 4)

    def recent(self, key: Hashable, make: Callable[[], T]) -> T:
        """For what is large, or holds a frame's data: it lasts for as long as every frame uses it."""
        found: T | None = self._recent.get(key)
        if found is None:
            found = self._last.get(key)
            found = self._recent[key] = make() if found is None else found
        return found
