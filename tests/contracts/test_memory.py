"""A renderer lets go of a frame by itself, with no wait for the garbage collector."""

import gc

from helpers import game_of, rgb, solid
from random_frames import EVERYTHING, SIZE, random_frames, write_map
from tickwright._base.garbage import collector_paused
from tickwright._render.software import textures
from tickwright._render.software.cache import SpriteCache
from tickwright._render.software.renderer import SoftwareRenderer


def test_drawing_leaves_no_reference_cycle(renderer, tmp_path):
    path = write_map(tmp_path, 1)
    frames = [
        f for count in (8, 130) for f in random_frames(EVERYTHING, count, frames=3, path=path)
    ]
    found = []
    # The first round imports, which does leave some, and an earlier test's game may go in another.
    for _ in range(3):
        gc.collect()
        with collector_paused():
            for frame in frames:
                renderer.draw(frame, SIZE)
            found.append(gc.collect())
    assert 0 in found


def test_ever_new_parts_of_an_image_are_let_go_and_a_lasting_image_is_not(monkeypatch):
    def update(engine):
        engine.draw(f"world#{engine.tick},0,100,100", 50, 50)
        engine.draw("hero", 50, 50)

    def start(engine):
        engine.add_image("world", solid((500, 100), "green"))
        engine.add_image("hero", solid((9, 9), "red"))

    def alive():
        return sum(type(each) is textures.Texture for each in gc.get_objects())

    decoded, decode = [], textures._decoded
    monkeypatch.setattr(textures, "_decoded", lambda it: decoded.append(it.source) or decode(it))
    game, renderer, before = game_of(update, start), SoftwareRenderer(SpriteCache(2**20)), alive()
    for _ in range(300):
        game.step()
        renderer.draw(game.frame, game.frame.size)
    assert alive() - before < 60 and sorted(decoded) == ["hero", "world"]
    assert rgb(renderer.read_pixels(), 50, 50) == (255, 0, 0)
