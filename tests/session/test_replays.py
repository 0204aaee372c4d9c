import json
import math
import shutil
import signal

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from desktop import eventually
from helpers import BADGER, ROOT, answer, game_of, pixels, python, rgb, tickwright, write
from tickwright import Game, UsageError
from tickwright._cli.main import main
from tickwright._frame.ring import MAX_FRAMES, FrameRing
from tickwright._project.replays import open_replay
from tickwright._testing.monkey.player import Player
from tickwright.events import MouseMove

FIXTURES = ROOT / "tests/fixtures"


@pytest.fixture
def diary(tmp_path, monkeypatch):
    """A game that has moved, written a file and read it, with its replay in `run`."""
    monkeypatch.chdir(tmp_path)
    game = Game(shutil.copy(FIXTURES / "diary.py", tmp_path), seed=5)
    game.hold("right", 70)
    for _ in range(2):
        game.press("n")
        answer(game, "dear diary, é\u2028")
    game.click(3, 4)
    game.step(100)
    game.save_replay("run")
    (tmp_path / "diary.txt").unlink()
    return game


def verify(capsys, file="run", *flags):
    status = main(["replay", str(file), "--verify", *flags])
    return status, "".join(capsys.readouterr())


def test_a_replay_verifies_and_writes_nothing(diary, tmp_path, capsys):
    assert verify(capsys) == (0, "Verified: 183 ticks and 4 checkpoints.\n")
    assert Game.load_replay("run").checksum() == diary.checksum()
    assert {path.name for path in tmp_path.iterdir()} == {"diary.py", "run"}
    assert (tmp_path / "run").read_text().count('"same","read_text"') == 2


def test_format_1(capsys):
    assert verify(capsys, FIXTURES / "format-1.replay", "--game", str(FIXTURES))[0] == 0
    game = Game.load_replay(FIXTURES / "format-1.replay", game=FIXTURES / "diary.py")
    assert (game.tick, game.scene.entries) == (183, ["dear diary, é "] * 2)


def test_a_changed_game_names_the_tick_and_the_file(diary, tmp_path, capsys):
    source = tmp_path / "diary.py"
    source.write_text(
        source.read_text().replace("engine.mouse.y", "engine.mouse.y + (engine.tick > 70)")
    )
    status, said = verify(capsys)
    assert status == 1
    assert "at tick 120" in said
    assert "the code diary.py has changed" in said


def test_a_recording_cut_anywhere_plays_as_far_as_it_goes(diary, tmp_path, capsys):
    data = (tmp_path / "run").read_bytes()
    for length in range(data.index(b"\n[") + 1, len(data) - 1, 13):
        (tmp_path / "cut").write_bytes(data[:length])
        status, said = verify(capsys, "cut")
        assert (status, "cut short" in said) == (0, True), length


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("replay 2", "replay 3", "needs a newer Tickwright"),
        ("replay 2", "replay 0", "is not a replay"),
        ("tickwright", "ticker", "is not a replay"),
        ('"right"', '"rihgt"', "damaged at line"),
        ('"check"', '"check', "damaged at line"),
        ('"diary.py:Diary"', '"../diary.py:Diary"', "There is no scene"),
        ('"diary.py:Diary"', '"script.py:Diary"', "There is no scene"),
        ('"diary.py:Diary"', '"os:system"', "There is no scene"),
    ],
)
def test_a_replay_that_cannot_be_used(diary, tmp_path, capsys, old, new, message):
    write(tmp_path / "script.py", "raise SystemError('this must not run')")
    write(tmp_path / "bad", (tmp_path / "run").read_text().replace(old, new, 1))
    status, said = verify(capsys, "bad")
    assert (status, message in said) == (2, True), said


@settings(max_examples=60)
@given(st.data())
def test_no_mangled_replay_gives_a_traceback(tmp_path, data):
    lines = (FIXTURES / "format-1.replay").read_text().split("\n")
    at = data.draw(st.integers(2, len(lines) - 2))
    entry = json.loads(lines[at])
    entry[data.draw(st.integers(0, len(entry) - 1))] = data.draw(
        st.sampled_from([None, -1, 1e99, math.nan, "", "end", "again", [], {}, [1, 2], True])
    )
    lines[at] = json.dumps(entry)
    try:
        assert open_replay(write(tmp_path / "bad", "\n".join(lines)), FIXTURES).last_tick < 300
    except UsageError as error:
        assert f"line {at + 1}" in str(error) or "after the end" in str(error)


