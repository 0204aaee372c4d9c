"""Playing a game twice, in step, to find the first tick and field in which the runs differ."""

import json
import os
import queue
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from itertools import zip_longest
from typing import Any, NamedTuple

from .._core.errors import UsageError
from .trials import Failure, Target

ROUNDS = 3
"""Two hash seeds can order a small set alike by chance; three pairs seldom all do."""
PATIENCE = 30
_USUAL_CAUSES = (
    "The usual causes are the clock (use engine.tick), the `random` module (use engine.random),\n"
    "the order of a set (sort it), and state kept in a module or a class (keep it on the scene)."
)


class Verdict(NamedTuple):
    ticks: int
    problem: str | None


class _Process:
    def __init__(self, role: str, target: Target, seed: int, hash_seed: int) -> None:
        module = f"{__package__}.twin"
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, role, json.dumps(target), str(seed)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONHASHSEED": str(hash_seed), "PYGAME_HIDE_SUPPORT_PROMPT": "1"},
        )
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        for line in self._process.stdout or ():
            self._lines.put(line)
        self._lines.put(b'{"exit": true}')

    def hear(self) -> dict[str, Any]:
        try:
            message: dict[str, Any] = json.loads(self._lines.get(timeout=PATIENCE))
        except queue.Empty:
            return {"crash": ["Hang", "place unknown", "a tick never ended", ""]}
        if "refusal" in message:
            raise UsageError(message["refusal"], message["status"])
        return message

    def tell(self, order: Any) -> None:
        assert self._process.stdin
        with suppress(OSError):  # If it has died, `hear` says so.
            os.write(self._process.stdin.fileno(), json.dumps(order).encode() + b"\n")

    def close(self) -> None:
        self.tell("stop")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(2)
        self._process.kill()
        self._reader.join()
        self._process.__exit__(None, None, None)


def check(target: Target, seconds: float, seed: int) -> Verdict:
    total = 0
    for number in range(ROUNDS):
        with ExitStack() as stack:
            pair = []
            for hash_seed, role in enumerate(("lead", "follow"), 2 * number + 1):
                pair.append(_Process(role, target, seed + number, hash_seed))
                stack.callback(pair[-1].close)
            ticks, problem = _compare(pair[0], pair[1], seconds / ROUNDS)
        total += ticks
        if problem:
            return Verdict(total, f"With seed {seed + number}, {problem}")
    return Verdict(total, None)


def _compare(leader: _Process, follower: _Process, seconds: float) -> Verdict:
    tick, first, second = 0, leader.hear(), follower.hear()
    deadline = time.monotonic() + seconds
    while "digest" in first and "digest" in second:
        if first["digest"] != second["digest"]:
            return Verdict(tick, _difference(tick, leader, follower))
        if first["over"] or (time.monotonic() > deadline and tick):
            return Verdict(tick, None)
        leader.tell("go")
        first = leader.hear()
        if "next" not in first:
            break
        follower.tell(first["next"])
        tick, first, second = tick + 1, leader.hear(), follower.hear()
    crashes = [Failure(*message["crash"]) for message in (first, second) if "crash" in message]
    if not crashes:
        return Verdict(tick, None if first == second else f"only one run exited at tick {tick}.")
    who = "both runs crash" if len(crashes) == 2 else "only one of the runs crashes"
    crash = crashes[0]
    return Verdict(tick, f"{who} at tick {tick}:\n{crash.traceback}{crash.kind}: {crash.message}")


def _difference(tick: int, *pair: _Process) -> str:
    for process in pair:
        process.tell("dump")
    fields = zip_longest(*(p.hear().get("fields", []) for p in pair), fillvalue=("", "nothing"))
    field, first, second = next(((a[0], a[1], b[1]) for a, b in fields if a[1] != b[1]), ("?",) * 3)
    return (
        f"the game is not deterministic. At tick {tick}, {field} is\n"
        f"  {first[:200]}\nin one run, and in the other\n  {second[:200]}\n{_USUAL_CAUSES}"
    )
