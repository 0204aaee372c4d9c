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

from ..._base.errors import UsageError
from ..coverage.reach import Reach, reach_of
from ..monkey.trials import Failure, Target

ROUNDS = 3
"""Two hash seeds can order a small set alike by chance; three pairs seldom all do."""
ENOUGH_TICKS = 300
"""It plays on past its time for this many, and gives no verdict on fewer."""
OVERTIME_SECONDS = 30
TIMEOUT = 30
_USUAL_CAUSES = (
    "The usual causes are the clock (use engine.tick), the `random` module (use engine.random),\n"
    "the order of a set (sort it), and state kept in a module or a class (keep it on the scene)."
)


class Verdict(NamedTuple):
    ticks: int
    problem: str | None
    reach: Reach | None = None


class _Process:
    def __init__(self, role: str, target: Target, seed: int, hash_seed: int) -> None:
        module = f"{__package__}.twin"
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, role, json.dumps(target), str(seed)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONHASHSEED": str(hash_seed), "PYGAME_HIDE_SUPPORT_PROMPT": "1"},
        )
        self._last = {"seed": seed, "tick": -1}
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        for line in self._process.stdout or ():
            self._lines.put(line)
        self._lines.put(b'{"exit": true}')

    def hear(self) -> dict[str, Any]:
        try:
            message: dict[str, Any] = json.loads(self._lines.get(timeout=TIMEOUT))
        except queue.Empty:
            hang = ["Hang", "place unknown", "a tick never ended", ""]
            return {"crash": hang, "seed": self._last["seed"], "tick": self._last["tick"] + 1}
        if "refusal" in message:
            raise UsageError(message["refusal"], message["status"])
        self._last = message if "tick" in message else self._last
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
    total, paths, hits, scenes = 0, dict[str, str](), set[str](), set[str]()
    for number in range(ROUNDS):
        with ExitStack() as stack:
            pair = []
            for hash_seed, role in enumerate(("lead", "follow"), 2 * number + 1):
                pair.append(_Process(role, target, seed + 1000 * number, hash_seed))
                stack.callback(pair[-1].close)
            least = (ENOUGH_TICKS - total) / (ROUNDS - number)
            verdict = _compare(pair[0], pair[1], seconds / ROUNDS, least)
            total += verdict.ticks
            if verdict.problem:
                return Verdict(total, verdict.problem)
            pair[0].tell("reach")
            seen = pair[0].hear()
        paths |= seen.get("paths", {})
        hits.update(seen.get("hits", ()))
        scenes.update(seen.get("scenes", ()))
    return Verdict(total, None, reach_of(paths, hits, scenes))


def _compare(leader: _Process, follower: _Process, seconds: float, least_ticks: float) -> Verdict:
    """A game that ends is followed by another, so that an early Quit does not end the search."""
    played, first, second = 0, leader.hear(), follower.hear()
    deadline = time.monotonic() + seconds
    while "digest" in first and "digest" in second:
        if first["digest"] != second["digest"]:
            difference = _difference(first["tick"], leader, follower)
            return Verdict(played, f"With seed {first['seed']}, {difference}")
        overtime = 0 if played >= least_ticks else OVERTIME_SECONDS / ROUNDS
        if time.monotonic() > deadline + overtime and played:
            return Verdict(played, None)
        leader.tell("go")
        first = leader.hear()
        if "next" not in first:
            break
        follower.tell(first["next"])
        played, first, second = played + 1, leader.hear(), follower.hear()
    crashed = [message for message in (first, second) if "crash" in message]
    if not crashed:
        return Verdict(played, None if first == second else "Only one of the runs exited.")
    who = "both runs crash" if len(crashed) == 2 else "only one of the runs crashes"
    seed, tick, crash = crashed[0]["seed"], crashed[0]["tick"], Failure(*crashed[0]["crash"])
    return Verdict(
        played,
        f"With seed {seed}, {who} at tick {tick}:\n{crash.traceback}{crash.kind}: {crash.message}",
    )


def _difference(tick: int, *pair: _Process) -> str:
    for process in pair:
        process.tell("dump")
    fields = zip_longest(*(p.hear().get("fields", []) for p in pair), fillvalue=("", "nothing"))
    field, first, second = next(((a[0], a[1], b[1]) for a, b in fields if a[1] != b[1]), ("?",) * 3)
    return (
        f"the game is not deterministic. At tick {tick}, {field} is\n"
        f"  {first[:200]}\nin one run, and in the other\n  {second[:200]}\n{_USUAL_CAUSES}"
    )