@pytest.mark.parametrize(
    "args", [("menu",), ("crawl", "demo"), ("plotter",), ("ouija",), ("wizards",)]
)
def test_rewinding_and_cloning_give_exactly_the_earlier_state(make_game, args):
    game, player, sums = make_game(*args, seed=2), Player(1), {}
    while game.tick < 200 and not game.over:
        player.next_action(game).do(game)
        sums[game.tick] = game.checksum()
    twin = game.clone()
    for tick in sorted(sums, reverse=True)[1 :: len(sums) // 3 + 1]:
        game.rewind(game.tick - tick)
        assert game.checksum() == sums[tick]
    assert twin.checksum() == sums[max(sums)]


def test_carrying_on_from_inside_a_dialog(diary, tmp_path):
    diary.rewind(diary.tick - 74)
    assert not (tmp_path / "diary.txt").exists()
    answer(diary, "!")
    assert (
        diary.scene.entries == ["dear diary, é !"] == [(tmp_path / "diary.txt").read_text("utf-8")]
    )
    assert diary._session.stack.shared_state.storage.load("count") == 1


def test_rewinding_a_game_that_is_not_deterministic_says_so():
    counter = iter(range(1000))
    game = game_of(lambda engine: engine.draw_text(next(counter), 0, 0))
    game.step(70)
    with pytest.raises(RuntimeError, match="by tick 60"):
        game.rewind(1)


def test_ten_minutes_of_mouse_motion_are_small(tmp_path):
    game = game_of()
    for tick in range(36_000):
        game.send(
            MouseMove(400 + int(300 * math.sin(tick / 37)), 300 + int(200 * math.cos(tick / 23)))
        )
        game.step()
    game.save_replay(tmp_path / "run")
    assert sum(len(block) for _, block in game._session.history._blocks) < 300_000
    assert (tmp_path / "run").stat().st_size < 650_000


def test_the_ring_of_frames_is_bounded():
    game, ring = game_of(), FrameRing()
    for tick in range(MAX_FRAMES + 10):
        ring.add(tick, game.frame)
    assert (len(ring.frames), ring.frames[0][0]) == (MAX_FRAMES, 10)


def test_filming(tmp_path):
    run, gif = str(tmp_path / "run"), str(tmp_path / "a.gif")
    assert main(["play", "carnival", "--headless", "--ticks", "30", "--record", run]) == 0
    assert main(["replay", run, "--gif", gif]) == 0
    with Image.open(gif) as film:
        assert (film.n_frames, film.size, film.info["duration"]) == (10, (800, 600), 50)


def test_a_film_holds_only_what_changes_and_still_shows_it_all(tmp_path):
    source = """
        from tickwright import Scene
        class Slides(Scene):
            size = 60, 20
            def update(self, engine):
                engine.draw_rect((0, 0, 60, 5), (engine.tick * 2,) * 3)
                engine.draw_rect((engine.tick % 21, 10, 5, 5), "red")
    """
    game = Game(file := write(tmp_path / "slides.py", source))
    game.step(60)
    game.save_replay(run := tmp_path / "run")
    assert main(["replay", str(run), "--game", str(file), "--gif", str(tmp_path / "a.gif")]) == 0
    with Image.open(tmp_path / "a.gif") as film:
        film.seek(film.n_frames - 1)
        pairs = zip(film.convert("RGB").tobytes(), pixels(game.screenshot()), strict=True)
    assert max(abs(filmed - drawn) for filmed, drawn in pairs) <= 6


def test_a_crash_in_a_window_becomes_a_small_test(desktop, tmp_path):
    source = (
        (FIXTURES / "diary.py").read_text().replace("(Scene):", '(Scene):\n    background = "gray"')
    )
    desktop.play("play", write(tmp_path / "diary.py", source), cwd=tmp_path)
    desktop.key("Right", "Left", "x")
    desktop.open_dialog("n")
    desktop.type("boom\r")
    eventually(lambda: not desktop.is_dimmed())
    desktop.key("Right", "x")
    assert desktop.exit_status() == 1
    assert "everything that was typed" in desktop.output
    replay = desktop.output.split("crash is in ")[1].split("\n")[0]
    done = tickwright("replay", replay, "--verify", "--out", "test_crash.py", cwd=tmp_path)
    assert "as recorded, with KeyError" in done.stdout
    assert (tmp_path / "test_crash.py").read_text().count("    game.") <= 8
    assert "KeyError: 'boom'" in python("-m", "pytest", "test_crash.py", cwd=tmp_path).stdout


def test_scrubbing_back_and_carrying_on_in_a_window(desktop, tmp_path):
    source = """
        from tickwright import Scene
        class Lamp(Scene):
            background = "red"
            def update(self, engine):
                if engine.keys.pressed("b"): self.background = "blue"
                if engine.keys.pressed("q"): print(self.background)
                engine.fill(self.background)
    """

    def shows(color):
        return eventually(lambda: rgb(desktop.screenshot(), 700, 500) == color)

    desktop.play("play", write(tmp_path / "lamp.py", source), "--record", "run", cwd=tmp_path)
    shows((255, 0, 0))
    desktop.key("b", "F3", "F5")
    shows((0, 0, 255))
    desktop.click(18, 98)
    shows((255, 0, 0))
    desktop.key("F7", "F5", "q")
    eventually(lambda: desktop.output == "red\n")
    desktop.process.send_signal(signal.SIGINT)
    assert desktop.exit_status() == 0
    assert tickwright("replay", "run", "--verify", cwd=tmp_path).stdout.startswith("red\nVerified")
    desktop.start(desktop.process.args[0], "-m", "tickwright", "replay", "run", cwd=tmp_path).wait(
        30
    )
    assert desktop.output == "red\nred\n"


LEAVER = """
    import sys
    from tickwright import Scene
    class Leaver(Scene):
        def start(self, engine): {}
        def update(self, engine):
            engine.draw_text(engine.tick, 0, 0)
            if engine.tick == 9: {}
"""


def recorded(tmp_path, start="pass", ninth="pass", *flags):
    file, run = write(tmp_path / "leaver.py", LEAVER.format(start, ninth)), tmp_path / "run"
    command = ["play", file, "--headless", "--ticks", 20, "--record", run, *flags]
    assert main(list(map(str, command))) == 0
    return run


def test_a_game_that_exits_is_recorded_and_pictured(tmp_path, capsys):
    run = recorded(tmp_path, "pass", "sys.exit()", "--screenshot", tmp_path / "last.png")
    status, said = verify(capsys, run, "--game", str(tmp_path))
    assert (status, "it exits at tick 9 as recorded" in said) == (0, True)
    assert (tmp_path / "last.png").exists()


@pytest.mark.parametrize(
    ("start", "ninth", "told"),
    [
        ("pass", "sys.exit()", "tick 9: it exits"),
        ("sys.exit()", "pass", "tick 0: it exits"),
        ("1 / 0", "pass", "tick 0: it crashes"),
        ("pass", "engine.copy('once')", "tick 20: its checkpoint differs"),
    ],
)
def test_what_the_recording_does_not_have_parts_from_it(tmp_path, capsys, start, ninth, told):
    run = recorded(tmp_path)
    write(tmp_path / "leaver.py", LEAVER.format(start, ninth))
    status, said = verify(capsys, run, "--game", str(tmp_path))
    assert (status, told in said) == (1, True), said


def test_a_cut_recording_that_an_editor_gave_a_last_line_end(diary, tmp_path, capsys):
    write(tmp_path / "cut", (tmp_path / "run").read_text()[:-4] + "\n")
    assert verify(capsys, "cut")[0] == 0


def test_objects_and_numpy_numbers_repeat_exactly():
    def update(engine):
        engine.draw_text(repr(engine.mouse.x), 0, 0)
        engine.draw(BADGER, 0, 0, facing_right=engine.scene)
        engine.draw(BADGER, 0, 0, facing_right=engine.scene, scale=2)

    game = game_of(update)
    game.click(numpy.int64(3), numpy.float32(4))
    game.step(60)
    assert game.clone().frame.texts == game.frame.texts == ["3"]


SLOTS = """
    from tickwright import Scene
    class Slots(Scene):
        def start(self, engine):
            EXTRA
            self.notes = engine.storage.read_text(engine.folder / "notes.txt")
"""


def test_old_answers_go_to_their_own_files_in_a_game_that_changed_and_moved(tmp_path):
    write(tmp_path / "a/notes.txt", "as recorded")
    Game(write(tmp_path / "a/slots.py", SLOTS.replace("EXTRA", ""))).save_replay(tmp_path / "run")
    assert str(tmp_path) not in (tmp_path / "run").read_text()
    write(tmp_path / "b/new.txt", "new")
    extra = "self.new = engine.storage.read_text(engine.folder / 'new.txt')"
    changed = write(tmp_path / "b/slots.py", SLOTS.replace("EXTRA", extra))
    scene = Game.load_replay(tmp_path / "run", game=changed).scene
    assert (scene.new, scene.notes) == ("new", "as recorded")


def test_a_crash_in_start_is_recorded(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "slots.py", SLOTS.replace("EXTRA", "1 / 0"))
    assert main(["play", "slots.py", "--record", "run"]) == 1
    assert "A replay of this crash is in" in capsys.readouterr().err
    assert "Verified: it crashes at tick 0 as recorded" in verify(capsys)[1]


def test_a_game_that_is_not_deterministic_survives_scrubbing(desktop, tmp_path):
    source = """
        import random
        from tickwright import Scene
        class Dice(Scene):
            def update(self, engine):
                engine.draw_text(random.random(), 0, 0)
                if engine.tick == 65: print("ready")
                if engine.keys.pressed("q"): engine.pop()
    """
    desktop.play("play", write(tmp_path / "dice.py", source))
    eventually(lambda: "ready" in desktop.output)
    desktop.key("F3", "F6", "F5")
    eventually(lambda: "not deterministic" in desktop.output)
    desktop.key("F5", "q")
    assert desktop.exit_status() == 0
