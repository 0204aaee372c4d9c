"""Deciding where the next burst of play starts and how it plays, from what the earlier ones yielded."""

from collections import defaultdict, deque
from dataclasses import replace
from itertools import islice
from operator import truediv
from random import Random

from .actions import Action
from .advice import STYLES, Advice
from .archive import Archive
from .climb_schedule import ClimbSchedule
from .controls import NOWHERE
from .errands import Errand
from .goals import Goal
from .moves import Move, Node
from .niches import Choice, Niche, choose
from .runs import Burst, Step, Trace
from .stages import Rerunner, Stage
from .variables import Kind

BURST_TICKS = (60, 100, 100, 160, 300)
_LONGEST_BURST_TICKS = 1500
_LEAST_BURST_SECONDS = 0.03
"""Less would not repay a fork."""
_STRANGERS = 40
"""One burst in this many starts a game with a new seed, which may make another world."""
_LEAD_GAIN = 0.7
_CLIMB = "climb"


class Planner:
    def __init__(self, archive: Archive, stage: Stage, root: Node, goal: Goal | None) -> None:
        self._archive, self._stage, self._root, self._goal = archive, stage, root, goal
        self._leads: deque[Choice] = deque(maxlen=8)
        """The latest finds. One thing often leads to the next, and they are cheap to get back to."""
        self._following, self._climbs = Niche(), ClimbSchedule(archive)
        self._gains, self._ticks = (defaultdict[tuple[str, str], float](float) for _ in range(2))
        self._effects: dict[tuple[str, str], float] = {}
        self._errand: Errand | None = None
        self._bursts = 0

    def plan(self, random: Random, *, is_timed: bool) -> tuple[Choice, Burst]:
        self._bursts += 1
        ticks, variables = random.choice(BURST_TICKS), self._archive.variables
        errands, moments = self._archive.errands, self._archive.moments
        errand = self._errand = errands.choose(random, moments, self._bursts)
        choice = (
            Choice(errand.start, [], scene=errand.destination.scene)
            if errand
            else self._choose(random, ticks)
        )
        ticks *= 3 if choice.tree == "age" and choice.is_record else 1
        if isinstance(self._stage, Rerunner):  # Getting there must not be most of the work.
            ticks = max(ticks, min(_LONGEST_BURST_TICKS, choice.node.tick // 2))
        goal = self._goal.text if self._goal else None
        advice = Advice(
            variables.avatars, self._yields(), variables.still_scenes, goal, self._effects
        )
        roads = self._archive.atlas.rooms.get(choice.scene)
        avatar = variables.avatars.get(choice.scene)
        can_travel = roads and avatar and avatar.can_travel
        if errand:
            advice = replace(advice, roads=roads, destination=errand.destination)
        elif choice.tree == _CLIMB:
            advice = self._climbs.advise(advice)
            ticks = max(ticks, 200) if advice.opening else ticks
        elif random.random() < (0.35 if choice.is_record else 0.04):  # More of what led here.
            last = islice(choice.node.lineage(), random.choice((1, 1, 2, 4, 8, 16)))
            advice = replace(advice, opening=[node.move for node in last if node.move][::-1])
        elif can_travel and random.random() < (0.4 if choice.tree in ("flag", "far") else 0.25):
            advice, choice = replace(advice, roads=roads), choice._replace(heading=NOWHERE)
        else:
            advice = replace(advice, heading=choice.heading)
        return choice, Burst(random.getrandbits(48), advice, ticks, _LEAST_BURST_SECONDS * is_timed)

    def _choose(self, random: Random, ticks: int) -> Choice:
        if node := self._climbs.carry_on(random):
            return Choice(node, [], tree=_CLIMB)
        archive = self._archive
        # A goal lies beyond what is far, and not in every corner of the code.
        trees = archive.trees
        if self._goal and random.random() < 0.6:
            trees = {name: trees[name] for name in ("far", "place")}
        found = (
            choose(random, trees, archive.variables.avatars, archive.variables.ranks)
            for _ in range(3)
        )
        is_stranger = self._bursts % _STRANGERS == 2 and not self._goal
        if self._leads and not is_stranger and random.random() < 0.15 + 0.35 * self._following.heat:
            return self._leads.pop()
        if is_stranger or not (choices := list(filter(None, found))):
            root = self._root if self._bursts == 1 else archive.tree.root(random.randrange(10**6))
            return Choice(root, [])
        costs = [ticks + self._stage.distance(each.node) for each in choices]
        # What took long to reach is likely to be at the edge of what is known.
        depths = [(ticks + each.node.tick) ** 0.5 for each in choices]
        (choice,) = random.choices(choices, list(map(truediv, depths, costs)))
        if node := self._climbs.start(random, self._bursts, choice.node):
            return Choice(node, [], tree=_CLIMB)
        if choice.niches[-1].tries and random.random() < 0.3:  # It may be too late, there.
            back = choice.node.tick - random.choice((10, 30, 100))
            return choice._replace(node=choice.node.earlier(back))
        return choice

    def learn(self, choice: Choice, trace: Trace, gains: list[float]) -> None:
        ticks = trace.steps[-1].tick - choice.node.tick if trace.steps else 0
        choice.credit(sum(gains) * 100 / max(100, ticks))
        node, lead, nodes = choice.node, None, [choice.node]
        for before, step, gain in zip(trace.steps, trace.steps[1:], gains[1:], strict=False):
            assert step.move
            nodes.append(node := self._archive.tree.child(node, step.move, step.tick))
            if gain >= _LEAD_GAIN:
                lead = Choice(node, [self._following], step.heading, None, step.scenes[-1], True)
            self._note_effect(before, step)
            if step.style and before.scenes:
                key = before.scenes[-1], step.style
                self._gains[key] += gain
                self._ticks[key] += step.tick - before.tick + 2  # Looking takes time too.
                if self._ticks[key] > 20_000:  # What paid at first may not pay now.
                    self._gains[key], self._ticks[key] = self._gains[key] / 2, self._ticks[key] / 2
        if self._errand:
            self._archive.errands.learn(self._errand, trace.steps, nodes)
        elif choice.tree == _CLIMB:
            self._climbs.learn(trace.steps, nodes, has_find=lead is not None)
        if lead:
            self._leads += [lead._replace(heading=NOWHERE), lead]

    def _note_effect(self, before: Step, step: Step) -> None:
        """What does nothing here may do something elsewhere, so it is still tried now and then."""
        match step.move:
            case Move(_, Action("press" | "click", (str(name),))) if before.scenes:
                kinds = map(self._archive.variables.kinds.get, step.changes)
                is_felt = (
                    step.scenes != before.scenes
                    or bool(step.texts)
                    or step.heading != NOWHERE
                    or any(kind not in (None, Kind.CLOCK) for kind in kinds)
                )
                old = self._effects.get(key := (before.scenes[-1], name), 1)
                self._effects[key] = old + 0.25 * ((1 if is_felt else 0.15) - old)

    def _yields(self) -> dict[tuple[str, str], float]:
        yields: dict[tuple[str, str], float] = {}
        gains, ticks = self._gains, self._ticks
        for scene in dict.fromkeys(scene for scene, _ in ticks):
            keys = [(scene, style) for style in STYLES if (scene, style) in ticks]
            usual = (1 + sum(gains[key] for key in keys)) / (1 + sum(ticks[key] for key in keys))
            rates = {key: (gains[key] + 300 * usual) / (ticks[key] + 300) for key in keys}
            yields |= {key: max(0.1, rate / max(rates.values())) for key, rate in rates.items()}
        return yields
