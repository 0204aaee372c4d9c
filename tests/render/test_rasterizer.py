"""In software, a pixel of a polygon or a wide line is as solid as the share of it that is inside."""

from random import Random

import numpy
import pygame
import pytest

from helpers import drawn, game_of, pixels
from tickwright._render.software import rasterizer
from tickwright._render.software.cache import SpriteCache
from tickwright._render.software.renderer import ReferenceRenderer, SoftwareRenderer

SIZE = 120, 90
SAMPLES = 12
IN_C = rasterizer._speedups


@pytest.fixture(autouse=True, params=["NumPy", "C"] if IN_C else ["NumPy"])
def _each_way(request, monkeypatch):
    monkeypatch.setattr(rasterizer, "_speedups", IN_C if request.param == "C" else None)


def reds(draw):
    return pygame.surfarray.array_red(drawn(draw, size=SIZE).screenshot()).astype(int)


def shares(corners):
    """By the even-odd rule."""
    xs, ys = ((numpy.arange(side * SAMPLES) + 0.5) / SAMPLES for side in SIZE)
    is_inside = numpy.zeros((len(xs), len(ys)), bool)
    for (x1, y1), (x2, y2) in zip(corners, [*corners[1:], corners[0]], strict=True):
        if y1 != y2:
            is_inside ^= ((y1 > ys) != (y2 > ys)) & (
                xs[:, None] > x1 + (ys - y1) * (x2 - x1) / (y2 - y1)
            )
    return is_inside.reshape(SIZE[0], SAMPLES, SIZE[1], SAMPLES).mean(axis=(1, 3))


def pair(point):
    return point.real, point.imag


@pytest.mark.parametrize("alpha", [255, 128])
@pytest.mark.parametrize(
    "corners",
    [
        [(3, 4), (117, 4), (117, 83), (3, 83)],
        [(3, 4), (50, 4), (50, 27), (117, 27), (117, 83.5), (3, 83.5)],
        [(5.2, 40), (110, 38.5), (110, 43)],
        [(5, 5), (115, 80), (115, 80.2)],
        [(-300, -200), (400, 30.3), (60, 500), (50, 40)],
        [(-1e8, -1e8 + 10), (1e8, 1e8 + 10), (-1e8, 1e8)],
        [(-50, -50), (500, -50), (500, 500), (-50, 500)],
        [(10, 10), (10, 10), (100, 20), (100, 20), (40, 80), (10, 10)],
    ],
)
def test_a_polygon_covers_what_is_inside_it(corners, alpha):
    for way in corners, corners[::-1]:
        found = reds(lambda e, way=way: e.draw_polygon(way, (255, 0, 0, alpha))) / alpha
        assert abs(found - shares(way)).max() < 0.06


def test_a_star_that_crosses_itself_is_hollow():
    corners = [pair(60 + 45j + 40 * 1j ** (1.6 * index)) for index in range(5)]
    found = reds(lambda e: e.draw_polygon(corners, "red")) / 255
    assert found[60, 45] == 0 and abs(found - shares(corners)).mean() < 0.001


@pytest.mark.parametrize("thickness", [1, 2, 3.5, 4, 9])
def test_a_translucent_line_is_a_box_however_long_it_is(thickness):
    for turn in range(1, 24, 2):
        way, middle = (30 if turn % 3 else 900) * 1j ** (turn / 11.7), 60.3 + 45.6j
        start, end, side = middle - way, middle + way, way / abs(way) * thickness * 0.5j
        box = [pair(each) for each in (start + side, end + side, end - side, start - side)]
        line = pair(start), pair(end), (255, 0, 0, 128)
        found = reds(lambda e, line=line: e.draw_line(*line, thickness=thickness)) / 128
        assert abs(found - shares(box)).max() < 0.06, turn


@pytest.mark.parametrize("alpha", [255, 90])
def test_a_fan_of_triangles_has_no_bright_spoke_and_no_hole(alpha):
    def draw(engine):
        for index in range(24):
            rim = [pair(60.2 + 45.4j + 44 * 1j ** (step / 6)) for step in (index, index + 1)]
            engine.draw_polygon([(60.2, 45.4), *rim], (255, 0, 0, alpha))

    middle = reds(draw)[35:85, 20:70]
    assert 0.62 * alpha < middle.min() and middle.max() < 1.1 * alpha


def test_an_outline_that_has_shrunk_to_a_point_is_a_dot():
    found = reds(lambda e: e.draw_polygon([(60, 45)] * 3, "red", thickness=20))
    assert found.sum() / 255 == pytest.approx(numpy.pi * 100, rel=0.02)


@pytest.mark.parametrize("seed", range(6))
def test_no_pixel_depends_on_how_the_work_is_shared_out(monkeypatch, seed):
    def draw(engine):
        random = Random(seed)
        engine.camera.angle = seed % 3 // 2 * 25
        for _ in range(30):
            corners = [(random.uniform(-60, 180), random.uniform(-60, 150)) for _ in range(5)]
            color = *random.choices(range(256), k=3), random.choice([255, 255, 70])
            box = random.choice([(0, 0, *SIZE), (*corners[0], 70, 50)])
            with engine.clip(box), engine.blend(random.choice(["normal", "normal", "add"])):
                engine.draw_polygon(corners, color, thickness=random.choice([0, 0, 1, 3, 7]))
                engine.draw_line(*corners[:2], color, thickness=random.choice([1, 3, 7]))

    game, reference = drawn(draw, size=SIZE), ReferenceRenderer()
    reference.draw(game.frame, SIZE)
    assert pixels(game.screenshot()) == pixels(reference.read_pixels())
    monkeypatch.setattr(rasterizer, "_BATCH", 50)
    monkeypatch.setattr(rasterizer, "_MOST", 100)
    assert pixels(drawn(draw, size=SIZE).screenshot()) == pixels(reference.read_pixels())


def test_a_shape_that_is_drawn_again_is_not_made_again(monkeypatch):
    def update(engine):
        engine.draw_polygon([(-50, 5), (300, 20.5), (310, 200), (-40, 170)], "navy")
        for index in range(5):
            x = index * 20.3 + engine.tick * 3 - 20
            engine.draw_polygon([(x, 9), (x + 30, 15), (x + 4.5, 60)], (255, 0, 0, 40 * index + 90))

    game, fast, plain = game_of(update, size=SIZE), SoftwareRenderer(), ReferenceRenderer()
    for tick in range(9):
        game.step()
        plain.draw(game.frame, SIZE)
        with monkeypatch.context() as patch:
            if tick > 2:
                patch.delattr(rasterizer, "covered_tiles")
            fast.draw(game.frame, SIZE)
        assert pixels(fast.read_pixels()) == pixels(plain.read_pixels())


def test_large_shapes_that_stand_still_push_no_sprite_out():
    def update(engine):
        engine.draw_circle((engine.tick, 9), 5, "red")
        for shade in range(30):
            engine.draw_polygon([(0, 0), (120, 3), (117, 90), (2, 88)], (shade, 0, 0, 99))

    game, renderer = game_of(update, size=SIZE), SoftwareRenderer(SpriteCache(2**20))
    for _ in range(5):
        game.step()
        renderer.draw(game.frame, SIZE)
    assert len(renderer.cache.styled.young) > 3 and not renderer.cache.styled.old
