"""Replay format 2: what a checkpoint counts, and that what is written can be read."""

import errno
import gc
import os
import shutil
import struct
import zlib
from random import Random

import pytest

from compatibility.plays import HERE, PLAYS
from helpers import BADGER, ROOT, game_of, skip_unless_linux, write
from tickwright import Game
from tickwright._cli.main import main
from tickwright._game.game import session_of
from tickwright._session import history
from tickwright._session.recorder import Recorder
from tickwright.widgets import Button, Column, Dialog, Label, ListBox, TextField, Theme


def checkpoint(update, start=None):
    game = game_of(update, start)
    game.step(2)
    return session_of(game).checkpoint()


def verified(capsys, file, game):
    status = main(["replay", str(file), "--verify", "--game", str(game)])
    assert status == 0, capsys.readouterr()
    return capsys.readouterr().out


@pytest.mark.parametrize("name", PLAYS)
def test_the_kept_files_verify(name, capsys):
    if name == "calls":
        skip_unless_linux("its particles' sines differ in the last digit elsewhere")
    verified(capsys, ROOT / f"tests/fixtures/format-2/{name}.replay", HERE / "games")


def test_a_checkpoint_is_the_bytes_that_the_manual_gives():
    def text(value):
        return struct.pack("<I", len(value)) + value.encode()

    def numbers(*values):
        return struct.pack(f"<{len(values)}d", *values)

    def update(engine):
        engine.draw(BADGER, 1, 2)
        engine.draw_circle((5, 6), 7, "red")
        engine.draw(BADGER, 3, 4, angle=90)

    data = numbers(2, 0, 800, 600, 0, 0, 0, 255) + struct.pack("<625I", *Random(0).getstate()[1])
    data += text("image circle image") + text("circle")
    data += text("color") + struct.pack("<I", 4) + numbers(255, 0, 0, 255)
    data += text("radius") + numbers(7) + text("x") + numbers(5) + text("y") + numbers(6)
    data += text("image") + text("angle") + numbers(0, 90) + text("image") + text(BADGER) * 2
    data += text("x") + numbers(1, 3) + text("y") + numbers(2, 4)
    assert checkpoint(update) == zlib.crc32(data)


def test_two_ways_to_say_one_thing_count_alike():
    def plainly(engine):
        engine.draw(BADGER, 0, 2)
        engine.draw_text("a", 1, 2)
        engine.draw_rect((1, 2, 3, 4), "red")

    def at_length(engine):
        _ = engine.camera
        engine.draw(BADGER, -0.0, 2.0, "yes", anchor=(0.5, 0.5), scale=1.0, layer=0, tint=None)
        engine.draw_text("a", 1, 2, color=(255, 255, 255), size=20.0, bold=0)
        engine.draw_rect([1.0, 2, 3, 4], "#f00", radius=0)

    assert checkpoint(plainly) == checkpoint(at_length)


def test_every_keyword_counts():
    styles = [
        {},
        {"anchor": "top"},
        {"angle": 1},
        {"scale": 2},
        {"scale": (2, 1)},
        {"opacity": 0.5},
    ]
    styles += [{"tint": "red"}, {"flash": 1}, {"layer": 1}, {"depth": 1}, {"facing_right": False}]
    digests = {checkpoint(lambda e, style=style: e.draw(BADGER, 0, 0, **style)) for style in styles}
    assert len(digests) == len(styles)


def test_a_widget_counts_by_its_value_and_not_its_look():
    def with_widgets(theme=None, label="Go", text="a", index=0, message="long " * 60):
        def start(engine):
            engine.theme, rows = theme or Theme(), ListBox(range(40), grow=1)
            rows.index = index
            engine.scene.objects.append(Column(Label("Hi"), Button(label), TextField(text), rows))
            engine.push(Dialog("Sure?", message), below="running")

        def update(engine):
            engine.scene.objects[0].update(engine)
            with engine.view():
                engine.draw_text("HUD", 0, 0)

        return checkpoint(update, start)

    assert with_widgets() == with_widgets(Theme(text_size=60, gap=2, dim="red", accent="blue"))
    changes = {"label": "Stop"}, {"text": "b"}, {"index": 3}, {"message": "other"}, {}
    assert len({with_widgets(**change) for change in changes}) == len(changes)


MOVER = """
    from tickwright import Scene
    class Mover(Scene):
        def __init__(self, level): self.level = level
        def update(self, engine):
            engine.draw(engine.folder / "gem.png", engine.tick, 0)
            engine.audio.play(str(engine.folder / "beep.wav"))
            try:
                engine.storage.read_text(engine.folder / "absent.txt")
            except FileNotFoundError as error:
                engine.draw_text(f"{error} {self.level} {engine.storage.read_text(self.level)}", 0, 0)
"""


