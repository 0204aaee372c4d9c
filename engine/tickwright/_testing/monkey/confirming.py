"""Trying a crash in a fresh process, as its test will: a worker keeps the state of modules."""

import pickle
import subprocess
import sys
from collections.abc import Sequence

from .actions import Action
from .trials import HANG, Failure, Target, try_out

MAX_SECONDS = 60
_REPEATED = 7


def repeats(target: Target, seed: int, failure: Failure, actions: Sequence[Action]) -> bool:
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((target, seed, failure, actions)),
            capture_output=True,
            timeout=MAX_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return failure.kind == HANG
    return done.returncode == _REPEATED


def _main() -> int:
    target, seed, wanted, actions = pickle.load(sys.stdin.buffer)
    timeout = 1 if wanted.kind == HANG else MAX_SECONDS
    failure = try_out(target.spec(seed), lambda game: actions, timeout).failure
    return _REPEATED if failure and failure[:2] == wanted[:2] else 0


if __name__ == "__main__":
    sys.exit(_main())
