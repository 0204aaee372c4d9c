from random import Random

import pytest

from helpers import write
from tickwright._project.specs import spec_for
from tickwright._testing.monkey.advice import Advice
from tickwright._testing.monkey.archive import Archive
from tickwright._testing.monkey.moves import wait
from tickwright._testing.monkey.runs import Burst, Script, Trace
from tickwright._testing.monkey.stages import Rerunner, Setup
from tickwright._testing.monkey.trials import Target

# Three rooms with the same coordinates. The door is in the first, and the key in the last.
ROOMS = """
    from tickwright import Scene
    class Rooms(Scene):
        def start(self, engine):
            self.x, self.y, self.screen, self.keys = 200, 200, 0, 0
        def update(self, engine):
            held = engine.keys.held
            self.x += 8 * (held("right") - held("left"))
            self.y = min(400, max(0, self.y + 8 * (held("down") - held("up"))))
            if 0 <= self.screen + self.x // 400 < 3:
                self.screen, self.x = self.screen + self.x // 400, self.x % 400
            self.x = min(399, max(0, self.x))
            if self.screen == 2 and self.y > 350:
                self.keys = 1
            if self.screen == 0 and self.y < 50:
                if self.keys:
                    raise ValueError("open")
"""
WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def walk(*legs):
    return [wait(5, [key]) for key, moves in legs for _ in range(moves)]


@pytest.fixture
def stage(tmp_path):
    return Rerunner(Setup(Target.of(spec_for(write(tmp_path / "rooms.py", ROOMS)))))


@pytest.fixture
def archive(stage):
    """It has been to the door with no key, and on another run to the key."""
    archive = Archive()
    there_and_back = [("right", 20), ("up", 2), ("down", 2), ("left", 20)]
    runs = [there_and_back] * 12 + [[("up", 5)], [("right", 20), ("down", 5)]]
    for legs in runs:
        root = archive.tree.root(0)
        trace = stage.work(root, Script([wait(1), *walk(*legs)], True), 30)
        trace.steps[2:] = [s._replace(heading=WAYS[s.move.held[0]]) for s in trace.steps[2:]]
        archive.absorb(root, trace)
    return archive


def test_it_tells_rooms_apart_and_knows_the_ways_between_them(archive):
    assert archive.variables.avatars["Rooms"].rooms == ("Rooms.screen",)
    rooms = archive.atlas.rooms["Rooms"]
    assert [sorted(rooms[n,].ways_out) for n in range(3)] == [[(1,)], [(0,), (2,)], [(1,)]]


def test_a_run_that_imported_other_files_does_not_make_it_forget(archive, tmp_path):
    paths = {name: str(write(tmp_path / name, "far = gold > 5")) for name in ("a.py", "b.py")}
    archive.absorb(archive.tree.root(0), Trace(paths=paths))
    assert {"gold", "screen"} <= archive.variables.thresholds.keys()
    assert any(archive.errands.choose(Random(n), archive.moments, 14) for n in range(50))


def test_it_takes_a_key_back_through_the_rooms_to_the_door_that_asked_for_it(stage, archive):
    random = Random(0)
    errands = [archive.errands.choose(random, archive.moments, 14) for _ in range(100)]
    (errand,) = {each for each in errands if each}
    assert (errand.destination.room, errand.probe) == ((0,), "rooms.py:16")
    advice = Advice(
        archive.variables.avatars,
        roads=archive.atlas.rooms["Rooms"],
        destination=errand.destination,
    )
    failures = [stage.work(errand.start, Burst(n, advice, 60), 30).failure for n in range(5)]
    assert [each and each.message for each in failures].count("open") >= 3
