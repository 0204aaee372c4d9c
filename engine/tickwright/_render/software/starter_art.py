"""The two pictures of a new game."""

import math

import pygame

from .pictures import encoded
from .surfaces import clear_surface, resized


def starter_art() -> dict[str, bytes]:
    hero, star = clear_surface(192, 192), clear_surface(192, 192)
    hero.fill((255, 243, 220, 0))
    pygame.draw.ellipse(hero, "#fff3dc", (8, 24, 176, 160))
    for x in (104, 148):
        pygame.draw.ellipse(hero, "#2b2440", (x - 9, 70, 18, 32))
    pygame.draw.arc(hero, "#2b2440", (102, 96, 48, 40), math.pi, 2 * math.pi, 7)
    star.fill((255, 215, 94, 0))
    tips = [(94 if tip % 2 == 0 else 44, tip * math.pi / 5) for tip in range(10)]
    pygame.draw.polygon(
        star, "#ffd75e", [(96 + r * math.sin(a), 102 - r * math.cos(a)) for r, a in tips]
    )
    pictures = {"images/hero.png": hero, "images/star.png": star}
    return {name: encoded(resized(large, 48, 48)) for name, large in pictures.items()}
