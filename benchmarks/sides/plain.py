"""Plain pygame-ce, with `pygame.sprite.Group`."""

import array
import base64
import itertools
import math
import os
import zlib
from typing import Any
from xml.etree import ElementTree

import pygame
from common import (
    BACKGROUND,
    BALL,
    HEIGHT,
    ROOT,
    WIDTH,
    Step,
    label,
    movers,
    scattered_boxes,
    scratch,
    scroll_at,
    turn_of,
)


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
        self.speed, self.stops = speed, itertools.cycle(stops)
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


def picture() -> bytes:
    screen = pygame.display.get_surface() if pygame.display.get_init() else None
    return pygame.image.tobytes(screen, "RGB") if screen else b""


def blending(count: int) -> Step:
    """The limit: nothing but one call that blends them all."""
    screen = _open()
    image = pygame.image.load(BALL).convert_alpha().premul_alpha()
    blits = [(image, (int(x) - 16, int(y) - 16)) for x, y, _, _ in movers(count)]
    return lambda: screen.fblits(blits, pygame.BLEND_PREMULTIPLIED)


class Spinner(pygame.sprite.Sprite):
    def __init__(self, image: pygame.Surface, x: float, y: float, turn: float) -> None:
        super().__init__()
        self.upright, self.center, self.angle, self.turn = image, (x, y), 0.0, turn

    def update(self) -> None:
        self.angle += self.turn
        self.image = image = pygame.transform.rotate(self.upright, -self.angle)
        self.rect = image.get_frect(center=self.center)


def turning(count: int) -> Step:
    screen = _open()
    image = pygame.image.load(BALL).convert_alpha()
    spinners = [Spinner(image, x, y, turn_of(i)) for i, (x, y, _, _) in enumerate(movers(count))]
    return _loop(screen, spinners, BACKGROUND)


def labels(count: int) -> Step:
    screen, ticks = _open(), itertools.count(1)
    pygame.font.init()
    font = pygame.Font(os.environ["BENCHMARK_FONT"], 16)
    shown = [label(index, 0) for index in range(count)]

    def step() -> None:
        tick = next(ticks)
        for index in range(-tick % 10, count, 10):
            shown[index] = label(index, tick)
        screen.fill(BACKGROUND)
        for text, x, y in shown:
            screen.blit(font.render(text, True, "white"), (x, y - 1))  # On our baseline.
        pygame.display.flip()

    return step


def tiles(count: int) -> Step:
    screen, ticks = _open(), itertools.count(1)
    sheet = pygame.image.load(scratch() / "tiles.png").convert_alpha()
    images = {gid + 1: sheet.subsurface(32 * gid, 0, 32, 32).copy() for gid in range(8)}
    images.update({gid: images[gid].convert() for gid in range(1, 5)})
    layers = [
        array.array("I", zlib.decompress(base64.b64decode(data.text or "")))
        for data in ElementTree.parse(scratch() / f"{count}.tmx").iter("data")
    ]

    def step() -> None:
        left, top = scroll_at(next(ticks))
        for layer in layers:
            for row in range(top // 32, (top + HEIGHT) // 32 + 1):
                for column in range(left // 32, (left + WIDTH) // 32 + 1):
                    if gid := layer[row * count + column]:
                        screen.blit(images[gid], (column * 32 - left, row * 32 - top))
        pygame.display.flip()

    return step


def pairs(count: int) -> Step:
    rects = [pygame.Rect(box) for box in scattered_boxes(count)]
    return lambda: len(
        [(i, j) for i, r in enumerate(rects) for j in r.collidelistall(rects) if i < j]
    )
