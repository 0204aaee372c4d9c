import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import game_of, scene_class
from tickwright._platform.sdl.events import Translator
from tickwright.events import (
    FocusLost,
    KeyDown,
    KeyUp,
    MouseDown,
    MouseUp,
    PadDown,
    PadUp,
    TextInput,
    Wheel,
)


def watching(key):
    seen = []
    ways = ("held", "pressed", "released")
    game = game_of(lambda e: seen.append("".join(w[0] for w in ways if getattr(e.keys, w)(key))))
    return game, seen


def test_hold_then_release():
    game, seen = watching("left")
    game.hold("left", 3)
    game.step()
    assert seen == ["hp", "h", "h", "r", ""]


def test_a_tap_between_two_ticks_is_seen_once():
    game, seen = watching("a")
    game.key_down("a")
    game.key_up("a")
    game.step(3)
    assert seen == ["pr", "", ""]


def test_losing_focus_releases_keys():
    game, seen = watching("a")
    game.key_down("a")
    game.step()
    game.send(FocusLost())
    game.step(2)
    assert seen == ["hp", "r", ""]


@pytest.mark.parametrize(
    ("asked", "pressed", "expected"),
    [
        ("ctrl+s", "ctrl+s", ["hp", "r"]),
        ("ctrl+s", "s", ["", ""]),
        ("s", "ctrl+s", ["hp", "r"]),
        ("shift+ctrl+z", "ctrl+shift+z", ["hp", "r"]),
        ("ctrl++", "ctrl++", ["hp", "r"]),
        ("+", "+", ["hp", "r"]),
    ],
)
def test_chords(asked, pressed, expected):
    game, seen = watching(asked)
    game.press(pressed)
    assert seen == expected


def test_repeat_is_counted_in_ticks():
    ticks = []
    game = game_of(lambda e: ticks.append(e.tick) if e.keys.pressed("a", repeat=True) else None)
    game.hold("a", 32)
    game.step(10)
    assert ticks == [1, 25, 28, 31]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("rihgt", "right"), ("return", "enter"), ("A", "a"), ("ctlr+s", "ctrl"), (" ", "space")],
)
def test_a_misspelt_key(typed, meant):
    with pytest.raises(ValueError, match=f"Did you mean '{meant}'"):
        game_of(lambda engine: engine.keys.held(typed)).step()
    with pytest.raises(ValueError, match=f"Did you mean '{meant}'"):
        game_of().press(typed)


def test_the_mouse():
    seen = []

    def update(engine):
        mouse = engine.mouse
        seen.append(
            (mouse.x, mouse.y, mouse.pressed(), mouse.held(), mouse.released(), mouse.wheel)
        )

    game = game_of(update)
    game.send(Wheel(1))
    game.send(Wheel(2))
    game.click(3, 4)
    assert seen == [(3, 4, True, True, False, 3), (3, 4, False, False, True, 0)]


keys = st.sampled_from(["a", "b", "ctrl"])
happenings = st.one_of(st.builds(KeyDown, keys), st.builds(KeyUp, keys), st.just(FocusLost()))


@given(st.lists(st.lists(happenings, max_size=5), max_size=20))
def test_key_state_agrees_with_a_plain_model(ticks):
    game, seen = watching("a")
    down = False
    for events in ticks:
        went_down = came_up = False
        for event in events:
            game.send(event)
            if event == KeyDown("a") and not down:
                down = went_down = True
            elif event in (KeyUp("a"), FocusLost()) and down:
                down, came_up = False, True
        game.step()
        assert seen[-1] == "h" * down + "p" * went_down + "r" * came_up


def test_the_key_that_opens_a_scene_is_not_passed_on_but_others_stay_held():
    seen = []
    inner = scene_class(lambda e: seen.append((e.keys.held("t"), e.keys.held("up"), [*e.events])))
    game = game_of(lambda e: e.push(inner()) and None if e.keys.pressed("t") else None)
    game.key_down("up")
    game.step()
    game.key_down("t")
    game.step()
    for event in (TextInput("t"), KeyUp("t"), TextInput("t")):
        game.send(event)
        game.step()
    assert seen == [(False, True, []), (False, True, []), (False, True, [TextInput("t")])]


def test_the_click_that_opens_a_scene_does_not_end_in_it():
    seen = []
    inner = scene_class(lambda e: seen.extend(e.events))
    game = game_of(lambda e: e.push(inner()) and None if e.mouse.pressed() else None)
    game.click(1, 1)
    game.click(2, 2)
    assert [e for e in seen if isinstance(e, MouseUp | MouseDown)] == [
        MouseDown(2, 2),
        MouseUp(2, 2),
    ]


def test_sdl_keys_get_our_names():
    translate = Translator(lambda point: point).translate

    def key(kind, code, place):
        return translate(pygame.Event(kind, key=code, scancode=place))

    assert key(pygame.KEYDOWN, pygame.K_RETURN, 40) == KeyDown("enter")
    assert key(pygame.KEYDOWN, pygame.K_SPACE, 44) == KeyDown("space")
    assert key(pygame.KEYDOWN, pygame.K_BACKSPACE, 42) == KeyDown("backspace")
    assert key(pygame.KEYDOWN, ord("ц"), pygame.KSCAN_W) == KeyDown("w")
    key(pygame.KEYDOWN, pygame.K_LSHIFT, 225)
    key(pygame.KEYDOWN, pygame.K_RSHIFT, 229)
    assert key(pygame.KEYUP, pygame.K_LSHIFT, 225) is None
    assert key(pygame.KEYUP, pygame.K_RSHIFT, 229) == KeyUp("shift")


@pytest.mark.parametrize("below", ["hidden", "paused", "running"])
@pytest.mark.parametrize(
    ("control", "down", "up"),
    [
        ("right", KeyDown("right"), KeyUp("right")),
        ("mouse:left", MouseDown(1, 1), MouseUp(1, 1)),
        ("pad:x", PadDown("x"), PadUp("x")),
    ],
)
def test_a_release_under_another_scene_is_reported_once(below, control, down, up):
    releases = []
    cover = scene_class(lambda engine: engine.tick == 5 and engine.pop())

    def update(engine):
        releases.append(engine.actions.released("go"))
        assert not engine.keys.released("p")
        if engine.keys.pressed("p"):
            engine.push(cover(), below=below)

    game = game_of(update, lambda engine: engine.actions.bind("go", control))
    game.send(down)
    game.step()
    game.press("p")
    game.send(up)
    game.step(9)
    assert (sum(releases), len(game.scenes)) == (1, 1)


def test_a_diagonal_is_no_longer_than_a_straight_move():
    ways, seen = ("left", "right", "up", "down"), []

    def update(engine):
        for way in ways:
            engine.actions.bind(way, way)
        seen.append(engine.actions.vector(*ways))

    game = game_of(update)
    game.key_down("left")
    game.step()
    game.press("down")
    assert seen == [(-1, 0), pytest.approx((-(0.5**0.5), 0.5**0.5)), (-1, 0)]
