"""A re-run skips the sprites of most ticks, and must end as if it had not."""

import pytest

from helpers import solid, write
from tickwright import Game, Scene
from tickwright._cli.main import main
from tickwright._session.fast_forward import FastForward
from tickwright._session.playback import playback_of


class Crowd(Scene):
    missed, draw = 0, None

    def __init__(self, event=""):
        self.event = event

    def start(self, engine):
        engine.add_image("dot", solid((2, 2), "red"))

    def update(self, engine):
        engine.camera.x += 1
        for n in range(60):
            (self.draw or engine.draw)("dot", n, engine.tick)
        if engine.tick == 115:
            getattr(self, self.event, bool)(engine)

    def pause(self, engine):
        engine.push(Scene(), below="paused")

    def fade(self, engine):
        engine.replace(Crowd(), transition="fade")

    def freeze(self, engine):
        engine.freeze(1)

    def slow(self, engine):
        engine.speed = 0.05

    def catch(self, engine):
        try:
            engine.draw("no such image.png", 0, 0)
        except (OSError, ValueError):
            self.missed += 1

    def keep_the_method(self, engine):
        self.draw = engine.draw


@pytest.mark.parametrize(
    "event", ["", "pause", "fade", "freeze", "slow", "catch", "keep_the_method"]
)
def test_it_ends_as_the_first_run_did(event):
    game, starts, drawn = Game(Crowd, event), [], 0
    game.step(130)
    run = FastForward(lambda: starts.append(1) or playback_of(game._session))
    while not run.is_done:
        run.step()
        drawn += bool(run.playback.session.frame.images)
    twin = Game(run.playback.go_live())
    assert (twin.checksum(), twin.frame.images) == (game.checksum(), game.frame.images)
    assert twin.screenshot().get_buffer().raw == game.screenshot().get_buffer().raw
    assert (len(starts), drawn < 25) == ((2, False) if event == "keep_the_method" else (1, True))
    for each in (game, twin):
        each.step(70)
    assert twin.clone().checksum() == game.checksum()


SOURCE = """
    import pygame
    from tickwright import Scene
    class Crowd(Scene):
        def start(self, engine):
            engine.add_image("dot", pygame.Surface((2, 2)))
        def update(self, engine):
            for n in range(60):
                engine.draw("dot", n, engine.tick if engine.tick != 75 else {})
            if engine.tick == 100:
                engine.push(Scene(), below="paused")
"""


def test_verifying_sees_a_new_error_in_any_tick(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = Game(write(tmp_path / "crowd.py", SOURCE.format(0)))
    game.step(130)
    game.save_replay("run")
    lines = (tmp_path / "run").read_text(encoding="utf-8")
    for text in (
        lines,
        lines.replace('"keep"', '"file","crowd.py",' + lines.split('"crowd.py",')[1][:10]),
    ):
        (tmp_path / "run").write_text(text, encoding="utf-8")
        assert main(["replay", "run", "--verify"]) == 0
        assert "130 ticks and 3 checkpoints" in capsys.readouterr().out
    write(tmp_path / "crowd.py", SOURCE.format(None))
    assert main(["replay", "run", "--verify"]) == 1
    assert "at tick 75: it crashes" in capsys.readouterr().out
