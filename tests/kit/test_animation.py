import json

import pygame
import pytest

from helpers import BADGER, game_of, inked, scene_class, solid, write
from tickwright import Game
from tickwright.animation import Animation
from tickwright.particles import Particles

PLAYER = """
    from tickwright import Scene
    from tickwright.animation import Animation
    class Show(Scene):
        size = (8, 8)
        def start(self, engine): self.animation = Animation.aseprite(engine, "art/hero.json")
        def update(self, engine): engine.draw(self.animation.image, 4, 4)
"""


def exported(folder, tag, as_hash=False, encoding="utf-8", **first_frame):
    frames = [{"frame": {"x": 4 * n, "y": 0, "w": 4, "h": 4}, "duration": 50} for n in range(3)]
    frames[0].update(first_frame)
    meta = {"image": "C:\\art\\hero.png", "frameTags": [{"name": "go", "from": 0, "to": 2, **tag}]}
    listed = {f"hero {10 - n}": frame for n, frame in enumerate(frames)} if as_hash else frames
    (folder / "art").mkdir()
    (folder / "art/hero.json").write_text(json.dumps({"frames": listed, "meta": meta}), encoding)
    pygame.image.save(solid((12, 4), "red"), folder / "art/hero.png")
    return Game(write(folder / "show.py", PLAYER))


def cells_shown(game, count, ticks):
    shown = ""
    for _ in range(count):
        game.step(ticks)
        shown += str(int(game.frame.images[0].image.split("#")[1].split(",")[0]) // 4)
    return shown


@pytest.mark.parametrize(("as_hash", "encoding"), [(False, "utf-8"), (True, "utf-8-sig")])
@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ({}, "0120120"),
        ({"direction": "reverse"}, "2102102"),
        ({"direction": "pingpong"}, "0121012"),
        ({"direction": "pingpong_reverse"}, "2101210"),
        ({"repeat": "2"}, "0120122"),
        ({"direction": "pingpong", "repeat": "2"}, "0121000"),
    ],
)
def test_aseprite_tags(tmp_path, tag, expected, as_hash, encoding):
    game = exported(tmp_path, tag, as_hash, encoding)
    assert cells_shown(game, 7, 3) == expected
    assert game.scene.animation.done is ("repeat" in tag)


def test_a_trimmed_frame_keeps_its_place_and_its_duration(tmp_path):
    trim = {"spriteSourceSize": {"x": 3, "y": 1}, "sourceSize": {"w": 8, "h": 8}, "trimmed": True}
    game = exported(tmp_path, {}, duration=100, **trim)
    assert cells_shown(game, 2, 3) == "00"
    assert inked(game.screenshot()) == (3, 1, 4, 4)


def test_a_bad_sheet_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"'art/hero.json' .* 'go' runs past its 3 frames"):
        exported(tmp_path, {"to": 3})


def test_a_grid_and_changing_clips():
    def start(engine):
        engine.add_image("sheet", solid((12, 4), "red"))
        engine.scene.hero = Animation.grid(
            engine, "sheet", (4, 4), {"run": [1, 2], "fall": [0]}, fps=30
        )

    def update(engine):
        engine.scene.hero.play("run" if engine.tick < 6 else "fall")
        engine.draw(engine.scene.hero.image, 0, 0)

    game = game_of(update, start)
    assert cells_shown(game, 6, 1) == "112210"
    with pytest.raises(ValueError, match="Did you mean 'run'"):
        game.scene.hero.play("rn")


def test_timers_pause_with_their_scene():
    fired = []
    pause = scene_class(lambda e: e.pop() if e.tick == 10 else None)

    def start(engine):
        engine.after(0.1, lambda: fired.append(game.tick), repeat=True)
        engine.after(0.1, lambda: fired.append("once"))
        engine.push(pause(), below="paused")

    game = game_of(start=start)
    game.step(25)
    assert fired == [16, "once", 22]


