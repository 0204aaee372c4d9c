"""The pixels of one piece of text, in white. A sprite's origin is on the baseline, at the left."""

from math import ceil

import pygame
from pygame import Surface

from ...._text.pieces import Piece, drawable
from ...._text.properties import traits, visible_part
from ...._text.system import system_typeface_for
from ...._text.typefaces import Shaping, engine_typefaces
from ..surfaces import Sprite, clear_surface, resized, with_alpha

DOTTED_CIRCLE = "\u25cc"


def glyphs_of(piece: Piece, size: int, bold: bool, slot: int) -> Sprite:
    """`slot` is the width that the layout gave the piece."""
    text = drawable(piece.text)
    if piece.typeface is None:
        return _fitted(text, piece.shaping, size, bold, slot)
    rendered = piece.typeface.render(text, size, bold, piece.shaping)
    if rendered is None:
        return clear_surface(1, 1), 0, 0
    pixels = with_alpha(rendered[0]).premul_alpha()
    if abs(pixels.width - slot) > size // 32:
        pixels = resized(pixels, slot, pixels.height)
    return pixels, 0, -rendered[1]


def fineness_for(size: int) -> int:
    """How many samples across each pixel zoomed text of this size is worth."""
    return 4 if size <= 32 else 2 if size <= 96 else 1


def shrunk(sprite: Sprite, fineness: int, phase: int) -> Sprite:
    """Glyphs that were drawn that many times too large, moved `phase` samples to the right."""
    surface = sprite[0]
    left, x = divmod(int(sprite[1]) + phase, fineness)
    top, y = divmod(int(sprite[2]), fineness)
    width, height = ceil((x + surface.width) / fineness), ceil((y + surface.height) / fineness)
    padded = clear_surface(width * fineness, height * fineness)
    padded.blit(surface, (x, y), special_flags=pygame.BLEND_RGBA_ADD)
    return resized(padded, width, height), left, top


def _fitted(text: str, shaping: Shaping, size: int, bold: bool, slot: int) -> Sprite:
    needed = visible_part(text)
    is_printable = not any(traits(character).is_unprintable for character in needed)
    typeface = system_typeface_for(needed) if is_printable else None
    if typeface is None and len(needed) > 1 and needed[0] == DOTTED_CIRCLE:
        return _fitted(text[1:], shaping, size, bold, slot)  # The mark alone is better than a box.
    rendered = typeface.render(text, size, bold, shaping) if typeface else None
    if rendered is None:
        unknown = [c for c in needed if not any(face.covers(c) for face in engine_typefaces())]
        return _box(ord((unknown or needed)[0]), size, slot)
    ink = rendered[0].get_bounding_rect()
    if not ink:
        return clear_surface(1, 1), 0, 0
    if rendered[0].width <= slot:  # Its bearings matter: they tell one Braille dot from another.
        ink.x, ink.width = 0, rendered[0].width
    pixels = with_alpha(rendered[0].subsurface(ink)).premul_alpha()
    if len(needed) > 1 and traits(needed[-1]).is_cursive:
        return resized(pixels, slot, ink.height), 0, ink.y - rendered[1]
    shrink = min(1, slot / ink.width, size * 1.3 / ink.height)
    width, height = ceil(ink.width * shrink), ceil(ink.height * shrink)
    top = round((ink.y - rendered[1]) * shrink)
    top = max(-round(size * 1.05), min(top, round(size * 0.31) - height))
    return resized(pixels, width, height), (slot - width) // 2, top


def _box(code: int, size: int, slot: int) -> Sprite:
    """A frame around the code point's digits, in two rows."""
    digits = f"{code:04X}" if code <= 0xFFFF else f"{code:06X}"
    large = clear_surface(96, 112)
    pygame.draw.rect(large, "white", large.get_rect(), 5, border_radius=8)
    half = len(digits) // 2
    for row, part in enumerate((digits[:half], digits[half:])):
        if rendered := engine_typefaces()[0].render(part, 64, True, Shaping()):
            ink: Surface = rendered[0].subsurface(rendered[0].get_bounding_rect())
            line = resized(with_alpha(ink).premul_alpha(), 68 if half == 2 else 76, 40)
            corner = (96 - line.width) // 2, 13 + 46 * row
            large.blit(line, corner, special_flags=pygame.BLEND_PREMULTIPLIED)
    width = max(1, slot - max(1, size // 12))
    return resized(large, width, size), (slot - width) // 2, -round(size * 0.85)
