"""The saves that were made lately, for the menu to list."""

import os
from contextlib import suppress
from typing import NamedTuple

from tickwright import SimulationEngine

from .dungeon import Dungeon

NAME, MOST = "recent-saves", 5


class RecentSave(NamedTuple):
    path: str
    summary: str

    @property
    def name(self) -> str:
        return os.path.basename(self.path)


def recent_saves(engine: SimulationEngine) -> list[RecentSave]:
    """Newest first. They are loaded once in a game."""
    if NAME not in engine.shared:
        engine.shared[NAME] = _load(engine)
    return list(engine.shared[NAME])


def _load(engine: SimulationEngine) -> list[RecentSave]:
    stored = []
    with suppress(OSError):
        stored = engine.storage.load(NAME, [])
    saves = []
    for entry in stored if isinstance(stored, list) else ():
        match entry:
            case [str(path), str(summary)]:
                saves.append(RecentSave(path, summary))
    return saves[:MOST]


def remember(engine: SimulationEngine, file_name: str, dungeon: Dungeon) -> None:
    """By its full path, since the next game may start in another folder."""
    summary = f"Health {max(0, dungeon.player.health)}, in {dungeon.room.description[:100]}"
    save = RecentSave(os.path.abspath(os.path.expanduser(file_name)), summary)
    _store(engine, [save, *(each for each in _load(engine) if each.path != save.path)])


def forget(engine: SimulationEngine, path: str) -> None:
    _store(engine, [each for each in _load(engine) if each.path != path])


def _store(engine: SimulationEngine, saves: list[RecentSave]) -> None:
    engine.shared[NAME] = saves[:MOST]
    with suppress(OSError):  # The list is a convenience, and the save itself is safe.
        engine.storage.save(NAME, saves[:MOST])
