"""A test that catches a game's error finds the game in a defined state."""

import pytest

from helpers import BADGER, game_of, scene_class, scripted
from tickwright import Scene


def test_a_tick_that_raised_leaves_nothing_in_the_next_frame():
    def update(engine):
        with engine.clip((0, 0, 9, 9)):
            engine.draw(BADGER, 0, 0)
        engine.draw_text(engine.tick, 0, 0)
        if engine.tick == 3:
            engine.wait(1)
            raise ValueError("once")

    game = game_of(update)
    with pytest.raises(ValueError, match="once"):
        game.step(5)
    assert (game.tick, game.frame.texts) == (3, ["2"])
    assert game.clone().checksum() == game.checksum()
    game.step(70)
    assert (game.frame.texts, len(game.frame.images)) == (["73"], 1)
    assert game.clone().checksum() == game.checksum()


class Broken(Scene):
    starts = 0

    def start(self, engine):
        self.starts += 1
        self.script = engine.after(1, print)
        engine.push(Scene())
        raise KeyError("start")


def test_a_scene_whose_start_raised_is_not_on_the_stack():
    broken, results = Broken(), []

    async def script(engine):
        for _ in range(2):
            results.append(await engine.push(broken, transition="fade"))

    game = game_of(lambda e: e.tick == 1 and e.spawn(script(e)) and None)
    for starts in (1, 2):
        with pytest.raises(KeyError):
            game.step()
        assert (len(game.scenes), broken.starts, broken.script.done) == (1, starts, True)
    game.press("a")
    assert (len(game.scenes), results) == (1, [None, None])


def test_a_scene_that_is_refused_is_not_on_the_stack():
    game = game_of(lambda e: e.tick == 1 and e.push(scene_class(size=(0, 0))()) and None)
    with pytest.raises(ValueError, match="size"):
        game.step()
    game.step()
    assert (len(game.scenes), game.frame.size) == (1, (800, 600))


def test_a_finally_block_that_raises_spares_no_other_script():
    ended = []

    async def doomed(engine, name):
        try:
            await engine.wait(99)
        finally:
            ended.append(name)
            if name == "first":
                raise OSError("finally")

    async def main(engine):
        engine.spawn(doomed(engine, "first"))
        engine.spawn(doomed(engine, "second"))
        await engine.wait(0)
        engine.pop()

    game = scripted(main)
    with pytest.raises(OSError, match="finally"):
        game.step()
    assert (ended, game.over) == (["first", "second"], True)
