"""Playing well, by hill climbing: each burst goes on from the best state so far.

A search for what is new spends its lives on the way. This gets to the late parts of a game with
some to spare, and saves up for what is dear.
"""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from .advice import Advice
from .habits import Habits
from .moves import Move, Node, wait
from .observing import SCENE_TICK
from .runs import Step
from .trends import LIFE_WORTH, Trend, trends_in
from .variables import Variables

_TICK_WORTH = 0.002
_LEAST_STEP = 0.04
_MOST_FOOTHOLDS = 60
_PATIENCE = 18
"""A climb ends after this many bursts with no progress, or up to three times as many in danger."""
_LOOKAHEAD_TICKS = 20
"""A state is worth no more than what follows it, since it may be just before a hit."""


@dataclass
class _Foothold:
    node: Node
    parent: "_Foothold | None" = None
    gain: float = 0
    worth: float = 0
    """Its gain, and something for having lasted."""
    tries: int = 0

    def promise(self) -> float:
        """One that is tried in vain may be doomed, so it gives way to earlier ones."""
        return self.worth - 0.03 * math.pow(self.tries, 2.5)


class Climb:
    """With a `focus`, it only keeps its lives and takes that number toward its threshold."""

    def __init__(
        self, start: Node, seed: int, variables: Variables, habits: Habits, focus: str | None = None
    ) -> None:
        self._random, self._variables = Random(seed), variables
        self._habits, self.focus = habits, focus
        self._footholds = [_Foothold(start)]
        self._best_gain, self._last_tick, self._stalls = 0.0, 0, 0
        self._danger = 0.0
        """The share of the latest bursts that lost a life, or the like."""

    @property
    def _here(self) -> _Foothold:
        return max(self._footholds, key=_Foothold.promise)

    @property
    def node(self) -> Node | None:
        """Where the next burst starts. It is None once the climb is over."""
        return self._here.node if self._stalls < _PATIENCE * (1 + 2 * self._danger) else None

    def advise(self, advice: Advice) -> Advice:
        random = self._random
        advice = replace(advice, shunned=self._habits.harmful_inputs(random))
        if random.random() < 0.7:
            advice = replace(advice, yields=self._habits.yields())
        return replace(advice, opening=self._opening())

    def _opening(self) -> list[Move]:
        """What has paid may pay again. And what has just moved a number may do so by itself."""
        here = since = self._here
        if self.focus and here.tries == bool(here.parent):
            return [wait(20)]
        if self._random.random() < (0.2 if here.tries or not self.focus else 0.7):
            for _ in range(self._random.randint(1, 3)):
                since = since.parent or since
        return [move for move, _ in here.node.path(since.node)]

    def learn(self, steps: Sequence[Step], nodes: Sequence[Node]) -> bool:
        """From a burst that started at `node`. Gives whether it made progress."""
        scenes = [step.scenes[-1] if step.scenes else "" for step in steps]
        trends = {scene: trends_in(scene, self._variables) for scene in set(scenes)}
        first = next((n for n, scene in enumerate(scenes) if trends[scene]), None)
        self._stalls += 1
        if first is None:
            self._stalls += 4
        elif first:  # It began on a title screen, or the like.
            self._footholds = [_Foothold(nodes[first])]
        else:
            worths = self._worths(steps, trends[scenes[0]])
            self._habits.learn(steps, worths)
            self._add_best(steps, nodes, worths)
        return not self._stalls

    def _add_best(
        self, steps: Sequence[Step], nodes: Sequence[Node], worths: Sequence[float]
    ) -> None:
        here, ticks = self._here, [node.tick for node in nodes]
        lookahead = 0 if steps[0].scenes[-1] in self._variables.still_scenes else _LOOKAHEAD_TICKS
        loss = next(
            (s.move for s, w in zip(steps, worths, strict=True) if w < -LIFE_WORTH / 2), None
        )
        # What a press or a click brings about, such as a dialog, is no danger.
        has_lost = bool(lookahead and loss and loss.action.method == "step" and loss != wait(1))
        self._danger += 0.1 * (has_lost - self._danger)
        if has_lost:
            lookahead *= self._random.choice((1, 2, 4))  # It may have been doomed long before.
        options = (
            self._foothold(node, min(worths[n], worths[later]))
            for n, node in enumerate(nodes)
            if (later := bisect_left(ticks, node.tick + lookahead, n)) < len(nodes)
        )
        best = max(options, key=_Foothold.promise, default=here)
        here.tries += 1
        if best.worth < here.worth + _LEAST_STEP:
            return
        self._footholds = [*self._footholds[-_MOST_FOOTHOLDS:], best]
        # Progress is to gain more than ever, or to last longer than ever where that is hard.
        has_lasted = self._danger > 0.2 and best.node.tick > self._last_tick + 30
        if has_lasted or best.gain > self._best_gain + 0.7:
            self._best_gain = max(self._best_gain, best.gain)
            self._last_tick, self._stalls = max(self._last_tick, best.node.tick), 0

    def _foothold(self, node: Node, gain: float) -> _Foothold:
        """With a focus, lasting is worth nothing, or it would wander off to somewhere safe."""
        here = self._here
        lasting = 0 if self.focus else _TICK_WORTH * (node.tick - here.node.tick)
        return _Foothold(node, here, here.gain + gain, here.worth + gain + lasting)

    def _worths(self, steps: Sequence[Step], trends: Mapping[str, Trend]) -> list[float]:
        """How much better each step is than the first. Outside its scene, none is worth anything."""
        values, scenes = dict(steps[0].changes), steps[0].scenes
        worths, total, age = [0.0], 0.0, values.get(SCENE_TICK)
        for step in steps[1:]:
            for name, value in step.changes.items():
                old, values[name] = values.get(name), value
                if (
                    name in trends
                    and isinstance(old, int | float)
                    and isinstance(value, int | float)
                ):
                    total += self._weight(name, trends[name]) * (value - old) / trends[name].stride
            if step.scenes[: len(scenes)] != scenes:
                break
            if step.scenes == scenes:
                before, age = age, values.get(SCENE_TICK)
                if isinstance(before, int) and isinstance(age, int) and age < before:
                    break  # The scene has started again.
            worths.append(total if step.scenes == scenes else -math.inf)
        return worths + [-math.inf] * (len(steps) - len(worths))

    def _weight(self, name: str, trend: Trend) -> float:
        """What a usual rise of that number is worth."""
        if name == self.focus:
            return 2 * trend.pull
        if trend.is_own and trend.direction < 0:
            return LIFE_WORTH
        return 0 if self.focus else 2 * trend.pull or trend.direction
