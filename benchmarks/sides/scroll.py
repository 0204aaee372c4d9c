"""pyscroll's buffered renderer, over pytmx."""

import itertools

import pygame
import pyscroll
import pytmx
from common import HEIGHT, WIDTH, Step, scratch, scroll_at

from .plain import picture

__all__ = ["picture", "tiles"]


def tiles(count: int) -> Step:
    pygame.display.init()
    screen, ticks = pygame.display.set_mode((WIDTH, HEIGHT)), itertools.count(1)
    data = pyscroll.TiledMapData(pytmx.load_pygame(str(scratch() / f"{count}.tmx")))
    renderer = pyscroll.BufferedRenderer(data, (WIDTH, HEIGHT))

    def step() -> None:
        left, top = scroll_at(next(ticks))
        renderer.center((left + WIDTH // 2, top + HEIGHT // 2))
        renderer.draw(screen, screen.get_rect())
        pygame.display.flip()

    return step
