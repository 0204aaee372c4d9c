from contextlib import closing
from random import Random

import pytest

from helpers import write
from tickwright._project.specs import spec_for
from tickwright._testing.monkey.advice import Advice
from tickwright._testing.monkey.archive import Archive
from tickwright._testing.monkey.climbing import Climb
from tickwright._testing.monkey.habits import Habits
from tickwright._testing.monkey.literals import literals_in
from tickwright._testing.monkey.moves import move, wait
from tickwright._testing.monkey.runs import Burst, Script
from tickwright._testing.monkey.stages import Rerunner, Setup
from tickwright._testing.monkey.trends import Trend, trends_in
from tickwright._testing.monkey.trials import Target

# A rock falls in one lane every half second, and X wastes a bomb.
LANES = """
    from tickwright import Scene
    GOAL = 1000
    class Lanes(Scene):
        def start(self, engine):
            self.lane, self.score, self.lives, self.bombs = 0, 0, 9, 30
        def update(self, engine):
            self.lane = engine.keys.held("right") - engine.keys.held("left")
            if engine.keys.pressed("x") and self.bombs:
                self.bombs -= 1
            if engine.tick % 30 == 0:
                if engine.random.randint(-1, 1) == self.lane:
                    self.lives -= 1
                else:
                    self.score += 10
            if self.score >= GOAL:
                engine.pop()
"""


@pytest.fixture
def stage(tmp_path):
    setup = Setup(Target.of(spec_for(write(tmp_path / "lanes.py", LANES))))
    with closing(Rerunner(setup)) as stage:
        yield stage


@pytest.fixture
def archive(stage):
    """After some play at random."""
    archive = Archive()
    for seed in range(6):
        root = archive.tree.root(0)
        archive.absorb(root, stage.work(root, Burst(seed, Advice(), 500), 30))
    return archive


def nodes_of(archive, start, steps):
    nodes = [start]
    for step in steps[1:]:
        nodes.append(archive.tree.child(nodes[-1], step.move, step.tick))
    return nodes


def test_thresholds_lie_where_a_comparison_changes_its_answer(tmp_path):
    source = """
        PRICE, TOP = 150, 9
        def rules(hero, state, bag, limit):
            return hero.gold >= PRICE, hero.gold > 7, state["wave"] == 5, len(bag) < 3, bag.n < limit
        def is_hard(game):
            return 2 < game.level <= TOP
    """
    found = literals_in((str(write(tmp_path / "rules.py", source)),)).thresholds
    assert found == {"gold": [149.5, 7.5], "wave": [5], "bag size": [2.5], "level": [2.5, 9.5]}


def test_it_tells_a_score_from_lives(archive):
    trends = trends_in("Lanes", archive.variables)
    assert {name: trend._replace(stride=0) for name, trend in trends.items()} == {
        "Lanes.score": Trend(direction=1, pull=1, stride=0, is_own=True),
        "Lanes.lives": Trend(direction=-1, pull=0, stride=0, is_own=True),
        "Lanes.bombs": Trend(direction=-1, pull=0, stride=0, is_own=True),
    }


def test_a_climb_gets_far_and_keeps_its_lives_and_bombs(stage, archive):
    habits = Habits()
    climb = Climb(archive.tree.root(0), 0, archive.variables, habits)
    for seed in range(150):
        node = climb.node
        steps = stage.work(node, Burst(seed, climb.advise(Advice()), 100), 30).steps
        if node.tick >= 600:
            break
        climb.learn(steps, nodes_of(archive, node, steps))
    values = steps[0].changes
    assert node.tick >= 600
    assert (values["Lanes.lives"], values["Lanes.bombs"]) == (9, 30)
    assert values["Lanes.score"] == node.tick // 30 * 10
    shunned = habits.harmful_inputs(Random(1))
    assert "x" in shunned and not shunned & {"left", "right"}


def test_a_climb_stands_still_where_that_takes_a_number_to_its_threshold(tmp_path):
    source = """
        from tickwright import Scene
        class Swamp(Scene):
            health, mired = 100, 0
            def update(self, engine):
                is_moving = any([engine.keys.held(key) for key in ("left", "right", "up", "down")])
                self.mired = 0 if is_moving else self.mired + 1
                if self.mired % 90 == 89:
                    self.health -= 5
                    assert self.health > 10
    """
    stage = Rerunner(Setup(Target.of(spec_for(write(tmp_path / "swamp.py", source)))))
    archive = Archive()
    root = archive.tree.root(0)
    archive.absorb(root, stage.work(root, Script([wait(30)] * 14, True), 30))
    moments = archive.moments["Swamp.health"]
    assert moments[min(moments)].tick == 360
    climb = Climb(moments[min(moments)], 0, archive.variables, Habits(), "Swamp.health")
    for seed in range(30):
        node = climb.node
        trace = stage.work(node, Burst(seed, climb.advise(Advice()), 200), 30)
        if trace.failure:
            break
        climb.learn(trace.steps, nodes_of(archive, node, trace.steps))
    assert trace.failure.kind == "AssertionError"


def test_passing_a_threshold_is_a_find_even_within_one_coarse_value(tmp_path):
    source = """
        from tickwright import Scene
        class Shop(Scene):
            gold = 0
            def update(self, engine):
                self.gold += engine.keys.pressed("a") * (1 if self.gold else 147)
            def buy(self):
                return self.gold >= 150
    """
    setup = Setup(Target.of(spec_for(write(tmp_path / "shop.py", source))))
    archive, stage = Archive(), Rerunner(setup)
    root, earn = archive.tree.root(0), [wait(5), move("press", "a")]
    for times in 1, 2, 3:
        archive.absorb(root, stage.work(root, Script([wait(1), *earn * times], True), 30))
    gains = archive.absorb(root, stage.work(root, Script([wait(1), *earn * 4], True), 30))
    assert max(gains[:-1]) == 0 and gains[-1] >= 3
