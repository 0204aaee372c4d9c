"""What differs from one system to the next. .ci/run also runs these on Windows, under Wine."""

import os
import shlex
import subprocess
import sys

import pytest

from helpers import python, saves_in, tickwright, write
from tickwright import Game
from tickwright._base.shell import command_line
from tickwright._cli import executable
from tickwright._cli.main import main
from tickwright._session import fingerprint, replay_writer

GAME = """
    import math
    from tickwright import Scene
    class Mine(Scene):
        def update(self, engine):
            {}
"""


@pytest.mark.parametrize(
    "system, expected",
    [("linux", r"cd 'My Game' 'R&D' 'C:\a.py'"), ("win32", r'cd "My Game" "R&D" C:\a.py')],
)
def test_a_printed_command_suits_the_system_s_shell(system, expected, monkeypatch):
    monkeypatch.setattr(sys, "platform", system)
    assert command_line("cd", "My Game", "R&D", r"C:\a.py") == expected


def test_a_finding_outside_the_code_page_comes_through_a_pipe(tmp_path):
    write(tmp_path / "mine.py", GAME.format("raise ValueError('жук')"))
    done = tickwright("monkey", "mine.py", "--ticks=9", "--out=my жук.py", cwd=tmp_path)
    assert "ValueError: жук" in done.stdout
    assert shlex.split(done.stdout.rpartition("run: ")[2]) == ["pytest", "my жук.py"]
    assert (tmp_path / "my жук.py").is_file()


def test_a_closed_pipe_ends_a_command_quietly(tmp_path):
    file = write(tmp_path / "mine.py", GAME.format("print('x' * 999)"))
    command = [sys.executable, "-m", "tickwright", "play", file, "--headless", "--ticks=9999"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("system, word", [("win32", "Settings"), ("darwin", "Font Book")])
def test_fonts_gives_this_system_s_advice(system, word, monkeypatch, capsys):
    monkeypatch.setenv("TICKWRIGHT_FONT_PATH", "")
    assert main(["fonts", "a"]) == 0  # So that all is imported for the real system.
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr("tickwright._text.fonts.Fonts.missing", lambda self, text: text)
    assert main(["fonts", "a"]) == 1
    assert word in capsys.readouterr().out


def test_a_crash_from_another_platform_is_put_down_to_trigonometry(tmp_path, monkeypatch, capsys):
    update = "engine.draw_circle((math.sin(1), 0), 5, 'red'); assert engine.tick < 200"
    file, replay = write(tmp_path / "mine.py", GAME.format(update)), tmp_path / "crash.replay"
    with monkeypatch.context() as elsewhere:
        foreign = fingerprint.environment() | {"platform": "plan9 mips"}
        elsewhere.setattr(replay_writer, "environment", lambda: foreign)
        elsewhere.setattr("math.sin", lambda angle: 0.8414709848078966)
        with pytest.raises(AssertionError):
            (game := Game(file)).step(200)
        game.save_replay(replay)
    assert main(["replay", str(replay), "--verify", "--game", str(file)]) == 1
    said = capsys.readouterr().out
    assert "The likely cause is trigonometry" in said
    assert "it stops at tick 200 with AssertionError" in said
    write(file, GAME.format(update) + "\n")
    assert main(["replay", str(replay), "--verify", "--game", str(file)]) == 1
    assert "trigonometry" not in capsys.readouterr().out


def test_an_executable_s_crash_is_shown_with_its_replay(tmp_path, monkeypatch):
    file, boxes = write(tmp_path / "mine.py", GAME.format("1 / 0")), []
    for name, value in {**saves_in(tmp_path), "SDL_VIDEODRIVER": "dummy"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("pygame.display.message_box", lambda *args, **_: boxes.append(args))
    monkeypatch.setattr(executable, "_is_anyone_reading", lambda: False)
    monkeypatch.setattr(sys, "argv", ["mine.exe"])
    assert executable.play_bundled(str(file), [], None) == 1
    ((title, text),), (replay,) = boxes, tmp_path.rglob("*.replay")
    assert (title, "ZeroDivisionError" in text, str(replay) in text) == ("mine", True, True)
    monkeypatch.setattr(sys, "argv", ["mine.exe", "--headless", "--ticks=1"])
    assert (executable.play_bundled(str(file), [], None), len(boxes)) == (1, 1)


def test_no_test_reaches_the_user_s_own_saves(tmp_path_factory):
    code = "import platformdirs; print(platformdirs.user_data_dir())"
    found = os.path.realpath(python("-c", code).stdout.strip())
    assert found.startswith(str(tmp_path_factory.getbasetemp()))
