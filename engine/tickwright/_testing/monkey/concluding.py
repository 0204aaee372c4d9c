"""From a crash or a goal that a run came upon, to one that is short and is known to repeat."""

from contextlib import closing

from .confirming import confirmed_route, repeats
from .findings import Finding, Route
from .forking import stage_for
from .moves import Move, to_actions
from .runs import Crash
from .shrinking import Shrinker
from .stages import Rerunner, Setup, turn
from .trials import UNKNOWN_PLACE, Failure

SHRINK_SECONDS = 15
_WORTH_FORKING = 200
"""Ticks."""


def finding_of(setup: Setup, crash: Crash) -> Finding:
    if crash.failure.place == UNKNOWN_PLACE:
        return Finding(*crash.failure, crash.seed, (), is_repeatable=False)
    for failure, moves in (_shrunk(setup._replace(goal=None), crash), (crash.failure, crash.moves)):
        actions = to_actions(moves)
        if is_repeatable := repeats(setup.target, crash.seed, failure, actions):
            break
    return Finding(*failure, crash.seed, actions, is_repeatable)


def route_of(setup: Setup, crash: Crash) -> Route | None:
    assert setup.goal
    for moves in (_shrunk(setup, crash)[1], crash.moves):
        if route := confirmed_route(setup.target, crash.seed, setup.goal, to_actions(moves)):
            return route
    return None


def _shrunk(setup: Setup, crash: Crash) -> tuple[Failure, list[Move]]:
    make = stage_for if crash.tick > _WORTH_FORKING else Rerunner
    with turn, closing(make(setup._replace(snapshots=8))) as stage:
        shrinker = Shrinker(stage, crash, SHRINK_SECONDS)
        shrinker.shrink()
    return shrinker.failure, shrinker.moves
