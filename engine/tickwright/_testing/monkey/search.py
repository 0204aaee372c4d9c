"""Hunting for crashes with seeded input."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from ..._game.game import Game
from ..._project.specs import spec_for
from ..._sim.scene import Scene
from .actions import Action
from .confirming import repeats
from .findings import Finding, pytest_source
from .player import Player
from .shrinking import Shrinker
from .trials import HANG, Failure, Outcome, Target, try_out

RUN_TICKS = (300, 1000, 3000, 3000, 12_000)
"""Short runs give short crashes, and long ones reach deep."""
BATCH_SECONDS = 0.5
SHRINK_SECONDS = 15
GRACE_SECONDS = 30


@dataclass(frozen=True)
class Hunt:
    """What `hunt` came back with."""

    findings: list[Finding]
    """Each distinct crash or hang, shrunk."""
    ticks: int
    runs: int
    _target: Target

    def write_test(self, path: str | os.PathLike[str]) -> None:
        """Write the findings as a pytest file. An existing file is a FileExistsError."""
        source = pytest_source(self._target, self.findings, Path(os.path.abspath(path)).parent)
        with open(path, "x", encoding="utf-8") as file:
            file.write(source)


def hunt(
    scene: type[Scene] | str | os.PathLike[str],
    *args: Any,
    seconds: float = 10,
    ticks: int | None = None,
    seed: int = 0,
    hang_seconds: float = 5,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Callable[[float, int, int], object] | None = None,
) -> Hunt:
    """Play a game at random for that many seconds, or else for at least that many ticks.

    By default it starts a process for each core, so a script must call it under
    `if __name__ == "__main__"`. With an `executor`, `workers` says how many tasks to keep going,
    and each worker needs the game at the same path. `progress` gets the fraction done, the ticks
    played and the crashes found. What the game writes goes to a scratch folder.
    """
    target, workers = Target.of(spec_for(scene, args, seed)), workers or os.cpu_count() or 1
    target.spec(seed)  # If a worker could not find the scene, say so from here.
    with contextlib.nullcontext(executor) if executor else _own_pool(workers) as pool:
        search = _Search(target, pool, hang_seconds)
        search.run(workers, seed, seconds, ticks, progress or (lambda *_: None))
        findings = search.shrunk()
    return Hunt(findings, search.ticks, search.runs, target)


class _Search:
    def __init__(self, target: Target, pool: Executor, timeout: float) -> None:
        self.ticks = self.runs = 0
        self._target, self._pool, self._timeout = target, pool, timeout
        self._shortest: dict[tuple[str, str], tuple[int, Failure, list[Action]]] = {}
        self._lost: list[Finding] = []

    def run(
        self,
        workers: int,
        seed: int,
        seconds: float,
        ticks: int | None,
        progress: Callable[..., object],
    ) -> None:
        started = heard = time.monotonic()
        first_seeds = count(seed * 10**9, 1000)
        running: dict[Future[list[tuple[int, Outcome]]], int] = {}
        while True:
            fraction = (
                self.ticks / max(1, ticks)
                if ticks is not None
                else (time.monotonic() - started) / max(seconds, 1e-9)
            )
            is_stuck = self.runs >= 100 and self.ticks < self.runs  # It can't even start.
            while (
                (fraction < 1 or not (self.runs or running))
                and len(running) < workers
                and not is_stuck
            ):
                first = next(first_seeds)
                running[self._pool.submit(_play_batch, self._target, first, self._timeout)] = first
            progress(min(1, fraction), self.ticks, len(self._shortest))
            if not running:
                return None
            for future in wait(running, 0.2, FIRST_COMPLETED).done:
                first, heard = running.pop(future), time.monotonic()
                try:
                    self._take(future.result())
                except BrokenExecutor:
                    return self._lose("Exit", "the game killed its process", first)
            if time.monotonic() - heard > GRACE_SECONDS + 2 * self._timeout:
                return self._lose(
                    HANG,
                    "a worker is stuck outside Python, as in a long sleep",
                    min(running.values()),
                )

    def _lose(self, kind: str, message: str, seed: int) -> None:
        self._lost.append(
            Finding(kind, "place unknown", message, "", seed, (), is_repeatable=False)
        )

    def _take(self, outcomes: list[tuple[int, Outcome]]) -> None:
        for seed, (failure, actions, ticks) in outcomes:
            self.ticks, self.runs = self.ticks + ticks, self.runs + 1
            if failure is not None:
                best = self._shortest.get(failure[:2])
                if best is None or len(actions) < len(best[2]):
                    self._shortest[failure[:2]] = seed, failure, actions

    def shrunk(self) -> list[Finding]:
        found = [self._shortest[key] for key in sorted(self._shortest)]
        if self._lost:  # The pool is no use any more.
            return [
                Finding(*failure, seed, actions) for seed, failure, actions in found
            ] + self._lost
        futures = [self._pool.submit(shrink_in_worker, self._target, *crash) for crash in found]
        return [future.result() for future in futures]


def _play_batch(target: Target, first_seed: int, timeout: float) -> list[tuple[int, Outcome]]:
    outcomes, started = [], time.monotonic()
    for seed in range(first_seed, first_seed + 1000):
        outcome = try_out(target.spec(seed), _wandering(seed), timeout)
        outcomes.append((seed, outcome if outcome.failure else outcome._replace(actions=[])))
        if time.monotonic() - started > BATCH_SECONDS:
            break
    return outcomes


def _wandering(seed: int) -> Callable[[Game], Iterator[Action]]:
    def play(game: Game) -> Iterator[Action]:
        player, last_tick = Player(seed), RUN_TICKS[(seed + seed // 1000) % len(RUN_TICKS)]
        deadline = time.monotonic() + 8
        while game.tick < last_tick and time.monotonic() < deadline:
            yield player.next_action(game)

    return play


def shrink_in_worker(target: Target, seed: int, failure: Failure, actions: list[Action]) -> Finding:
    shrinker = Shrinker(target, seed, failure, actions, SHRINK_SECONDS)
    shrinker.shrink()
    if repeats(target, seed, shrinker.failure, shrinker.actions):
        return Finding(*shrinker.failure, seed, shrinker.actions)
    return Finding(*failure, seed, actions, repeats(target, seed, failure, actions))


@contextlib.contextmanager
def _own_pool(workers: int) -> Iterator[Executor]:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _quiet_worker)
    try:
        yield pool
    finally:
        for process in set(multiprocessing.active_children()) - others:
            process.kill()  # One that is stuck would never answer a request to stop.
        pool.shutdown(cancel_futures=True)


def _quiet_worker() -> None:
    def die_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=die_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
