import gc
import pickle
import tracemalloc

import numpy
import pygame
import pytest

from compatibility.plays import HERE, PLAYS
from helpers import game_of, pixels, rgb, solid
from tickwright._frame.images import Bitmap
from tickwright._frame.ring import MAX_BYTES, FrameRing
from tickwright._render.software.renderer import SoftwareRenderer
from tickwright.tiled import TileMap

YARD = HERE / "games/yard.tmx"


@pytest.mark.parametrize("name", ["yard", "words"])
def test_a_frame_pickles_and_draws_the_same(name, make_game):
    game = make_game(HERE / f"games/{name}.py")
    list(PLAYS[name](game))
    copy = pickle.loads(pickle.dumps(game.frame))
    assert copy == game.frame
    assert pixels(SoftwareRenderer().screenshot(copy)) == pixels(game.screenshot())


def test_what_a_game_puts_in_a_map_s_properties_stays_out_of_the_frame():
    def start(engine):
        level = TileMap.load(engine, YARD)
        for thing in (level, level.layer("walls"), level.tile(0), level.objects()[0]):
            thing.properties["on_touch"] = lambda: None
        engine.scene.objects.append(level)

    game = game_of(start=start)
    game.step()
    assert pickle.loads(pickle.dumps(game.frame)) == game.frame


def test_an_old_frame_keeps_its_image_and_a_part_follows_the_new_one():
    def update(engine):
        engine.add_image("a", solid((8, 8), "red" if engine.tick == 1 else "blue"))
        engine.draw("a#0,0,4,4", 2, 2)

    game = game_of(update, size=(4, 4))
    game.step()
    old = game.frame
    assert rgb(game.screenshot(), 1, 1) == (255, 0, 0)
    game.step()
    assert rgb(game.screenshot(), 1, 1) == (0, 0, 255)
    assert rgb(SoftwareRenderer().screenshot(old), 1, 1) == (255, 0, 0)


def replace_an_image(engine):
    engine.add_image("fog", pygame.Surface((700, 700)))
    engine.draw("fog", 0, 0)


@pytest.mark.parametrize(
    "update",
    [
        replace_an_image,
        lambda engine: engine.draw_text(str(engine.tick) * 1_000_000, 0, 0),
        lambda engine: engine.draw_many("images/dancingBadger.png", numpy.zeros((120_000, 2))),
    ],
)
def test_the_history_of_frames_is_bounded_by_bytes(update):
    game, ring = game_of(update), FrameRing()
    game.step()
    tracemalloc.start()
    for _ in range(60):
        game.step()
        ring.add(game.tick, game.frame)
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert MAX_BYTES * 0.8 < held < MAX_BYTES * 1.2


def test_a_still_image_does_not_shorten_the_history():
    game = game_of(
        lambda e: e.draw("big", 0, 0), lambda e: e.add_image("big", solid((2000, 2000), "red"))
    )
    ring = FrameRing()
    for _ in range(100):
        game.step()
        ring.add(game.tick, game.frame)
    assert len(ring.frames) == 100


def test_the_same_bytes_in_another_order_of_channels_are_another_picture():
    red, blue = (Bitmap("a", (1, 1), b"\xff\0\0\xff", order) for order in ("RGBA", "BGRA"))
    assert red != blue and red == Bitmap("b", (1, 1), red.data)
