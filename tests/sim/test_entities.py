import copy
from dataclasses import dataclass

import pytest

from helpers import BADGER, game_of
from tickwright import Box, Entity, Game, Scene


def game_with(*objects):
    return game_of(start=lambda engine: engine.scene.objects.extend(objects))


@dataclass
class Actor:
    act: object = None
    updates: int = 0

    def update(self, engine):
        self.updates += 1
        if self.act:
            self.act(engine)


def test_changing_the_list_during_a_tick_skips_nobody():
    a, b, c, d, new = (Actor() for _ in range(5))
    a.act = lambda e: (e.remove(a), e.remove(a), e.remove(c), e.scene.objects.insert(0, new))
    game = game_with(a, b, c, d)
    game.step(2)
    assert [actor.updates for actor in (a, b, c, d, new)] == [1, 2, 0, 2, 1]


def test_a_loop_of_the_games_own_can_remove_as_it_goes():
    def update(engine):
        engine.scene.objects = [Actor() for _ in range(5)]
        for actor in engine.scene.objects:
            engine.remove(actor)

    game = game_of(update)
    game.step()
    assert game.scene.objects == []


def test_removal_is_by_identity():
    first, second = Actor(), Actor()
    game = game_of(lambda e: e.remove(second), lambda e: e.scene.objects.extend([first, second]))
    game.step(2)
    assert [id(actor) for actor in game.scene.objects] == [id(first)]


def test_a_box_has_the_images_size_unless_told_otherwise():
    class Small(Entity):
        box = (10, 20)

    class Field(Scene):
        def __init__(self):
            self.badger = Entity(100, 100, BADGER)

    badger = Game(Field).scene.badger
    assert badger.box == Box(68, 58.5, 64, 83)
    assert Small(0, 0).box == (-5, -10, 10, 20)
    assert badger.overlaps(Small(136, 100))
    assert not badger.overlaps(Small(137, 100))
    assert copy.deepcopy(badger).x == 100
    badger.box = (2, 2)
    assert badger.box == (99, 99, 2, 2)


def test_an_entity_from_outside_learns_its_size_in_play():
    badger = Entity(0, 0, BADGER)
    with pytest.raises(ValueError, match="in no game yet"):
        _ = badger.box
    game_with(badger).step()
    assert badger.box.w == 64


@pytest.mark.parametrize("base", [Entity, object, Scene])
@pytest.mark.parametrize("name", ["updte", "Update", "udpate", "on_update"])
def test_a_misspelt_update(base, name):
    kind = type("Hero", (base,), {name: lambda self, engine: None})
    with pytest.raises(TypeError, match=rf"Hero\.{name} .*line \d+.* Did you mean 'update'"):
        (Game(kind) if base is Scene else game_with(kind())).step()


def test_a_helper_with_a_similar_name_is_left_alone():
    class Sky(Scene):
        def update(self, engine):
            self.stars(engine)

        def stars(self, engine):
            engine.fill("white")

    class Counter(Entity):
        image_name = BADGER

        def updated(self):
            return self.x

        def report(self):
            return self.updated()

    for game in (Game(Sky), game_with(Counter())):
        game.step(2)
        assert len(game.frame.shapes + game.frame.images) == 1


@pytest.mark.parametrize("base", [Entity, Scene])
def test_an_async_update_names_its_line(base):
    class Hero(base):
        async def update(self, engine):
            pass

    line = Hero.update.__code__.co_firstlineno
    with pytest.raises(TypeError, match=rf"test_entities.py, line {line}\) can't be async"):
        (Game(Hero) if base is Scene else game_with(Hero())).step()


def test_other_slips():
    class NoEngine(Entity):
        def update(self):
            pass

    with pytest.raises(TypeError, match=r"must be `def update\(self, engine\)`"):
        game_with(NoEngine()).step()
    with pytest.raises(TypeError, match=r"Did you mean Entity\(\.\.\.\)"):
        game_with(Entity).step()
    with pytest.raises(TypeError, match="did you mean 'background'"):
        game_of(backgroud="red")
    with pytest.raises(AttributeError, match="nothing"):
        game_with(Actor(lambda engine: engine.nothing)).step()
