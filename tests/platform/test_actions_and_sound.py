import array
import time

import pygame
import pytest

from helpers import game_of
from tickwright import Game
from tickwright._platform.sdl import gamepads
from tickwright._platform.sdl.mixer import SdlMixer
from tickwright._platform.speaker import Speaker
from tickwright.events import MouseDown, PadAdded, PadAxis, PadDown, PadRemoved, PadUp

COIN = "sounds/coin.wav"


def watching(*controls):
    seen = []

    def update(engine):
        actions = engine.actions
        state = "p" * actions.pressed("go") + "r" * actions.released("go")
        seen.append((actions.value("go"), state, actions.pads))

    game = game_of(update, lambda engine: engine.actions.bind("go", *controls))

    def after(*events):
        for event in events:
            game.send(event)
        game.step()
        return seen[-1]

    return after


def test_a_stick_has_a_dead_zone_and_unplugging_releases_it():
    after = watching("d", "pad:left_stick_right")
    assert after(PadAdded(2)) == after(PadAxis("left_x", 0.2, 2)) == (0, "", [2])
    assert after(PadAxis("left_x", 0.625, 2)) == (0.5, "p", [2])
    assert after(PadRemoved(2)) == (0, "r", [])


def test_each_player_can_have_a_pad_and_a_tap_is_seen():
    after = watching("pad2:a", "mouse:right")
    assert after(PadDown("a", 1))[:2] == (0, "")
    assert after(PadDown("a", 2), PadUp("a", 2))[:2] == (0, "pr")
    assert after(MouseDown(0, 0, "right"))[:2] == (1, "p")


def test_rebinding():
    async def rebind(engine):
        engine.actions.bind("jump", await engine.until(engine.actions.any_pressed))
        engine.scene.bindings = engine.actions.bindings

    game = game_of(start=lambda engine: engine.spawn(rebind(engine)))
    tap(game, "y")
    assert game.scene.bindings == {"jump": ["pad:y"]}
    with pytest.raises(ValueError, match="Did you mean 'start'"):
        watching("pad:strat")
    with pytest.raises(ValueError, match="no action 'jump'"):
        game_of(lambda engine: engine.actions.pressed("jump")).step()


def tap(game, *buttons):
    for button in buttons:
        for event in (PadDown(button), PadUp(button)):
            game.send(event)
            game.step(3)


def test_the_showcase_by_gamepad():
    game = Game("menu")
    tap(game, "right", "a", "a", "right", *["right_shoulder"] * 8, "a", "down", "a")
    assert [thing.name for thing in game.scene.adventure.dungeon.inventory] == ["copper coin"]
    assert game.sounds == ["sounds/step.wav", COIN]
    tap(game, "b", "right", "a", "down", "a", "up", "up", "a")
    assert "Repeat 1 of 2" in game.frame.texts
    tap(game, "b", "back", "left", "a", "a")
    assert len(game.scene.model.characters) == 1
    assert game._session.stack.shared_state.mix.muted


def test_sdl_pads_get_the_lowest_free_number(monkeypatch):
    class Device:
        def __init__(self, index):
            self.get_instance_id = lambda: 100 + index
            self.as_joystick = lambda: self

    monkeypatch.setattr(gamepads._controllers(), "Controller", Device)
    translate = gamepads.Gamepads().translate
    events = [
        pygame.Event(pygame.CONTROLLERDEVICEADDED, device_index=0),
        pygame.Event(pygame.CONTROLLERDEVICEADDED, device_index=1),
        pygame.Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=100),
        pygame.Event(pygame.CONTROLLERDEVICEADDED, device_index=2),
        pygame.Event(
            pygame.CONTROLLERBUTTONDOWN, instance_id=101, button=pygame.CONTROLLER_BUTTON_DPAD_LEFT
        ),
        pygame.Event(
            pygame.CONTROLLERAXISMOTION,
            instance_id=102,
            axis=pygame.CONTROLLER_AXIS_RIGHTY,
            value=-32768,
        ),
    ]
    assert [translate(event) for event in events] == [
        *(PadAdded(1), PadAdded(2), PadRemoved(1), PadAdded(1)),
        *(PadDown("left", 2), PadAxis("right_y", -1, 1)),
    ]


