"""Blits of premultiplied sprites in each blend mode."""

from collections.abc import Iterable

import pygame
from pygame import Surface

from .cache import SpriteCache
from .surfaces import WHITE, Blit, clear_surface, fblits


def blit_blended(target: Surface, blits: Iterable[Blit], mode: str, cache: SpriteCache) -> None:
    if mode == "normal":
        fblits(target, blits, pygame.BLEND_PREMULTIPLIED)
    elif mode == "add":
        fblits(target, blits, pygame.BLEND_RGBA_ADD)
    elif mode == "multiply":
        factors = ((_on_white(cache, each, pygame.BLEND_PREMULTIPLIED), at) for each, at in blits)
        target.fblits(factors, pygame.BLEND_RGB_MULT)
    else:
        for each, at in blits:
            target.blit(
                _on_white(cache, each, pygame.BLEND_RGBA_SUB), at, None, pygame.BLEND_RGBA_MULT
            )
            target.blit(each, at, None, pygame.BLEND_RGBA_ADD)


def _on_white(cache: SpriteCache, sprite: Surface, flag: int) -> Surface:
    def make() -> Surface:
        factor = clear_surface(*sprite.size)
        factor.fill(WHITE)
        factor.blit(sprite, (0, 0), None, flag)
        return factor

    return cache.recent((flag, sprite), make)
