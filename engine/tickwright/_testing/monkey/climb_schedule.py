"""When to climb, and from where."""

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
        self._archive, self._habits = archive, Habits()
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
        """If one is due: from the nearest that a number has come to a threshold, or on that way.

        The first begins at the start of the game, with all its lives.
        """
        if burst < self._next_start or (self._climb and self._climb.node):
            return None
        variables = self._archive.variables
        options = pulls(variables) if self._climb and random.random() < 0.7 else []
        focus, way = random.choice(options) if options else (None, 0)
        if record := focus and self._archive.record(focus, way):
            start = record.earlier(record.tick * random.choice((0.5, 1, 1)))
        else:
            start = toward.earlier(toward.tick * random.choice((0, 0.5, 1)) if self._climb else 0)
        self._climb = Climb(start, random.getrandbits(48), variables, self._habits, focus)
        self._next_start, self._dry_bursts = burst + 10, 0
        return start

    def advise(self, advice: Advice) -> Advice:
        assert self._climb
        return self._climb.advise(advice)

    def learn(self, steps: Sequence[Step], nodes: Sequence[Node], *, has_find: bool) -> None:
        assert self._climb
        # Climbs that get nowhere take a fifth of the bursts.
        self._next_start += -30 if self._climb.learn(steps, nodes) else 5
        self._dry_bursts = 0 if has_find else self._dry_bursts + 1
