"""Keys by place, other layouts, the sideways wheel, and capturing a control."""

import shutil
import subprocess

import pygame
import pytest

from desktop import eventually
from helpers import game_of, write
from tickwright._platform.sdl.events import Translator
from tickwright._testing.monkey.actions import actions_of
from tickwright.events import KeyDown, KeyUp, MouseDown, PadAxis, SideWheel, Wheel
from tickwright.widgets import Button

PROBE = """
    from tickwright import Scene
    class Probe(Scene):
        size = 100, 100
        def update(self, engine):
            engine.fill("navy")  # Or a hint about a blank scene would join the output.
            if engine.tick == 1: print("ready")
            for event in engine.events:
                if type(event).__name__ == "KeyDown":
                    engine.actions.bind("by name", event.key)
                    engine.actions.bind("by place", "pos:" + event.place)
                    if engine.actions.pressed("by name") and engine.actions.pressed("by place"):
                        print(event.place, event.key)
            if engine.mouse.wheel_x: print("sideways", engine.mouse.wheel_x)
"""
TYPING_BLOCK = [*range(10, 22), *range(24, 36), *range(38, 50), *range(51, 62), 94]


@pytest.mark.skipif(not shutil.which("setxkbmap"), reason="needs setxkbmap")
@pytest.mark.parametrize(
    ("layout", "some"),
    [
        ("de", {";": "ö", "-": "ß", "y": "z", "=": "=", "iso": "<"}),
        ("fr", {"w": "z", "a": "q", "'": "ù", "`": "²", "1": "1"}),
        ("ru", {"w": "w", ";": "ж", ".": "ю", "/": "."}),
    ],
)
def test_every_key_of_a_layout_has_a_name_and_a_place_of_its_own(desktop, tmp_path, layout, some):
    subprocess.run(["setxkbmap", layout], env=desktop.env, check=True)
    desktop.play("play", write(tmp_path / "probe.py", PROBE))
    eventually(lambda: "ready" in desktop.output)
    desktop.xdotool("key", "--delay", "2", *TYPING_BLOCK)
    eventually(lambda: "iso" in desktop.output)
    desktop.xdotool("mousemove", "--window", desktop.window, 9, 9, "click", 7)
    eventually(lambda: "sideways 1" in desktop.output)
    names = dict(line.split() for line in desktop.output.splitlines()[1:-1])
    assert len(set(names.values())) == len(TYPING_BLOCK)
    assert some.items() <= names.items()


def watching(engine):
    ways = ("held", "pressed", "released")
    for name in ("pos:w", "w", "z", "ctrl+pos:w"):
        if state := "".join(way[0] for way in ways if getattr(engine.keys, way)(name)):
            engine.shared.setdefault("seen", []).append(f"{name} {state}")
    engine.scene.seen = engine.shared.get("seen")


def test_a_place_is_apart_from_a_name_and_survives_a_rewind():
    game = game_of(watching)
    for event in (KeyDown("z", place="w"), KeyUp("z"), KeyDown("w", place="z"), KeyUp("w")):
        game.send(event)
        game.step()
    expected = ["pos:w hp", "z hp", "pos:w r", "z r", "w hp", "w r"]
    assert game.scene.seen == game.clone().scene.seen == expected


def test_a_test_presses_a_place_on_a_us_keyboard():
    game = game_of(watching)
    game.press("ctrl+pos:w")
    assert game.scene.seen[:3] == ["pos:w hp", "w hp", "ctrl+pos:w hp"]


def test_a_place_is_not_compared_but_the_monkey_writes_it():
    event = KeyDown("z", place="w")
    assert (event, repr(event)) == (KeyDown("z"), "KeyDown(key='z')")
    assert str(actions_of([(1, event)], 1)[0]) == 'game.send(KeyDown("z", place="w"))'


@pytest.mark.parametrize(("name", "hint"), [("pos:W", "'pos:w'"), ("pos:ö", "US"), ("Ö", "'ö'")])
def test_a_wrong_name_gets_a_hint(name, hint):
    with pytest.raises(ValueError, match=hint):
        game_of().press(name)


def test_a_touchpad_scrolls_both_ways_at_once(monkeypatch):
    posted = []
    monkeypatch.setattr(pygame.event, "post", posted.append)
    translate = Translator(lambda point: point).translate
    assert translate(pygame.Event(pygame.MOUSEWHEEL, precise_x=-0.5, precise_y=2)) == Wheel(2)
    assert list(map(translate, posted)) == [SideWheel(-0.5)]


def rebinding(way):
    async def rebind(engine):
        engine.scene.log.append("asked")
        engine.actions.bind("jump", await engine.until(getattr(engine.actions, way)))
        engine.scene.jump = engine.actions.bindings["jump"]

    def start(engine):
        engine.actions.bind("jump", "j")
        engine.scene.log = []
        engine.scene.button = Button("Jump", lambda: rebind(engine), box=(0, 0, 99, 99))
        engine.scene.button.focus()

    def update(engine):
        actions = engine.actions
        if engine.keys.pressed("escape") or actions.held("jump") or actions.released("jump"):
            engine.scene.log.append("acted")
        engine.scene.button.update(engine)

    game = game_of(update, start)
    game.click("Jump")
    return game


@pytest.mark.parametrize("way", ["any_pressed", "capture"])
@pytest.mark.parametrize("control", ["space", "escape", "ö", "pad:a", "mouse:left"])
def test_a_captured_control_does_nothing_else(way, control):
    game = rebinding(way)
    if control == "mouse:left":
        game.click(5, 5)
    else:
        game.hold(control, 40)
    assert (game.scene.jump, game.scene.log) == ([control], ["asked"])
    if control == "mouse:left":
        game.send(MouseDown(500, 500))
    else:
        game.key_down(control)
    game.step()
    assert "acted" in game.scene.log


def test_a_captured_stick_counts_again_once_it_has_been_let_go():
    game = rebinding("capture")
    for level, log in ((0.6, []), (1, []), (0, []), (1, ["acted"])):
        game.send(PadAxis("right_x", level))
        game.step()
        assert game.scene.log[1:] == log


def test_asking_whether_anything_was_pressed_takes_nothing():
    def update(engine):
        engine.scene.seen = engine.actions.any_pressed(), engine.keys.pressed("a")

    game = game_of(update)
    game.key_down("a")
    game.step()
    assert game.scene.seen == ("a", True)
