"""A run that began in release 0.1 measures text as that release did."""

from pathlib import Path

import pytest

from helpers import inked, skip_unless_linux
from text.probes import measure
from tickwright import Game
from tickwright._cli.main import main

FOLDER = Path(__file__).parent / "released"


def test_a_released_replay_of_many_measures_verifies(capsys):
    skip_unless_linux("SDL_ttf's widths differ elsewhere")
    assert main(["replay", str(FOLDER / "measures.replay"), "--verify", "--game", str(FOLDER)]) == 0
    assert "Verified: 240 ticks" in capsys.readouterr().out


@pytest.fixture
def carry_on(monkeypatch):
    def step(update):
        game = Game.load_replay(FOLDER / "measures.replay", game=FOLDER)
        monkeypatch.setattr(type(game.scene), "update", lambda self, engine: update(engine))
        game.step()
        return game

    return step


def test_its_text_is_drawn_within_the_old_measures(carry_on):
    text, sizes = "a small title is all it is", []

    def update(engine):
        sizes.append(engine.measure_text(text, size=13))
        engine.draw_text(text, 0, 0, size=13, width=sizes[0][0])

    x, y, width, height = inked(carry_on(update).screenshot())
    assert sizes[0][0] < measure(text, size=13)[0]
    assert 100 < x + width <= sizes[0][0] + 1 and y + height <= sizes[0][1]


def test_it_can_be_carried_on_with_what_is_new(carry_on):
    sizes = []

    def update(engine):
        engine.draw_text("[b]new", 0, 0, markup=True, italic=True, font="mono", width=90)
        sizes.extend(engine.measure_text("new", font="mono", italic=i) for i in (False, True))

    assert carry_on(update).frame.texts == ["new"]
    assert sizes == [(36, 27)] * 2
