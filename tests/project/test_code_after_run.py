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
        "def show(): print(name)\nrun(Mine)\nname = input('after')\nshow()",
        "class B(Scene):\n  def f(s): os.sep\nrun(Mine)\nimport os\nos.fspath(print('after'))",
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


@pytest.mark.parametrize("start", ["run(Late)", "if __name__ == '__main__': run(Late)"])
@pytest.mark.parametrize(
    "setup",
    [
        "LEVELS = list(range(2))",
        "one = int('1')\nLEVELS = [0, one]",
        "LEVELS, other = [0, 1], 2",
        "LEVELS = []\nfor n in range(2): LEVELS.append(n)",
        "try: LEVELS = [0, int('1')]\nexcept ValueError: pass",
        "count = int('2')\nLEVELS = [0] * count\nLEVELS[1] = 1",
    ],
)
def test_what_the_game_lacks_is_still_set_up(tmp_path, capsys, start, setup):
    late = (
        "def levels(): return LEVELS\nclass Late(Scene):\n  def update(s, e): print(levels(), s.n)"
    )
    ending = f"{late}\n{start}\n{setup}\nLate.n = 3\nprint('after', LEVELS)\nsys.exit()"
    Game(write(tmp_path / "mine.py", GAME + ending)).step()
    assert capsys.readouterr().out == "[0, 1] 3\n"


def test_an_empty_list_is_filled_first_unless_the_game_fills_it(tmp_path):
    late = "class Late(Scene):\n  def start(s, e): log.append(LEVELS[0]); s.log = log"
    ending = f"LEVELS, log = [], []\n{late}\nrun(Late)\nLEVELS.append(1)\nlog.append('after')"
    assert Game(write(tmp_path / "mine.py", GAME + ending)).scene.log == [1]


def test_a_neighbour_goes_on_past_its_guard(tmp_path):
    write(tmp_path / "stage.py", GAME + "if __name__ == '__main__': run(Mine)\nN = int('2')")
    file = write(tmp_path / "main.py", "import stage\nclass Main(stage.Mine): n = stage.N")
    assert Game(file).scene.n == 2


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
