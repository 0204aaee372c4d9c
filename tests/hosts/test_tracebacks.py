"""A traceback has the game's lines alone, and ends on what to do."""

import io
import sys
import time
import traceback

import pytest

from helpers import python, write
from tickwright import Game
from tickwright._cli.main import main
from tickwright._hosts.window import drive
from tickwright._session import session

HEAD = "import json, pygame\nfrom tickwright import *\n"
SCENE = "class Mine(Scene):\n  def update(self, engine): "
HERO = "\nclass Mine(Scene):\n  def start(self, engine): self.objects.append(Hero(1, 2))"


@pytest.mark.parametrize(
    ("source", "mend"),
    [
        (SCENE + "engine.keys.held(pygame.K_LEFT)", 'Write "left" in place of pygame.K_LEFT.'),
        (SCENE + "engine.keys.pressed(pygame.K_a)", 'Write "a" in'),
        (SCENE + "engine.actions.bind('go', pygame.K_RETURN)", 'Write "enter" in'),
        (SCENE + "engine.keys.held(pygame.K_LSHIFT)", 'Write "shift" in'),
        (SCENE + "engine.keys[pygame.K_LEFT]", 'engine.keys.held("left")'),
        (SCENE + "engine.keys.space", 'engine.keys.held("space")'),
        (SCENE + "engine.mouse.pos", "engine.mouse.x"),
        (SCENE + "engine.draw_cirle()", "Did you mean 'draw_circle'?"),
        (SCENE + "engine.draw('images/nobody.png', 1, 1)", "There is no image"),
        (SCENE + "engine.draw_circle((1, 'a'), 2, 'red')", "draw_circle((x, y), radius, color)"),
        (SCENE + "input()", "await engine.ask("),
        ("input()", "await engine.ask("),
        ("class Mine:\n  def update(self, engine): pass", "`class Mine(Scene):`"),
        ("class Mine: pass\nrun(Mine)", "`class Mine(Scene):`"),
        ("class Menu: pass\n" + SCENE + "engine.push(Menu())", "`class Menu(Scene):`"),
        ("class Hero: pass" + HERO, "`class Hero(Entity):`"),
        ("class Hero:\n  def __init__(self, *at): super().__init__(*at)" + HERO, "Hero(Entity):`"),
        ("class Hero(Entity):\n  def update(self, engine): engine.draw()" + HERO, "Write engine.d"),
    ],
)
def test_the_last_line_says_what_to_do(tmp_path, capsys, monkeypatch, source, mend):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    file = write(tmp_path / "mine.py", HEAD + source)
    assert main(["play", str(file), "--headless", "--ticks", "1"]) > 0
    lines = capsys.readouterr().err.splitlines()
    assert mend in lines[-1]
    assert all("mine.py" in line for line in lines if line.startswith('  File "'))
    assert not any("During handling" in line for line in lines)


def test_advice_comes_under_the_error_that_names_the_wrong_value(tmp_path, capsys):
    file = write(tmp_path / "mine.py", HEAD + SCENE + "engine.draw_circle((1, 'a'), 2, 'red')")
    main(["play", str(file), "--headless", "--ticks", "1"])
    error = capsys.readouterr().err.splitlines()[-2]
    assert error.startswith("TypeError: center must be") and "'a'" in error


@pytest.mark.parametrize(("switch", "has_engine"), [("", False), ("1", True)])
def test_other_libraries_stay_and_the_engine_can(tmp_path, capsys, monkeypatch, switch, has_engine):
    monkeypatch.setenv("TICKWRIGHT_FULL_TRACEBACK", switch)
    file = write(tmp_path / "mine.py", HEAD + SCENE + "json.loads('')")
    main(["play", str(file), "--headless", "--ticks", "1"])
    shown = capsys.readouterr().err
    assert ("decoder.py" in shown, "session.py" in shown) == (True, has_engine)


def test_in_a_window_the_crash_report_comes_first(tmp_path):
    write(tmp_path / "mine.py", HEAD + SCENE + "engine.quit()\nrun(Mine)")
    shown = python("mine.py", cwd=tmp_path, SDL_VIDEODRIVER="dummy").stderr
    assert shown.startswith("A replay of this crash") and shown.endswith("ends the game.\n")
    assert shown.count('  File "') == shown.count('mine.py", line') == 2


@pytest.mark.parametrize(
    ("code", "is_shown"),
    [
        ("while engine: interrupt()", True),
        ("time.until_followed(); interrupt()", True),
        ("interrupt()", False),
    ],
)
def test_ctrl_c_shows_the_line_of_a_stuck_tick(tmp_path, capsys, monkeypatch, code, is_shown):
    def until_followed():
        stack = [frame for frame, _ in traceback.walk_stack(sys._getframe())]
        while not any(tick.frame in stack for tick in session._WATCHDOG._followed.values()):
            time.sleep(0.01)

    monkeypatch.setattr(time, "until_followed", until_followed, raising=False)
    if not is_shown:  # On a busy machine, even this tick may be long.
        monkeypatch.setattr(session._WATCHDOG, "_look", lambda known: ())
    head = "import time\ndef interrupt(): raise KeyboardInterrupt\n" + HEAD
    file = write(tmp_path / "mine.py", f"{head}{SCENE}\n    {code}")
    assert main(["play", str(file), "--headless", "--ticks", "1"]) == 130
    drive(lambda now: Game(file).step())
    assert capsys.readouterr().err.count(f"line 7, in update\n    {code}") == 2 * is_shown


def test_output_survives_a_console_that_lacks_its_letters(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    file = write(tmp_path / "mine.py", HEAD + SCENE + "print('é ж', flush=True)")
    assert main(["play", str(file), "--headless", "--ticks", "1"]) == 0
    assert console.buffer.getvalue().rstrip() == b"\xe9 \\u0436"
