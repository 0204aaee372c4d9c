"""Drawing images: the plain ones in bulk, and the turned, scaled and tinted ones from a cache."""

from collections.abc import Iterator
from math import ceil, cos, floor, hypot, radians, sin
from typing import Any, NamedTuple

import pygame
from pygame import Rect, Surface

from ..._base.colors import RGBA, rgba
from ..._base.geometry import Point, anchor_fractions
from ..._frame.calls import ImageCall, ManyCall
from ..._frame.draw_list import sprite_call
from ..._frame.images import ImageTable
from .painter import Painter
from .surfaces import NOTHING, Blit, Sprite, clear_surface, resized, trimmed
from .textures import Texture

WHITE = (255, 255, 255, 255)
MAX_SPRITE_SIDE = 4096
MAX_SCALE = 512
FEW = 500
"""Up to this many plain calls join the batch, so that the next frame can be patched."""
CROWD = 1500
"""From this many plain calls in a row, NumPy is faster than a loop."""


class Look(NamedTuple):
    """Everything that changes an image's pixels, rounded so that near misses share a sprite."""

    facing_right: bool
    width: int
    height: int
    smooth: bool = True
    angle: float = 0
    opacity: int = 255
    tint: RGBA = WHITE
    flash: int = 0


class _PlainSprites(dict[str, tuple[Sprite, Sprite]]):
    def __init__(self, painter: Painter, images: ImageTable) -> None:
        self._painter, self._images = painter, images

    def __missing__(self, name: str) -> tuple[Sprite, Sprite]:
        image, zoom = self._painter.cache.textures.of(self._images[name]), self._painter.zoom
        if zoom == 1:
            self[name] = image.sprites
        else:
            size = _pixels(image.size[0] * zoom), _pixels(image.size[1] * zoom)
            left, right = (
                _sprite(self._painter, image, Look(way, *size, self._painter.smooth))
                for way in (False, True)
            )
            self[name] = left, right
        return self[name]


class _TurnedSprites(dict[tuple[str, bool], tuple[list[Sprite | None], int]]):
    """For an image and its facing, a slot for each angle that it can be drawn at."""

    def __init__(self, painter: Painter, images: ImageTable) -> None:
        self._painter, self._images = painter, images

    def __missing__(self, key: tuple[str, bool]) -> tuple[list[Sprite | None], int]:
        steps = _angle_steps(max(self._images[key[0]].size) * self._painter.zoom)
        self[key] = [None] * (360 * steps), steps
        return self[key]

    def make(self, name: str, facing_right: bool, angle: float) -> Sprite:
        painter, image = self._painter, self._painter.cache.textures.of(self._images[name])
        key = image.token, painter.zoom, painter.smooth, facing_right, angle
        if (sprite := painter.cache.get(key)) is None:
            styled = _look_of(painter, image, ImageCall(name, 0, 0, facing_right, angle=angle))
            sprite = painter.cache.put(key, _look_at(image, styled[0]) if styled else NOTHING)
        return sprite


def paint_plain(painter: Painter, images: ImageTable, fields: list[Any]) -> None:
    """Draw a stretch of `DrawList.sprites`."""
    # Zoomed far in, a whole sprite might be enormous; far from home, a blit might wrap around.
    if painter.zoom > 8 or max(map(abs, painter.origin)) > 1e8:
        for at in range(0, len(fields), 4):
            paint_image(
                painter,
                painter.cache.textures.of(images[fields[at]]),
                sprite_call(*fields[at : at + 4]),
            )
        return
    upright = _PlainSprites(painter, images)
    if len(fields) >= 4 * CROWD and type(fields[3]) is bool:
        from .crowds import paint_mixed_crowd

        if paint_mixed_crowd(painter, upright, fields):
            return
    blits = _plain_blits(upright, _TurnedSprites(painter, images), fields, painter)
    (painter.add_all if len(fields) <= 4 * FEW else painter.blit_all)(blits)


