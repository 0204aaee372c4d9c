"""Tickwright, drawing through its real window code."""

from common import BACKGROUND, BALL, HEIGHT, WIDTH, Step, movers

from tickwright import Entity, Game, Scene, SimulationEngine
from tickwright._hosts.display import Display, open_video


def _in_window(scene: type[Scene], count: int) -> Step:
    game = Game(scene, count)
    open_video()
    display = Display("", (WIDTH, HEIGHT), keep_shape=True)

    def step() -> None:
        game.step()
        display.show(game.frame)

    return step


class Ball(Entity):
    def __init__(self, x: float, y: float, dx: float, dy: float) -> None:
        self.x, self.y, self.dx, self.dy = x, y, dx, dy

    def update(self, engine: SimulationEngine) -> None:
        self.x = (self.x + self.dx) % WIDTH
        self.y = (self.y + self.dy) % HEIGHT
        engine.draw(BALL, self.x, self.y)


class Balls(Scene):
    background = BACKGROUND

    def __init__(self, count: int) -> None:
        self.objects = [Ball(*mover) for mover in movers(count)]


def entities(count: int) -> Step:
    return _in_window(Balls, count)


def carnival(count: int) -> Step:
    return Game("carnival").step
