"""Prints the microseconds that each of many everyday operations takes, for each count given."""

import json
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pygame
from common import BALL, scratch

from tickwright import Entity, Game, Scene, SimulationEngine

Work = Callable[[SimulationEngine], object]


def removing(count: int) -> Work:
    def work(engine: SimulationEngine) -> None:
        engine.scene.objects = crowd = [Entity() for _ in range(count)]
        for each in crowd[1::2] + crowd[::-2]:
            engine.remove(each)

    return work


def owning(count: int) -> Work:
    def work(engine: SimulationEngine) -> None:
        engine.scene.objects = crowd = [Entity() for _ in range(count)]
        for each in crowd:
            engine.after(1, int, owner=each)

    return work


def adding(count: int) -> Work:
    def work(engine: SimulationEngine) -> None:
        for number in range(count):
            engine.add_image(f"image {number}", pygame.Surface((8, 8)))

    return work


def loading(count: int) -> Work:
    (folder := scratch() / f"folder{count}").mkdir(exist_ok=True)
    for number in range(count):
        shutil.copy(BALL, folder / f"{number}.png")
    prefix = "../" * (len(Path(BALL).parents) - 3) + folder.as_posix().lstrip("/")

    def work(engine: SimulationEngine) -> None:
        for number in range(count):
            engine.draw(f"{prefix}/{number}.png", 0, 0)

    return work


def microseconds(work: Work, count: int) -> float:
    class Trial(Scene):
        def update(self, engine: SimulationEngine) -> None:
            work(engine)

    game, began = Game(Trial), time.process_time()
    game.step()
    return (time.process_time() - began) / count * 1e6


WORKS = {"engine.remove": removing, "owner=": owning, "add_image": adding, "a folder": loading}
counts = [int(count) for count in sys.argv[1:]]
print(
    json.dumps({name: [microseconds(make(n), n) for n in counts] for name, make in WORKS.items()})
)