def test_a_replay_holds_no_path_or_errno_and_verifies_elsewhere(tmp_path, capsys, monkeypatch):
    for name in "HOME", "USERPROFILE":  # On Windows, the temporary folder is in the home folder.
        monkeypatch.setenv(name, str(tmp_path / "home"))
    home = shutil.copytree(HERE / "games", tmp_path / r"a\game")
    game = Game(write(home / "mover.py", MOVER), write(tmp_path / "levels/one.txt", "walls"))
    game.step(61)
    game.save_replay(tmp_path / "run")
    text = (tmp_path / "run").read_text()
    assert tmp_path.name not in text and '["ENOENT",' in text
    verified(capsys, tmp_path / "run", shutil.copytree(home, tmp_path / "b/c/copy"))


FARM = """
    from tickwright import Scene
    class Farm(Scene):
        def update(self, engine):
            world = engine.storage.load("world", {"day": 0, "tiles": "x" * 10_000})
            world["day"] += 1
            engine.storage.save("world", world)
            engine.storage.write_text("log.txt", f"{world}\\r\\n")
            engine.draw_text(len(engine.storage.read_text("log.txt")) + world["day"], 0, 0)
"""


def test_what_the_run_wrote_itself_is_not_recorded(tmp_path, make_game, capsys):
    game = make_game(write(tmp_path / "farm.py", FARM))
    game.step(61)
    game.save_replay(tmp_path / "run")
    assert (tmp_path / "run").stat().st_size < 10_000
    verified(capsys, tmp_path / "run", tmp_path)
    assert Game.load_replay(tmp_path / "run", game=tmp_path).checksum() == game.checksum()


TRIPPING = """
    from tickwright import Scene
    class Tripping(Scene):
        trouble = {}
        def update(self, engine):
            engine.draw_text(engine.random.random(), engine.mouse.x, 0)
            engine.storage.save("tick", engine.tick)
            if engine.tick in self.trouble: raise self.trouble[engine.tick]
            if engine.keys.pressed("x"): raise ValueError
"""


@pytest.fixture
def tripping(tmp_path):
    return Game(write(tmp_path / "tripping.py", TRIPPING))


@pytest.mark.parametrize("tick", [1, 60, 70, 120])
def test_ctrl_c_in_mid_tick_ends_the_recording_a_tick_before(tripping, tmp_path, capsys, tick):
    recorder = Recorder(str(tmp_path / "run"), session_of(tripping))
    tripping.scene.trouble = {tick: KeyboardInterrupt}
    tripping.step(tick - 1)
    with pytest.raises(KeyboardInterrupt):
        tripping.click(5, 5)
    recorder.close()
    assert f"Verified: {tick - 1} ticks" in verified(capsys, tmp_path / "run", tmp_path)


def test_errors_that_a_test_caught_are_replayed(tripping, tmp_path, capsys):
    with pytest.raises(ValueError):
        tripping.press("x")
    tripping.step(70)
    tripping.save_replay(tmp_path / "run")
    assert "Verified: 71 ticks" in verified(capsys, tmp_path / "run", tmp_path)


def test_a_recording_catches_up_after_a_full_disk(tripping, tmp_path, capsys):
    resource, run = pytest.importorskip("resource"), tmp_path / "run"
    recorder, limits = (
        Recorder(str(run), session_of(tripping)),
        resource.getrlimit(resource.RLIMIT_FSIZE),
    )
    resource.setrlimit(resource.RLIMIT_FSIZE, (run.stat().st_size + 10, limits[1]))
    try:
        tripping.step(250)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert capsys.readouterr().err.count(os.strerror(errno.EFBIG)) == 1
    assert "cut short" in verified(capsys, run, tmp_path)
    tripping.step(250)
    recorder.close()
    assert "Verified: 500 ticks" in verified(capsys, run, tmp_path)


def test_at_its_limit_a_record_ends_and_says_so(tripping, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(history, "_ROOM", 100_000)
    tripping.step(4000)
    assert "it reached the limit" in capsys.readouterr().err
    tripping.save_replay(tmp_path / "run")
    assert 100_000 < (tmp_path / "run").stat().st_size < 101_000
    verified(capsys, tmp_path / "run", tmp_path)
    with pytest.raises(RuntimeError, match="record of this run ends at"):
        tripping.rewind(1)


SAVER = """
    from tickwright import Scene
    class Saver(Scene):
        def start(self, engine): engine.spawn(self.play(engine))
        async def play(self, engine):
            try:
                await engine.until(lambda: False)
            finally:
                engine.storage.write_text(engine.folder / "late.txt", str(engine.tick))
"""


def test_a_run_that_was_left_behind_writes_nothing(tmp_path):
    game = Game(write(tmp_path / "saver.py", SAVER))
    game.step(5)
    rewound = session_of(game)
    game.rewind(2)
    rewound.finish()
    game.clone()
    game = game.clone()
    gc.collect()
    assert not (tmp_path / "late.txt").exists()
    session_of(game).finish()
    assert (tmp_path / "late.txt").read_text() == "3"


def test_the_player_s_own_run_ends_its_scripts_on_leaving(tmp_path):
    file = write(tmp_path / "saver.py", SAVER)
    assert main(["play", str(file), "--headless", "--ticks", "4"]) == 0
    assert (tmp_path / "late.txt").read_text() == "4"
