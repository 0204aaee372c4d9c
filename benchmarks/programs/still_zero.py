"""The same still scene in Pygame Zero, as far as its second update."""

import os
import time
from pathlib import Path
from typing import Any

import pgzrun
from pgzero import loaders
from pgzero.actor import Actor

WIDTH, HEIGHT = 800, 600
screen: Any
loaders.set_root(str(Path(os.environ["BENCHMARK_FOLDER"])))
ball = Actor("ball", (400, 300))
drawn: list[bool] = []


def update() -> None:
    if drawn:
        print(time.time(), 0, sep="\n", flush=True)
        os._exit(0)


def draw() -> None:
    screen.fill("navy")  # noqa: F821
    ball.draw()
    drawn.append(True)


pgzrun.go()
