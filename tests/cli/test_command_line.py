import shutil

import pygame
import pytest

from helpers import BADGER, ROOT, rgb, tickwright, write
from tickwright import Game, UsageError
from tickwright._cli.main import main

TWO_SCENES = """
    from tickwright import Scene, run
    class First(Scene): pass
    class Second(Scene):
        def __init__(self, level=0): self.level = level
    """


@pytest.mark.parametrize(
    ("ending", "name", "level"),
    [
        ("", "First", None),
        ("run(Second, 1 + 1)", "Second", 2),
        ("if __name__ == '__main__': run(Second, 3, seed=4)", "Second", 3),
    ],
)
def test_which_scene_of_a_file_is_played(tmp_path, ending, name, level):
    scene = Game(write(tmp_path / "snake.py", TWO_SCENES + ending)).scene
    assert (type(scene).__name__, getattr(scene, "level", None)) == (name, level)


def test_files_of_one_name_do_not_clash_nor_do_their_neighbours(tmp_path):
    source = "import rules, tickwright\nclass Snake(tickwright.Scene): title = rules.NAME"
    for name in ("ann", "bob"):
        write(tmp_path / name / "rules.py", f"NAME = {name!r}")
        assert Game(write(tmp_path / name / "snake.py", source)).frame.title == name


def own_game(folder):
    write(folder / "pyproject.toml", '[tool.tickwright.scenes]\nfield = "scenes.field:Field"')
    source = """
        from tickwright import Scene
        class Field(Scene):
            size, background = (200, 100), "red"
            def update(self, engine): engine.draw("images/own.png", 100, 50)
    """
    write(folder / "scenes/__init__.py", "")
    write(folder / "scenes/field.py", source)
    (folder / "images").mkdir()
    shutil.copy(ROOT / BADGER, folder / "images/own.png")


@pytest.mark.parametrize("scene", [[], ["play", "field"], ["play", "../scenes/field.py"]])
def test_a_game_folder_plays_from_inside_it(tmp_path, scene):
    own_game(tmp_path)
    flags = "--headless", "--ticks", 1, "--screenshot", "out.png"
    done = tickwright(*scene, *flags, cwd=tmp_path / "images")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    picture = pygame.image.load(tmp_path / "images/out.png")
    assert picture.size == (200, 100)
    assert rgb(picture, 0, 0) == (255, 0, 0) != rgb(picture, 100, 50)


def test_two_game_folders_in_one_process_clash_clearly(tmp_path):
    own_game(tmp_path)
    Game("carnival")
    with pytest.raises(UsageError, match="both have a module 'scenes'"):
        Game(tmp_path)


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        (["play", "carnivl"], 2, "Did you mean 'carnival'?"),
        (["play", "snak.py"], 2, "Did you mean 'snake.py'?"),
        (["play", "snake.py:Secnd"], 2, "Did you mean 'Second'?"),
        (["play", "empty.py"], 2, "has no scene"),
        (["paly"], 2, "Did you mean 'play'?"),
        (["play"], 1, "carnival"),
        (["play", "snake", "--headless"], 1, "needs --ticks"),
        (["play", "snake", "--ticks", "soon"], 2, "not a whole number"),
        (["play", "snake", "extra"], 2, "First takes no arguments"),
        (["play", "snake", "--screenshot", "no/a.png"], 2, "there is no folder"),
    ],
)
def test_a_users_mistake_gets_a_sentence(tmp_path, monkeypatch, capsys, args, status, message):
    write(tmp_path / "snake.py", TWO_SCENES)
    write(tmp_path / "empty.py", "")
    monkeypatch.chdir(tmp_path)
    assert main(args) == status
    error = capsys.readouterr().err
    assert message in error
    assert "Traceback" not in error


def test_a_bug_in_the_game_gets_its_traceback(tmp_path, capsys):
    source = "import tickwright\nclass Bug(tickwright.Scene):\n  def update(self, engine): 1 / 0"
    assert main(["play", str(write(tmp_path / "bug.py", source)), "--headless", "--ticks=1"]) == 1
    error = capsys.readouterr().err
    assert 'bug.py", line 3' in error
    assert "ZeroDivisionError" in error


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="other systems always have a display")
def test_with_no_display_it_says_so(tmp_path):
    done = tickwright(cwd=tmp_path)
    assert done.returncode == 2
    assert "no display" in done.stderr
    assert "--headless" in done.stderr
