import copy
import gc
import math
import struct
import wave

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from zero_programs import BLACK, GREEN, RED, built_ins, play, write_program

from helpers import inked, rgb, write
from tickwright import Game, events
from tickwright._game.game import session_of
from tickwright._zero.animation import TWEENS
from tickwright._zero.audio import SINE, SINE_HERTZ
from tickwright._zero.rects import Rect, ZRect

BOXES = st.tuples(
    *[st.integers(-5, 5).map(lambda n: 2 * n)] * 2, *[st.sampled_from((2, 4, 12))] * 2
)


@given(BOXES, BOXES)
def test_zrect_agrees_with_pygame(box, other):
    ours, theirs = ZRect(box), pygame.Rect(box)
    for name in ("colliderect", "contains", "union", "clip", "clamp"):
        assert getattr(ours, name)(other) == getattr(theirs, name)(other)
    for name in ("collidepoint", "move", "inflate"):
        assert getattr(ours, name)(other[:2]) == getattr(theirs, name)(other[:2])
    for name in ("center", "midbottom", "topright"):
        setattr(ours, name, other[:2])
        setattr(theirs, name, other[:2])
        assert (ours, ours.bottom, ours.midleft) == (theirs, theirs.bottom, theirs.midleft)


def test_rect_rounds_what_is_assigned():
    rect = Rect(0, 0, 4, 4)
    rect.x, rect.y, rect.speed = 0.5, -1.6, 0.5
    assert (rect.topleft, rect.speed) == ((1, -2), 0.5)


def test_an_actor_is_placed_by_its_anchor(tmp_path):
    _, zero = built_ins(tmp_path)
    assert zero.Actor("flag").pos == (10, 5)
    assert zero.Actor("flag", midbottom=(50, 50)).topleft == (40, 40)
    actor = zero.Actor("flag", (30.25, 40), anchor=("left", "bottom"))
    assert tuple(actor) == (30.25, 30, 20, 10)
    actor.image = "dot"
    actor.right += 1
    assert (actor.pos, actor.size, actor.image) == ((31.25, 40), (4, 4), "dot")
    assert (actor.distance_to((34.25, 44)), actor.angle_to((31.25, 0))) == (5, 90)
    assert actor.angle_to((0, 40)) == 180
    assert actor.collidelist([zero.Actor("dot"), copy.deepcopy(actor)]) == 1
    assert zero.Rect(30, 30, 9, 9).colliderect(actor)


@pytest.mark.parametrize("is_cleared", [True, False])
def test_an_actor_turns_about_its_anchor_and_fades(tmp_path, is_cleared):
    game, zero = built_ins(tmp_path)
    actor = zero.Actor("flag", (50, 50), anchor=("left", "top"))
    actor.angle = 90
    ghost = zero.Actor("dot")
    ghost.opacity = 0.5
    if is_cleared:
        zero.screen.clear()
    actor.draw()
    ghost.draw()
    game.step()
    picture = game.screenshot()
    assert (actor.pos, tuple(actor)) == ((50, 50), (50, 30, 10, 20))
    assert [rgb(picture, 55, y) for y in (28, 35, 45, 52)] == [BLACK, GREEN, RED, BLACK]
    assert rgb(picture, 1, 1) == pytest.approx((0, 0, 128), abs=1)


def test_a_set_of_actors_has_one_order(tmp_path):
    source = "order = [actor.x for actor in {Actor('dot', (x, 0)) for x in range(30)}]"
    assert play(tmp_path, source).scene.order == list(range(30))


def test_the_worksheet_way_to_scale_an_actor(tmp_path):
    source = """
        import pygame
        hero = Actor("dot", (50, 40))
        hero._surf = hero._orig_surf = pygame.transform.scale(hero._surf, (20, 20))
        hero._update_pos()
        def draw(): screen.clear(); hero.draw()
    """
    assert inked(play(tmp_path, source).screenshot()) == (40, 30, 20, 20)


