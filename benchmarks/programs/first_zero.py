"""The same game in Pygame Zero."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pgzrun
import pygame
from pgzero import loaders
from pgzero.actor import Actor

WIDTH, HEIGHT = 800, 600
screen: Any
loaders.set_root(str(Path(os.environ["BENCHMARK_FOLDER"])))
ball = Actor("ball", (400, 300))


def draw() -> None:
    screen.fill("navy")  # noqa: F821
    ball.draw()


def flip_and_end(flip: Callable[[], None] = pygame.display.flip) -> None:
    flip()
    print(time.time(), flush=True)
    os._exit(0)


pygame.display.flip = flip_and_end
pgzrun.go()
