"""The loop, on a platform that is told what happens and a clock that is told the time."""

import time
from itertools import pairwise

import pytest

from helpers import BADGER, game_of, write
from tickwright._game.game import session_of
from tickwright._hosts.loop import Loop
from tickwright._hosts.watching import Watcher
from tickwright._platform.protocol import Closed
from tickwright._project.specs import spec_for
from tickwright._session.playback import playback_of
from tickwright.events import KeyDown, KeyUp


class FakePlatform:
    refresh_rate, size, is_fullscreen, renderer_name = None, (800, 600), False, "none"

    def __init__(self):
        self.events, self.shown, self.outputs = [], [], []

    def poll(self):
        events, self.events = self.events, []
        return events

    def present(self, frame):
        self.shown.append(frame.texts[0])
        return True

    def apply(self, output):
        self.outputs.append(output)

    def devices(self):
        return []

    def place_caret(self, caret):
        pass

    def restart_sound(self, mix):
        pass


def counter(engine):
    engine.draw_text(f"{engine.tick}{'!' * engine.keys.held('a')}", 0, 0)
    engine.copy(str(engine.tick))


@pytest.fixture(autouse=True)
def _no_sleeping(monkeypatch):
    monkeypatch.delattr(time, "sleep")


def test_each_pump_runs_what_is_due_and_names_its_deadline():
    platform = FakePlatform()
    loop = Loop(session_of(game_of(counter)), platform)
    assert loop.pump(10) == pytest.approx(10 + 1 / 60)
    platform.events = [KeyDown("a")]
    assert loop.pump(10 + 3.01 / 60) == pytest.approx(10 + 4 / 60)
    assert platform.shown == ["1", "4!"]
    assert [output.copied for output in platform.outputs] == ["1", "2", "3", "4"]
    platform.events = [Closed()]
    assert loop.pump(10 + 4 / 60) is None


def test_carrying_on_from_an_earlier_frame_takes_another_session():
    platform, first, later = FakePlatform(), session_of(game_of(counter)), []
    loop = Loop(first, platform, on_session=later.append)
    for tick in range(10):
        loop.pump(tick / 60)
    platform.events = [KeyDown(key) for key in ("f3", "f6", "f6", "f5", "f3")] + [KeyUp("f3")]
    for tick in range(10, 12):
        loop.pump(tick / 60)
    assert (platform.shown[-3:], later) == (["10", "8", "9"], [loop.session])
    assert first.journal.is_left_behind


def test_a_replay_takes_no_input_and_plays_no_sound():
    game, platform = game_of(counter), FakePlatform()
    game.step(2)
    game.hold("a", 1)
    loop = Loop(playback_of(session_of(game)), platform, last_tick=game.tick)
    platform.events = [KeyDown("a")]
    deadlines = [loop.pump(tick / 60) for tick in range(4)]
    assert (platform.shown, platform.outputs) == (["1", "2", "3!", "4"], [])
    assert deadlines[-1] is None


@pytest.mark.parametrize("speed", [0.25, 0.4])
def test_slow_motion_shows_a_new_picture_in_every_tick(speed):
    def update(engine):
        engine.speed = speed
        engine.draw_rect((engine.tick * 8, 0, 5, 5), "red")
        engine.draw(BADGER, 0, 0, angle=(engine.tick * 40) % 360)
        engine.draw_light((engine.tick * 8, 0), 5)

    platform, frames = FakePlatform(), []
    platform.present = frames.append
    loop = Loop(session_of(game_of(update)), platform)
    for tick in range(60):
        loop.pump(tick / 60)
    places = [(f.shapes[0].box.x, f.images[0].angle) for f in frames[10:]]
    for (x, angle), (next_x, next_angle) in pairwise(places):
        assert (next_x - x, (next_angle - angle) % 360) == pytest.approx((8 * speed, 40 * speed))
    assert loop.session.frame.shapes[0].box.x % 8 == 0


def test_a_key_skips_a_slow_catch_up(tmp_path, monkeypatch):
    source = """
        from tickwright import Scene
        class Count(Scene):
            def update(self, engine): engine.draw_text(f"{} {{engine.tick}}", 0, 0)
    """
    file = write(tmp_path / "count.py", source.format("old"))
    watcher, platform = Watcher(lambda: spec_for(file), tmp_path), FakePlatform()
    loop = Loop(watcher.first_session(), platform)
    loop.session.run(100)
    monkeypatch.setattr("tickwright._hosts.loop._CATCH_UP_SLICE", 0)
    monkeypatch.setattr(platform, "present", platform.outputs.append)
    write(file, source.format("newer"))
    watcher.pump(loop, 1)
    watcher.pump(loop, 2)
    assert any("F8 start afresh" in text for text in platform.outputs[-1].texts)
    platform.events = [KeyDown("f8")]
    watcher.pump(loop, 2)
    watcher.pump(loop, 2 + 1.01 / 60)
    assert loop.session.frame.texts == ["newer 1"]