def test_hooks_get_the_parameters_that_they_name(tmp_path):
    source = """
        seen = []
        def on_key_down(unicode, key, mod): seen.append((key.name, unicode, mod & keymods.SHIFT > 0))
        def on_key_up(key): seen.append(keyboard[key])
        def on_mouse_down(button, pos): seen.append((button.name, pos))
        def on_mouse_up(): seen.append("up")
        def on_mouse_move(rel, buttons, scale=2): seen.append((rel, mouse.RIGHT in buttons))
    """
    game = play(tmp_path, source)
    seen = game.scene.seen
    game.press("shift+1")
    game.press("enter")
    game.type("Q")
    assert seen == [
        *(("LSHIFT", "", True), ("K_1", "!", True), False, False),
        *(("RETURN", "\r", False), False, ("Q", "Q", False), False),
    ]
    seen.clear()
    game.drag((10, 10), (500, 10), button="right")
    game.send(events.Wheel(-1))
    game.step()
    assert seen == [
        *(((10, 10), False), ("RIGHT", (10, 10)), ((89, 0), True), ((0, 0), True), "up"),
        *(("WHEEL_DOWN", (99, 10)), "up"),
    ]


def test_the_keyboard_and_pygames_view_of_it(tmp_path):
    source = """
        import pygame
        def on_key_down(key): global last; last = key is keys.RSHIFT
        def update():
            global held
            held = keyboard.k_0, keyboard.rshift, pygame.key.get_pressed()[pygame.K_0], keyboard.a
    """
    game = play(tmp_path, source)
    game.key_down("0")
    game.key_down("shift")
    game.step()
    assert (game.scene.held, game.scene.last) == ((True, True, True, False), True)
    game.send(events.FocusLost())
    game.step()
    assert not any(game.scene.held)


def test_the_clock(tmp_path):
    game, zero = built_ins(tmp_path)
    seen = []

    def note(name):
        return lambda: seen.append((name, game.tick))

    def twice():
        seen.append(("twice", game.tick))
        if game.tick > 20:
            zero.clock.unschedule(twice)

    unique, never = note("unique"), note("never")
    zero.clock.schedule(note("once"), 0.1)
    zero.clock.schedule_interval(twice, 0.25)
    zero.clock.schedule(unique, 0.1)
    zero.clock.schedule_unique(unique, 1)
    zero.clock.schedule(never, 0.2)
    zero.clock.unschedule(never)
    game.step(90)
    assert seen == [("once", 6), ("twice", 15), ("twice", 30), ("unique", 60)]


def test_timers_end_with_their_object_and_never_by_the_collector(tmp_path):
    source = """
        shots = []
        class Gun:
            def __init__(self, name):
                self.name = name
                clock.schedule_interval(self.fire, 0.1)
                clock.schedule(self.fire, 5)
            def fire(self): shots.append(self.name)
        kept, dropped, stopped, knot = map(Gun, ("kept", "dropped", "stopped", "knot"))
        clock.unschedule(stopped.fire)
        knot.me = knot
        del dropped, knot
    """
    game = play(tmp_path, source)
    gc.collect(1)
    game.step(11)
    assert game.scene.shots == ["kept", "knot"] * 2


def test_animations_end_exactly_and_take_over(tmp_path):
    game, zero = built_ins(tmp_path)
    actor, ended = zero.Actor("dot", (0, 0)), []
    replaced = zero.animate(actor, pos=(9, 9), on_finished=lambda: ended.append("replaced"))
    move = zero.animate(actor, "accelerate", 0.5, lambda: ended.append(game.tick), pos=(40, 80))
    turn = zero.animate(actor, opacity=0, on_finished=lambda: ended.append("stopped"))
    game.step(15)
    assert (*actor.pos, actor.opacity) == pytest.approx((10, 20, 0.75))
    turn.stop(complete=True)
    game.step(60)
    assert (actor.pos, actor.opacity, ended) == ((40, 80), 0, [30])
    assert not (replaced.running or move.running or turn.running)


