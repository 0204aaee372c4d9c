import pygame
import pytest

from helpers import HELD_DEADLINE, ROOT, game_of, python, scene_class, solid, write

LAMP = """
    from tickwright import Game, Scene
    class Lamp(Scene):
        size, background = (20, 10), {}
    def test_lamp(make_game, assert_picture):
        game = make_game(Lamp)
        game.step()
        assert_picture(game)
"""


def test_a_picture_changes_only_on_the_flag(tmp_path):
    def run(color, *flags):
        write(tmp_path / "test_lamp.py", LAMP.format(color))
        return python("-B", "-m", "pytest", *flags, cwd=tmp_path).stdout

    assert "no such picture yet" in run((100, 0, 0))
    assert "1 passed" in run((100, 0, 0), "--update-pictures")
    assert "1 passed" in run((102, 0, 0))
    failed = run((103, 0, 0))
    assert "200 pixels differ by more than 2" in failed
    kept = sorted(tmp_path.glob(".pytest_cache/d/tickwright/*/*"))
    assert [path.name for path in kept] == ["game-1.png", "game-1.replay", "test_lamp.png"]
    assert all(str(path) in failed for path in kept)
    assert pygame.image.load(kept[2]).size == (76, 10)


def test_marking_students_games_under_xdist(tmp_path):
    loop = "while True: sys.start_deadline()"
    for name, line in (("good", "pass"), ("loops", loop), ("exits", "sys.exit(3)")):
        source = "import sys, tickwright\nclass S(tickwright.Scene):\n  def update(self, e):\n"
        source += f"    {line}"
        write(tmp_path / f"zoë-{name}.py", source)
    source = """
        import pytest
        @pytest.mark.fresh_process(seconds=0.5)
        @pytest.mark.parametrize("name", ["loops", "exits", "good"])
        def test_mark(make_game, name, pytestconfig):
            make_game(f"{pytestconfig.getoption('student')}-{name}.py").step()
    """
    write(tmp_path / "test_marks.py", source)
    option = "def pytest_addoption(parser): parser.addoption('--student')"
    write(tmp_path / "conftest.py", HELD_DEADLINE + option)
    arguments = "-m", "pytest", "-n", 2, "--student", "zoë"
    output = python(*arguments, cwd=tmp_path, TICKWRIGHT_LONG_TICKS="1").stdout
    assert "The test did not finish in 0.5 seconds" in output
    assert "2 failed, 1 passed" in output
    assert f'loops.py", line 4, in update\n    {loop}' in output
    assert "exits.py:4: SystemExit" in output
    assert "session.py" not in output


def test_it_costs_other_projects_no_import(tmp_path):
    source = """
        import sys
        def test_alone():
            assert "tickwright._testing.pytest.plugin" in sys.modules and "pygame" not in sys.modules
    """
    write(tmp_path / "test_other.py", source)
    assert python("-m", "pytest", cwd=tmp_path).returncode == 0


def test_step_until_has_a_limit():
    game = game_of()
    assert game.step_until(lambda: game.tick == 5) == 5
    with pytest.raises(AssertionError, match="10 ticks had passed"):
        game.step_until(lambda: False, limit=10)


def test_pictures_are_numbered_and_a_damaged_one_is_named(tmp_path):
    source = """
        import pygame
        def test_two(assert_picture):
            assert_picture(pygame.Surface((1, 1)))
            assert_picture(pygame.Surface((2, 2)))
    """
    write(tmp_path / "test_a.py", source)
    write(tmp_path / "pictures/test_a/test_two-2.png", "no picture")
    pygame.image.save(solid((1, 1), "black"), tmp_path / "pictures/test_a/test_two.png")
    assert "test_two-2.png: it can't be read" in python("-m", "pytest", cwd=tmp_path).stdout


def test_games_share_saves_but_a_clone_or_a_rewind_has_its_own(make_game):
    def update(engine):
        engine.storage.save("ticks", count := engine.storage.load("ticks", 0) + 1)
        engine.draw_text(count, 0, 0)

    make_game(scene_class(update)).step(10)
    game = make_game(scene_class(update))
    game.step(3)
    game.clone().step(50)
    game.step()
    assert game.frame.texts == ["14"]
    game.rewind(2)
    game.step()
    assert game.frame.texts == ["13"]


def test_a_folder_that_exists_can_be_written_to_in_scratch(make_game, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    make_game(scene_class(start=lambda e: e.storage.write_text("maps/new.txt", "kept apart")))
    assert (tmp_path / "maps/new.txt").read_text() == "kept apart"
    assert not (ROOT / "maps/new.txt").exists()
    with pytest.raises(FileNotFoundError):
        make_game(scene_class(start=lambda e: e.storage.write_text("absent/new.txt", "")))
