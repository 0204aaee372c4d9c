import gc
import tracemalloc

import numpy
import pytest

from helpers import game_of, python, solid, write
from scenes.carnival import WinterCarnival
from tickwright import Game, Scene, UsageError
from tickwright._session.playback import Record
from tickwright.events import KeyDown, MouseMove


class Dice(Scene):
    def __init__(self, rolls=None):
        self.rolls = [] if rolls is None else rolls

    def update(self, engine):
        self.rolls.append(engine.random.random())


def test_a_game_is_a_function_of_its_seed():
    games = [Game(Dice, seed=seed) for seed in (1, 1, 2, -1)]
    for _ in range(5):
        for game in games:
            game.step()
    assert games[0].checksum() == games[1].checksum()
    assert len({game.checksum() for game in games}) == 3


def test_arguments_are_copied_json():
    rolls = [1]
    Game(Dice, rolls).step()
    assert rolls == [1]
    with pytest.raises(TypeError, match="must be JSON values"):
        Game(Dice, {1})
    with pytest.raises(UsageError, match=r"Dice takes the arguments \(rolls\), but was given 2"):
        Game(Dice, 1, 2)
    with pytest.raises(TypeError, match="Pass the class"):
        Game(Dice())


def test_the_checksum_sees_public_state_at_any_depth():
    game = game_of()
    node = game.scene.chain = {}
    for _ in range(5_000):
        node["next"] = node = {"back": node}
    game.scene.grid = numpy.zeros((3, 3))
    sums = [game.checksum()]
    game.scene._private = 1
    assert game.checksum() == sums[0]
    for change in (lambda: node.update(end=1), lambda: game.scene.grid.fill(1)):
        change()
        sums.append(game.checksum())
    assert len(set(sums)) == 3


def test_the_checksum_is_equal_across_processes(tmp_path):
    source = """
        from tickwright import Entity, Game, Scene
        class Zoo(Scene):
            def start(self, engine):
                self.words = {"ant", "bee", "cat", frozenset({"x", "y"})}
                self.herd = {Entity(x) for x in range(20)}
                self.by_word = dict.fromkeys({"one", "two", "three"})
                self.opaque = [object(), lambda: 0, engine, self]
        print(Game(Zoo).checksum())
    """
    file = write(tmp_path / "zoo.py", source)
    (checksum,) = {python(file, PYTHONHASHSEED=seed).stdout for seed in "123"}
    assert len(checksum) == 33


def test_the_input_log_holds_busy_ticks_only():
    game = game_of()
    for tick in range(3000):
        game.send(MouseMove(tick, 1))
        game.step(2)
    game.key_down("a")
    game.step()
    log = list(Record.of(game._session).events())
    assert (len(log), log[1], log[-1]) == (3001, (3, MouseMove(1, 1)), (6001, KeyDown("a")))


def test_memory_is_flat_without_input():
    game = Game(WinterCarnival)
    tracemalloc.start()
    held = []
    for _ in range(2):
        game.step(15_000)
        gc.collect()  # It empties CPython's free lists, whose length depends on earlier tests.
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert held[1] - held[0] < 15_000  # A byte a tick. The watchdog's thread comes and goes.


def test_importing_is_silent_and_opens_nothing():
    code = "from tickwright import *; import sys, pygame\n"
    code += "print(pygame.display.get_init(), 'numpy' in sys.modules)"
    assert python("-c", code).stdout == "False False\n"


def test_the_checksum_sees_added_pixels():
    def painted(color):
        return game_of(start=lambda e: e.add_image("a", solid((9, 9), color))).checksum()

    assert painted("red") == painted("red") != painted("blue")
