"""The torch-lit example, played through its input alone."""

import math

import pytest

from helpers import ROOT
from tickwright.events import KeyDown

WICK = ROOT / "examples/wick/wick.py"


def started(game):
    game.step()
    game.click("Play")
    return past_the_speech(game)


def past_the_speech(game):
    for words in ("last flame", "three braziers"):
        game.step_until(lambda words=words: words in " ".join(game.frame.texts), limit=200)
        game.press("enter")
    return game


def keys_to_the_next_brazier(play):
    hero, grid = play.hero, play.grid
    goal = next((each for each in play.braziers if not each.is_lit), hero)
    if math.dist((hero.x, hero.y), (goal.x, goal.y)) < 26:
        return set()
    path = grid.find_path(grid.cell_at(hero.x, hero.y), grid.cell_at(goal.x, goal.y), True)
    x, y = grid.center_of(path[1])
    gaps = {"a": hero.x - x, "d": x - hero.x, "w": hero.y - y, "s": y - hero.y}
    return {key for key, gap in gaps.items() if gap > 3}


def play_to_the_end(game):
    play, held = game.scene, set()
    while not play.is_over:
        assert game.tick < 3000, "The game did not end."
        wanted = keys_to_the_next_brazier(play) | {"space"}
        for key in sorted(held ^ wanted):
            (game.key_down if key in wanted else game.key_up)(key)
        held = wanted
        game.step(3)
        yield play
    game.step_until(lambda: game.scene is not play, limit=90)
    game.step()


@pytest.mark.long
def test_it_can_be_won_against_hundreds_of_shades_that_keep_out_of_the_walls(make_game):
    game, most = started(make_game(WICK)), 0
    for play in play_to_the_end(game):
        most = max(most, len(play.shades))
        if game.tick % 30 < 3:
            assert not any(play.grid.is_blocked(play.grid.cell_at(*at)) for at in play.places)
    assert most >= 200
    assert "You win!" in game.frame.texts
    assert play.score > 200


def test_the_options_are_kept_and_the_keys_go_by_place(make_game):
    game = make_game(WICK)
    game.step()
    game.click("Options")
    game.set_value("Music", 0.25)
    game.set_value("Shades", "Few")
    game.click("Left")
    game.press("j")
    game.click("Done")

    game = started(make_game(WICK))
    hero = game.scene.hero
    x, y = hero.x, hero.y
    game.send(KeyDown("z", place="w"))
    game.hold("j", 5)
    assert hero.x < x and hero.y < y
    game.press("escape")
    game.click("Options")
    assert {"25%", "Few", "J, Pad left stick left"} <= set(game.frame.texts)


def test_the_level_can_be_the_first_scene(make_game):
    game = past_the_speech(make_game(f"{WICK}:Play"))
    x = game.scene.hero.x
    game.hold("a", 5)
    game.step(300)
    assert game.scene.hero.x < x and game.scene.shades
    assert game.sounds.count("sounds/music.wav") == 1
