"""Writing a replay as the game runs, so that even a killed process leaves one."""

import sys
from contextlib import suppress
from itertools import chain

from .._base.errors import UsageError
from .._storage.atomic import write_atomically
from .replay_writer import ReplayWriter
from .session import Session

FLUSH_TICKS = 120


class Recorder:
    def __init__(self, path: str, session: Session) -> None:
        self._path, self._session = path, session
        self._writer: ReplayWriter | None = None
        """None while the file can't be trusted, so that the next write starts it over."""
        self._has_warned = False
        session.on_second = self._on_second
        try:
            self._write()
        except OSError as error:
            raise UsageError(f"Can't write {path}: {error.strerror}.") from None

    def follow(self, session: Session) -> None:
        """Start the file over from this session, as after a rewind."""
        self._session, self._writer, session.on_second = session, None, self._on_second
        self._flush()

    def close(self) -> None:
        with suppress(OSError):  # If adding to the file fails, starting it over may not.
            self._write()
        try:
            self._write(is_the_end=True)
        except OSError as error:
            print(f"The recording {self._path} is cut short: {error.strerror}.", file=sys.stderr)

    def _on_second(self) -> None:
        if self._session.tick % FLUSH_TICKS == 0:
            self._flush()

    def _flush(self) -> None:
        try:
            self._write()
        except OSError as error:  # The player's game matters more than its recording.
            if not self._has_warned:
                problem = f"Can't write to {self._path}: {error.strerror}."
                print(f"{problem} The recording will catch up when it can.", file=sys.stderr)
            self._has_warned = True
        else:
            self._has_warned = False

    def _write(self, *, is_the_end: bool = False) -> None:
        old, self._writer = self._writer, None
        writer = old or ReplayWriter(self._session)
        pieces = chain(writer.new_ticks(), writer.ending() if is_the_end else ())
        if old:
            with open(self._path, "r+b") as file:  # Never a new file, which would have no header.
                file.seek(0, 2)
                file.writelines(pieces)
        else:
            write_atomically(self._path, chain(writer.beginning(), pieces))
        self._writer = writer