def test_sounds_are_entries_in_the_frame():
    def update(engine):
        engine.audio.music(COIN, volume=0.5, fade=2)
        if engine.tick == 2:
            engine.audio.play(COIN, loop=True)

    game, heard = game_of(update), []
    for _ in range(3):
        game.step()
        heard.append([call[:5] for call in game.frame.sounds])
    assert heard == [[(COIN, "music", 0.5, True, 2)], [(COIN, "play", 1, True, 0)], []]
    with pytest.raises(ValueError, match=f"Did you mean '{COIN}'"):
        game_of(lambda engine: engine.audio.play("coin")).step()


@pytest.mark.parametrize(("verb", "muted"), [("play", False), ("music", False), ("play", True)])
def test_what_reaches_the_sound_card(tmp_path, monkeypatch, verb, muted):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "out.raw"))

    def start(engine):
        engine.audio.muted = muted
        getattr(engine.audio, verb)(COIN, volume=0.5, loop=False)

    game, speaker = game_of(start=start), Speaker(SdlMixer())
    game.step()
    speaker.play(game.frame.sounds, game._session.stack.shared_state.mix)
    while pygame.mixer.get_busy() or pygame.mixer.music.get_busy():
        time.sleep(0.01)
    speaker._mixer.close()
    peak = max(map(abs, array.array("h", (tmp_path / "out.raw").read_bytes())))
    assert peak == pytest.approx(0 if muted else 0.08 * 32767, rel=0.1)


def test_no_sound_card_is_silence(monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    monkeypatch.setenv("AUDIODEV", "no-such-card")
    game = game_of(lambda engine: engine.audio.play(COIN))
    game.step()
    Speaker(SdlMixer()).play(game.frame.sounds, game._session.stack.shared_state.mix)
    assert (pygame.mixer.get_init(), capfd.readouterr().err) == (None, "")


def levels(update, ticks):
    """The volumes of the first channel and of the music, after that many ticks."""
    game, speaker = game_of(update), Speaker(SdlMixer())
    try:
        for _ in range(ticks):
            game.step()
            speaker.play(game.frame.sounds, game._session.stack.shared_state.mix)
        channel, music = pygame.Channel(0), pygame.mixer.music
        return channel.get_volume() * channel.get_busy(), music.get_volume() * music.get_busy()
    finally:
        speaker._mixer.close()


def test_a_quiet_loop_outlasts_any_number_of_other_effects():
    def update(engine):
        is_first = engine.tick == 1
        engine.audio.play(COIN, volume=0.25 if is_first else 1, loop=is_first, fade=0.1)

    assert levels(update, 50)[0] == 0.25


@pytest.mark.parametrize(
    ("plan", "level"),
    [
        ({1: (COIN, 1, 0), 11: (COIN, 0.5, 1)}, 0.75),
        ({1: (COIN, 1, 0), 5: (None, 1, 3), 11: (COIN, 1, 0.1)}, 1),
        ({1: (COIN, 1, 0), 5: (None, 1, 3), 11: ("sounds/step.wav", 0.5, 0.1)}, 0.5),
    ],
)
def test_a_new_fade_of_the_music_takes_over(plan, level):
    def update(engine):
        if engine.tick in plan:
            name, volume, fade = plan[engine.tick]
            engine.audio.music(name, volume=volume, fade=fade)

    assert levels(update, 40)[1] == pytest.approx(level, abs=0.02)


def test_paused_music_waits_and_goes_on():
    game, speaker = game_of(start=lambda engine: engine.audio.music(COIN)), Speaker(SdlMixer())
    mix, heard = game._session.mix, []
    try:
        for mix.music_paused in (False, True, True, False):
            game.step()
            speaker.play(game.frame.sounds, mix)
            heard.append(pygame.mixer.music.get_busy())
    finally:
        speaker._mixer.close()
    assert heard == [True, False, False, True]


def test_rebinding_with_two_pads_keeps_them_apart():
    game = game_of(lambda engine: setattr(engine.scene, "got", engine.actions.any_pressed()))
    game.send(PadAdded(1))
    game.send(PadDown("x", 2))
    game.step()
    assert game.scene.got == "pad2:x"
