import io

import pygame
import pytest

from helpers import game_of, rgb
from tickwright._game.game import session_of
from tickwright._hosts.notebook import CellPlayer
from tickwright.events import FocusLost, KeyDown, KeyUp, MouseDown, MouseMove, Wheel


def picture(data):
    return pygame.image.load(io.BytesIO(data))


def test_a_game_and_a_frame_show_as_pictures():
    game = game_of(lambda e: e.draw_rect((0, 0, 9, 9), "red"), size=(30, 20))
    game.step()
    for shown in (picture(game._repr_png_()), picture(game.frame._repr_png_())):
        assert (shown.size, rgb(shown, 4, 4), rgb(shown, 20, 4)) == (
            (30, 20),
            (255, 0, 0),
            (0, 0, 0),
        )


def player_of(update):
    player = CellPlayer(session_of(game_of(update, size=(200, 100), background="blue")))
    return player, player.answer({"views": 1}, 0)


@pytest.mark.parametrize(
    ("sent", "seen"),
    [
        ([["keydown", "ArrowLeft", "ArrowLeft", False, True]] * 2, [KeyDown("left")]),
        ([["keydown", "KeyQ", "A", True, True], ["keyup", "KeyQ"]], [KeyDown("a"), KeyUp("a")]),
        ([["keydown", "KeyW", "ц", False, True]], [KeyDown("w")]),
        ([["keydown", "Digit1", "!", True, True]], [KeyDown("1")]),
        ([["keydown", "Semicolon", "ö", False, True]], [KeyDown("ö")]),
        ([["keydown", "Space", " ", False, True], ["blur"]], [KeyDown("space"), FocusLost()]),
        ([["keydown", "AudioVolumeUp", "AudioVolumeUp", False, True], ["keyup", "KeyA"]], []),
        ([["mouse", "down", 0.5, 0.25, 2]], [MouseMove(100, 25), MouseDown(100, 25, "right")]),
        ([["wheel", 0, -1]], [Wheel(1)]),
    ],
)
def test_a_page_s_events(sent, seen):
    events = []
    player, _ = player_of(lambda engine: events.extend(engine.events))
    player.answer({"events": sent}, 1 / 60)
    assert events == seen


def test_a_picture_is_sent_only_when_it_is_needed():
    player, (_, [first]) = player_of(lambda engine: None)
    assert picture(first).size == (200, 100) and rgb(picture(first), 5, 5)[2] > 250
    assert player.answer({}, 1 / 60)[1] == []
    assert player.answer({"views": 1}, 2 / 60)[1] == [first]
    assert [player.answer({"views": -1}, 1)[0]["over"] for _ in range(2)] == [False, True]


def test_what_it_prints_and_its_crash_go_to_the_page(capsys):
    player, (reply, _) = player_of(lambda engine: print(1 / (2 - engine.tick)))
    assert (reply["printed"], reply["over"]) == ("1.0\n", False)
    reply, _ = player.answer({}, 1 / 60)
    assert reply["over"] and reply["printed"].endswith("ZeroDivisionError: division by zero\n")
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("blinks", [False, True])
def test_only_a_scene_that_never_draws_is_told_so(blinks):
    player, _ = player_of(lambda e: e.fill("red") if blinks and e.tick < 30 else None)
    printed = "".join(player.answer({}, n / 60)[0]["printed"] for n in range(1, 70))
    assert printed.count("draws nothing") == (not blinks)
