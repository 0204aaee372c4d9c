"""Hunting for crashes, or for a way to a goal: handing out rounds, and gathering what they find."""

import contextlib
import os
import time
import uuid
from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..._base.errors import UsageError
from ..._project.specs import spec_for
from ..._sim.scene import Scene
from ..coverage.reach import Reach, reach_of
from .concluding import finding_of, route_of
from .explorer import Report, Round, forget, play_round
from .findings import Finding, Route, pytest_source
from .goals import Condition, Goal
from .moves import to_actions
from .pools import own_pool
from .stages import Setup
from .trials import EXIT, GOAL_REACHED, HANG, UNKNOWN_PLACE, Target

USUAL_SECONDS, GOAL_SECONDS = 10, 60
ROUND_SECONDS, ROUND_TICKS = 1, 2000
GRACE_SECONDS = 30
SNAPSHOTS = 128
"""For all the workers together."""
_MOST_NEWS = 300


@dataclass(frozen=True)
class Hunt:
    """What `hunt` came back with."""

    findings: list[Finding]
    """Each distinct crash or hang, shrunk."""
    ticks: int
    """Those that were new: playing input again, to get back to a state, does not count."""
    runs: int
    _target: Target
    reach: Reach = field(kw_only=True)
    """The scenes, lines and functions that it got to, and those that it did not. It prints well."""
    route: Route | None = field(default=None, kw_only=True)
    """A way to the goal. None means that none was found, and not that there is none."""
    _shared_runs: int = field(default=0, kw_only=True)
    """How many of the runs carried on from a state that another worker had found."""

    def write_test(self, path: str | os.PathLike[str]) -> None:
        """Write the findings and the route as a pytest file. An existing file is a FileExistsError."""
        folder = Path(os.path.abspath(path)).parent
        source = pytest_source(self._target, self.findings, folder, self.route)
        with open(path, "x", encoding="utf-8") as file:
            file.write(source)

    def write_replay(self, path: str | os.PathLike[str]) -> None:
        """Write the route, for `tickwright replay`. An existing file is a FileExistsError."""
        if self.route is None:
            raise ValueError("This hunt found no way to a goal, so it has no replay.")
        with open(path, "xb") as file:
            file.write(self.route.replay)


