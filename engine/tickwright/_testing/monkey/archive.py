"""The states that are worth carrying on from.

States are filed in trees of niches, one tree for each way of being new. A score with a thousand
values is one branch of one tree, so it can't drown a key that has two.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import TypeAlias

from .atlas import Atlas
from .errands import Errands
from .literals import literals_in
from .moves import Node, Tree
from .niches import Niche, Scenes
from .observing import SCENE_TICK, Value
from .runs import Step, Trace
from .variables import Kind, Variables, coarse

TREES = ("code", "text", "place", "flag", "number", "pair", "state", "far", "age", "clock")
_MOST_NICHES = 300_000
_MOST_BRANCHES = 4000
_MOST_STATES = 6
"""For each line, text, and value of a number."""
_MOST_PAIRED = 30
_STALE = 3
"""A state that has been tried this often gives way to the next to get there: it may be doomed."""
_AGE_TICKS = 120
_ALL = 99

_Facts: TypeAlias = dict[str, Value]
_State: TypeAlias = frozenset[tuple[str, Value]]


class Archive:
    def __init__(self) -> None:
        self.tree, self.variables = Tree(), Variables()
        self.trees = {name: Niche() for name in TREES}
        self.atlas = Atlas(self.variables)
        self.moments: dict[str, dict[float, Node]] = defaultdict(dict)
        """For each number, the latest state in which it had just become so."""
        self.errands = Errands(self.variables)
        self._pairs: set[Hashable] = set()
        self._has_new_pair: dict[_State, bool] = {}
        self._traces = self._niches = 0
        self._kinds: dict[str, Kind] = {}

    def absorb(self, start: Node, trace: Trace, *, is_stranger: bool = False) -> list[float]:
        """File the states of a trace, and give how much was new in each step.

        A stranger has a seed of its own, so its places and numbers would all be new.
        """
        self._traces += 1
        self._read_source(trace.paths)
        self.variables.learn(trace.steps)
        if self._traces < 20 or self._traces % 10 == 0 or self.variables.has_news:
            self._classify()
        gains, node, before, has_typed = [], start, None, False
        values: _Facts = {}
        facts: _Facts = {}
        for step in trace.steps:
            node = self.tree.child(node, step.move, step.tick) if step.move else node
            if not step.scenes:
                gains.append(0.0)
                continue
            if not is_stranger:
                self._note_moments(node, values, step.changes)
            values |= step.changes
            changed = {name: coarse(values[name]) for name in step.changes if name in self._kinds}
            changed = {n: v for n, v in changed.items() if n not in facts or facts[n] != v}
            facts |= changed
            has_typed |= bool(step.move and step.move.action.method in ("type", "send"))
            place, state = self.variables.place(step.scenes, values), self._state(step, facts)
            where = (
                Scenes(step.scenes, self.variables.room(step.scenes, values)),
                *(place or [state]),
            )
            gain = 3.0 * self._file_all("code", [*step.hits, *self._sides(step)], state, node)
            gain += self._file_all("text", step.texts, state, node) * (0.1 if has_typed else 0.4)
            visit = (
                None if is_stranger else self.atlas.follow(step, values, is_landmark=gain >= 0.4)
            )
            self.errands.note(step.hits, values, visit)
            if not is_stranger or gain >= 3:
                gain += self._file_numbers(node, self._has_avatar(step), state, changed)
                if (where, state) != before:
                    gain += self._file_flags(node, where, facts) + self._file_place(node, where)
                gain += self._file_state(node, self._spot(step, where), state, facts)
                self._file_age(node, step, values, state)
                before = where, state
            gains.append(gain)
        return gains

    def _read_source(self, paths: Mapping[str, str]) -> None:
        """A game may import one file in one run, and another in the next."""
        if paths.keys() - self.errands.conditions.keys():
            literals = literals_in(tuple(paths.values()))
            self.variables.thresholds = {**self.variables.thresholds, **literals.thresholds}
            self.errands.conditions.update(zip(paths, literals.conditions, strict=True))

    def _note_moments(self, node: Node, before: _Facts, changes: _Facts) -> None:
        for name, value in changes.items():
            # One such as "bag has key" is there only while it is true.
            is_change = value is True or before.get(name) is not None
            if is_change and before and isinstance(now := coarse(value), int | float):
                self.moments[name][now] = node

    def _classify(self) -> None:
        self.variables.classify()
        for name, _ in self._kinds.items() - self.variables.kinds.items():
            for tree in ("flag", "number", "clock"):
                if name in self.trees[tree].branches:
                    self._niches -= self.trees[tree].branches.pop(name).size()
        self._kinds = self.variables.kinds

    def _sides(self, step: Step) -> Iterator[str]:
        """Passing a number that the source tests for opens a branch, so it counts as new code."""
        for name, value in step.changes.items() if step.move else ():
            if self._kinds.get(name) not in (None, Kind.CLOCK) and isinstance(value, int | float):
                for each in self.variables.thresholds_of(name):
                    yield f"{name} {'<' if value < each else '>' if value > each else '='} {each}"

    def _has_avatar(self, step: Step) -> bool:
        return any(scene in self.variables.avatars for scene in step.scenes)

    def _state(self, step: Step, facts: _Facts) -> _State:
        """The flags. Where the player has no place, what its keys switch takes the place of one."""
        wanted = (Kind.FLAG,) if self._has_avatar(step) else (Kind.FLAG, Kind.SWITCH)
        kinds = self._kinds
        return frozenset((n, v) for n, v in facts.items() if kinds[n] in wanted and v is not None)

    def _file_all(self, tree: str, names: Iterable[str], state: _State, node: Node) -> bool:
        """Whether any of them is new."""
        return sum(self._file(tree, (name, state), node, _MOST_STATES) == 0 for name in names) > 0

    def _file_numbers(self, node: Node, has_place: bool, state: _State, changed: _Facts) -> float:
        gain = 0.0
        for name, value in changed.items():
            kind = self._kinds[name]
            if value is None or kind is Kind.FLAG or (kind is Kind.SWITCH and has_place):
                continue
            if kind is not Kind.CLOCK:
                if self._file("number", (name, value, state), node, _MOST_STATES) < 2:
                    gain = max(
                        gain,
                        0.7 if kind is not Kind.PATTERN else 0.1 if type(value) is str else 0.4,
                    )
            elif isinstance(value, int | float):
                self._file("clock", (name, value), node)
        return gain

    def _file_flags(self, node: Node, where: Sequence[Hashable], facts: _Facts) -> float:
        """With a new key, every place is new again."""
        flags = (
            fact
            for fact in facts.items()
            if self._kinds[fact[0]] is Kind.FLAG and fact[1] is not None
        )
        known = min((self._file("flag", (*flag, *where), node) for flag in flags), default=_ALL)
        return 1.5 if known < 2 else 0.1 if known == 3 and len(where) > 2 else 0

    def _file_place(self, node: Node, where: Sequence[Hashable]) -> float:
        known = self._file("place", where, node)
        return 3 if not known else {1: 2, 2: 0.1}.get(known, 0) if len(where) > 2 else 0

    def _file_age(self, node: Node, step: Step, values: _Facts, state: _State) -> None:
        """In many games the way on is to last."""
        if isinstance(age := values.get(SCENE_TICK), int):
            self._file("age", (Scenes(step.scenes), age // _AGE_TICKS, state), node, _MOST_STATES)

    def _spot(self, step: Step, where: Sequence[Hashable]) -> Sequence[Hashable]:
        """In a puzzle each tile matters, and elsewhere the district is enough."""
        if len(where) == 2:
            return where[:1]
        return where if step.scenes[-1] in self.variables.still_scenes else where[:2]

    def _file_state(
        self, node: Node, where: Sequence[Hashable], state: _State, facts: _Facts
    ) -> float:
        """Two flags that have not been seen together count for more than a mere new mix."""
        gain = 0.0
        if state not in self._has_new_pair and self._niches < _MOST_NICHES:
            known, some = len(self._pairs), sorted(state, key=lambda fact: fact[0])[:_MOST_PAIRED]
            self._pairs.update(combinations(some, 2))
            self._has_new_pair[state] = len(self._pairs) > known
            gain = (0.1 if where[1:] else 0.5) * self._has_new_pair[state]
        self._file("far", (state, *where), node)
        if self._has_new_pair.get(state):
            self._file("pair", (state, *where), node)
        patterns = frozenset(fact for fact in facts.items() if self._kinds[fact[0]] is Kind.PATTERN)
        return gain + 0.05 * (self._file("state", ((state, patterns), *where), node) == 0)

    def _file(
        self, tree: str, keys: Sequence[Hashable], node: Node, most_leaves: int = _MOST_BRANCHES
    ) -> int:
        """Offer the node to that leaf. Gives how many of the keys were known, or _ALL."""
        niche, known = self.trees[tree], _ALL
        for depth, key in enumerate(keys):
            branches = niche.branches
            if (branch := branches.get(key)) is None:
                is_full = self._niches >= _MOST_NICHES and len(branches) >= _MOST_STATES
                if len(branches) >= (most_leaves if depth == len(keys) - 1 else _MOST_BRANCHES) or (
                    is_full and tree != "code"
                ):
                    # The most tried of the oldest makes room.
                    old = max(islice(branches, 8), key=lambda key: branches[key].tries)
                    self._niches -= branches.pop(old).size()
                branch = branches[key] = Niche()
                self._niches, known = self._niches + 1, min(known, depth)
            niche = branch
            if niche.last_trace != self._traces:
                niche.last_trace, niche.visits = self._traces, niche.visits + 1
        if niche.node is None or node.tick < 0.9 * niche.node.tick:
            niche.node = node
        elif niche.tries >= _STALE and node is not niche.node:
            niche.node, niche.visits, niche.tries = node, niche.visits + 2 * niche.tries, 0
        return known
