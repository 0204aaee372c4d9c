"""A frame's images as surfaces."""

from __future__ import annotations

import io
from collections.abc import Callable
from functools import cached_property, partial
from math import prod
from weakref import WeakValueDictionary

import pygame
from pygame import Surface

from ..._assets.images import read_bitmap
from ..._assets.sdl_images import with_alpha
from ..._base.cache import LruCache
from ..._base.geometry import Area
from ..._frame.images import Bitmap, Image
from .surfaces import clear_surface


def _decoded(bitmap: Bitmap) -> Surface:
    """With straight alpha."""
    if bitmap.format != "PNG":
        pixels = pygame.image.frombuffer(bitmap.data, bitmap.size, bitmap.format)
        return pixels if bitmap.format == "BGRA" else with_alpha(pixels)
    try:
        return with_alpha(pygame.image.load(io.BytesIO(bitmap.data), "png"))
    except pygame.error as error:
        raise ValueError(f"The image {bitmap.source} is damaged: {error}") from None


def straight_pixels(image: Image) -> Surface:
    pixels = clear_surface(*image.size)
    pixels.blit(_decoded(image.bitmap), image.offset, image.area, pygame.BLEND_RGBA_ADD)
    return pixels


class Texture:
    """Premultiplied pixels."""

    def __init__(self, make: Callable[[], Surface], image: Image) -> None:
        self._make, self.size, self.area = make, image.size, image.area
        bitmap = image.bitmap
        self.origin, self._source = bitmap.token, bitmap.source
        self._double = bitmap.double if image.is_whole else b""
        self.token = object()
        """Stands for it in a cache's key."""

    @cached_property
    def pixels(self) -> Surface:
        """The GPU seldom needs those of a canvas, so they wait to be asked for."""
        pixels = self._make()
        del self._make  # It may hold a bitmap that has been replaced.
        return pixels

    @property
    def has_double(self) -> bool:
        return bool(self._double)

    @cached_property
    def detailed(self) -> Surface:
        """The best source for enlarging: NAME@2x.png if it is there."""
        if not self._double:
            return self.pixels
        try:
            return _decoded(read_bitmap(self._double, self._source)).premul_alpha()
        except ValueError as error:
            raise ValueError(f"The @2x image of {self._source} is damaged: {error}") from None

    @cached_property
    def is_opaque(self) -> bool:
        return pygame.mask.from_surface(self.pixels, 254).count() == self.size[0] * self.size[1]


def _cut(whole: Texture, area: Area, offset: tuple[int, int], size: tuple[int, int]) -> Surface:
    pixels = clear_surface(*size)
    pixels.blit(whole.pixels, offset, area, pygame.BLEND_RGBA_ADD)
    return pixels


class Textures:
    """Those of the last two frames, and of older ones as far as its budget goes."""

    def __init__(self, budget: int) -> None:
        self._cache: LruCache[Texture] = LruCache(budget)
        self.version = 0
        """Whatever holds textures must ask for them again when this changes."""
        self._new_bytes = 0
        self._held: WeakValueDictionary[object, Texture] = WeakValueDictionary()
        self._in_use: dict[object, Texture] = {}
        self._used_before: dict[object, Texture] = {}
        """It keeps the last frame's alive, and so in `_held`."""

    def next_frame(self) -> None:
        self._used_before, self._in_use = self._in_use, {}
        if self._new_bytes > self._cache.budget:  # Or else styles would keep every one for good.
            self.version, self._new_bytes = self.version + 1, 0

    def _known(self, key: object) -> Texture | None:
        return self._in_use.get(key) or self._cache.get(key) or self._held.get(key)

    def of(self, image: Image) -> Texture:
        # By its source, so that an image that is replaced in every tick takes the old one's place.
        bitmap, key = image.bitmap, (image.bitmap.source, *image[1:])
        texture = self._known(key)
        if texture is None or texture.origin is not bitmap.token:
            if image.is_whole:
                texture = Texture(_decoded(bitmap).premul_alpha, image)
            else:
                texture = Texture(partial(_cut, self.of(Image.of(bitmap)), *image[1:]), image)
            if bitmap.data:  # A canvas's part is good for one frame, and holds on to its calls.
                self._held[key] = self._cache.store(key, texture, 12 * prod(image.size))
                self._new_bytes += 4 * prod(image.size)
        self._in_use[key] = texture
        return texture

    def keep_canvas(self, image: Image, make: Callable[[], Surface]) -> None:
        """For this frame, that gives its pixels."""
        self.version += 1
        self._in_use[image.bitmap.source, *image[1:]] = Texture(make, image)

    def straight(self, bitmap: Bitmap) -> Surface:
        """Not premultiplied, for maps, which round that as Tiled does."""
        key = bitmap.token
        if (texture := self._known(key)) is None:
            texture = Texture(partial(_decoded, bitmap), Image.of(bitmap))
            self._held[key] = self._cache.store(key, texture, 4 * prod(bitmap.size))
        self._in_use[key] = texture
        return texture.pixels
