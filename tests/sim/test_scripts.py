import asyncio

import numpy
import pygame
import pytest

from helpers import BADGER, game_of, inked, scene_class, scripted
from tickwright import Box, Entity
from tickwright._base.easing import EASINGS


@pytest.mark.parametrize(("seconds", "ticks"), [(0, 1), (0.001, 1), (0.1, 6), (0.025, 2), (1, 60)])
def test_a_wait_is_the_nearest_number_of_ticks(seconds, ticks):
    woke = []

    async def script(engine):
        while True:
            woke.append(engine.tick)
            await engine.wait(seconds)

    scripted(script).step(2 * ticks)
    assert woke == [0, ticks, 2 * ticks]


def test_every():
    ticks = []
    game_of(lambda e: ticks.append(e.tick) if e.every(0.5) else None).step(90)
    assert ticks == [30, 60, 90]


def test_until_sees_each_press_once():
    presses = []

    async def script(engine):
        while True:
            await engine.until(lambda: engine.keys.pressed("a"))
            presses.append(engine.tick)

    game = scripted(script)
    game.press("a")
    game.press("a")
    assert presses == [1, 3]


@pytest.mark.parametrize("ease", EASINGS)
def test_a_tween_ends_exactly(ease):
    thing, ended = Entity(), []
    thing.color = (0, 0, 0)

    async def script(engine):
        await engine.tween(thing, 0.5, x=0.3, color=(1, 2, 3), ease=ease)
        ended.append((engine.tick, thing.x, thing.color))

    scripted(script).step(40)
    assert ended == [(30, 0.3, (1, 2, 3))]
    assert [EASINGS[ease](0), EASINGS[ease](1)] == pytest.approx([0, 1])


def test_the_newer_tween_takes_the_field():
    thing = Entity()

    async def script(engine):
        engine.tween(thing, 1, x=-100, y=60)
        await engine.wait(0.1)
        engine.tween(thing, 0.5, x=100)

    game = scripted(script)
    game.step(30)
    assert thing.y == 30
    game.step(60)
    assert (thing.x, thing.y) == (100, 60)


def counting(log):
    async def script(engine):
        try:
            while True:
                await engine.wait(0)
                log.append("tick")
        finally:
            log.append("ended")

    return script


@pytest.mark.parametrize("how", ["cancel", "remove", "unlist", "pop"])
def test_ways_for_a_script_to_end(how):
    log, owner, handles = [], Entity(), []

    def start(engine):
        engine.scene.objects.append(owner)
        handles.extend([engine, engine.spawn(counting(log)(engine), owner)])

    game = game_of(start=start)
    engine, script = handles
    game.step()
    {
        "cancel": script.cancel,
        "remove": lambda: engine.remove(owner),
        "unlist": game.scene.objects.clear,
        "pop": engine.pop,
    }[how]()
    game.step(3)
    assert log == ["tick"] * (2 if how == "pop" else 1) + ["ended"]
    assert script.done


def test_a_script_can_remove_its_own_owner():
    owner, log = Entity(), []

    async def script(engine):
        await engine.wait(0)
        engine.remove(owner)
        log.append("removed")
        await engine.wait(0)
        log.append("lived on")

    game_of(start=lambda e: e.spawn(script(e), owner)).step(5)
    assert log == ["removed"]


def test_scripts_pause_with_their_scene():
    log = []
    pause = scene_class(lambda e: e.pop() if e.tick == 10 else None)
    game_of(start=lambda e: (e.spawn(counting(log)(e)), e.push(pause(), below="paused"))).step(12)
    assert log.count("tick") == 2


def test_an_error_in_a_script_comes_out_of_step():
    async def script(engine):
        await engine.wait(0.1)
        raise KeyError("boom")

    game = scripted(script)
    with pytest.raises(KeyError, match="boom"):
        game.step(100)
    assert game.tick == 6


def test_a_wait_that_is_never_awaited_names_its_line():
    def update(engine):
        engine.wait(1)

    line = update.__code__.co_firstlineno + 1
    with pytest.raises(RuntimeError, match=rf"test_scripts.py, line {line}\) was never awaited"):
        game_of(update).step()


def test_other_slips():
    async def sleeper(engine):
        await asyncio.sleep(0)

    with pytest.raises(TypeError, match="no asyncio"):
        scripted(sleeper)
    with pytest.raises(TypeError, match="forget to call it"):
        game_of(start=lambda e: e.spawn(sleeper))
    with pytest.raises(AttributeError, match="Did you mean 'image_name'"):
        game_of(start=lambda e: e.tween(Entity(), 1, imagename=3))
    with pytest.raises(ValueError, match="finite number of seconds"):
        game_of(start=lambda e: e.wait(float("nan")))


@pytest.mark.parametrize(
    "make",
    [
        tuple,
        list,
        numpy.array,
        pygame.FRect,
        pygame.Color,
        Box._make,
        lambda n: pygame.Vector2(n[:2]),
    ],
)
def test_a_tween_keeps_its_fields_type(make):
    start, halfway, end = (make([n] * 4) for n in (0, 50, 100))
    game = game_of(start=lambda engine: engine.tween(engine.scene, 1, at=end), at=start)
    for expected in (halfway, end):
        game.step(30)
        assert (type(game.scene.at), list(game.scene.at)) == (type(start), list(expected))


@pytest.mark.parametrize("ease", ["back", "elastic"])
@pytest.mark.parametrize(("dark", "light"), [((0, 0, 0), (255, 255, 255)), ("black", "white")])
def test_an_overshoot_can_be_drawn(ease, dark, light):
    def update(engine):
        engine.draw(BADGER, 50, 50, scale=engine.scene.size_now, tint=engine.scene.color)
        engine.draw_text("!", 50, 50, size=engine.scene.size_now * 20)

    def start(engine):
        engine.tween(engine.scene, 0.3, ease=ease, color=light, size_now=0)

    game = game_of(update, start, color=dark, size_now=1, size=(99, 99))
    for _ in range(18):
        game.step()
        picture = game.screenshot()
    assert (game.scene.color, inked(picture)[2]) == (light, 0)


def test_a_script_can_be_awaited_and_takes_its_tween_with_it():
    thing, results = Entity(), []

    async def slide(engine, target, seconds):
        await engine.tween(target, seconds, x=60)
        return "there"

    async def both(engine):
        quick, slow = (engine.spawn(slide(engine, *how)) for how in ((Entity(), 0.5), (thing, 1)))
        results.append(await quick)
        slow.cancel()
        results.append(await slow)

    scripted(both).step(99)
    assert (results, thing.x) == (["there", None], pytest.approx(31))
