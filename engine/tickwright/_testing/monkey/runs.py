"""Playing moves on a game with probes, and noting what each one led to."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..._game.game import NoSuchWidgetError
from ..._session.spec import GameSpec
from ..coverage.modules import ProbedModules
from .actions import Action
from .advice import Advice
from .controls import NOWHERE
from .goals import Goal
from .literals import literals_in
from .moves import Move
from .observing import Observation, Value
from .player import Player
from .trials import Failure, Trial

_DIGITS = re.compile(r"[-+]?\d[\d.,]*")
_LONGEST_TRIP_TICKS = 1200
_MOST_TEXTS = 200
_LONGEST_BURST_SECONDS = 2


class Step(NamedTuple):
    """One move, and what the game was like after it."""

    move: Move | None
    """None for the state that a trace starts from."""
    tick: int
    scenes: tuple[str, ...]
    """The stack. It is empty if there is no carrying on from here."""
    changes: dict[str, Value]
    """The values that differ from the step before. One that is gone is None."""
    hits: list[str]
    """The probes that no earlier step of the trace passed."""
    texts: list[str]
    """Likewise, with their numbers blanked."""
    style: str = ""
    heading: tuple[int, int] = NOWHERE


@dataclass
class Trace:
    steps: list[Step] = field(default_factory=list)
    failure: Failure | None = None
    """What the last step ended in."""
    scenes: set[str] = field(default_factory=set)
    paths: dict[str, str] = field(default_factory=dict)
    """The game's files."""
    hits: set[str] = field(default_factory=set)
    """Those of loading the game and getting to the first step."""
    goal_error: str | None = ""


class Crash(NamedTuple):
    """Or a way to the goal."""

    failure: Failure
    seed: int
    moves: list[Move]
    tick: int


class Burst(NamedTuple):
    """A job: a stretch of the player's own play."""

    seed: int
    advice: Advice
    ticks: int
    seconds: float = 0
    """It goes on for at least this much processor time."""

    def __call__(self, run: Run) -> None:
        player, game = Player(self.seed, self.advice), run.trial.game
        player.literals = literals_in(tuple(run.modules.paths.values()))
        enough, started = game.tick + self.ticks, time.thread_time()
        lingering, latest = 1, enough + _LONGEST_TRIP_TICKS
        if self.advice.destination:
            lingering, latest = 40, latest + _LONGEST_TRIP_TICKS
        player.observation = run.observe(None)
        while not game.over:
            chosen = player.next_move(game)
            if run.do(chosen):
                player.observation = run.observe(chosen, player.style, player.heading(chosen))
            if player.is_travelling:  # It plays on a little at the end of a trip.
                enough = max(enough, min(player.effort + lingering, latest))
            has_played = player.effort >= enough
            spent = time.thread_time() - started
            if (has_played and spent >= self.seconds) or spent > _LONGEST_BURST_SECONDS:
                break


class Script(NamedTuple):
    """A job: the given moves, without any that there is no widget for."""

    moves: list[Move]
    observes: bool = False

    def __call__(self, run: Run) -> None:
        note = run.observe if self.observes else run.note
        note(None)
        for each in self.moves:
            if run.do(each):
                note(each)
            if run.trial.is_over:
                break


Job = Burst | Script


class Run:
    def __init__(self, spec: GameSpec, goal: Goal | None, modules: ProbedModules) -> None:
        self.trial, self.modules = Trial(spec, goal), modules
        self._held: tuple[str, ...] = ()
        self._under_way: Move | None = None
        self._trace = Trace()
        self._values: dict[str, Value] = {}
        self._hits, self._texts = set[str](), set[str]()

    def catch_up(self, moves: Iterable[Move], timeout: float) -> Trace | None:
        """Play moves that were played before. A trace means that they went otherwise this time."""
        trace = self._traced(lambda: self.trial.perform(self._actions(moves)), timeout)
        return trace if trace.failure or self.trial.crash or self.trial.is_over else None

    def work(self, job: Job, timeout: float) -> Trace:
        hits = set(self.modules.hits)
        self.modules.hits.clear()
        trace = self._traced(lambda: job(self), timeout)
        trace.hits = hits
        return trace

    def _traced(self, play: Callable[[], object], timeout: float) -> Trace:
        self._trace = trace = Trace()
        trace.failure = self.trial.attempt(play, timeout)
        if self._under_way:
            self.note(self._under_way, ())
        trace.scenes, trace.paths = self.trial.scenes_opened, self.modules.paths
        trace.hits, trace.goal_error = set(self.modules.hits), self.trial.goal_error
        return trace

    def _actions(self, moves: Iterable[Move]) -> Iterator[Action]:
        for each in moves:
            yield from each.actions(self._held)
            self._held = each.held

    def do(self, move: Move) -> bool:
        """False if it came to nothing, for want of the widget that it names."""
        game, self._under_way = self.trial.game, move
        tick, held = game.tick, self._held
        try:
            self.trial.perform(self._actions([move]))
        except NoSuchWidgetError:
            self._under_way = None
            if game.tick > tick or held != move.held:
                raise  # It has had some effect, which no test could have.
            return False
        self._under_way = None
        return True

    def note(self, move: Move | None, scenes: tuple[str, ...] = ()) -> None:
        self._trace.steps.append(Step(move, self.trial.tick, scenes, {}, self._new_hits(), []))

    def observe(
        self, move: Move | None, style: str = "", heading: tuple[int, int] = NOWHERE
    ) -> Observation | None:
        trial = self.trial
        if trial.is_over:
            self.note(move)
            return None
        hits = self._new_hits()
        observation = Observation(trial, self.modules.owns)
        self.modules.hits.clear()  # Looking may have run a property.
        old, self._values = self._values, observation.values
        changes = {name: value for name, value in self._values.items() if old.get(name) != value}
        changes.update((name, None) for name in old if name not in self._values)
        shown = [text for text in trial.frame.texts[-_MOST_TEXTS:] if text not in self._texts]
        self._texts.update(shown)
        texts = [_DIGITS.sub("0", text[:80]) for text in shown]
        scenes = tuple(type(scene).__name__ for scene in trial.scenes)
        self._trace.steps.append(
            Step(move, trial.tick, scenes, changes, hits, texts, style, heading)
        )
        return observation

    def _new_hits(self) -> list[str]:
        new = sorted(self.modules.hits - self._hits)
        self._hits.update(new)
        return new
