"""Each step does what the page says, with the code that the page has given up to there."""

import runpy
import sys

import pytest

from helpers import python, tickwright, write
from tickwright._cli.main import main
from tools.manual.tutorial import patched, steps, write_folder


@pytest.fixture(scope="module")
def files():
    return steps()


@pytest.fixture
def play(files, tmp_path, make_game):
    return lambda number: make_game(write_folder(files[number], tmp_path))


def places(game, name):
    return [(call.x, call.y) for call in game.frame.images if call.image == f"images/{name}.png"]


def drop(game, kind):
    """One of the game's own things, right on the hero."""
    module = sys.modules[type(game.scene).__module__]
    game.scene.objects.append(getattr(module, kind)(game.scene.hero.x, 340))
    game.step()


def lose(game):
    for _ in range(3):
        drop(game, "Rock")
    game.step(2)


def test_1_a_window(play):
    game = play(1)
    game.step()
    assert (game.frame.size, game.frame.texts) == ((768, 432), ["Starfall"])


def test_2_images(play):
    game = play(2)
    game.step()
    assert [call.image for call in game.frame.images] == ["images/night.png", "images/hero.png"]


def test_3_keys(play):
    game = play(3)
    game.hold("right", 60)
    assert places(game, "hero") == [(384 + 360, 360)]


def test_4_an_entity(play):
    game = play(4)
    game.hold("left", 10)
    assert places(game, "hero") == [(324, 360)]
    assert game.frame.images[-1].facing_right is False


def test_5_a_star_falls_and_goes(play):
    game = play(5)
    game.step(10)
    assert places(game, "star") == [(500, 6)]
    game.step(160)
    assert list(game.scene.objects) == [game.scene.hero]


def test_6_two_stars_a_second(play):
    game = play(6)
    game.step(125)
    assert len({x for x, _ in places(game, "star")}) == 4


@pytest.mark.parametrize(("number", "sounds"), [(7, []), (8, ["sounds/coin.wav"])])
def test_7_and_8_a_catch_scores_once_and_rings(play, number, sounds):
    game = play(number)
    drop(game, "Star")
    game.step(5)
    assert (game.frame.texts, game.sounds) == (["Score 1"], sounds)


def test_9_a_rock_takes_a_heart(play):
    game = play(9)
    drop(game, "Rock")
    assert (len(places(game, "heart")), game.sounds) == (2, ["sounds/hurt.wav"])
    game.step(50)
    assert places(game, "rock")


def test_10_a_script_starts_afresh(play):
    game = play(10)
    lose(game)
    assert "Game over" in game.frame.texts
    assert game.step_until(lambda: game.scene.lives == 3) == pytest.approx(120, abs=2)


def test_11_a_dialog_waits(play):
    game = play(11)
    lose(game)
    game.step(130)
    assert game.frame.texts.count("Game over") == 1
    game.press("enter")
    assert game.scene.lives == 3


def test_12_the_best_score_outlives_the_game(play):
    first = play(12)
    drop(first, "Star")
    lose(first)
    second = play(12)
    lose(second)
    assert {"Stars caught: 0", "Your best: 1"} <= set(second.frame.texts)


def test_13_sparks(play):
    game = play(13)
    drop(game, "Star")
    assert game.scene.sparks.count == 40


def readers_tests(files, name, folder, monkeypatch):
    write_folder(files, folder)
    monkeypatch.syspath_prepend(folder)
    try:
        found = runpy.run_path(str(folder / "tests" / name))
        module = sys.modules["catch"]
    finally:
        sys.modules.pop("catch", None)
    monkeypatch.setitem(sys.modules, "catch", module)
    return [test for name, test in found.items() if name.startswith("test_")]


def test_14_the_readers_tests_pass(files, tmp_path, monkeypatch, make_game):
    tests = readers_tests(files[14], "test_catch.py", tmp_path, monkeypatch)
    assert len(tests) == 3
    for test in tests:
        test(make_game)


def test_15_the_bug_is_there_until_it_is_fixed(files, play, tmp_path, monkeypatch, make_game):
    game = play(14)
    game.hold("left", 100)
    assert game.scene.hero.x == -216
    [test] = readers_tests(files[15], "test_edges.py", tmp_path, monkeypatch)
    test(make_game)


def test_17_the_folder_names_the_readers_game(files):
    assert b'[tool.tickwright.scenes]\ncatch = "catch:Catch"\n' in files[17]["pyproject.toml"]


def test_a_change_that_does_not_fit_is_refused():
    with pytest.raises(ValueError, match="fits in 0 places"):
        patched("x = 1\n", "-x = 2\n+x = 3\n")


@pytest.mark.long
def test_the_commands_in_a_real_folder(files, tmp_path):
    assert main(["new", str(tmp_path)]) == 0
    source = write_folder(files[17], tmp_path).read_text("utf-8")
    assert tickwright("--headless", "--ticks", 60, cwd=tmp_path).returncode == 0
    hunt = "monkey", "catch.py", "--ticks", 800, "--seed", 1
    assert tickwright(*hunt, cwd=tmp_path).returncode == 0

    write(tmp_path / "catch.py", source.replace("scene.lives -=", "scene.lifes -="))
    assert "no attribute 'lifes' (catch.py, line 42)" in tickwright(*hunt, cwd=tmp_path).stdout
    write(tmp_path / "catch.py", source + "\n")  # Another length, so no stale bytecode is used.
    assert "6 passed" in python("-m", "pytest", cwd=tmp_path).stdout
