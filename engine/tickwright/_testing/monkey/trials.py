"""One run of a game that leaves no file behind, and what went wrong in it."""

from __future__ import annotations

import json
import tempfile
import traceback
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ..._base.errors import UsageError
from ..._base.game_code import is_game_file
from ..._game.game import Game, NoSuchWidgetError
from ..._input.events import Event
from ..._project.addresses import scene_named
from ..._project.reloading import absolute
from ..._project.specs import spec_for
from ..._session.output import Output
from ..._session.session import Session
from ..._session.spec import GameSpec
from ..._storage.disks import Disk, MemoryDisk, RealDisk, ScratchDisk
from .actions import Action
from .goals import Goal
from .watchdog import Hang, watchdog

HANG, EXIT = "Hang", "Exit"
UNKNOWN_PLACE = "place unknown"


class Target(NamedTuple):
    """A scene by its name, which is how it travels to another process."""

    folder: str
    name: str
    args_json: str

    @classmethod
    def of(cls, spec: GameSpec) -> Target:
        return cls(str(spec.origin.folder), spec.origin.name(), spec.args_json)

    def spec(self, seed: int) -> GameSpec:
        return spec_for(scene_named(self.name, Path(self.folder)), json.loads(self.args_json), seed)


class Failure(NamedTuple):
    kind: str
    """The error's type, or "Hang"."""
    place: str
    """The game's deepest line. With `kind`, it tells one crash from another."""
    message: str
    traceback: str

    @classmethod
    def of(cls, error: BaseException) -> Failure:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if is_game_file(frame.filename)]
        deepest = (own or frames)[-1]
        place = f"{Path(deepest.filename).name}, line {deepest.lineno}"
        if isinstance(error, Hang | RecursionError):
            # Where these strike is chance, so they go by the last function that is sure to repeat.
            first = (own or frames)[0]
            place = f"{Path(first.filename).name}, in {first.name}"
        message = "a tick never ended" if isinstance(error, Hang) else str(error)[:300]
        lines = traceback.format_list((own or frames)[-12:])
        return cls(type(error).__name__, place, message, "".join(lines))


GOAL_REACHED = Failure("Goal", "", "", "")


class Reached(BaseException):
    """The goal is. It ends a tick's action as a crash does, so that one shrinker serves both."""


class TrialDisk(Disk):
    """What is written stays in memory, which a fork copies, but fails as it would on a disk."""

    def __init__(self) -> None:
        self._written = MemoryDisk(RealDisk())

    def read(self, name: str) -> bytes:
        return self._written.read(absolute(name) if absolute(name) in self._written.files else name)

    def write(self, name: str, data: bytes) -> None:
        with tempfile.TemporaryDirectory(prefix="tickwright-") as scratch:
            ScratchDisk(Path(scratch)).write(name, b"")
        self._written.write(absolute(name), data)


class Trial(Session):
    """A session that notes the scenes that it opens, and watches for a goal."""

    def __init__(self, spec: GameSpec, goal: Goal | None, *, keeps_history: bool = False) -> None:
        super().__init__(spec, TrialDisk(), MemoryDisk(), keeps_history=keeps_history)
        self.game = Game(self)
        self.scenes_opened = {spec.scene.__name__}
        self.goal_error: str | None = ""
        """What the goal's function raised, or None once it has given an answer."""
        self.stops_at_goal = goal is not None
        self._condition = goal.condition(spec.scene) if goal else None
        self._is_open = False

    def step(self, events: Sequence[Event] = ()) -> Output:
        output = super().step(events)
        if self.stack.changed:
            self.scenes_opened.update(type(scene).__name__ for scene in self.scenes)
        if self.stops_at_goal and self.is_at_goal():
            raise Reached
        return output

    def is_at_goal(self) -> bool:
        assert self._condition
        try:
            is_there = bool(self._condition(self.game))
        except Exception as error:  # As when it asks a title screen for its score.
            if self.goal_error is not None:
                self.goal_error = f"{type(error).__name__}: {error}"
            return False
        self.goal_error = None
        return is_there

    def attempt(self, play: Callable[[], object], timeout: float) -> Failure | None:
        """Start the game if need be, and play. A tick that takes over `timeout` seconds is a hang."""
        try:
            with watchdog(lambda: self.tick, timeout):
                if not self._is_open:
                    self.open()
                    self._is_open = True
                    self.scenes_opened.update(type(scene).__name__ for scene in self.scenes)
                if not self.is_over:
                    play()
        except Reached:
            return GOAL_REACHED
        except NoSuchWidgetError:
            pass  # Shrinking can take a button away.
        except SystemExit as error:  # A game may choose to exit, once it has started.
            return Failure.of(error) if error.code or not self._is_open else None
        except (Exception, Hang) as error:
            if not self._is_open and isinstance(error, UsageError):
                raise
            return Failure.of(error)
        return None

    def perform(self, actions: Iterable[Action]) -> None:
        for action in actions:
            action.do(self.game)
            if self.is_over:
                break


def failure_from(spec: GameSpec, actions: Iterable[Action], timeout: float) -> Failure | None:
    trial = Trial(spec, None)
    return trial.attempt(lambda: trial.perform(actions), timeout)
