"""A released game's own attributes may have names that the kit has gained since."""

import pytest

from helpers import BADGER, game_of
from tickwright import Camera
from tickwright.animation import Animation
from tickwright.tiled import TileMap
from tickwright.widgets import Label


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
