"""One worker's part of a hunt. It lasts from round to round, and hears what the others found."""

import pickle
import time
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from .archive import Archive
from .forking import stage_for
from .moves import Node
from .planning import Planner
from .runs import Burst, Crash, Trace
from .stages import Setup, turn
from .trials import GOAL_REACHED, HANG

_LEAST_TICKS = 300
_MOST_SHARED = 12
_KNOWN_HANG_SECONDS = 0.25


class Round(NamedTuple):
    """One task of a hunt."""

    hunt: str
    setup: Setup
    seed: int
    timeout: float
    number: int = 0
    seconds: float = 0
    ticks: int = _LEAST_TICKS
    """It lasts until it has had both."""
    news: Sequence[tuple[int, str, bytes]] = ()
    """The traces that were lately shared, each with its number and its explorer."""


@dataclass
class Report:
    explorer: str
    heard: int = -1
    """The number of the last news that it has."""
    ticks: int = 0
    runs: int = 0
    shared_runs: int = 0
    """How many of the runs carried on from a state that another explorer had found."""
    crashes: dict[tuple[str, ...], Crash] = field(default_factory=dict)
    seen: Trace = field(default_factory=Trace)
    """All of its traces' files, scenes and hits."""
    shared: list[bytes] = field(default_factory=list)

    def add_crash(self, crash: Crash) -> None:
        key = crash.failure[:2]
        if key not in self.crashes or crash.tick < self.crashes[key].tick:
            self.crashes[key] = crash

    def add_seen(self, trace: Trace) -> None:
        self.seen.paths |= trace.paths
        self.seen.scenes |= trace.scenes
        self.seen.hits.update(trace.hits, *(step.hits for step in trace.steps))
        if self.seen.goal_error is not None and trace.goal_error != "":
            self.seen.goal_error = trace.goal_error


class Explorer:
    def __init__(self, first: Round) -> None:
        self.name, self.stage = uuid.uuid4().hex, stage_for(first.setup)
        self._archive = Archive()
        self._root = self._archive.tree.root(first.seed)
        self._random = Random(f"{first.seed} {first.number}")
        self._planner = Planner(self._archive, self.stage, self._root, first.setup.goal)
        self._heard = -1
        self._foreign: set[Node] = set()
        self._hangs: set[str] = set()

    def play(self, task: Round) -> Report:
        deadline = time.monotonic() + task.seconds
        self._hear(task.news)
        report = Report(self.name, self._heard)
        finds: list[tuple[float, Node, Trace, bool]] = []
        while True:
            choice, burst = self._planner.plan(self._random, is_timed=task.seconds > 0)
            node = choice.node
            is_stranger = node.parent is None and node is not self._root
            trace = self._try(node, burst, task.timeout)
            gains = self._archive.absorb(node, trace, is_stranger=is_stranger)
            self._planner.learn(choice, trace, gains)
            self._note(report, node, trace)
            if sum(gains) >= 1:
                finds.append((sum(gains), node, trace, is_stranger))
            # A game that can't start has no ticks, so its runs count too.
            has_played = report.ticks + 10 * report.runs * (not trace.steps) >= task.ticks
            if (has_played and time.monotonic() > deadline) or trace.failure == GOAL_REACHED:
                break
        best = sorted(finds, key=lambda find: -find[0])[:_MOST_SHARED]
        report.shared = [
            pickle.dumps((node.seed, node.path(), trace.steps, is_stranger))
            for _, node, trace, is_stranger in best
        ]
        return report

    def _hear(self, news: Sequence[tuple[int, str, bytes]]) -> None:
        tree = self._archive.tree
        for number, explorer, data in news:
            if number > self._heard and explorer != self.name:
                seed, path, steps, is_stranger = pickle.loads(data)
                start = tree.at(seed, path)
                self._archive.absorb(start, Trace(steps), is_stranger=is_stranger)
                self._foreign.add(tree.at(seed, [*path, *((s.move, s.tick) for s in steps[1:2])]))
            self._heard = max(self._heard, number)

    def _try(self, node: Node, burst: Burst, timeout: float) -> Trace:
        """A hang that is known would cost its whole timeout each time."""
        if self._hangs:
            trace = self.stage.work(node, burst, min(timeout, _KNOWN_HANG_SECONDS))
            if not (trace.failure and trace.failure.kind == HANG):
                return trace
            if trace.failure.place in self._hangs:
                trace.failure = None
                return trace
        trace = self.stage.work(node, burst, timeout)
        if trace.failure and trace.failure.kind == HANG:
            self._hangs.add(trace.failure.place)
        return trace

    def _note(self, report: Report, node: Node, trace: Trace) -> None:
        tick = trace.steps[-1].tick if trace.steps else node.tick
        report.runs, report.ticks = report.runs + 1, report.ticks + tick - node.tick
        report.shared_runs += not self._foreign.isdisjoint(node.lineage())
        report.add_seen(trace)
        if trace.failure:
            moves = [move for move, _ in node.path()] + [s.move for s in trace.steps if s.move]
            report.add_crash(Crash(trace.failure, node.seed, moves, tick))


# An executor gives a task no place to keep things, so each process keeps its explorers here.
_explorers: dict[str, Explorer] = {}
_MOST_HUNTS = 4


def play_round(task: Round) -> Report:
    with turn:
        if task.hunt not in _explorers:
            if len(_explorers) >= _MOST_HUNTS:
                forget(next(iter(_explorers)))
            _explorers[task.hunt] = Explorer(task)
        return _explorers[task.hunt].play(task)


def forget(hunt: str) -> None:
    with turn:
        if explorer := _explorers.pop(hunt, None):
            explorer.stage.close()