def test_the_tweens_give_pygame_zeros_values():
    measured = [0.1875, 0.0352, 0.3398, 0.0703, -0.0009, 1.1928, -0.005, 0.2659, 0.0623, 0.1011]
    assert [tween(3 / 16) for tween in TWEENS.values()] == pytest.approx(measured, abs=1e-4)


def test_sounds_loop_and_stop(tmp_path):
    game, zero = built_ins(tmp_path)
    pop = zero.sounds.pop
    pop.set_volume(0.5)
    pop.play(1)
    game.step()
    [call] = game.frame.sounds
    assert (call.name, call.volume, call.loop, pop.get_length()) == (
        "sounds/pop.wav",
        0.5,
        True,
        0.25,
    )
    assert game.step_until(lambda: [c for c in game.frame.sounds if c.action == "stop"]) == 29
    pop.play(-1)
    game.step(100)
    assert pop.get_num_channels() == 1
    pop.stop()
    assert not session_of(game).mix.loops()


def test_music_queues_pauses_and_ends(tmp_path):
    source = """
        import pygame
        ends, player = [], music
        music.set_volume(0.25)
        music.play_once("one")
        music.queue("two")
        def on_music_end(): ends.append(pygame.time.get_ticks())
    """
    game = play(tmp_path, source, ticks=15)
    music, mix = game.scene.player, session_of(game).mix
    music.pause()
    game.step(60)
    assert (music.is_playing(), mix.music_paused) == (False, True)
    music.unpause()
    game.step(60)
    assert (game.scene.ends, game.sounds) == ([1500, 1750], ["music/one.wav", "music/two.wav"])
    music.play("one")
    game.step(100)
    assert (music.is_playing(), len(game.scene.ends), mix.gain("music")) == (True, 2, 0.25)


def test_a_tone_is_a_sine_at_its_pitch(tmp_path):
    game = play(tmp_path, "tone.play('A#5', 0.5)")
    assert game.frame.sounds[0].pitch * SINE_HERTZ == pytest.approx(932.33, abs=0.01)
    assert game.step_until(lambda: not session_of(game).mix.loops()) == 29
    with wave.open(str(SINE)) as file:
        samples = struct.unpack("<8800h", file.readframes(10_000))
    sine = [12000 * math.sin(math.tau * SINE_HERTZ * n / 44100) for n in range(8800)]
    assert samples == pytest.approx(sine, abs=1)


def test_storage_is_saved_unasked_and_loaded_again(tmp_path):
    source = """
        storage.setdefault("best", [])
        def on_key_down(): storage["best"].append(7)
        def on_mouse_down(): storage.load()
        kept = storage
    """
    game = play(tmp_path, source)
    game.press("a")
    game.step(60)
    game.press("a")
    game.click(1, 1)
    assert game.scene.kept == {"best": [7]}
    game.press("a")
    session_of(game).finish()
    assert b'"best": [7, 7]' in session_of(game).saves.read("save-game.json")


def test_files_are_beside_the_program_and_a_rewind_touches_none(tmp_path):
    source = """
        import os, pickle
        class Score: points = 0
        had = os.path.exists("log.txt"), os.path.exists("best.dat"), open("level.txt").readlines()
        def on_key_down(unicode):
            global points
            print(unicode, file=open("log.txt", "a"))
            with open("best.dat", "wb") as file: pickle.dump([Score(), 5], file)
            with open("best.dat", "rb") as file: points = pickle.load(file)[1]
    """
    write(tmp_path / "level.txt", "").write_bytes("\ufeffé\r\nb".encode())
    game = Game(write_program(tmp_path, source))
    game.press("x")
    game.press("y")
    assert (tmp_path / "log.txt").read_text() == "x\ny\n"
    game.rewind(2)
    assert (tmp_path / "log.txt").read_text() == "x\ny\n"
    assert (game.scene.had, game.scene.points) == ((False, False, ["é\n", "b"]), 5)