def _plain_blits(
    upright: _PlainSprites, turned: _TurnedSprites, fields: list[Any], painter: Painter
) -> Iterator[Blit]:
    zoom, (origin_x, origin_y) = float(painter.zoom), painter.origin
    last_name = last_way = turning_name = turning_facing = None
    field = iter(fields)
    for name, x, y, way in zip(field, field, field, field, strict=False):
        if way is not last_way or name is not last_name:
            if type(way) is tuple:
                facing_right, angle = way
                if name is not turning_name or facing_right is not turning_facing:
                    slots, steps = turned[name, bool(facing_right)]
                    turning_name, turning_facing = name, facing_right
                slot = floor(angle * steps + 0.5) % len(slots)
                if (sprite := slots[slot]) is None:
                    sprite = slots[slot] = turned.make(name, bool(facing_right), slot / steps)
            else:
                sprite = upright[name][1 if way else 0]
            surface, left, top = sprite
            last_name, last_way = name, way
        # A blit would truncate toward zero, and put -0.5 at 0.
        yield surface, (floor(x * zoom + left) + origin_x, floor(y * zoom + top) + origin_y)


def paint_image(painter: Painter, image: Texture, call: ImageCall) -> None:
    if not (styled := _look_of(painter, image, call)):
        return
    look, shift = styled
    x, y = painter.point(call.x, call.y)
    x, y, reach = x + shift[0], y + shift[1], hypot(look.width, look.height) / 2 + 2
    if not painter.visible(x - reach, y - reach, x + reach, y + reach):
        return
    if max(look.width, look.height) <= MAX_SPRITE_SIDE:
        painter.add(_sprite(painter, image, look), x, y)
    else:
        _paint_visible_part(painter, image, look, x, y)


def paint_many(painter: Painter, image: Texture, call: ManyCall) -> None:
    import numpy

    from .crowds import paint_crowd

    if not (styled := _look_of(painter, image, call.each)):
        return
    if max(styled[0].width, styled[0].height) > MAX_SPRITE_SIDE:
        for one in call.calls():
            paint_image(painter, image, one)
    else:
        positions = numpy.frombuffer(call.packed).reshape(-1, 2)
        paint_crowd(
            painter, _sprite(painter, image, styled[0]), positions[:, 0], positions[:, 1], styled[1]
        )


def _look_of(painter: Painter, image: Texture, call: ImageCall) -> tuple[Look, Point] | None:
    """How it looks, and how far its middle is from its anchor. None if there is nothing to see."""
    scale_x, scale_y = call.scale if isinstance(call.scale, tuple) else (call.scale, call.scale)
    scale_x, scale_y = (min(scale * painter.zoom, MAX_SCALE) for scale in (scale_x, scale_y))
    width, height = image.size[0] * scale_x, image.size[1] * scale_y
    if call.opacity <= 0 or width < 0.5 or height < 0.5:
        return None
    steps = _angle_steps(max(width, height))
    angle = floor(call.angle * steps + 0.5) % (360 * steps) / steps
    size, (across, down) = (_pixels(width), _pixels(height)), anchor_fractions(call.anchor)
    tint = WHITE if call.tint is None else rgba(call.tint)
    opacity, flash = _level(call.opacity), _level(call.flash)
    look = Look(
        bool(call.facing_right), size[0], size[1], painter.smooth, angle, opacity, tint, flash
    )
    return look, _turned((0.5 - across) * size[0], (0.5 - down) * size[1], angle)


def _angle_steps(longest_side: float) -> int:
    """To a degree: about a pixel at the far corner, and whole degrees for a small image."""
    return min(8, ceil(longest_side / 128))


def _look_at(image: Texture, look: Look) -> Sprite:
    is_enlarged = look.width > image.size[0] or look.height > image.size[1] or look.angle % 90
    return _styled(image.detailed if is_enlarged else image.pixels, look)


def _sprite(painter: Painter, image: Texture, look: Look) -> Sprite:
    key = image.token, look
    return painter.cache.get(key) or painter.cache.put(key, _look_at(image, look))