def test_hit_stop_and_slow_motion_keep_the_picture_and_every_press():
    presses = []

    def update(engine):
        engine.draw_text(engine.tick, 0, 0)
        presses.extend([engine.tick] * engine.keys.pressed("a"))
        if engine.tick == 1:
            engine.freeze(0.1)
            engine.speed = 0.25

    game = game_of(update)
    game.step()
    game.press("a")
    game.step(7)
    assert (game.frame.texts, presses) == (["1"], [])
    game.step(9)
    assert (game.frame.texts, presses) == (["4"], [2])


def test_particles_fly_fall_fade_and_replay():
    def start(engine):
        engine.scene.objects = [
            Particles(speed=60, angle=0, gravity=3600, life=0.2, limit=7),
            Particles(),
        ]
        for particles in engine.scene.objects:
            particles.burst(engine, 10, 0, 9)

    game = game_of(start=start)
    game.step(3)
    assert [(call.x, call.y, call.opacity) for call in game.frame.images[:7]] == [
        (13, 6, 7 / 8)
    ] * 7
    assert len(game.frame.images) == 16
    assert game.clone().checksum() == game.checksum()
    game.step(45)
    assert game.frame.images == []


def test_slow_motion_does_not_delay_a_dialogs_answer():
    async def script(engine):
        engine.speed = 0.1
        await engine.ask("Again?")
        engine.pop()

    game = game_of(start=lambda engine: engine.spawn(script(engine)))
    game.click("OK")
    assert game.over


def test_input_held_for_a_frozen_scene_keeps_its_count_and_its_places():
    seen = []

    def update(engine):
        seen.extend(["a"] * engine.keys.pressed("a") + [engine.mouse.x] * engine.mouse.pressed())
        if engine.tick == 1:
            engine.freeze(1)

    game = game_of(update)
    game.step()
    game.press("a")
    game.press("a")
    game.click(10, 0)
    game.click(20, 0)
    game.step(70)
    assert seen == ["a", "a", 10, 20]


@pytest.mark.parametrize("gravity", [3600, (0, 3600), [0, 3600], pygame.Vector2(0, 3600)])
def test_gravity_is_a_number_or_any_pair(gravity):
    def start(engine):
        engine.scene.objects.append(Particles(speed=0, gravity=gravity))
        engine.scene.objects[0].burst(engine, 0, 0, 1)

    game = game_of(start=start)
    game.step(2)
    assert [(call.x, call.y) for call in game.frame.images] == [(0, 3)]


@pytest.mark.parametrize("duration", [float("inf"), "long", None])
def test_a_duration_that_is_no_time_names_the_sheet(tmp_path, duration):
    with pytest.raises(ValueError, match=r"art/hero\.json"):
        exported(tmp_path, {}, duration=duration)


def test_presses_in_a_freeze_come_in_turn_and_are_seen_held():
    controls, seen = ["right", "pad:right_trigger", "down", "pad:right_trigger"], []

    def start(engine):
        engine.freeze(0.5)
        for control in controls:
            engine.actions.bind(control, control)

    def update(engine):
        engine.draw_text("Ready?", 0, 0)
        actions = engine.actions
        seen.extend(
            name for name in actions.bindings if actions.pressed(name) and actions.held(name)
        )

    game = game_of(update, start)
    game.step()
    for control in controls:
        game.press(control)
    assert (seen, game.frame.texts) == ([], ["Ready?"])
    game.step(30)
    assert seen == controls


@pytest.mark.parametrize(("below", "cells"), [("hidden", "012345"), ("paused", "012222")])
def test_an_animation_goes_on_in_the_scene_that_it_is_carried_to(below, cells):
    seen = []

    def show(engine):
        seen.append(int(engine.shared["hero"].image.split("#")[1].split(",")[0]))

    def update(engine):
        show(engine)
        if engine.tick == 3:
            engine.push(scene_class(show)(), below=below)

    def start(engine):
        engine.shared["hero"] = Animation.grid(engine, BADGER, (1, 60), fps=60)

    game_of(update, start).step(6)
    assert "".join(map(str, seen)) == cells


def test_a_looping_clip_that_is_to_play_once_starts_over():
    game = game_of(start=lambda e: setattr(e.scene, "boom", Animation.grid(e, BADGER, (32, 60))))
    game.step(100)
    game.scene.boom.play("all", loop=False)
    assert game.step_until(lambda: game.scene.boom.done) == 12