def hunt(
    scene: type[Scene] | str | os.PathLike[str],
    *args: Any,
    goal: str | Condition | None = None,
    seconds: float | None = None,
    ticks: int | None = None,
    seed: int = 0,
    hang_seconds: float = 5,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Callable[[float, int, int], object] | None = None,
) -> Hunt:
    """Explore a game for that many seconds (10), or else for at least that many ticks.

    A `goal` is a text to get on the screen, or a function of the `Game` to make true. The hunt
    then lasts 60 seconds, and stops as soon as it has a `route`.

    By default it starts a process for each core, so a script must call it under
    `if __name__ == "__main__"`. With an `executor`, `workers` says how many tasks to keep going,
    and each worker needs the game at the same path. `progress` gets the fraction done, the ticks
    played and the crashes found. What the game writes is thrown away.
    """
    spec, workers = spec_for(scene, args, seed), workers or os.cpu_count() or 1
    target = Target.of(spec)
    target.spec(seed)  # If a worker could not find the scene, say so from here.
    wanted = None if goal is None else Goal.of(goal, spec.scene)
    setup = Setup(target, wanted, max(12, min(64, SNAPSHOTS // workers)))
    if seconds is None:
        seconds = GOAL_SECONDS if wanted else USUAL_SECONDS
    with contextlib.nullcontext(executor) if executor else own_pool(workers) as pool:
        search = _Search(Round(uuid.uuid4().hex, setup, seed, hang_seconds), pool, workers)
        search.run(seconds, ticks, progress or (lambda *_: None))
        return search.result()


class _Search:
    def __init__(self, first: Round, pool: Executor, workers: int) -> None:
        self._first, self._pool, self._workers = first, pool, workers
        self._total = Report("")
        self._rounds = 0
        self._news: deque[tuple[int, str, bytes]] = deque(maxlen=_MOST_NEWS)
        self._heard: dict[str, int] = {}
        """By explorer, the number of the last news that it has."""
        self._lost: Finding | None = None
        """What has made the pool useless."""

    def run(self, seconds: float, ticks: int | None, progress: Callable[..., object]) -> None:
        total, started = self._total, time.monotonic()
        last_answer = started
        running: set[Future[Report]] = set()
        while True:
            spent = time.monotonic() - started
            fraction = spent / max(seconds, 1e-9) if ticks is None else total.ticks / max(1, ticks)
            is_stuck = total.runs >= 100 and total.ticks < total.runs  # It can't even start.
            has_arrived = GOAL_REACHED[:2] in total.crashes
            is_done = bool(self._rounds) and (fraction >= 1 or is_stuck or has_arrived)
            while not is_done and len(running) < self._workers:
                task = self._next_round(seconds - spent, ticks and ticks - total.ticks)
                running.add(self._pool.submit(play_round, task))
            progress(
                1 if is_done else min(1, fraction), total.ticks, len(total.crashes) - has_arrived
            )
            if not running:
                return
            done, running = wait(running, 0.2, FIRST_COMPLETED)
            last_answer = time.monotonic() if done else last_answer
            try:
                for future in done:
                    self._take(future.result())
            except BrokenExecutor:
                self._lose(EXIT, "the game killed its process")
                return
            # A round may begin by playing a long run again.
            patience = GRACE_SECONDS + 2 * self._first.timeout + (last_answer - started) / 2
            if time.monotonic() - last_answer > patience:
                self._lose(HANG, "a worker is stuck outside Python, as in a long sleep")
                return

    def _next_round(self, seconds_left: float, ticks_left: int | None) -> Round:
        """The first rounds are short, so that the workers soon pool what they know."""
        self._rounds += 1
        heard = min(self._heard.values()) if len(self._heard) >= self._workers else -1
        task = self._first._replace(
            number=self._rounds, news=[n for n in self._news if n[0] > heard]
        )
        ramp = min(1, (1 + self._rounds // self._workers) / 4)
        if ticks_left is None:
            return task._replace(seconds=max(1e-3, min(seconds_left, ramp * ROUND_SECONDS)))
        return task._replace(ticks=min(ticks_left // self._workers + 1, int(ramp * ROUND_TICKS)))

    def _take(self, report: Report) -> None:
        total = self._total
        total.ticks, total.runs = total.ticks + report.ticks, total.runs + report.runs
        total.shared_runs += report.shared_runs
        total.add_seen(report.seen)
        for crash in report.crashes.values():
            total.add_crash(crash)
        self._heard[report.explorer] = report.heard
        for data in report.shared:
            self._news.append((self._news[-1][0] + 1 if self._news else 0, report.explorer, data))

    def _lose(self, kind: str, message: str) -> None:
        self._lost = Finding(kind, UNKNOWN_PLACE, message, "", self._first.seed, (), False)

    def result(self) -> Hunt:
        total, setup, pool, route = self._total, self._first.setup, self._pool, None
        arrival = total.crashes.pop(GOAL_REACHED[:2], None)
        crashes = [total.crashes[key] for key in sorted(total.crashes)]
        if self._lost:
            findings = [Finding(*c.failure, c.seed, to_actions(c.moves)) for c in crashes]
            findings.append(self._lost)
            route = route_of(setup, arrival) if arrival else None
        else:
            wait([pool.submit(forget, self._first.hunt) for _ in range(2 * self._workers)])
            way = pool.submit(route_of, setup, arrival) if arrival else None
            futures = [pool.submit(finding_of, setup, crash) for crash in crashes]
            findings = [future.result() for future in futures]
            route = way.result() if way else None
        if total.seen.goal_error:
            raise UsageError(f"The goal never gave an answer. It raised {total.seen.goal_error}")
        if arrival and not route:
            message = "the goal was reached once, but the same input did not reach it again"
            findings.append(Finding("Desync", UNKNOWN_PLACE, message, "", arrival.seed, (), False))
        return Hunt(
            findings,
            total.ticks,
            total.runs,
            setup.target,
            reach=reach_of(total.seen.paths, total.seen.hits, total.seen.scenes),
            route=route,
            _shared_runs=total.shared_runs,
        )
