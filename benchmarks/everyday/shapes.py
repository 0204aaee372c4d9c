"""The workloads that draw shapes, for both sides."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from math import cos, sin

import pygame
from common import HEIGHT, WIDTH
from pygame import Surface

from tickwright import SimulationEngine

from .things import RED, TINT, Draw, Thing

COLORS = RED, TINT, (40, 90, 200)
SPOKES = [(14 * cos(n * 1.047), 14 * sin(n * 1.047)) for n in range(6)]


def rects(engine: SimulationEngine, crowd: list[Thing]) -> None:
    for each in crowd:
        engine.draw_rect((each.x, each.y, 12, 12), RED)


def varied_rects(engine: SimulationEngine, crowd: list[Thing]) -> None:
    for e in crowd:
        engine.draw_rect((e.x, e.y, 4 + e.age % 29, 4 + e.age % 23), COLORS[e.kind])


def new_color(thing: Thing) -> tuple[int, int, int]:
    return int(thing.x) % 256, int(thing.y) % 256, thing.age % 256


def new_colors(engine: SimulationEngine, crowd: list[Thing]) -> None:
    for each in crowd:
        engine.draw_rect((each.x, each.y, 12, 12), new_color(each))


def large_rects(engine: SimulationEngine, crowd: list[Thing]) -> None:
    for e in crowd:
        engine.draw_rect((e.x, e.y, 150 + e.age % 90, 100 + e.age % 70), RED)


def frames(engine: SimulationEngine, crowd: list[Thing]) -> None:
    for e in crowd:
        engine.draw_rect((e.x, e.y, 20 + e.age % 201, 20 + e.age % 157), RED, thickness=2)


def rain(engine: SimulationEngine, crowd: list[Thing]) -> None:
    for each in crowd:
        engine.draw_line((each.x, each.y), (each.x, each.y + 20), RED)


def faint_lines(engine: SimulationEngine, crowd: list[Thing]) -> None:
    for each in crowd:
        engine.draw_line((each.x, each.y), (each.x - 3, each.y + 14), (*TINT, 120))


def plain_faint_lines(crowd: list[Thing]) -> Draw:
    sheet = Surface((WIDTH, HEIGHT), pygame.SRCALPHA)

    def draw(screen: Surface, tick: int) -> None:
        sheet.fill(0)
        for e in crowd:
            pygame.draw.aaline(sheet, (*TINT, 120), (e.x, e.y), (e.x - 3, e.y + 14))
        screen.blit(sheet, (0, 0))

    return draw


def circles(engine: SimulationEngine, crowd: list[Thing]) -> None:
    for each in crowd:
        engine.draw_circle((each.x, each.y), 8, RED)


def rings(engine: SimulationEngine, crowd: list[Thing]) -> None:
    for e in crowd:
        engine.draw_circle((e.x, e.y), 100 + e.age % 200, RED, thickness=2)


def lines(engine: SimulationEngine, crowd: list[Thing]) -> None:
    for e in crowd:
        engine.draw_line((e.x, e.y), (e.x + 32 * cos(e.age / 9), e.y + 32 * sin(e.age / 9)), RED)


def thick_lines(engine: SimulationEngine, crowd: list[Thing]) -> None:
    for e in crowd:
        end = e.x + 32 * cos(e.age / 9), e.y + 32 * sin(e.age / 9)
        engine.draw_line((e.x, e.y), end, RED, thickness=6)


def corners(thing: Thing, scale: float = 1) -> list[tuple[float, float]]:
    across, down = scale * cos(thing.age / 9), scale * sin(thing.age / 9)
    return [(thing.x + x * across - y * down, thing.y + x * down + y * across) for x, y in SPOKES]


def outlines(engine: SimulationEngine, crowd: list[Thing]) -> None:
    for each in crowd:
        engine.draw_polygon(corners(each), RED, thickness=1)


def thick_outlines(engine: SimulationEngine, crowd: list[Thing]) -> None:
    for each in crowd:
        engine.draw_polygon(corners(each), RED, thickness=6)


def polygons(engine: SimulationEngine, crowd: list[Thing]) -> None:
    for each in crowd:
        engine.draw_polygon(corners(each), RED)


def large_polygons(engine: SimulationEngine, crowd: list[Thing]) -> None:
    for each in crowd:
        engine.draw_polygon(corners(each, 14), RED)


def _with_crowd(draw: Callable[[list[Thing], Surface, int], None]) -> Callable[[list[Thing]], Draw]:
    """Shapes leave plain pygame nothing to prepare."""
    return lambda crowd: partial(draw, crowd)


@_with_crowd
def plain_rects(crowd: list[Thing], screen: Surface, tick: int) -> None:
    for e in crowd:
        pygame.draw.rect(screen, RED, (e.x, e.y, 12, 12))


@_with_crowd
def plain_varied_rects(crowd: list[Thing], screen: Surface, tick: int) -> None:
    for e in crowd:
        pygame.draw.rect(screen, COLORS[e.kind], (e.x, e.y, 4 + e.age % 29, 4 + e.age % 23))


@_with_crowd
def plain_new_colors(crowd: list[Thing], screen: Surface, tick: int) -> None:
    for e in crowd:
        pygame.draw.rect(screen, new_color(e), (e.x, e.y, 12, 12))


@_with_crowd
def plain_large_rects(crowd: list[Thing], screen: Surface, tick: int) -> None:
    for e in crowd:
        pygame.draw.rect(screen, RED, (e.x, e.y, 150 + e.age % 90, 100 + e.age % 70))


@_with_crowd
def plain_rain(crowd: list[Thing], screen: Surface, tick: int) -> None:
    for e in crowd:
        pygame.draw.aaline(screen, RED, (e.x, e.y), (e.x, e.y + 20))


@_with_crowd
def plain_polygons(crowd: list[Thing], screen: Surface, tick: int) -> None:
    for e in crowd:
        pygame.draw.polygon(screen, RED, points := corners(e))
        pygame.draw.aalines(screen, RED, True, points)


@_with_crowd
def plain_large_polygons(crowd: list[Thing], screen: Surface, tick: int) -> None:
    for e in crowd:
        pygame.draw.polygon(screen, RED, points := corners(e, 14))
        pygame.draw.aalines(screen, RED, True, points)


@_with_crowd
def plain_circles(crowd: list[Thing], screen: Surface, tick: int) -> None:
    for e in crowd:
        pygame.draw.aacircle(screen, RED, (e.x, e.y), 8)


@_with_crowd
def plain_lines(crowd: list[Thing], screen: Surface, tick: int) -> None:
    for e in crowd:
        end = e.x + 32 * cos(e.age / 9), e.y + 32 * sin(e.age / 9)
        pygame.draw.aaline(screen, RED, (e.x, e.y), end)


@_with_crowd
def plain_thick_lines(crowd: list[Thing], screen: Surface, tick: int) -> None:
    for e in crowd:
        end = e.x + 32 * cos(e.age / 9), e.y + 32 * sin(e.age / 9)
        pygame.draw.aaline(screen, RED, (e.x, e.y), end, 6)


@_with_crowd
def plain_outlines(crowd: list[Thing], screen: Surface, tick: int) -> None:
    for e in crowd:
        pygame.draw.aalines(screen, RED, True, corners(e))


@_with_crowd
def plain_thick_outlines(crowd: list[Thing], screen: Surface, tick: int) -> None:
    for points in map(corners, crowd):
        for start, end in pairwise([*points, points[0]]):
            pygame.draw.aaline(screen, RED, start, end, 6)


@_with_crowd
def plain_frames(crowd: list[Thing], screen: Surface, tick: int) -> None:
    for e in crowd:
        pygame.draw.rect(screen, RED, (e.x, e.y, 20 + e.age % 201, 20 + e.age % 157), 2)


@_with_crowd
def plain_rings(crowd: list[Thing], screen: Surface, tick: int) -> None:
    for e in crowd:
        pygame.draw.aacircle(screen, RED, (e.x, e.y), 100 + e.age % 200, 2)
