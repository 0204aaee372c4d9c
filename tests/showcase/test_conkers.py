"""The physics example, played through its input alone."""

import pytest

from helpers import ROOT

CONKERS = ROOT / "examples/conkers/conkers.py"
SLING, POWER, GRAVITY = (150, 348), 11, 900


def shoot_at(game, pumpkin, seconds):
    """Pull the sling so that the conker would be there after that long."""
    across = (pumpkin.x - SLING[0]) / seconds * 1.06  # The air slows it.
    down = (pumpkin.y - SLING[1]) / seconds - GRAVITY * seconds / 2
    game.drag(SLING, (SLING[0] - across / POWER, SLING[1] - down / POWER))


def clear_the_level(game):
    play = game.scene
    while play.pumpkins:
        assert play.shots < 30, "The level was not cleared."
        shoot_at(game, play.pumpkins[0], (0.8, 1.3, 1.0, 1.5)[play.shots % 4])
        game.step(60)
        yield play
    game.step_until(lambda: game.scene is not play, limit=100)
    game.step()


@pytest.mark.long
def test_every_level_can_be_cleared(make_game):
    game = make_game(CONKERS)
    game.step()
    for level, button in enumerate(["Play", "Next", "Next"]):
        game.click(button)
        pumpkins = len(game.scene.pumpkins)
        game.step(90)
        assert len(game.scene.pumpkins) == pumpkins, "A tower fell by itself."
        *_, play = clear_the_level(game)
        assert play.level == level
    assert "You win!" in game.frame.texts


def test_a_gamepad_shoots_and_a_rewind_puts_the_tower_back(make_game):
    game = make_game(CONKERS)
    game.step()
    game.press("pad:a")
    game.hold("pad:left", 15)
    tick, checksum = game.tick, game.checksum()
    game.press("pad:a")
    game.step(70)
    assert "sounds/knock.wav" in game.sounds[game.sounds.index("sounds/twang.wav") :]
    game.rewind(game.tick - tick)
    assert game.checksum() == checksum
