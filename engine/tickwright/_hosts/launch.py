"""Starting a game for a person to play."""

import os
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from .._base.errors import UsageError
from .._game.game import Game
from .._project.folders import file_of, folder_of, settings_of
from .._project.guarded import Launch
from .._project.loading import captured_runs
from .._session.session import GameSpec, Session
from .._sim.scene import Scene
from .._storage.disks import FolderDisk, RealDisk
from .._storage.journal import Journal
from .tracebacks import trimmed
from .window import WindowHost, in_window


def run(scene: type[Scene], *args: Any, seed: int | None = None) -> None:
    """Play the scene in a window until it ends or is closed. With no seed, each play differs.

    When `tickwright play` or `Game` imports the file, this only says which scene to start.
    """
    if (runs := captured_runs.get()) is not None:
        runs.append(Launch(scene, args, seed))
        return
    try:
        play_in_window(
            players_game(GameSpec.of(scene, args, fresh_seed() if seed is None else seed))
        )
    except UsageError as error:
        print(error, file=sys.stderr)
        raise SystemExit(error.status) from None
    except Exception as error:
        trimmed(error)
        raise


def play_in_window(
    game: Game, last_tick: int | None = None, on_rewind: Callable[[Session], None] | None = None
) -> None:
    """If the game crashes, its replay is saved."""
    try:
        in_window(lambda: WindowHost(game, last_tick, on_rewind))
    except UsageError:
        raise
    except Exception as error:
        from .crashes import save_crash

        save_crash(game, data_folder(game._session.spec.scene), error)
        raise


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4))


def players_game(spec: GameSpec, record: str | None = None) -> Game:
    """A game whose saves last. If it crashes as it starts, its replay is saved."""
    saves = FolderDisk(lambda: data_folder(spec.scene))
    game = Game._of(Session(spec, Journal(), RealDisk(), saves))
    try:
        game._session.open()
    except UsageError:
        raise
    except Exception as error:
        from .crashes import save_crash

        save_crash(game, data_folder(spec.scene), error)
        if record:
            with suppress(OSError):
                game.save_replay(record)
        raise
    return game


def data_folder(scene: type[Scene]) -> Path:
    """By the game's `name` setting, which survives a move; else by where the game is."""
    import platformdirs

    folder = folder_of(scene)
    settings = settings_of(folder)
    name = str((settings or {}).get("name", ""))
    if not name and getattr(sys, "frozen", False) and (folder / ".name").is_file():
        name = (folder / ".name").read_text(encoding="utf-8")
    if not name:
        home = folder if settings is not None else file_of(scene) or folder
        name = f"{home.stem}-{zlib.crc32(os.fsencode(home)):08x}"
    safe = "".join(letter if letter.isalnum() or letter == "-" else "_" for letter in name)
    return platformdirs.user_data_path("tickwright", appauthor=False) / safe
