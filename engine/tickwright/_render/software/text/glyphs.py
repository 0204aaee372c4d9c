"""The pixels of one piece of text. A sprite's origin is on the baseline, at the left."""

from functools import lru_cache
from math import ceil, cos, frexp, pi, sin
from typing import NamedTuple

import pygame
from pygame import Surface

from ...._base.characters import traits
from ...._base.colors import RGBA
from ...._text.pieces import LATIN, Piece, drawable
from ...._text.properties import visible_part
from ...._text.system import system_typeface_for
from ...._text.typeface import Glyphs
from ...._text.typefaces import engine_typefaces, styles_of
from ..surfaces import NOTHING, clear_surface, copied, premultiplied, resized
from .pen import Pen

DOTTED_CIRCLE = "\u25cc"
PHASES = 4
"""A piece starts at one of this many places within a pixel, which keeps its spaces even."""
WHITE = 255, 255, 255, 255


class Stamp(NamedTuple):
    """A sprite in white, unless it has colours of its own."""

    surface: Surface
    left: int
    top: int


class ColorStamp(Stamp):
    """An emoji or an image, which the text's colour does not change."""


_BLANK = Stamp(NOTHING[0], 0, 0)


def stamp_of(pen: Pen, piece: Piece, size: float, slot: float, phase: int, sharp: bool) -> Stamp:
    """`size` is in pixels, as is `slot`, the width that the layout gave the piece."""
    text, face = piece.text, piece.typeface
    if piece.look.image:
        return _image(pen, piece.look.image, size, slot)
    if not sharp:
        size = _nearby(size)
    if face:
        key: tuple[object, ...] = text, face, piece.shaping, size, 0 if sharp else phase, sharp
    else:
        key = text, piece.look[:2], piece.shaping, size, round(slot), sharp
    stamp = pen.cache.get(key)
    if not isinstance(stamp, Stamp):
        if face:
            stamp = _stamp(face.draw(drawable(text), piece.shaping, size, phase / PHASES, sharp))
        else:
            stamp = _fitted(drawable(text), piece, size, max(1, round(slot)))
            stamp = _hardened(stamp) if sharp else stamp
        pen.cache.put(key, stamp)
    return stamp


def _nearby(size: float) -> float:
    """One of 128 sizes an octave, so that an easing zoom finds glyphs that are drawn already."""
    step: float = min(0.25, 2.0 ** (frexp(size)[1] - 8))
    return round(size / step) * step


def _stamp(glyphs: Glyphs) -> Stamp:
    if 0 in glyphs.size:
        return _BLANK
    if glyphs.kind == "mask":
        data = bytearray(4 * len(glyphs.data))
        data[0::4] = data[1::4] = data[2::4] = data[3::4] = glyphs.data
    else:
        data = bytearray(glyphs.data)
    kind = ColorStamp if glyphs.kind == "color" else Stamp
    return kind(pygame.image.frombuffer(data, glyphs.size, "BGRA"), glyphs.left, glyphs.top)


def _mask_of(stamp: Stamp) -> Glyphs:
    alphas = pygame.image.tobytes(stamp.surface, "BGRA")[3::4]
    return Glyphs(alphas, stamp.surface.size, stamp.left, stamp.top)


def _hardened(stamp: Stamp) -> Stamp:
    if isinstance(stamp, ColorStamp) or stamp is _BLANK:
        return stamp
    from ...._text.pictures import hardened  # Only such a text waits for Pillow.

    return _stamp(hardened(_mask_of(stamp)))


def _image(pen: Pen, name: str, size: float, slot: float) -> Stamp:
    """As tall as the text's size, and level with its capitals."""
    texture = pen.cache.textures.of(pen.images[name])
    width = max(1, round(min(slot, 16384)))
    height = max(1, round(min(size, slot * texture.size[1] / texture.size[0])))
    key = texture.pixels, width, height, pen.smooth
    stamp = pen.cache.get(key)
    if not isinstance(stamp, Stamp):
        pixels = resized(texture.pixels, width, height, pen.smooth)
        pen.cache.put(key, stamp := ColorStamp(pixels, 0, -round(0.36 * size + height / 2)))
    return stamp


