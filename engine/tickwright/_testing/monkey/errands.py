"""Taking something new back to a place where the game has asked for it.

A door's `if hero.keys` runs only beside the door. Once the player has a key, going back there is
far more likely to reach new code than wandering is.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, TypeAlias

from ..coverage.probes import line_of
from .literals import Condition
from .moves import Node
from .observing import Value, last_part
from .roads import Visit
from .runs import Step
from .variables import Kind, Variables, coarse

_RARE = 0.2
"""A test that more of the bursts than this pass through belongs to no one place."""
_MOST_SHARE = 0.25
_MOST_RETRIES = 4

_Line: TypeAlias = tuple[str, int]


class Errand(NamedTuple):
    start: Node
    destination: Visit
    probe: str
    """The one that it is to pass."""
    retries: int = 0


@dataclass
class _Site:
    """A probe in a condition's line."""

    probe: str
    last_visit: Visit
    visits: int = 0
    seen: set[tuple[str, Value]] = field(default_factory=set)
    """The values that it has run with, by the last part of their names."""


class Errands:
    def __init__(self, variables: Variables) -> None:
        self.conditions: dict[str, Mapping[int, Condition]] = {}
        """By file and line."""
        self._variables, self._passed = variables, set[str]()
        self._sites: dict[_Line, dict[str, _Site]] = {}
        self._tries = Counter[tuple[_Line, str, float]]()
        self._unfinished: Errand | None = None

    def note(self, hits: Sequence[str], values: Mapping[str, Value], visit: Visit | None) -> None:
        self._passed.update(hits)
        if visit is None:
            return
        for probe in hits:
            file, line = line_of(probe)
            if condition := self.conditions.get(file, {}).get(line):
                site = self._sites.setdefault((file, line), {}).setdefault(
                    probe, _Site(probe, visit)
                )
                site.last_visit, site.visits = visit, site.visits + 1
                site.seen.update(
                    (last_part(name), coarse(value))
                    for name, value in values.items()
                    if _word(name) in condition.words
                )

    def choose(
        self, random: Random, moments: Mapping[str, Mapping[float, Node]], bursts: int
    ) -> Errand | None:
        """Now and then, while there is one that has not been tried much."""
        if errand := self._unfinished:
            self._unfinished = None
            return errand
        if random.random() > _MOST_SHARE:
            return None
        options = {
            (line, name, value): Errand(nodes[value], site.last_visit, site.probe)
            for line, words, site in self._open_sites(bursts)
            for name, nodes in moments.items()
            if _word(name) in words and self._is_carried(name, site.last_visit.scene)
            for value in (min(nodes), max(nodes))
            if (last_part(name), value) not in site.seen
        }
        weights = [(1 + self._tries[option]) ** -2 for option in options]
        if random.random() >= sum(weights):
            return None
        (chosen,) = random.choices(list(options), weights)
        self._tries[chosen] += 1
        return options[chosen]

    def learn(self, errand: Errand, steps: Sequence[Step], nodes: Sequence[Node]) -> None:
        """One that was cut short on the way, as by a death, is taken up a little before that."""
        end = next((n for n, step in enumerate(steps) if step.scenes != steps[0].scenes), None)
        has_arrived = any(errand.probe in step.hits for step in steps)
        if end and not has_arrived and errand.retries < _MOST_RETRIES:
            start = nodes[end].earlier(max(errand.start.tick, nodes[end].tick - 60))
            self._unfinished = errand._replace(start=start, retries=errand.retries + 1)

    def _open_sites(self, bursts: int) -> Iterator[tuple[_Line, frozenset[str], _Site]]:
        """Of each condition that has not gone both ways, the part that has run least often."""
        for (file, line), sites in self._sites.items():
            words, outcomes = self.conditions[file][line]
            site = min(sites.values(), key=lambda site: site.visits)
            is_settled = outcomes and all(f"{file}:{each}" in self._passed for each in outcomes)
            avatar = self._variables.avatars.get(site.last_visit.scene)
            if avatar and avatar.can_travel and site.visits < _RARE * bursts and not is_settled:
                yield (file, line), words, site

    def _is_carried(self, name: str, scene: str) -> bool:
        """Whether play in that scene changes it, and it then stays so."""
        is_lasting = self._variables.kinds.get(name) in (Kind.FLAG, Kind.QUANTITY)
        return is_lasting and name in self._variables.changes[scene] and "]" not in name


def _word(name: str) -> str:
    """As "bag", of "Castle.hero.bag has key"."""
    return last_part(name).partition(" ")[0]
