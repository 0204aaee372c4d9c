from itertools import pairwise

import pytest

from helpers import answer, game_of, rgb, scripted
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


def test_by_mouse_alone():
    game = Game(Wizards)
    controller = game.scenes[0].controller
    game.click("1")
    game.step_until(lambda: "Start over" in game.frame.texts)
    game.click("Start over")
    game.step(2)
    game.click("3")
    game.step(8)
    assert (controller.num_of_repeats, controller.repeat) == (3, 1)
    game.click("Leave")
    assert game.over


def test_moves_can_be_called_on_the_class():
    a, b, ticks = Wizard(2), Wizard(5), []

    class Short(WizardController):
        LAST_CELL = 2

    async def script(engine):
        for move in (
            WizardController.jump(a),
            WizardController.travel(a, True),
            Short.travel(wizard=b, is_magic=False),
            WizardController.switch_track(a, b),
            WizardController.delay(250),
            WizardController.jump(WizardController(a, b), a),
        ):
            await move
            ticks.append(engine.tick)

    scripted(script).step(70)
    assert ticks == [12, 18, 30, 36, 51, 63]
    assert cells(WizardController(a, b)) == ((9, 5), (2, 2))
    assert not hasattr(WizardController, "move")


@pytest.mark.parametrize(("move", "changes"), [("fly_wizards", 10), ("slither_wizards", 22)])
def test_flying_and_slithering(move, changes):
    controller = WizardController(Wizard(2), Wizard(5))
    game = scripted(lambda engine: getattr(controller, move)())
    seen = [cells(controller)]
    for _ in range(30):
        game.step(6)
        seen += {cells(controller)} - {seen[-1]}
    assert (len(seen), seen[-1]) == (changes, ((9, 2), (9, 5)))


@pytest.mark.parametrize(
    ("text", "number", "is_valid"),
    [(" 3", 3, True), ("1", 1, True), ("7", 7, False), ("1.5", 0, False), ("", 0, False)],
)
def test_prompting_asks_once(text, number, is_valid):
    controller, answers = WizardController(Wizard(2), Wizard(5)), []

    async def script(engine):
        answers.append(await controller.prompt_for_num_of_repeats())

    answer(game := scripted(script), text)
    assert (answers, len(game.scenes)) == ([number], 1)
    assert controller.is_valid_num_of_repeats(number) is is_valid


def test_magic_glows_and_fades():
    game = Game(Wizards)
    game.step()
    before = rgb(game.screenshot(), 400, 208)
    answer(game, "1")
    game.step(20)
    assert rgb(game.screenshot(), 400, 208)[2] > before[2] + 60
    game.step(40)
    assert rgb(game.screenshot(), 400, 208) == before
