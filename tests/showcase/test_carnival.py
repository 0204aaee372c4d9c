import math

import pytest

from helpers import rgb
from scenes.carnival import WinterCarnival
from sprites import DanceStep, DancingBadger, FrozenStatue, StarshipRobot
from tickwright import Game


def test_the_first_frame():
    game = Game(WinterCarnival)
    kinds = [FrozenStatue] * 2 + [StarshipRobot] * 2 + [DancingBadger] * 4
    assert [type(thing) for thing in game.scene.objects] == kinds
    game.step()
    assert (game.frame.title, game.frame.size) == ("P05 Winter Carnival", (800, 600))
    assert [(c.image, round(c.x, 2), round(c.y, 2), c.facing_right) for c in game.frame.images] == [
        ("images/frozenStatue.png", 600, 100, True),
        ("images/frozenStatue.png", 200, 500, True),
        ("images/starshipRobot.png", 5.92, 0.99, True),
        ("images/starshipRobot.png", 794.31, 301.9, False),
        *[("images/dancingBadger.png", x, 268, False) for x in (302, 366, 430, 494)],
    ]
    assert rgb(game.screenshot(), 799, 599) == (150, 225, 225)
    assert [thing.box[2:] for thing in game.scene.objects[1:5:1]] == [
        (400, 193),
        (64, 111),
        (64, 111),
        (64, 83),
    ]


def test_the_robots_turn_on_ticks_101_and_105():
    game = Game(WinterCarnival)
    turned = {}
    for _ in range(110):
        game.step()
        for index, robot in enumerate(game.scene.objects[2:4]):
            if robot.destination == robot.begin_and_end[0]:
                turned.setdefault(index, game.tick)
    assert turned == {0: 101, 1: 105}


def test_a_step_takes_32_ticks_and_the_dance_never_drifts():
    game = Game(WinterCarnival)
    badger = game.scene.objects[4]
    places = []
    for _ in range(10):
        game.step(32)
        places.append(((badger.x - 304) / 64, (badger.y - 268) / 64))
    row = [-1, 0, 1, 0, 0]
    assert places == list(zip(row * 2, [0, 0, 0, 0, 1, 1, 1, 1, 1, 0], strict=True))
    game.step(320 * 50)
    assert (badger.x, badger.y, badger.step_index) == (304, 268, 1)


@pytest.mark.parametrize(("distance", "arrived"), [(12, False), (11.9, True), (0, True)])
def test_arriving_is_judged_before_the_move(distance, arrived):
    robot = StarshipRobot(((0, 0), (distance, 0)))
    assert robot.move_toward_destination() is arrived
    assert robot.is_facing_right is (distance > 0)
    assert math.isclose(robot.x, 6 if distance else 0)


def test_short_dances():
    assert DancingBadger((0, 0), [DanceStep.UP]).step_index == 0
    assert DancingBadger((0, 0), [DanceStep.UP]).destination == (0, -64)
    with pytest.raises(ValueError, match="at least one step"):
        DancingBadger((0, 0), [])


def test_how_it_looks(make_game, assert_picture):
    game = make_game(WinterCarnival)
    game.step_until(lambda: game.scene.objects[4].y > 300)
    assert_picture(game)
