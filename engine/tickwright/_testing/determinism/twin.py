"""One of the two processes of `tickwright check`. It talks in lines of JSON."""

import datetime
import json
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from ..._base.errors import UsageError
from ..._game.game import Game
from ..._input.events import Event
from ..._platform.sdl.clock import replace_clock
from ..._session.checksum import digest, spell, walk
from ..._session.entries import from_values, to_values
from ..._session.output import Output
from ..._session.session import Session
from ..._session.spec import GameSpec
from ..._storage.disks import MemoryDisk, ScratchDisk
from ..coverage.modules import ProbedModules
from ..monkey.actions import Action
from ..monkey.literals import literals_in
from ..monkey.player import Player
from ..monkey.trials import Failure, Target, Trial

WARM_UP_TICKS = 200
PICTURE_TICKS = 10
_EXITED = {"whether it called sys.exit": True}


class _Stop(BaseException):
    """Unlike SystemExit, no game raises it."""


class Twin:
    def __init__(self, seed: int, channel: Any, modules: ProbedModules) -> None:
        self.seed, self.tick, self._channel = seed, 0, channel
        self.modules, self.scenes = modules, set[str]()

    def send(self, **message: Any) -> None:
        message.update(seed=self.seed, tick=self.tick)
        print(json.dumps(message), file=self._channel, flush=True)

    def report(self, state: dict[str, Any]) -> Any:
        """Tell of the tick, and wait to hear what comes next."""
        self.send(digest=digest(state))
        order = json.loads(sys.stdin.readline() or '"stop"')
        if order == "dump":
            self.send(fields=[(spell(trail), token) for trail, token in walk(state)])
        if order == "reach":
            self.send(paths=self.modules.paths, hits=[*self.modules.hits], scenes=[*self.scenes])
        if order in ("dump", "reach", "stop"):
            raise _Stop
        return order

    def lead(self, session: Session) -> None:
        """Make the input up, and never make a pixel."""
        game, player = Game(session), Player(self.seed)
        player.literals = literals_in(tuple(self.modules.paths.values()))
        step = session.step

        def reported_step(events: Sequence[Event] = ()) -> Output:
            self.tick += 1
            self.send(next=[to_values(event) for event in events])
            output = step(events)
            self.scenes.update(type(scene).__name__ for scene in session.scenes)
            self.report(session.state())
            return output

        self.scenes.add(session.spec.scene.__name__)
        session.step = reported_step  # type: ignore[method-assign]
        self.report(session.state())
        try:
            while not game.over:
                if (action := player.next_action(game)).method != "screenshot":
                    action.do(game)
        except SystemExit as error:
            if error.code:
                raise
            self.report(_EXITED)
        self.send(next=None)

    def follow(self, session: Session) -> None:
        game = Game(session)
        try:
            while (events := self.report(session.state())) is not None:
                self.tick += 1
                session.step([e for e in map(from_values, events) if isinstance(e, Event)])
                if game.tick % PICTURE_TICKS == 1:
                    game.screenshot()
        except SystemExit as error:
            if error.code:
                raise
            self.report(_EXITED)


def _warm_up(spec: GameSpec) -> None:
    """Play another game first, to leave its traces in any state that a module keeps."""

    def play(game: Game) -> Iterator[Action]:
        player, deadline = Player(spec.seed + 1), time.process_time() + 0.5
        while game.tick < WARM_UP_TICKS and time.process_time() <= deadline:
            yield player.next_action(game)

    trial = Trial(spec, None)
    trial.attempt(lambda: trial.perform(play(trial.game)), timeout=1e9)


def _skew_clocks() -> None:
    """Two processes in step read nearly the same time, so make this one's far off and fast."""

    def skewed(clock: Callable[[], Any], second: int) -> Callable[[], Any]:
        start = clock()
        return lambda: start + 1_234_567 * second + (clock() - start) * 1000

    for name in ("time", "monotonic", "perf_counter"):
        setattr(time, name, skewed(getattr(time, name), 1))
        setattr(time, f"{name}_ns", skewed(getattr(time, f"{name}_ns"), 10**9))
    replace_clock(lambda: int(time.monotonic() * 1000))


def _tie_datetime_to_the_clock() -> None:
    """Its `now` goes past the `time` module. Both runs get this class, so that they agree on it."""

    def now(cls: type[datetime.datetime], tz: datetime.tzinfo | None = None) -> datetime.datetime:
        return cls.fromtimestamp(time.time(), tz)

    members = {"now": classmethod(now), "__slots__": (), "__module__": "datetime"}
    vars(datetime)["datetime"] = type("datetime", (datetime.datetime,), members)


def main(role: str, target: Target, seed: int) -> None:
    channel = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # The game may print.
    _tie_datetime_to_the_clock()
    if role == "follow":
        _skew_clocks()
    twin = Twin(seed, channel, ProbedModules(target.folder))
    with suppress(_Stop), twin.modules.afresh() if role == "lead" else nullcontext():
        first = target.spec(seed)
        try:
            if role == "follow":
                _warm_up(first)
            while True:
                with tempfile.TemporaryDirectory(prefix="tickwright-") as scratch:
                    spec = first._replace(seed=twin.seed)
                    session = Session(spec, ScratchDisk(Path(scratch)), MemoryDisk()).open()
                    (twin.follow if role == "follow" else twin.lead)(session)
                twin.seed, twin.tick = twin.seed + 1, 0
        except UsageError as error:
            twin.send(refusal=str(error), status=error.status)
        except (Exception, SystemExit) as error:
            twin.send(crash=Failure.of(error))


if __name__ == "__main__":
    main(sys.argv[1], Target(*json.loads(sys.argv[2])), int(sys.argv[3]))
