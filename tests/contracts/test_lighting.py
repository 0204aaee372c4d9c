"""Lighting blocks, lights and their shadows, on both renderers."""

import itertools

import numpy
import pygame
import pytest

from helpers import inked, near, pixels, rgb
from random_frames import write_map
from tickwright import Entity
from tickwright.tiled import TileMap

BLACK, WHITE = (0, 0, 0), (255, 255, 255)


@pytest.mark.parametrize("crowd", [0, 100])
def test_lighting_multiplies_what_is_drawn_before_it_in_its_layer_and_below(shown, crowd):
    def draw(engine):
        def bar(x, **order):
            engine.draw_rect((x, 0, 10, 100), "white", **order)

        for _ in range(crowd):
            bar(-50)
        bar(0, depth=999)
        bar(10, layer=1)
        bar(50, layer=1, depth=5)
        with engine.lighting((40, 60, 80)):
            engine.draw_rect((0, 50, 100, 50), (100, 0, 0))
            engine.draw_rect((0, 80, 100, 20), (100, 0, 0))
        bar(20, depth=-999)
        bar(30, layer=-1)
        engine.draw_rect((50, 0, 10, 100), "red", layer=1)

    picture = shown(draw)
    assert [rgb(picture, 5, y) for y in (5, 55, 85)] == [near((r, 60, 80)) for r in (40, 140, 240)]
    assert [rgb(picture, x, 5) for x in (15, 25, 35, 55)] == [
        WHITE,
        WHITE,
        near((40, 60, 80)),
        WHITE,
    ]


def lit(center=(50, 50), radius=48, blockers=()):
    def draw(engine):
        with engine.lighting("black"):
            engine.draw_light(
                center, radius, blockers=blockers(engine) if callable(blockers) else blockers
            )

    return draw


def test_a_light_fades_evenly_to_its_radius(shown):
    picture = shown(lit(), background="white")
    levels = [rgb(picture, x, 50)[0] for x in range(50, 100)]
    assert levels[0] >= 253 and levels[48:] == [0, 0] and levels == sorted(levels, reverse=True)
    assert levels[24] == near(255 * (1 - (24.5 / 48) ** 2) ** 2) == rgb(picture, 50, 25)[0]
    assert rgb(shown(lit(radius=1e8), background="white"), 0, 0) == near(WHITE)


@pytest.mark.parametrize(
    "blocker",
    [
        (60, 45, 6, 10),
        pygame.Rect(60, 45, 6, 10),
        [(60, 45), (66, 50), (60, 55)],
        [(60, 55), (66, 50), (60, 45)],
        [(63, 45), (63, 55)],
        type("Crate", (Entity,), {"box": (6, 10)})(63, 50),
    ],
)
def test_a_blocker_is_lit_and_casts_a_shadow(shown, blocker):
    picture = shown(lit(blockers=[blocker]), background="white")
    free = shown(lit(), background="white")
    assert rgb(picture, 75, 50) == rgb(picture, 85, 56) == BLACK
    for at in ((61, 50), (55, 50), (25, 50), (70, 70)):
        assert rgb(picture, *at) == rgb(free, *at) != BLACK


@pytest.mark.parametrize(("x", "y", "width", "height"), [(60, 45, 0, 10), (40, 30, 20, 0)])
def test_a_box_with_no_area_is_a_thin_wall(shown, x, y, width, height):
    box, wall, free = (
        pixels(shown(lit(blockers=blockers), background="white"))
        for blockers in ([(x, y, width, height)], [[(x, y), (x + width, y + height)]], [])
    )
    assert box == wall != free


def test_a_long_wall_close_by_leaks_no_light_and_a_lamp_s_own_box_is_ignored(shown):
    tiles = [(x, 51, 4, 4) for x in range(-20, 120, 4)]
    picture = shown(lit(blockers=[*tiles, (48, 48, 4, 3)]), background="white")
    assert inked(picture)[1] < 6 and sum(inked(picture)[1::2]) in (54, 55)
    assert rgb(picture, 30, 52) != BLACK


def test_the_shadow_of_a_slow_blocker_near_a_light_moves_evenly(shown):
    def shadow_top(step):
        picture = shown(lit((10, 50), 200, [(16, 50 + step / 4, 2, 9)]), background="white")
        return [rgb(picture, 90, y) for y in range(100)].index(BLACK)

    assert numpy.diff([shadow_top(step) for step in range(1, 12)]) == near(2.5, 1.5)


@pytest.mark.parametrize("zoom", [1, 3])
@pytest.mark.parametrize("light", [(50, 50), (50.7, 49.4), (48.2, 51.9)])
def test_a_shadow_starts_exactly_at_its_blocker_s_far_side(shown, light, zoom):
    walls = [(x, y, 9, 9) for x in (20, 45, 71) for y in (21, 46, 70) if (x, y) != (45, 46)]
    picture = shown(lit(light, 200, walls), (100 * zoom,) * 2, background="white")
    is_lit = pygame.surfarray.array_red(picture) > 0
    for x, y, _, _ in numpy.array(walls) * zoom:
        across, down = slice(x, x + 9 * zoom), slice(y, y + 9 * zoom)
        assert is_lit[across, down].all()
        if x != 45 * zoom:
            assert not is_lit[x - 1 if x < 45 * zoom else across.stop, down][1:-1].any()
        if y != 46 * zoom:
            assert not is_lit[across, y - 1 if y < 46 * zoom else down.stop][1:-1].any()


@pytest.mark.parametrize("part", [lambda layer: layer, lambda layer: [layer.shapes]])
def test_a_tile_layer_casts_shadows(shown, tmp_path, part):
    def blockers(engine):
        layer = TileMap.load(engine, write_map(tmp_path, 0)).layer("ground")
        for cell in itertools.product(range(5), repeat=2):
            layer.set_tile(*cell, layer.tile_at(*cell) if cell == (1, 1) else None)
        return part(layer)

    picture = shown(lit((16, 48), 90, blockers), background="white")
    assert rgb(picture, 70, 48) == BLACK != rgb(picture, 16, 95)


@pytest.mark.parametrize("zoom", [1.28, 1.3, 1.707])
def test_no_light_leaks_from_the_far_corner_of_a_wall(shown, zoom):
    def draw(engine):
        engine.camera.x, engine.camera.y, engine.camera.zoom = 400, 300, zoom
        with engine.lighting("black"):
            walls = [(300, 200, 40, 160), (460, 380, 160, 30)]
            engine.draw_light((380 + step, 260 + 2 * step), 260, blockers=walls)

    for step in range(0, 30, 4):
        red = pygame.surfarray.array_red(shown(draw, size=(640, 480), background="white"))
        assert red.any()
        for rows in red, red.T:
            assert ((rows[1:-1] > 20) & (rows[:-2] == 0) & (rows[2:] == 0)).sum() <= 2, step
