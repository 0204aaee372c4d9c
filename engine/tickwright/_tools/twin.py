"""One of the two processes of `tickwright check`. It talks in lines of JSON."""

import json
import os
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import pygame

from .._core.disks import MemoryDisk, ScratchDisk
from .._core.errors import UsageError
from .._core.events import Event
from .._game.checksum import digest, spell, walk
from .._game.game import Game
from .._game.log import event_from_data, event_to_data
from .._game.session import Recipe
from .player import Player
from .trials import Failure, Target, try_out

WARM_UP_TICKS = 200
PICTURE_TICKS = 10


class Twin:
    def __init__(self, recipe: Recipe, channel: Any) -> None:
        self._recipe, self._channel = recipe, channel

    def send(self, **message: Any) -> None:
        print(json.dumps(message, default=float), file=self._channel, flush=True)

    def report(self, game: Game, events: Sequence[Event]) -> Any:
        """Tell of the tick, and wait to hear what comes next."""
        state = game._session.state()
        self.send(digest=digest(state), events=[event_to_data(e) for e in events], over=game.over)
        order = json.loads(sys.stdin.readline() or '"stop"')
        if order == "dump":
            self.send(fields=[(spell(trail), token) for trail, token in walk(state)])
        if order in ("dump", "stop"):
            raise SystemExit
        return order

    def lead(self, game: Game) -> None:
        """Make the input up, and never make a pixel."""
        session, player = game._session, Player(self._recipe.seed)
        step = session.step

        def reported_step(events: Sequence[Event]) -> None:
            self.send(next=[event_to_data(event) for event in events])
            step(events)
            self.report(game, events)

        session.step = reported_step  # type: ignore[method-assign]
        self.report(game, ())
        while not game.over:
            if (action := player.next_action(game)).method != "screenshot":
                action.do(game)

    def follow(self, game: Game) -> None:
        while True:
            game._session.step([event_from_data(data) for data in self.report(game, ())])
            if game.tick % PICTURE_TICKS == 1:
                game.screenshot()


def _warm_up(recipe: Recipe) -> None:
    """Play another game first, to leave its traces in any state that a module keeps."""

    def play(game: Game) -> Any:
        player, deadline = Player(recipe.seed + 1), os.times().elapsed + 0.5
        while game.tick < WARM_UP_TICKS and os.times().elapsed <= deadline:
            yield player.next_action(game)

    try_out(recipe, play, patience=1e9)


def _skew_clocks() -> None:
    """Two processes in step read nearly the same time, so make this one's far off and fast."""

    def skewed(clock: Callable[[], Any], second: int) -> Callable[[], Any]:
        start = clock()
        return lambda: start + 1_234_567 * second + (clock() - start) * 1000

    for name in ("time", "monotonic", "perf_counter"):
        setattr(time, name, skewed(getattr(time, name), 1))
        setattr(time, f"{name}_ns", skewed(getattr(time, f"{name}_ns"), 10**9))
    pygame.time.get_ticks = lambda: int(time.monotonic() * 1000)


def main(role: str, target: Target, seed: int) -> None:
    channel = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # The game may print.
    if role == "follow":
        _skew_clocks()
    twin = Twin(target.recipe(seed), channel)
    with tempfile.TemporaryDirectory(prefix="tickwright-") as scratch, suppress(SystemExit):
        try:
            if role == "follow":
                _warm_up(twin._recipe)
            game = Game._with_disks(twin._recipe, ScratchDisk(Path(scratch)), MemoryDisk())
            (twin.follow if role == "follow" else twin.lead)(game)
        except UsageError as error:
            twin.send(refusal=str(error), status=error.status)
        except Exception as error:
            twin.send(crash=Failure.of(error))


if __name__ == "__main__":
    main(sys.argv[1], Target(*json.loads(sys.argv[2])), int(sys.argv[3]))
