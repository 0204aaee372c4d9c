"""The example games, played through their input alone. The bots look, but never touch."""

import numpy as np
import pygame
import pytest

from helpers import ROOT, pixels
from tickwright import Box

PLATFORMER = ROOT / "examples/platformer/platformer.py"
SHOOTER = ROOT / "examples/shooter/shooter.py"
both = pytest.mark.parametrize("path", [PLATFORMER, SHOOTER], ids=lambda path: path.stem)
MOVES = np.array([(x, y) for x in (0, -1, 1) for y in (0, -1, 1)])


def started(game):
    game.step()
    game.click("Play")
    return game


def drive(game, bot, every, limit=6000):
    """Hold the keys that the bot asks for until a menu opens, and yield after each move."""
    play, held = game.scene, set()
    while game.scene is play:
        assert game.tick < limit, "The game did not end."
        wanted = bot(play)
        for key in sorted(held ^ wanted):
            (game.key_down if key in wanted else game.key_up)(key)
        held = wanted
        game.step(every)
        yield play
    for key in sorted(held):
        game.key_up(key)
    game.step()


def named(play, *names):
    return [item for item in play.objects if type(item).__name__ in names]


def runner(play):
    """Run right, and jump at a wall, a gap or a beetle. Wait for the lift, and ride it to the top."""
    hero, (lift,) = play.hero, named(play, "Lift")
    if hero.x > lift.x - 4 and hero.y > lift.bottom - lift.rise:
        return set()

    def is_solid(dx, dy):
        return any(play.ground.boxes_in(Box(hero.x + dx, hero.y + dy, 1, 1)))

    def is_gap(dx):
        return not is_solid(dx, play.map.box.bottom - hero.y - 8)

    if not (hero.slide and hero.on_floor):
        if hero.dy < 0:
            return {"right", "space"}
        return set() if is_gap(24) and not is_gap(0) else {"right"}
    is_near = any(0 < b.x - hero.x < 30 and abs(b.y - hero.y) < 8 for b in named(play, "Beetle"))
    return {"right", "space"} if is_near or is_gap(6) or hero.slide.on_wall else {"right"}


def pilot(play):
    """Stay under an enemy, by the move that keeps clearest of where the bullets will be."""
    here = np.array([play.ship.x, play.ship.y])
    goal = next((enemy.x for enemy in named(play, "Enemy", "Boss") if enemy.y < 480), 360), 600
    rows = np.vstack([bullets.rows for bullets in play.hostile])
    rows = rows[(abs(rows[:, :2] - here) < 70).all(axis=1)]
    steps = 3 * MOVES / np.maximum(1, np.hypot(*MOVES.T))[:, None]
    cost = np.hypot(*(here + 4 * steps - goal).T)
    for ticks in (2, 4, 6, 9):
        gaps = (here + ticks * steps)[:, None] - (rows[:, :2] + ticks * rows[:, 2:])
        cost += 200 / ticks * np.maximum(0, 14 - np.linalg.norm(gaps, axis=2)).sum(axis=1)
    x, y = MOVES[cost.argmin()]
    return {"space", ("", "right", "left")[x], ("", "down", "up")[y]} - {""}


def check_win(game, score, next_game):
    assert "You win!" in game.frame.texts
    assert score > 0
    next_game.step()
    assert f"Best {score}" in next_game.frame.texts


def test_the_platformer_can_be_won_and_keeps_the_score(make_game):
    game, slants, ride = started(make_game(PLATFORMER)), set(), []
    for play in drive(game, runner, 1):
        if (slide := play.hero.slide) and slide.on_floor:
            slants.add(round(slide.normal[0], 2))
            if slide.floor in named(play, "Lift"):
                ride.append(play.hero.y)
    assert slants == {-0.71, -0.45, 0, 0.71}
    assert ride[0] - ride[-1] > 48  # Higher than it can jump.
    check_win(game, play.score, make_game(PLATFORMER))


def test_the_platformer_is_enlarged_by_a_whole_number(make_game):
    game = started(make_game(PLATFORMER))
    game.step(40)
    large = game.screenshot((2000, 1200)).subsurface(40, 60, 1920, 1080)
    assert pixels(large) == pixels(pygame.transform.scale_by(game.screenshot(), 2))


@pytest.mark.long
def test_the_shooter_can_be_won_through_thousands_of_bullets(make_game):
    game, most = started(make_game(SHOOTER)), 0
    for play in drive(game, pilot, 4):
        most = max(most, sum(len(bullets.rows) for bullets in play.hostile))
    assert most > 2000
    check_win(game, play.score, make_game(SHOOTER))


@pytest.mark.parametrize(
    ("path", "bot"),
    [
        (PLATFORMER, lambda play: {"right"}),
        (SHOOTER, lambda play: {"up"} if play.ship.y > 230 else set()),
    ],
    ids=["platformer", "shooter"],
)
def test_careless_play_loses_and_may_try_again(make_game, path, bot):
    game = started(make_game(path))
    *_, play = drive(game, bot, 4)
    assert "Game over" in game.frame.texts
    game.click("Play again")
    assert type(game.scene) is type(play)
    assert not game.scene.is_over


@both
def test_pause_holds_the_game_still(make_game, path):
    game = started(make_game(path))
    (player,) = named(game.scene, "Hero", "Ship")
    game.press("escape")
    x = player.x
    game.hold("right", 20)
    assert "Paused" in game.frame.texts
    assert player.x == x
    game.press("escape")
    game.hold("right", 20)
    assert player.x > x


@both
def test_a_rewind_gives_the_earlier_checksum(make_game, path):
    game = started(make_game(path))
    game.key_down("space")
    game.hold("right", 80)
    tick, checksum = game.tick, game.checksum()
    game.hold("left", 40)
    assert game.checksum() != checksum
    game.rewind(game.tick - tick)
    assert game.checksum() == checksum
