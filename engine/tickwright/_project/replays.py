"""Finding the game that a replay is of, and what has changed in it since."""

from pathlib import Path

from .._session.fingerprint import environment, file_digest
from .._session.playback import Record
from .addresses import file_within, scene_named
from .specs import spec_for


def open_replay(path: str | Path, game: Path | None = None) -> Record:
    """Its scene is looked up in `game`, a folder or a file, by default where you stand."""
    from .._session.replay_reader import read_replay

    return read_replay(path, lambda name: spec_for(scene_named(name, game)))


def changes_since(record: Record) -> list[str]:
    found = [
        f"{name} was {record.environment.get(name)} and is {now}"
        for name, now in environment().items()
        if record.environment.get(name) != now
    ]
    return found + _changed_files(record)


def _changed_files(record: Record) -> list[str]:
    found = []
    for name, digest in record.files.items():
        path = file_within(record.spec.origin.folder, name)
        if path is None or file_digest(path) != digest:
            kind = "code" if name.endswith(".py") else "asset"
            found.append(f"the {kind} {name} {'has changed' if path else 'is missing'}")
    return found


def may_differ_by_trigonometry(record: Record) -> bool:
    """Whether it is of this very game, but from another platform."""
    is_foreign = record.environment.get("platform") not in (None, environment()["platform"])
    return is_foreign and not _changed_files(record)
