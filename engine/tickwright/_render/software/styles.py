"""The sprite for a look at some size, angle and opacity. Each has a number, by which it is cached."""

from __future__ import annotations

from functools import lru_cache
from math import ceil, log2
from typing import Any, NamedTuple

import pygame
from pygame import Surface

from ..._base.colors import PACKED_WHITE, RGBA, packed_color
from ..._base.geometry import Point, anchor_fractions, near, turned_point
from ..._frame.draw_list import DrawList
from ..._frame.lens import Lens
from ..._frame.looks import CIRCLE, ELLIPSE, IMAGE, LINE, RECT, Look
from ..sizing import ANGLE_STEPS, level
from . import masks
from .cache import SpriteCache
from .surfaces import (
    NOTHING,
    WHITE,
    Sprite,
    recolored,
    resized,
    sheet,
    trimmed,
)
from .textures import Texture

MAX_SIDE = 2047
MAX_AREA = 512 * 512
"""A larger image is drawn only as far as it is seen."""
MAX_SHAPE_AREA = masks.MAX_SAMPLED_SIDE**2
MAX_OWN_AREA = 1024
"""A larger plain rect has no pixels of its own."""
MAX_LOOKS_KEPT = 30_000
STYLE, WIDTH, HEIGHT, ANGLE = 2**42, 2**31, 2**20, 2**8
"""What each counts for in a sprite's number. The opacity is the lowest part."""
TINT, _FLASH = 2**24, 2**56
"""Likewise in a style's number. White counts for nothing, so a new colour needs no new style."""


class Style(NamedTuple):
    """A look through one lens."""

    kind: int
    number: int
    plain_number: int
    """Of the same in white, about its middle."""
    size: tuple[int, int]
    texture: Texture | None
    facing_right: bool
    anchor: Point
    color: RGBA
    flash: int
    thickness: float
    radius: int
    """Both in pixels."""

    def tinted(self, packed: int) -> Style:
        """For one that is white."""
        if packed == PACKED_WHITE:
            return self
        number, color = self.number + (packed ^ PACKED_WHITE) * TINT, packed.to_bytes(4, "little")
        return self._replace(number=number, color=(color[0], color[1], color[2], color[3]))


