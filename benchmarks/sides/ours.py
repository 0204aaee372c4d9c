"""Tickwright, drawing through its real window code."""

from typing import Any

import numpy
import pygame
from common import (
    BACKGROUND,
    BALL,
    HEIGHT,
    WIDTH,
    Step,
    label,
    movers,
    scattered_boxes,
    scratch,
    scroll_at,
    style_of,
    turn_of,
)

from tickwright import Entity, Game, Scene, SimulationEngine, collide
from tickwright._game.game import session_of
from tickwright._platform.sdl.display import Display, open_video
from tickwright._session.recorder import Recorder
from tickwright.tiled import TileMap

_displays: list[Display] = []


def picture() -> bytes:
    return pygame.image.tobytes(_displays[0].window.get_surface(), "RGB") if _displays else b""


def _in_window(scene: type[Scene], count: int) -> Step:
    game = Game(scene, count)
    open_video()
    _displays.append(display := Display(game.frame, (WIDTH, HEIGHT), keep_shape=True))
    display.window.size = WIDTH, HEIGHT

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


class MixedBall(Ball):
    name: str

    def update(self, engine: SimulationEngine) -> None:
        self.x = (self.x + self.dx) % WIDTH
        self.y = (self.y + self.dy) % HEIGHT
        engine.draw(self.name, self.x, self.y)


class MixedBalls(Scene):
    """Four images in turn, as a real game's crowd has. They look alike, to compare pictures."""

    background = BACKGROUND

    def __init__(self, count: int) -> None:
        self.objects = [MixedBall(*mover) for mover in movers(count)]

    def start(self, engine: SimulationEngine) -> None:
        for name in "abcd":
            engine.add_image(name, pygame.image.load(BALL))
        for index, ball in enumerate(self.objects):
            ball.name = "abcd"[index % 4]


def mixed(count: int) -> Step:
    return _in_window(MixedBalls, count)


class Crowd(Scene):
    background = BACKGROUND

    def __init__(self, count: int) -> None:
        self.places, self.speeds = (
            half.copy() for half in numpy.hsplit(numpy.array(movers(count)), 2)
        )

    def update(self, engine: SimulationEngine) -> None:
        self.places += self.speeds
        self.places -= numpy.floor(self.places / (WIDTH, HEIGHT)) * (WIDTH, HEIGHT)
        engine.draw_many(BALL, self.places)


def many(count: int) -> Step:
    return _in_window(Crowd, count)


class Spinner(Entity):
    def __init__(self, x: float, y: float, turn: float) -> None:
        self.x, self.y, self.angle, self.turn = x, y, 0.0, turn

    def update(self, engine: SimulationEngine) -> None:
        self.angle += self.turn
        engine.draw(BALL, self.x, self.y, angle=self.angle)


class Spinners(Scene):
    background = BACKGROUND

    def __init__(self, count: int) -> None:
        self.objects = [Spinner(x, y, turn_of(i)) for i, (x, y, _, _) in enumerate(movers(count))]


def turning(count: int) -> Step:
    return _in_window(Spinners, count)


def _submitting(scene: type[Scene], count: int) -> Step:
    """Everything but the draw calls themselves, in which a software driver would rasterise."""
    import moderngl

    from tickwright._render.gpu.renderer import GpuRenderer

    moderngl.VertexArray.render = lambda *args, **named: None  # type: ignore[method-assign]
    options: Any = {"backend": "egl"}
    game, renderer = Game(scene, count), GpuRenderer(moderngl.create_standalone_context(**options))

    def step() -> None:
        game.step()
        renderer.draw(game.frame, (WIDTH, HEIGHT))

    return step


class StyledBall(Ball):
    def __init__(self, index: int, *mover: float) -> None:
        super().__init__(*mover)
        self.angle, self.turn, self.scale, self.tint = 0.0, turn_of(index), *style_of(index)

    def update(self, engine: SimulationEngine) -> None:
        self.x = (self.x + self.dx) % WIDTH
        self.y = (self.y + self.dy) % HEIGHT
        self.angle += self.turn
        engine.draw(BALL, self.x, self.y, angle=self.angle, scale=self.scale, tint=self.tint)


class StyledBalls(Scene):
    def __init__(self, count: int) -> None:
        self.objects = [StyledBall(index, *mover) for index, mover in enumerate(movers(count))]


def submitted(count: int) -> Step:
    return _submitting(Balls, count)


def submitted_styled(count: int) -> Step:
    return _submitting(StyledBalls, count)


def submitted_many(count: int) -> Step:
    return _submitting(Crowd, count)


class Labels(Scene):
    background = BACKGROUND

    def __init__(self, count: int) -> None:
        self.labels = [label(index, 0) for index in range(count)]

    def update(self, engine: SimulationEngine) -> None:
        for index in range(-engine.tick % 10, len(self.labels), 10):
            self.labels[index] = label(index, engine.tick)
        for text, x, y in self.labels:
            engine.draw_text(text, x, y, size=16)


def labels(count: int) -> Step:
    return _in_window(Labels, count)


class Scroller(Scene):
    def __init__(self, side: int) -> None:
        self.side = side

    def start(self, engine: SimulationEngine) -> None:
        self.level = TileMap.load(engine, str(scratch() / f"{self.side}.tmx"))

    def update(self, engine: SimulationEngine) -> None:
        left, top = scroll_at(engine.tick)
        engine.camera.x, engine.camera.y = left + WIDTH / 2, top + HEIGHT / 2
        self.level.draw(engine)


def tiles(count: int) -> Step:
    return _in_window(Scroller, count)


def pairs(count: int) -> Step:
    boxes = numpy.array(scattered_boxes(count), float)
    return lambda: len(collide.pairs(boxes))


def carnival(count: int) -> Step:
    return Game("carnival").step


def seconds(count: int) -> Step:
    """Whole seconds of the carnival, so that the median includes what is done once a second."""
    game = Game("carnival")
    return lambda: game.step(120)


def recorded(count: int) -> Step:
    game = Game("carnival")
    Recorder(str(scratch() / "recorded.replay"), session_of(game))
    return lambda: game.step(120)
