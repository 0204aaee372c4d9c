"""Wherever a renderer or the recorder uses one result for many calls, each still comes out right."""

import sys
from contextlib import ExitStack
from fractions import Fraction
from functools import partial

import numpy
import pygame
import pytest

from helpers import drawn, game_of, inked, pixels, rgb
from random_frames import blob
from tickwright._frame.calls import ManyCall
from tickwright._frame.passes import pictures
from tickwright._game.game import session_of
from tickwright._render.software import rasterizer
from tickwright._render.software.renderer import ReferenceRenderer, SoftwareRenderer
from tickwright._session.digest import Digest
from tickwright.particles import Particles


def game_drawing(draw, image=None):
    image = image or blob(20, 12, 1)
    return drawn(draw, start=lambda engine: engine.add_image("a", image), size=(80, 80))


def array_of(draw, image=None):
    return pygame.surfarray.array3d(game_drawing(draw, image).screenshot()).astype(int)


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_further_quarter_turn_turns_the_whole_picture(quarters):
    def picture(angle):
        return array_of(lambda engine: engine.draw("a", 40, 40, angle=angle, anchor=(0.25, 0.5)))

    gaps = abs(numpy.rot90(picture(0), quarters) - picture(90 * quarters))
    assert gaps.max() == 0  # So that is which way round it goes.
    centred = [
        array_of(lambda e, a=a: e.draw("a", 40, 40, angle=a)) for a in (31, 31 + 90 * quarters)
    ]
    assert (numpy.rot90(centred[0], quarters) == centred[1]).all()


@pytest.mark.parametrize("size", [(20, 20), (21, 21), (21, 20), (20, 13)])
def test_a_turning_image_keeps_its_middle(size):
    (image := pygame.Surface(size)).fill("white")
    middles = []
    for angle in range(5, 360, 20):
        weights = array_of(lambda e, a=angle: e.draw("a", 40, 40, angle=a), image)[:, :, 0]
        middles.append([(weights * along).sum() / weights.sum() for along in numpy.mgrid[:80, :80]])
    assert numpy.ptp(middles, axis=0).max() < 0.3


@pytest.mark.parametrize("crowd", [1, 100])
def test_large_rects_and_straight_lines_cover_exactly_their_pixels(crowd):
    for draw, expected in [
        (lambda e: e.draw_rect((3, 4, 45, 37), (255, 0, 0, 128)), (3, 4, 45, 37)),
        (lambda e: e.draw_rect((3, 4, 33, 64), "red"), (3, 4, 33, 64)),
        (lambda e: e.draw_line((10, 30), (10, 5), "red", thickness=4), (8, 5, 4, 25)),
        (lambda e: e.draw_line((5, 40), (75, 40), "red", thickness=20), (5, 30, 70, 20)),
        (lambda e: e.draw_line((-9000, 40), (9000, 40), "red"), (0, 40, 80, 1)),
    ]:
        picture = game_drawing(lambda e, draw=draw: [draw(e) for _ in range(crowd)]).screenshot()
        assert inked(picture) == expected


@pytest.mark.parametrize("depth", [0, 1])
@pytest.mark.parametrize("count", [3, 100])
def test_a_block_round_each_entity_is_one_pass(count, depth):
    def draw(engine):
        for index in range(count):
            engine.draw_rect((0, 0, 9, 9), (100, 0, 0), depth=index * depth)
            with engine.blend("add"), engine.clip((0, 0, 4, 9)):
                engine.draw_rect((0, 0, 9, 9), (0, 50, 0), depth=index * depth)

    game = game_drawing(draw)
    (picture,) = pictures(game.frame)
    assert len(picture.passes) == 1
    assert [rgb(game.screenshot(), x, 2) for x in (3, 4)] == [(100, 50, 0), (100, 0, 0)]


@pytest.mark.parametrize("make", [list, pygame.Color])
def test_a_colour_that_is_changed_in_place_is_read_at_each_call(make):
    def picture(colors):
        def draw(engine):
            for index, color in enumerate(colors()):
                engine.draw("a", 20, 10 + 15 * index, tint=color)
                engine.draw_rect((40, 15 * index, 9, 9), color)
                engine.draw_circle((60, 5 + 15 * index), 4, color)

        return pixels(game_drawing(draw).screenshot())

    def one_object():
        color = make((0, 200, 0, 255))
        for red in (10, 250, 10, 250):
            color[0] = red
            yield color

    assert picture(one_object) == picture(lambda: [(red, 200, 0) for red in (10, 250, 10, 250)])