def _paint_visible_part(painter: Painter, image: Texture, look: Look, x: float, y: float) -> None:
    """Scale only what can be seen of an image that is far larger than the screen."""
    source = pygame.transform.flip(image.pixels, not look.facing_right, False)
    scale_x, scale_y = look.width / source.width, look.height / source.height
    view = painter.bounds
    corners = [
        _turned(corner[0] - x, corner[1] - y, -look.angle)
        for corner in (view.topleft, view.topright, view.bottomleft, view.bottomright)
    ]
    columns = [floor(corner[0] / scale_x + source.width / 2) for corner in corners]
    rows = [floor(corner[1] / scale_y + source.height / 2) for corner in corners]
    left, top = min(columns) - 1, min(rows) - 1
    part = Rect(left, top, max(columns) + 2 - left, max(rows) + 2 - top).clip(source.get_rect())
    if part:
        size = _pixels(part.width * scale_x), _pixels(part.height * scale_y)
        shift = _turned(
            (part.x + (part.width - source.width) / 2) * scale_x,
            (part.y + (part.height - source.height) / 2) * scale_y,
            look.angle,
        )
        look = look._replace(facing_right=True, width=size[0], height=size[1])
        painter.add(_styled(source.subsurface(part).copy(), look), x + shift[0], y + shift[1])


def _styled(source: Surface, look: Look) -> Sprite:
    pixels = _recolored(pygame.transform.flip(source, not look.facing_right, False), look)
    if look.angle % 90:
        pixels = _rotated(pixels, look)
    else:
        pixels = pygame.transform.rotate(
            resized(pixels, look.width, look.height, look.smooth), -look.angle
        )
    return trimmed(pixels, -pixels.width / 2, -pixels.height / 2)


def _recolored(pixels: Surface, look: Look) -> Surface:
    if look.tint[:3] != WHITE[:3]:
        pixels.fill((*look.tint[:3], 255), special_flags=pygame.BLEND_RGBA_MULT)
    if look.flash:
        white = pixels.copy()
        white.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MAX)
        white = white.premul_alpha()
        white.fill((look.flash,) * 3 + (0,), special_flags=pygame.BLEND_RGBA_MULT)
        pixels.fill((255 - look.flash,) * 3 + (255,), special_flags=pygame.BLEND_RGBA_MULT)
        pixels.blit(white, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)
    if (opacity := look.opacity * look.tint[3] // 255) < 255:
        # A premultiplied blit ignores set_alpha.
        pixels.fill((opacity,) * 4, special_flags=pygame.BLEND_RGBA_MULT)
    return pixels


def _rotated(pixels: Surface, look: Look) -> Surface:
    """Turn it enlarged, then shrink it: rotozoom's centre wanders by a pixel with the angle."""
    if not look.smooth:
        return pygame.transform.rotate(resized(pixels, look.width, look.height, False), -look.angle)
    longest = max(look.width, look.height)
    detail = 4 if longest <= 64 else 2 if longest <= 512 else 1
    large = resized(pixels, look.width * detail, look.height * detail)
    turned = pygame.transform.rotate(large, -look.angle)
    # Keeping each side's parity keeps the centre on the same pixel at every angle.
    width, height = ceil(turned.width / detail), ceil(turned.height / detail)
    width, height = width + (width + look.width) % 2, height + (height + look.height) % 2
    centred = clear_surface(width * detail, height * detail)
    corner = (centred.width - turned.width) // 2, (centred.height - turned.height) // 2
    centred.blit(turned, corner, special_flags=pygame.BLEND_RGBA_ADD)
    return resized(centred, width, height)


def _turned(x: float, y: float, angle: float) -> Point:
    if not angle:
        return x, y
    cosine, sine = round(cos(radians(angle)), 12), round(sin(radians(angle)), 12)
    return x * cosine - y * sine, x * sine + y * cosine


def _pixels(length: float) -> int:
    """Rounded up, so that images laid edge to edge leave no seam at any zoom."""
    return max(1, ceil(length - 1e-6))


def _level(fraction: float) -> int:
    return 255 if fraction >= 1 else 0 if fraction <= 0 else round(fraction * 255)
