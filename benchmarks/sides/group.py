"""Plain pygame-ce, with `pygame.sprite.Group`."""

import math
from itertools import cycle
from typing import Any

import pygame
from common import BACKGROUND, BALL, HEIGHT, ROOT, WIDTH, Step, movers


def _open() -> pygame.Surface:
    pygame.display.init()
    return pygame.display.set_mode((WIDTH, HEIGHT))


def _loop(screen: pygame.Surface, sprites: list[Any], background: tuple[int, int, int]) -> Step:
    group: Any = pygame.sprite.Group(sprites)

    def step() -> None:
        group.update()
        screen.fill(background)
        group.draw(screen)
        pygame.display.flip()

    return step


class Ball(pygame.sprite.Sprite):
    def __init__(self, image: pygame.Surface, x: float, y: float, dx: float, dy: float) -> None:
        super().__init__()
        self.image = image
        self.rect = self.place = image.get_frect(center=(x, y))
        self.dx, self.dy = dx, dy

    def update(self) -> None:
        place = self.place
        place.center = (place.centerx + self.dx) % WIDTH, (place.centery + self.dy) % HEIGHT


def entities(count: int) -> Step:
    screen = _open()
    image = pygame.image.load(BALL).convert_alpha()
    return _loop(screen, [Ball(image, *mover) for mover in movers(count)], BACKGROUND)


class Walker(pygame.sprite.Sprite):
    """A carnival figure, which goes round its stops."""

    def __init__(self, name: str, speed: float, stops: list[tuple[int, int]]) -> None:
        super().__init__()
        self.image = right = pygame.image.load(ROOT / "images" / f"{name}.png").convert_alpha()
        self.images = pygame.transform.flip(right, True, False), right
        self.speed, self.stops = speed, cycle(stops)
        self.rect = self.place = right.get_frect(center=next(self.stops))
        self.goal = next(self.stops)

    def update(self) -> None:
        if self.speed:
            dx, dy = self.goal[0] - self.place.centerx, self.goal[1] - self.place.centery
            distance = math.hypot(dx, dy)
            self.place.move_ip(self.speed * dx / distance, self.speed * dy / distance)
            self.image = self.images[dx > 0]
            if distance < 2 * self.speed:
                self.goal = next(self.stops)


def carnival(count: int) -> Step:
    screen = _open()
    dance = [(dx, dy) for dy in (0, 64) for dx in (0, -64, 0, 64, 0)]
    figures = [
        Walker("frozenStatue", 0, [(600, 100)]),
        Walker("frozenStatue", 0, [(200, 500)]),
        Walker("starshipRobot", 6, [(0, 0), (600, 100)]),
        Walker("starshipRobot", 6, [(800, 300), (200, 500)]),
    ]
    for x in (304, 368, 432, 496):
        figures.append(Walker("dancingBadger", 2, [(x + dx, 268 + dy) for dx, dy in dance]))
    return _loop(screen, figures, (150, 225, 225))
