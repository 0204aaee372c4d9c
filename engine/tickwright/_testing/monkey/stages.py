"""Getting a game back to a state that it was in, by playing its input again."""

import threading
from typing import NamedTuple, Protocol

from ..coverage.modules import ProbedModules
from .goals import Goal
from .moves import Node
from .runs import Job, Run, Trace
from .trials import Target

turn = threading.RLock()
"""Threads take turns, as they would for the GIL, since a run has `sys.modules` to itself."""


class Setup(NamedTuple):
    """What every worker of one hunt is told."""

    target: Target
    goal: Goal | None = None
    snapshots: int = 32
    """How many paused processes a worker may keep."""


class Stage(Protocol):
    def distance(self, node: Node) -> int:
        """How many ticks it would have to play again, to get there."""

    def work(self, node: Node, job: Job, timeout: float) -> Trace:
        """Do the job from that state. If the trace has no step, it never got there."""

    def close(self) -> None: ...


class Rerunner:
    """It works anywhere: each job gets a new game, in this thread."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self._modules = setup, ProbedModules(setup.target.folder)

    def distance(self, node: Node) -> int:
        return node.tick

    def work(self, node: Node, job: Job, timeout: float) -> Trace:
        self._modules.hits.clear()
        with self._modules.afresh():
            run = Run(self._setup.target.spec(node.seed), self._setup.goal, self._modules)
            moves = (move for move, _ in node.path())
            return run.catch_up(moves, timeout) or run.work(job, timeout)

    def close(self) -> None:
        pass