def _fitted(text: str, piece: Piece, size: float, slot: int) -> Stamp:
    """From a system font, within the cell that the layout gave it."""
    needed = visible_part(text)
    if not needed:
        return _BLANK
    is_printable = not any(traits(character).is_unprintable for character in needed)
    face = system_typeface_for(needed) if is_printable else None
    if face is None and len(needed) > 1 and needed[0] == DOTTED_CIRCLE:
        return _fitted(text[1:], piece, size, slot)  # The mark alone is better than a box.
    if face is None:
        unknown = [c for c in needed if not any(each.has(c) for each in engine_typefaces())]
        return _box(ord((unknown or needed)[0]), size, slot)
    face = styles_of(face, (), piece.look.bold, piece.look.italic)[-1]
    stamp = _stamp(face.draw(text, piece.shaping, size, 0, False))
    if not (ink := stamp.surface.get_bounding_rect()):
        return _BLANK
    kind, pixels = type(stamp), stamp.surface.subsurface(ink).copy()
    left, top = stamp.left + ink.x, stamp.top + ink.y
    if len(needed) > 1 and traits(needed[-1]).is_cursive:
        return kind(resized(pixels, slot, ink.height), 0, top)
    shrink = min(1, slot / ink.width, size * 1.3 / ink.height)
    width, height = min(slot, ceil(ink.width * shrink)), ceil(ink.height * shrink)
    spare = slot - face.advance(text, piece.shaping) * size / face.em
    # Its bearings matter: they tell one Braille dot from another.
    left = round(left + spare / 2) if spare >= 0 and shrink == 1 else (slot - width) // 2
    top = max(-round(size * 1.05), min(round(top * shrink), round(size * 0.31) - height))
    return kind(resized(pixels, width, height), max(0, min(left, slot - width)), top)


def _box(code: int, size: float, slot: int) -> Stamp:
    """A frame around the code point's digits, in two rows."""
    digits = f"{code:04X}" if code <= 0xFFFF else f"{code:06X}"
    large = clear_surface(96, 112)
    pygame.draw.rect(large, "white", large.get_rect(), 5, border_radius=8)
    half, face = len(digits) // 2, styles_of(engine_typefaces()[0], (), True, False)[-1]
    for row, part in enumerate((digits[:half], digits[half:])):
        ink = _stamp(face.draw(part, LATIN, 64, 0, False)).surface
        line = resized(ink, 68 if half == 2 else 76, 40)
        large.blit(line, ((96 - line.width) // 2, 13 + 46 * row), None, pygame.BLEND_PREMULTIPLIED)
    width = max(1, slot - max(1, round(size) // 12))
    pixels = resized(large, width, max(1, round(size)))
    return Stamp(pixels, (slot - width) // 2, -round(size * 0.85))


def narrowed(pen: Pen, stamp: Stamp, share: float, sharp: bool) -> Stamp:
    """To that share of its width, for a cell that is too narrow."""
    surface, left, top = stamp
    start = round(left * share)
    width = max(1, round((left + surface.width) * share) - start)
    narrow = pen.cache.get(key := (stamp, start, width, sharp))
    if not isinstance(narrow, Stamp):
        narrow = type(stamp)(resized(surface, width, surface.height, not sharp), start, top)
        pen.cache.put(key, narrow)
    return narrow


def outline_of(pen: Pen, stamp: Stamp, size: float, pixel: float) -> Stamp:
    """The stamp's shape in white, grown a little: a pixel font's by one of its pixels."""
    reach = max(1, int(size * min(pixel, 1 / 5) + 1e-6) if pixel else round(size / 14))
    key = stamp, reach, pixel > 0
    outline = pen.cache.get(key)
    if not isinstance(outline, Stamp):
        shape = _stamp(_mask_of(stamp)).surface
        # A thin stem may half cover two pixels, and its outline must still be solid.
        shape.blit(copied(shape), (0, 0), None, pygame.BLEND_RGBA_ADD)
        thick = clear_surface(shape.width + 2 * reach, shape.height + 2 * reach)
        thick.fblits([(shape, at) for at in _ring(reach, pixel > 0)], pygame.BLEND_RGBA_MAX)
        pen.cache.put(key, outline := Stamp(thick, stamp.left - reach, stamp.top - reach))
    return outline


@lru_cache(maxsize=64)
def _ring(reach: int, is_square: bool) -> set[tuple[int, int]]:
    if is_square:
        return {(x * reach, y * reach) for x in range(3) for y in range(3)}
    angles = [turn * pi / 8 for turn in range(16)]
    return {(reach + round(reach * cos(a)), reach + round(reach * sin(a))) for a in angles}


def tint(surface: Surface, color: RGBA) -> Surface:
    """Multiply it in place."""
    if color != WHITE:
        surface.fill(premultiplied(color), None, pygame.BLEND_RGBA_MULT)
    return surface


def tinted(surface: Surface, color: RGBA) -> Surface:
    """A copy, unless the colour is white."""
    if color == WHITE:
        return surface
    copy = clear_surface(*surface.size)  # Surface.copy takes five times as long.
    copy.blit(surface, (0, 0), None, pygame.BLEND_RGBA_ADD)
    return tint(copy, color)
