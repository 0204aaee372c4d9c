"""Writing a replay. docs/formats.md describes the format."""

import json
import os
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from .._storage.atomic import write_atomically
from .._storage.places import portable_parts
from .entries import Checkpoint, to_values
from .fingerprint import environment, file_digest
from .history import line
from .session import Session
from .spec import Rules, with_strings_replaced

MAGIC, VERSION = "tickwright replay", 2


class ReplayWriter:
    """Turns a run into a file's bytes, a stretch at a time."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._written = 0
        self._files: set[str] = set()

    def beginning(self) -> Iterator[bytes]:
        spec = self._session.spec
        paths = [
            path
            for path in spec.paths_in_args()
            if os.path.normpath(path) == path and os.path.isdir(os.path.dirname(path))
        ]
        stand_ins = {path: f"<path {number}>" for number, path in enumerate(paths, 1)}
        args = with_strings_replaced(json.loads(spec.args_json), stand_ins)
        header: dict[str, Any] = {"scene": spec.origin.name(), "args": args, "seed": spec.seed}
        if paths:
            header["paths"] = {stand_ins[p]: portable_parts(p, spec.origin.folder) for p in paths}
        if spec.rules != Rules():
            header["rules"] = spec.rules.version
        yield f"{MAGIC} {VERSION}\n{json.dumps(header | {'fingerprint': environment()})}\n".encode()
        yield from self._new_files()

    def new_ticks(self) -> Iterator[bytes]:
        history, extent = self._session.recorded()
        start, self._written = self._written, extent.size
        return history.read(start, extent.size)

    def ending(self) -> Iterator[bytes]:
        session = self._session
        _, (_, line_tick, last_tick) = session.recorded()
        yield from self._new_files()
        gap = max(0, last_tick - line_tick)
        if last_tick == session.tick > 0 and session.crash is None:
            yield line(gap, *to_values(Checkpoint(session.checkpoint())))
            gap = 0
        yield line(gap, "end")

    def _new_files(self) -> Iterator[bytes]:
        for name, path in self._session.spec.origin.files(self._session.assets.files()).items():
            if name not in self._files:
                self._files.add(name)
                yield line(0, "file", name, file_digest(path))


def replay_bytes(session: Session) -> Iterator[bytes]:
    writer = ReplayWriter(session)
    return chain(writer.beginning(), writer.new_ticks(), writer.ending())


def save_replay(session: Session, path: str | Path) -> None:
    write_atomically(path, replay_bytes(session))
