"""Tests that play the jumping example with no window, and rewind it."""

from jumping import CRATES, Jumping

from tickwright import Game


def test_a_crate_is_in_the_way() -> None:
    game = Game(Jumping)
    game.hold("right", 60)
    assert game.scene.hero.box.right == CRATES[0].left


def test_a_jump_lands_on_it() -> None:
    game = Game(Jumping)
    game.hold("right", 60)
    game.key_down("space")
    game.hold("right", 14)
    game.step_until(lambda: game.scene.hero.on_floor)
    assert game.scene.hero.box.bottom == CRATES[0].top


def test_a_tap_jumps_less_high_than_a_hold() -> None:
    game = Game(Jumping)
    game.step()
    game.hold("space", 19)
    held = game.scene.hero.y

    game.rewind(20)
    game.press("space")
    game.step(18)
    assert game.scene.hero.y > held  # A larger y is further down.
