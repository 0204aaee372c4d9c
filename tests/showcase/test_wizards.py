from itertools import pairwise

import pytest

from helpers import answer, game_of
from scenes.wizards import WizardController, Wizards
from sprites import Wizard
from tickwright import Game

QUESTION = "Number of repeats, between 1 and 3 (inclusive)"


def cells(controller):
    return tuple((w.cell_x, w.cell_y) for w in (controller.wizard1, controller.wizard2))


@pytest.mark.parametrize(("repeats", "column"), [(1, 9), (2, 0), (3, 9)])
def test_the_exhibition(repeats, column):
    game = Game(Wizards)
    controller = game.scenes[0].controller
    answer(game, f" {repeats} ")
    changes, captions = [(game.tick, cells(controller))], []
    while "Ta-da!" not in game.frame.texts:
        game.step()
        if cells(controller) != changes[-1][1]:
            changes.append((game.tick, cells(controller)))
        if game.frame.texts not in captions[-1:]:
            captions.append(game.frame.texts)
    assert len(changes) == 44 * repeats
    assert {later[0] - earlier[0] for earlier, later in pairwise(changes)} == {6}
    assert [state[0] for _, state in changes[:5]] == [(0, 1), (0, 2), (9, 2), (9, 1), (9, 2)]
    assert changes[10][1] == ((9, 5), (9, 2))
    moves = ["Fly", "Switch tracks", "Slither", "Switch tracks", "Fly"]
    assert captions[:-1] == [
        [m, f"Repeat {n + 1} of {repeats}"] for n in range(repeats) for m in moves
    ]
    assert cells(controller) == ((column, 2), (column, 5))
    assert [(call.x, call.y) for call in game.frame.images[1:]] == [
        (column * 80, 160),
        (column * 80, 400),
    ]
    game.press("enter")
    assert (cells(controller), QUESTION in game.frame.texts) == (((0, 2), (0, 5)), True)


@pytest.mark.parametrize("text", ["", "0", "4", "two", "1.5", "-1"])
def test_a_wrong_answer_is_asked_again_and_cancel_leaves(text):
    game = Game(Wizards)
    answer(game, text)
    assert {QUESTION, "Please give a whole number from 1 to 3."} <= set(game.frame.texts)
    game.click("Cancel")
    assert game.over


def test_a_move_runs_in_any_scene_and_the_persona_glides():
    wizard = Wizard(3)
    move = WizardController(wizard, Wizard(4)).travel(wizard, True)
    game = game_of(start=lambda e: (e.scene.objects.append(wizard), e.spawn(move)))
    game.step(4)
    assert (wizard.cell_x, wizard.persona.x) == (9, 360)