@pytest.mark.parametrize("side", [4, 40])
@pytest.mark.parametrize(
    ("are_sprites", "counts"), [(True, [1, 1, 1, 1, 401]), (False, [0, 1, 1, 2, 402])]
)
def test_each_of_a_crowd_has_its_own_colour_and_none_is_kept_unless_it_comes_again(
    side, are_sprites, counts
):
    def color(index, tick):
        return index % 200, index // 200 * 100, tick

    def draw(engine):
        for index in range(400):
            place = index % 20 * 4, index // 20 * 4
            with ExitStack() as blocks:
                if are_sprites:  # pygame can't fill what must be added.
                    blocks.enter_context(engine.blend("add"))
                    blocks.enter_context(engine.clip((*place, 4, 4)))
                engine.draw_rect((*place, side, side), color(index, min(engine.tick, 3)))

    game, renderer, kept = game_drawing(draw), SoftwareRenderer(), []
    for tick in (1, 2, 3, 3, 3):
        renderer.invalidate()
        renderer.draw(game.frame, (80, 80))
        picture = renderer.read_pixels()
        shown = [rgb(picture, index % 20 * 4, index // 20 * 4) for index in range(400)]
        assert shown == [color(index, tick) for index in range(400)]
        kept.append(len(renderer.cache.styled.young))
        game.step()
    assert kept == counts


def test_a_text_whose_depth_changes_is_sorted_and_checked_anew():
    depths = iter([1, -1, float("nan")])

    def draw(engine):
        engine.draw_text("Orc", 5, 5, depth=next(depths))
        engine.fill("black")

    game = game_drawing(draw)
    assert inked(game.screenshot())[2] > 0
    game.step()
    assert inked(game.screenshot())[2] == 0
    with pytest.raises(ValueError, match="depth is NaN"):
        game.step()


@pytest.mark.parametrize("count", [6, 120])
def test_colours_that_keep_coming_stop_making_looks_and_nothing_else_changes(count):
    def update(engine, churns):
        for index in range(3000 if churns and engine.tick < 9 else 0):
            engine.draw_rect((0, 0, 1, 1), (index / 20, engine.tick, 0))
        for index in range(450 if engine.tick == 9 else count):
            color = [(index % 256, 40.5, engine.tick), (9, index / 2, 255, 99)][index % 2]
            x, y = index % 10 * 8, index // 10 * 6
            engine.draw("a", x, y, tint=color if index % 3 else None, depth=index % 4)
            engine.draw_rect((x, y, 5, 5), color, layer=index % 2)
            engine.draw_line((x, y), (y, 70), color)
            with pytest.raises(ValueError, match="angle is NaN"):
                engine.draw("a", x, y, tint=color, depth=1, angle=float("nan"))
        for bad in [(1, 2, 300), (1, 2, "3"), (1, 2)]:
            with pytest.raises((ValueError, TypeError), match="A colour is"):
                engine.draw_rect((0, 0, 1, 1), bad)

    usual, churned = (game_drawing(partial(update, churns=each)) for each in (False, True))
    usual.step(8)
    churned.step(8)
    looks = churned.frame._draw_lists[0].looks
    known = len(looks)
    usual.step()
    churned.step()
    assert len(looks) == known and churned.frame._draw_lists[0].looks is looks
    assert (churned.frame.images, churned.frame.shapes) == (usual.frame.images, usual.frame.shapes)
    assert pixels(churned.screenshot()) == pixels(usual.screenshot())
    assert churned.checksum() == usual.checksum()
    assert len({Digest({}).at(1, session_of(game).stack) for game in (churned, usual)}) == 1


@pytest.mark.parametrize("thickness", [0, 1, 2, 9])
@pytest.mark.parametrize(
    "odd",
    [
        [(9, 9)] * 3,
        [(9, 9), (9, 9), (30, 20)],
        [(-1e7, 5), (70, 9), (40, 70)],
        [(9, 9), (10, 9), (10, 30.5), (9, 30.5)],
    ],
)
def test_one_odd_polygon_among_many_is_drawn_as_it_is_alone(odd, thickness, monkeypatch):
    def aalines(*arguments, real=pygame.draw.aalines):
        assert len(arguments[3]) > 2, "pygame would read a third point from stray memory"
        real(*arguments)

    monkeypatch.setattr(pygame.draw, "aalines", aalines)

    def picture(others):
        def draw(engine):
            for index in range(others):
                engine.draw_polygon([(-50, index), (-20, 5), (-30, 40)], "tan", thickness=thickness)
            engine.draw_polygon(odd, "red", thickness=thickness)

        return pixels(game_drawing(draw).screenshot())

    assert picture(100) == picture(0)


def test_a_moving_text_sees_a_colour_that_is_changed_in_place():
    color, seen = pygame.Color(1, 2, 3), []
    game = game_drawing(lambda engine: engine.draw_text("Orc", engine.tick, 0, color=color))
    for red in (1, 50, 50, 99):
        color.r = red
        game.step()
        seen += [call.color[0] for call in game.frame._commands()]
    assert seen == [1, 50, 50, 99]


@pytest.mark.parametrize("copies", [0, 100])
@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("start", range(4))
def test_a_polygons_edges_are_smooth_whichever_corner_comes_first(start, way, copies):
    tower = [(10, 75), (19, 5), (58, 5), (67, 75)]
    tower = (tower[start:] + tower[:start])[::way]

    def draw(engine):
        for shift in [-99] * copies + [0]:
            engine.draw_polygon([(x + shift, y) for x, y in tower], "white")

    widths = array_of(draw)[:, 8:72, 0].sum(axis=0) / 255
    exact = 39 + 18 * (numpy.arange(8, 72) + 0.5 - 5) / 70
    assert abs(widths - exact).max() < 0.3


@pytest.mark.parametrize("odd", [1.5, 7, True, 2**70 + 1, Fraction(7, 3), numpy.float32(2.5)])
def test_a_very_long_frame_holds_none_of_the_game_s_floats_and_nothing_else_changes(
    odd, monkeypatch
):
    def facts(is_long):
        def draw(engine):
            for index in range(100):
                engine.draw("a", index * 0.7, height, angle=index * 3.0)
            engine.draw("a", odd, 9.0, depth=odd)

        monkeypatch.setattr("tickwright._sim.recording.MANY_NUMBERS", 0 if is_long else 10**6)
        height = float("40.5")
        game = game_drawing(draw)
        is_held = sys.getrefcount(height) > 100
        assert is_held == (not is_long or type(odd) in (Fraction, numpy.float32))
        return repr(game.frame.images), pixels(game.screenshot()), game.checksum()

    assert facts(True) == facts(False)


def test_letters_that_share_styles_are_each_drawn_as_they_are_alone():
    color = [0, 0, 0]

    def letter(engine, index, tick):
        color[:] = [(250, 0, 0), (0, 250, 0), (0, 0, 250)][(index + tick) % 3]
        style = {"color": color if index % 4 else tuple(color), "size": 9 + index % 2}
        engine.draw_text("#@"[index % 5 > 2], index % 5 * 15, index // 5 * 15, **style)

    game = game_drawing(lambda engine: [letter(engine, n, engine.tick) for n in range(20)])
    game.step(2)
    alone = sum(array_of(partial(letter, index=n, tick=game.tick)) for n in range(20))
    assert (pygame.surfarray.array3d(game.screenshot()) == alone).all()


@pytest.mark.parametrize("blend", ["normal", "add"])
@pytest.mark.parametrize("alphas", [(255,), (90,), (255, 0, 90, 200)])
def test_many_lines_that_blend_are_drawn_as_the_reference_draws_them(blend, alphas):
    def draw(engine):
        for index in range(200):
            x, y = index * 7.3 % 100 - 10, index * 3.7 % 100 - 10
            way = (12 if index % 9 else 200) * 1j ** (index / 5.1)
            color = 200, 100, 50, alphas[index % len(alphas)]
            with engine.blend(blend if index % 50 < 40 else "normal"):
                engine.draw_line(
                    (x, y), (x + way.real, y + way.imag), color, thickness=1 + index % 4
                )

    game, reference = game_drawing(draw), ReferenceRenderer()
    reference.draw(game.frame, game.frame.size)
    assert pixels(game.screenshot()) == pixels(reference.read_pixels())


def test_a_line_that_is_not_seen_gets_no_pixels(monkeypatch):
    def draw(engine):
        for index in range(100):
            engine.draw_line((90 + index, 5), (99 + index, 20), (255, 0, 0, 90))
            engine.draw_line((5, 5), (20, 9), (255, 0, 0, 90 * (index == 7)))

    sizes, make = [], pygame.image.frombuffer
    monkeypatch.setattr(pygame.image, "frombuffer", lambda *a: sizes.append(a[1]) or make(*a))
    game_drawing(draw).screenshot()
    strips = [size for size in sizes if size[1] > 1]  # One row holds the colours.
    assert strips == [(24 if rasterizer._speedups else 32, 6)]


@pytest.mark.parametrize("zoom", [1, 1.37])
def test_short_calls_for_many_are_joined_and_look_the_same(zoom):
    def start(engine):
        sparks.extend(Particles(color=each, shrink=True) for each in ("red", (9, 99, 199, 99)))
        sparks.append(Particles(blend="add"))

    def update(engine):
        engine.camera.zoom = zoom
        for emitter in sparks:
            emitter.burst(engine, 50, 50, 3)
            emitter.update(engine)

    sparks, reference = [], ReferenceRenderer()
    game = game_of(update, start)
    game.step(40)
    reference.draw(game.frame, game.frame.size)
    assert pixels(game.screenshot()) == pixels(reference.read_pixels())
    calls = [call for each in next(pictures(game.frame)).passes for _, call in each.others]
    assert [type(call) for call in calls].count(ManyCall) == 2
