"""Reading a replay. It is data alone, and may come from anyone."""

import json
import re
from pathlib import Path
from typing import Any

from .._base.errors import UsageError
from .._input.events import Event
from .._project.addresses import scene_named
from .._storage.files import decode, read_bytes
from .._storage.journal import Answer
from .log import InputLog, event_from_data
from .playback import Record
from .replay_writer import MAGIC, SHORT_NAMES, VERSION
from .session import GameSpec

MAX_BYTES = 256 * 2**20
MAX_TICKS = 60 * 60 * 60 * 100
_LONG_NAMES = {short: name for name, short in SHORT_NAMES.items()}
_DAMAGE = (ValueError, TypeError, LookupError, RecursionError)


def read_replay(path: str | Path, game: Path | None = None) -> Record:
    """Raises UsageError for a file that can't be used."""
    try:
        text = decode(read_bytes(path, MAX_BYTES))
    except OSError as error:
        raise UsageError(f"Can't read {path}: {error.strerror}.") from None
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    version = re.fullmatch(rf"{MAGIC} +([1-9][0-9]{{0,8}})", lines[0][1]) if lines else None
    if version is None:
        raise UsageError(f"{path} is not a replay: its first line is not '{MAGIC} {VERSION}'.")
    if int(version[1]) > VERSION:
        raise UsageError(f"{path} has replay format {version[1]}; it needs a newer Tickwright.")
    body, number = _Body(), lines[0][0] + 1
    try:
        number = lines[1][0]
        name, args, seed, environment = _header(json.loads(lines[1][1]))
        for number, line in lines[2:]:
            try:
                entry = json.loads(line)
            except ValueError:
                if number == lines[-1][0] and not body.ended:  # It was cut short here.
                    break
                raise
            body.take(entry)
    except _DAMAGE as error:
        cause = "the header is missing" if len(lines) < 2 else getattr(error, "msg", error)
        raise UsageError(f"{path} is damaged at line {number}: {str(cause)[:200]}") from None
    body.close_tick()
    spec = GameSpec.of(scene_named(name, game), args, seed)
    record = Record(spec, body.log, body.answers, body.checkpoints, body.tick, body.crash)
    record.environment, record.files, record.is_cut_short = environment, body.files, not body.ended
    return record


def _header(header: Any) -> tuple[str, list[Any], int, dict[str, str]]:
    match header:
        case {"scene": str(name), "args": list(args), "seed": int(seed), "fingerprint": dict(made)}:
            return name, args, seed, made
    raise ValueError("the header needs a scene, args, a seed and a fingerprint")


class _Body:
    def __init__(self) -> None:
        self.tick = 0
        self.log = InputLog()
        self.answers: list[Answer] = []
        self.checkpoints: dict[int, int] = {}
        self.files: dict[str, str] = {}
        self.crash: str | None = None
        self.ended = False
        self._events: list[Event] = []

    def close_tick(self) -> None:
        if self._events:
            self.log.add(self.tick, self._events)
            self._events = []

    def take(self, entry: Any) -> None:
        if self.ended:
            raise ValueError("there is more after the end")
        if not (isinstance(entry, list) and len(entry) > 1 and type(entry[0]) is int):
            raise ValueError("a line must be [ticks, kind, ...]")
        if not 0 <= entry[0] <= MAX_TICKS - self.tick:
            raise ValueError("time runs backward, or past the limit of 100 hours")
        if entry[0]:
            self.close_tick()
            self.tick += entry[0]
        match entry[1:]:
            case ["check", str(digest)]:
                self.checkpoints[self.tick] = int(digest, 16)
            case ["file", str(name), str(digest)]:
                self.files[name] = digest
            case ["answer", str(question), str(subject), str() | None as value]:
                self.answers.append(Answer(question, subject, value))
            case ["again", str(question), str(subject), int(index)] if (
                0 <= index < len(self.answers)
            ):
                self.answers.append(
                    self.answers[index]._replace(question=question, subject=subject)
                )
            case ["failed", str(question), str(subject), [int(), str()] as reason]:
                self.answers.append(Answer(question, subject, reason, failed=True))
            case ["end", str() | None as crash]:
                self.crash, self.ended = crash, True
            case [str(kind), *values] if self.tick:
                try:
                    self._events.append(event_from_data([_LONG_NAMES.get(kind, kind), *values]))
                except KeyError:
                    raise ValueError(f"{kind!r} is unknown, or has the wrong values") from None
            case _:
                raise ValueError("this line means nothing here")
