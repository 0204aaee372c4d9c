"""Opaque chunks joined into one surface, since long rows copy twice as fast as short ones."""

from typing import TypeAlias
from weakref import WeakKeyDictionary, ref

import pygame
from pygame import Surface

from ..._render.painter import Painter

Piece: TypeAlias = tuple[Surface, int, int]
MAX_PIXELS = 2**22

_holdings: WeakKeyDictionary[Surface, dict[tuple[int, int], ref[Surface]]] = WeakKeyDictionary()
"""The chunk that was last copied to each place of a backdrop."""


def blit_joined(painter: Painter, name: bytes, pieces: list[Piece], side: int) -> bool:
    """Draw squares that come row by row, unless there is a gap or some alpha among them."""
    if len(pieces) < 4 or any(piece[0].get_flags() & pygame.SRCALPHA for piece in pieces):
        return False
    (_, left, top), xs = pieces[0], [piece[1] for piece in pieces]
    width, height = max(xs) + side - min(xs), pieces[-1][2] + side - top
    if width * height != len(pieces) * side * side or width * height > MAX_PIXELS:
        return False
    key, bounds = ("backdrop", name, *painter.bounds), painter.bounds
    if (found := painter.cache.get(key)) is None:
        size = bounds.w + 2 * side, bounds.h + 2 * side
        found = painter.cache.put(key, (Surface(size, 0, 32), 0, 0))
    backdrop = found[0]
    held = _holdings.setdefault(backdrop, {})
    for chunk, x, y in pieces:
        place = x - left, y - top
        if place not in held or held[place]() is not chunk:
            backdrop.blit(chunk, place)
            held[place] = ref(chunk)
    painter.direct().blit(backdrop, (left, top), (0, 0, width, height))
    return True
