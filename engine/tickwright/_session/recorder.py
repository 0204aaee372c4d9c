"""Writing a replay as the game runs, so that even a killed process leaves one."""

import sys
from collections.abc import Iterable, Sequence

from .._base.errors import UsageError
from .._input.events import Event
from .._storage.files import write_atomically
from .replay_writer import ReplayWriter
from .session import Session

FLUSH_TICKS = 120


class Recorder:
    def __init__(self, path: str, session: Session) -> None:
        self._path = path
        try:
            self.follow(session)
        except OSError as error:
            raise UsageError(f"Can't write {path}: {error.strerror}.") from None

    def follow(self, session: Session) -> None:
        """Start the file over from this session, as after a rewind."""
        self._session, self._writer = session, ReplayWriter(session)
        self._log: list[tuple[int, Sequence[Event]]] = []
        self._checks: list[tuple[int, int]] = []
        self._has_failed = False
        write_atomically(self._path, "".join(self._writer.so_far()).encode())
        session.on_input, session.on_checkpoint = self._log.append, self._checked

    def close(self) -> None:
        self._flush()
        self._append(self._writer.ending())

    def _checked(self, tick: int, digest: int) -> None:
        self._checks.append((tick, digest))
        if tick % FLUSH_TICKS == 0:
            self._flush()

    def _flush(self) -> None:
        self._append(self._writer.stretch(self._log, self._checks))
        self._log.clear()
        self._checks.clear()

    def _append(self, lines: Iterable[str]) -> None:
        if self._has_failed:
            return
        try:
            with open(self._path, "ab", buffering=0) as file:
                file.write("".join(lines).encode())
        except OSError as error:  # The player's game matters more than its recording.
            self._has_failed = True
            print(f"Recording to {self._path} stopped: {error.strerror}.", file=sys.stderr)
