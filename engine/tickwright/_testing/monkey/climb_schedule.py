"""When to climb, and from where."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from .advice import Advice
from .archive import Archive
from .climbing import Climb
from .habits import Habits
from .moves import Node
from .runs import Step
from .trends import pulls

_FIRST_BURST = 30
"""It takes about this many to learn which numbers matter."""


class ClimbSchedule:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._habits = defaultdict[str | None, Habits](Habits)
        self._failures = Counter[str | None]()
        """By focus: how many of its climbs have begun since one last got somewhere new."""
        self._climb: Climb | None = None
        self._next_start = _FIRST_BURST
        self._dry_bursts = 0
        """Those of the climb since it last found something new."""

    def carry_on(self, random: Random) -> Node | None:
        """Where the climb has got to, if this burst is to be one of its own."""
        share = 0.1 + 0.5 / (1 + (self._dry_bursts / 100) ** 4)
        node = self._climb.node if self._climb else None
        return node if node and random.random() < share else None

    def start(self, random: Random, burst: int, toward: Node) -> Node | None:
        """If one is due: from where a number has moved toward a threshold, or on the way to that node.

        The first begins at the start of the game, with all its lives.
        """
        if burst < self._next_start or (self._climb and self._climb.node):
            return None
        variables, moments = self._archive.variables, self._archive.moments
        ways = {name: way for name, way in pulls(variables) if name in moments}
        options = [None, *ways] if self._climb else [None]
        (focus,) = random.choices(options, [(1 + self._failures[each]) ** -2 for each in options])
        self._failures[focus] += 1
        if focus:
            values = sorted(moments[focus], reverse=ways[focus] > 0)
            start = moments[focus][values[0] if random.random() < 0.6 else random.choice(values)]
        else:
            start = toward.earlier(toward.tick * random.choice((0, 0.5, 1)) if self._climb else 0)
        self._climb = Climb(start, random.getrandbits(48), variables, self._habits[focus], focus)
        self._next_start, self._dry_bursts = burst + 10, 0
        return start

    def advise(self, advice: Advice) -> Advice:
        assert self._climb
        return self._climb.advise(advice)

    def learn(self, steps: Sequence[Step], nodes: Sequence[Node], *, has_find: bool) -> None:
        assert self._climb
        has_progressed = self._climb.learn(steps, nodes)
        # Climbs that get nowhere take a fifth of the bursts.
        self._next_start += -30 if has_progressed else 5
        if has_progressed and has_find:
            del self._failures[self._climb.focus]
        self._dry_bursts = 0 if has_find else self._dry_bursts + 1
