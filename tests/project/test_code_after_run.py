"""What follows `run(...)` in a game's file was written for after the game."""

import sys

import pytest

from helpers import write
from tickwright import Game, UsageError
from tickwright._cli.main import main

GAME = """
import sys
from tickwright import Scene, run
class Mine(Scene):
    def update(self, engine): print("tick", engine.tick)
"""


@pytest.mark.parametrize(
    "ending",
    [
        "run(Mine)\nprint('after')\nsys.exit()",
        "run(Mine); print('after')",
        "sys.exit(run(Mine))",
        "run(Mine)\nname = input('after')",
        "def main():\n  run(Mine)\n  print('after')\nmain()\nprint('after')",
        "if __name__ == '__main__':\n  run(Mine)\nprint('after')\nquit()",
        "try: run(Mine)\nexcept: print('after')\nfinally: print('after'); sys.exit(1)",
    ],
)
def test_none_of_it_runs_in_a_test(tmp_path, capsys, ending):
    Game(write(tmp_path / "mine.py", GAME + ending)).step()
    assert capsys.readouterr().out == "tick 1\n"


def test_play_runs_it_after_the_game(tmp_path, capsys):
    file = write(tmp_path / "mine.py", GAME + "run(Mine)\nprint('after')\nrun(Mine)\nsys.exit()")
    assert main(["play", str(file), "--headless", "--ticks", "2"]) == 0
    assert capsys.readouterr().out == "tick 1\ntick 2\nafter\n"


def test_new_names_are_still_defined(tmp_path):
    ending = "N = 1\nrun(Mine)\nN = 2\nM = N + 4\nclass Late(Scene):\n  n = N, M\nsys.exit()"
    assert Game(f"{write(tmp_path / 'mine.py', GAME + ending)}:Late").scene.n == (1, 5)


def test_it_waits_in_a_module_of_a_game_folder_too(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    write(tmp_path / "pyproject.toml", "[tool.tickwright.scenes]\nmine = 'after_run:Mine'")
    write(tmp_path / "after_run.py", GAME + "run(Mine)\nprint('after')\nsys.exit()")
    Game(tmp_path).step()
    assert capsys.readouterr().out == "tick 1\n"
    assert sys.modules.pop("after_run").Mine


def test_a_neighbour_that_can_be_played_alone_can_be_imported(tmp_path):
    write(tmp_path / "level.py", GAME + "run(Mine)\nsys.exit()")
    file = write(tmp_path / "main.py", "import level\nclass Main(level.Mine): pass")
    assert type(Game(f"{file}:Main").scene).__name__ == "Main"


def test_an_exit_before_any_game_is_no_success(tmp_path, capsys):
    file = write(tmp_path / "mine.py", GAME + "sys.exit()")
    with pytest.raises(UsageError, match="exits at line 6"):
        Game(file)
    assert [main([command, str(file)]) for command in ("check", "monkey")] == [2, 2]
