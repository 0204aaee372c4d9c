"""Playing what was found in a fresh process, as its test will: with no probes, and no old state."""

import pickle
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..._session.playback import Record
from .actions import Action, actions_of
from .findings import Route
from .goals import Goal
from .trials import GOAL_REACHED, HANG, Failure, Target, Trial, failure_from

MAX_SECONDS = 60


def repeats(target: Target, seed: int, failure: Failure, actions: Sequence[Action]) -> bool:
    timeout = 1 if failure.kind == HANG else MAX_SECONDS
    try:
        again = _in_fresh_process(_fail, target, seed, actions, timeout)
    except subprocess.TimeoutExpired:
        return failure.kind == HANG
    return bool(again and again[:2] == failure[:2])


def confirmed_route(
    target: Target, seed: int, goal: Goal, actions: Sequence[Action]
) -> Route | None:
    try:
        route: Route | None = _in_fresh_process(_route, target, seed, goal, list(actions))
    except subprocess.TimeoutExpired:
        return None
    return route


def _fail(target: Target, seed: int, actions: Sequence[Action], timeout: float) -> Failure | None:
    return failure_from(target.spec(seed), actions, timeout)


def _route(target: Target, seed: int, goal: Goal, actions: list[Action]) -> Route | None:
    """A goal may last only a tick, so the last action gives way to its events if it runs past."""
    trial = Trial(target.spec(seed), goal, keeps_history=True)
    last = max((n for n, action in enumerate(actions) if action.takes_time), default=0)
    while last and not actions[last - 1].takes_time:
        last -= 1
    if trial.attempt(lambda: trial.perform(actions[:last]), MAX_SECONDS):
        return None
    start = trial.tick
    if trial.attempt(lambda: trial.perform(actions[last:]), MAX_SECONDS) != GOAL_REACHED:
        return None
    events = [(tick - start, event) for tick, event in Record.of(trial).events() if tick > start]
    for way in (actions, actions[:last] + actions_of(events, trial.tick - start)):
        test = Trial(target.spec(seed), goal, keeps_history=True)
        test.stops_at_goal = False
        if not test.attempt(lambda: test.perform(way), MAX_SECONDS) and test.is_at_goal():  # noqa: B023
            with tempfile.TemporaryDirectory(prefix="tickwright-") as scratch:
                test.game.save_replay(replay := Path(scratch, "replay"))
                check = goal.source or f'game.checksum() == "{test.game.checksum()}"'
                return Route(seed, way, test.tick, check, replay.read_bytes())
    return None


def _in_fresh_process(function: Any, *args: Any) -> Any:
    """None if the game ends the process."""
    with tempfile.TemporaryDirectory(prefix="tickwright-") as scratch:
        answer = Path(scratch, "answer")
        subprocess.run(
            [sys.executable, "-P", "-m", __name__, str(answer)],
            input=pickle.dumps((function.__name__, args, sys.path)),
            capture_output=True,
            timeout=3 * MAX_SECONDS if function is _route else MAX_SECONDS,
            check=False,
        )
        return pickle.loads(answer.read_bytes()) if answer.exists() else None


def _main(answer: Path) -> None:
    name, args, path = pickle.load(sys.stdin.buffer)
    sys.path += path  # A goal's function may need the modules of whoever wrote it.
    answer.write_bytes(pickle.dumps(globals()[name](*args)))


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
