"""A released game's own attributes may have names that the kit has gained since."""

import json

import pygame
import pytest

from helpers import BADGER, game_of, write
from tickwright import Camera
from tickwright.animation import Animation
from tickwright.particles import Particles
from tickwright.tiled import TileMap
from tickwright.widgets import Button, Column, Label, TextField


def test_an_animation_and_a_map_take_attributes_of_any_new_name():
    def start(engine):
        dance = Animation.grid(engine, BADGER, (8, 8), {"idle": [0]})
        level = TileMap.load(engine, "docs/maps/yard.tmx")
        assert (dance.clips, level.problems, level.objects()[0].opacity) == (["idle"], [], 1)
        for thing, names in (
            (dance, ["anchor", "clips", "meta", "slices"]),
            (level, ["problems"]),
            (level.layer("walls"), ["shapes"]),
            (level.objects()[0], ["opacity"]),
        ):
            for name in names:
                setattr(thing, name, "mine")
                assert getattr(thing, name) == "mine"
        engine.scene.objects.append(level)
        engine.draw(dance.image, 0, 0)

    game_of(start=start).step()


@pytest.mark.parametrize("own", [False, 0, "slowly"])
def test_a_label_with_a_reveal_of_its_own_shows_all_its_text(own):
    label, speech = Label("answer"), Label("speech", reveal=0)
    label.reveal, speech.reveal = own, 3
    game = game_of(start=lambda engine: engine.scene.objects.extend([label, speech]))
    game.step()
    assert game.frame.texts == ["answer", "spe"]


def test_a_camera_may_have_private_attributes_of_any_new_name():
    class Chase(Camera):
        def __init__(self):
            super().__init__()
            self._last = self._home = self._steady = self._has_followed = None

    def update(engine):
        with engine.view(camera):
            engine.fill("red")

    camera = Chase()
    game_of(update).step(2)
    assert (camera._last, camera._home, camera._steady) == (None, None, None)


def test_the_kit_s_subclasses_may_have_private_attributes_of_plain_names():
    def start(engine):
        dance, sparks = Animation.grid(engine, BADGER, (8, 8)), Particles()
        column = Column(Label("a"), Button("b"), TextField("c"), panel=True)
        names = [
            "_value",
            "_states",
            "_revealed",
            "_extras",
            "_draw_panel",
            "_index",
            "_sheet",
            "_blend",
        ]
        for thing in dance, sparks, column, *column.children:
            for name in names:
                setattr(thing, name, 0.5)
        sparks._draw = None
        sparks.burst(engine, 5, 5)
        engine.scene.objects += column, sparks
        engine.draw(dance.image, 0, 0)

    game = game_of(start=start)
    game.step(60)
    assert {"a", "b"} <= set(game.frame.texts)


def test_an_animation_s_subclass_may_have_its_own_init_and_clip(tmp_path):
    class Second(Animation):
        clip = "b"

        def __init__(self, engine, clips):
            super().__init__(engine, clips)

    def start(engine):
        assert Second.grid(engine, BADGER, (8, 8), {"a": [0], "b": [1]}).image.endswith("#8,0,8,8")
        assert Second.aseprite(engine, write(tmp_path / "a.json", json.dumps(sheet))).clips == [
            "all"
        ]

    pygame.image.save(pygame.Surface((8, 8)), tmp_path / "a.png")
    sheet = {"frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}], "meta": {"image": "a.png"}}
    game_of(start=start).step()


def test_a_column_leaves_alone_an_update_of_another_meaning():
    class Score(Label):
        def update(self, points):
            self.text = f"Score {points}"

    class Clock(Label):
        def update(self):
            self.text = "later"

    (score := Score()).update(7)
    game = game_of(start=lambda engine: engine.scene.objects.append(Column(score, Clock("now"))))
    game.step()
    assert game.frame.texts == ["Score 7", "now"]


def test_a_colour_with_an_init_of_its_own_can_be_tweened():
    class Shade(pygame.Color):
        def __init__(self, level):
            super().__init__(level, level, level)

    def start(engine):
        engine.scene.color = Shade(9)
        engine.tween(engine.scene, 0.1, color="red")

    game = game_of(start=start)
    game.step(9)
    assert game.scene.color == pygame.Color("red")
