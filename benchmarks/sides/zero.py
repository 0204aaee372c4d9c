"""Pygame Zero: Actors, and a draw function that draws each."""

from pathlib import Path

import pygame
from common import BACKGROUND, BALL, HEIGHT, WIDTH, Step, movers
from pgzero import game, loaders
from pgzero.actor import Actor
from pgzero.screen import Screen


def picture() -> bytes:
    return pygame.image.tobytes(game.screen, "RGB")


def entities(count: int) -> Step:
    pygame.display.init()
    screen = Screen(surface := pygame.display.set_mode((WIDTH, HEIGHT)))
    game.screen = surface
    loaders.set_root(str(Path(BALL).parents[1]))
    balls = []
    for x, y, dx, dy in movers(count):
        balls.append(ball := Actor("ball", (x, y)))
        ball.dx, ball.dy = dx, dy

    def step() -> None:
        for ball in balls:
            x, y = ball.pos
            ball.pos = (x + ball.dx) % WIDTH, (y + ball.dy) % HEIGHT
        screen.fill(BACKGROUND)
        for ball in balls:
            ball.draw()
        pygame.display.flip()

    return step
