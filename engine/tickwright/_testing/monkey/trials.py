"""One run of a game in a scratch folder, and what went wrong in it."""

from __future__ import annotations

import json
import tempfile
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from ..._base.errors import UsageError
from ..._game.game import Game, NoSuchWidgetError
from ..._project.addresses import scene_named
from ..._project.folders import is_library_file
from ..._project.specs import spec_for
from ..._session.session import Session
from ..._session.spec import GameSpec
from ..._storage.disks import MemoryDisk, ScratchDisk
from .actions import Action
from .watchdog import Hang, watchdog

HANG = "Hang"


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
        own = [
            f for f in frames if not is_library_file(f.filename) and not _is_installed(f.filename)
        ]
        deepest = (own or frames)[-1]
        place = f"{Path(deepest.filename).name}, line {deepest.lineno}"
        if isinstance(error, Hang | RecursionError):
            # Where these strike is chance, so they go by the last function that is sure to repeat.
            first = (own or frames)[0]
            place = f"{Path(first.filename).name}, in {first.name}"
        message = "a tick never ended" if isinstance(error, Hang) else str(error)[:300]
        lines = traceback.format_list(frames[frames.index((own or frames)[0]) :][-12:])
        return cls(type(error).__name__, place, message, "".join(lines))


def _is_installed(file: str) -> bool:
    in_python = file.startswith(("<", str(Path(traceback.__file__).parent)))
    return (in_python or "site-packages" in file) and "tickwright_showcase" not in file


class Outcome(NamedTuple):
    failure: Failure | None
    actions: list[Action]
    """Those that were begun."""
    ticks: int


def try_out(spec: GameSpec, play: Callable[[Game], Iterable[Action]], timeout: float) -> Outcome:
    """A tick that takes over `timeout` seconds is a hang."""
    done: list[Action] = []
    game: Game | None = None
    failure = None
    with tempfile.TemporaryDirectory(prefix="tickwright-") as scratch:
        try:
            with watchdog(lambda: (len(done), game and game.tick), timeout):
                game = Game(Session(spec, ScratchDisk(Path(scratch)), MemoryDisk()).open())
                for action in () if game.over else play(game):
                    done.append(action)
                    action.do(game)
                    if game.over:
                        break
        except NoSuchWidgetError:
            pass  # Shrinking can take a button away.
        except SystemExit as error:  # A game may choose to exit, once it has started.
            failure = Failure.of(error) if error.code or game is None else None
        except (Exception, Hang) as error:
            if game is None and isinstance(error, UsageError):
                raise
            failure = Failure.of(error)
    return Outcome(failure, done, game.tick if game else 0)