class Styles(dict[int, Style]):
    """By a look's number."""

    def __init__(self, cache: SpriteCache, draw_list: DrawList, lens: Lens) -> None:
        self.cache, self.looks, self._images = cache, draw_list.looks, draw_list.images
        self._zoom, self.smooth = lens.zoom, lens.smooth
        self._by_number: dict[int, Style] = {}
        self._whites: dict[tuple[Any, ...], Style] = {}
        self._uncolored: dict[int, Style] = {}

    @classmethod
    def of(cls, cache: SpriteCache, draw_list: DrawList, lens: Lens) -> Styles:
        version = cache.textures.version
        key = id(draw_list.looks), id(draw_list.images), lens.zoom, lens.smooth, version
        return cache.recent(key, lambda: cls(cache, draw_list, lens))

    def __missing__(self, number: int) -> Style:
        style = self[number] = self.style_of(self.looks[number])
        return style

    def white(self, number: int) -> Style:
        """Of that look without its colour."""
        if (style := self._uncolored.get(number)) is None:
            style = self._uncolored[number] = self.style_of(self.looks[number]._replace(color=None))
        return style

    def style_of(self, look: Look) -> Style:
        kind, image, facing_right, anchor, flash, thickness, radius, color = look
        key = kind, image, facing_right, anchor, thickness, radius
        if (style := self._whites.get(key)) is None:
            if len(self._whites) > MAX_LOOKS_KEPT:
                self._whites.clear()
            style = self._whites[key] = self._white_style(look)
        if flash := level(flash):
            style = style._replace(number=style.number + flash * _FLASH, flash=flash)
        return style if color is None else style.tinted(packed_color(color))

    def _white_style(self, look: Look) -> Style:
        texture, anchor, size, thickness, radius = None, (0.5, 0.5), (0, 0), 0.0, 0
        if look.kind == IMAGE:
            texture = self.cache.textures.of(self._images[look.image])
            anchor, size = anchor_fractions(look.anchor), texture.size
            shape: tuple[Any, ...] = texture.token, look.facing_right, self.smooth
        else:
            thickness = max(1, float(near(look.thickness)) * self._zoom) if look.thickness else 0
            if look.kind in (ELLIPSE, CIRCLE):  # No finer than its sprite, which is then reused.
                thickness = round(thickness * masks.SAMPLES) / masks.SAMPLES
            radius = round(near(look.radius) * self._zoom)
            shape = look.kind, round(thickness) if look.kind == RECT else thickness, radius
        numbers = self.cache.style_numbers
        plain = numbers.setdefault((shape, (0.5, 0.5)), len(numbers))
        number = numbers.setdefault((shape, anchor), len(numbers))
        image = size, texture, look.facing_right, anchor
        style = Style(look.kind, number, plain, *image, WHITE, 0, thickness, radius)
        self._by_number[number] = style
        self._by_number.setdefault(plain, style._replace(number=plain, anchor=(0.5, 0.5)))
        return style

    def sprite(self, key: int) -> Sprite:
        """An image's is placed from its anchor, and a shape's from its top left."""
        cache = self.cache.styled
        if sprite := cache.find(key):
            return sprite
        if key >= TINT * STYLE or key % ANGLE != 255:
            return cache.offer(key, self._colored(key))
        return (cache.offer if key % HEIGHT > 255 else cache.keep)(key, self._white(key))

    def _colored(self, key: int) -> Sprite:
        paint, white = divmod(key, TINT * STYLE)
        red, green, blue, alpha, flash = (paint ^ PACKED_WHITE).to_bytes(5, "little")
        color = faded((red, green, blue, alpha), key % ANGLE)
        if not color[3]:
            return NOTHING
        pixels, left, top = self.sprite(white | 255)
        if pixels.get_parent() and self._by_number[white // STYLE].kind != IMAGE:
            return self._part_of_sheet(color, *pixels.size)
        return recolored(pixels, color, flash), left, top

    def _white(self, key: int) -> Sprite:
        number, form = divmod(key, STYLE)
        style, width, height = self._by_number[number], form // WIDTH, form // HEIGHT & MAX_SIDE
        angle = form % HEIGHT // ANGLE / ANGLE_STEPS
        if not (width and height):
            return NOTHING
        is_plain_rect = style.kind == RECT and not (style.thickness or style.radius)
        if (is_plain_rect or style.kind == LINE) and width * height > MAX_OWN_AREA:
            return self._part_of_sheet(WHITE, width, height)
        if number != style.plain_number:
            pixels, left, top = self.sprite(style.plain_number * STYLE + form)
            x, y = middle_from_anchor(style, width, height, angle)
            return pixels, left + x, top + y
        if angle % 90:
            return self._turned(style, width, height, angle)
        return self.plain_sprite(style, width, height, angle)

    def _part_of_sheet(self, color: RGBA, width: int, height: int) -> Sprite:
        """Sheets go by powers of two, so that a rect that grows makes no pixels."""
        size = 1 << (width - 1).bit_length(), 1 << (height - 1).bit_length()
        key = "sheet", color, size
        whole = self.cache.get(key) or self.cache.put(key, sheet(size, color))
        return whole[0].subsurface(0, 0, width, height), 0, 0

    def _turned(self, style: Style, width: int, height: int, angle: float) -> Sprite:
        """Quarter turns are exact and quick, so only the angles of one quarter are made and kept.

        If one side is odd and the other even, a quarter turn would move it by half a pixel.
        """
        first = angle % (180 if (width + height) % 2 else 90)
        key = style.plain_number, width, height, first
        sprite = self.cache.get(key) or self.cache.put(
            key, self.plain_sprite(style, width, height, first)
        )
        if angle == first:
            return sprite
        pixels, left, top = sprite
        across, down = pixels.size
        for _ in range(int(angle - first) // 90):
            left, top, across, down = -top - down, left, down, across
        return pygame.transform.rotate(pixels, first - angle), left, top

    def plain_sprite(self, style: Style, width: int, height: int, angle: float) -> Sprite:
        if style.kind in (RECT, LINE):
            rim = round(style.thickness) if style.kind == RECT else 0
            return trimmed(masks.rect(width, height, rim, style.radius, self.rounded_square), 0, 0)
        if style.texture is None:
            return trimmed(masks.ellipse(width, height, style.thickness), 0, 0)
        if angle % 90:
            from .turning import turned  # Only a game that turns something waits for Pillow.

            return turned(self.turning_source(style, width, height), width, height, angle)
        pixels = resized(self.source(style, width, height), width, height, self.smooth)
        pixels = pygame.transform.rotate(pixels, -angle) if angle else pixels
        return trimmed(pixels, -pixels.width / 2, -pixels.height / 2)

    def source(self, style: Style, width: int, height: int) -> Surface:
        """The best pixels to scale to that size."""
        texture, cache = style.texture, self.cache
        assert texture
        is_enlarged = width > texture.size[0] or height > texture.size[1]
        pixels = texture.detailed if is_enlarged else texture.pixels
        if style.facing_right:
            return pixels
        key = "mirrored", texture.token, is_enlarged
        return (
            cache.get(key) or cache.put(key, (pygame.transform.flip(pixels, True, False), 0, 0))
        )[0]

    def turning_source(self, style: Style, width: int, height: int) -> Any:
        across, down = style.size
        size = (_next_step(width, across), _next_step(height, down)) if self.smooth else None
        key = "turning", style.plain_number, size or width > across or height > down
        sources: Any = self.cache
        if (source := sources.get(key)) is None:
            from .turning import source_of

            source = source_of(self.source(style, *size or (width, height)), size)
            sources.store(key, source, source.nbytes)
        return source

    def rounded_square(self, half: int, radius: int, rim: int, color: RGBA = WHITE) -> Surface:
        key = "corners", half, radius, rim, color
        if (sprite := self.cache.get(key)) is None:
            if color == WHITE:
                pixels = masks.rounded_square(half, radius, rim)
            else:
                pixels = recolored(self.rounded_square(half, radius, rim), color)
            sprite = self.cache.put(key, (pixels, 0, 0))
        return sprite[0]


def colored(pixels: Surface, style: Style, opacity: int) -> Surface:
    return recolored(pixels, faded(style.color, opacity), style.flash)


def faded(color: RGBA, opacity: int) -> RGBA:
    return color[0], color[1], color[2], color[3] * opacity // 255


def middle_from_anchor(style: Style, width: int, height: int, angle: float) -> Point:
    across, down = style.anchor
    if across == down == 0.5:
        return 0, 0
    return turned_point(near((0.5 - across) * width), near((0.5 - down) * height), angle)


@lru_cache(maxsize=1024)
def _next_step(length: int, own: int) -> int:
    """Sizes go by half octaves from the image's own, so that one that grows needs few sources."""
    return min(ceil(own * 2 ** (ceil(2 * log2(length / own) - 1e-9) / 2)), max(own, 2048))
