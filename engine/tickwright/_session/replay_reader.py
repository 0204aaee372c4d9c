"""Reading a replay. It is data alone, and may come from anyone."""

import errno
import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from .._base.errors import UsageError
from .._input.events import Event
from .._storage.files import decode, read_bytes
from .._storage.journal import Answer
from .._storage.places import GAME, HOME, local_path, subject_for
from .entries import Checkpoint, Entry, Error, from_values
from .history import MAX_REPLAY_BYTES, MAX_TICKS
from .playback import Record
from .replay_writer import MAGIC, VERSION
from .spec import GameSpec, with_strings_replaced

_DAMAGE = (ValueError, TypeError, LookupError, RecursionError)


def read_replay(path: str | Path, find: Callable[[str], GameSpec]) -> Record:
    """`find` gives the spec of a scene's name. Raises UsageError for a file that can't be used."""
    try:
        text = decode(read_bytes(path, MAX_REPLAY_BYTES))
    except OSError as error:
        raise UsageError(f"Can't read {path}: {error.strerror}.") from None
    head = list(islice(_lines(text), 2))
    magic = re.fullmatch(rf"{MAGIC} +([1-9][0-9]{{0,8}})", head[0][0]) if head else None
    if magic is None:
        raise UsageError(f"{path} is not a replay: its first line is not '{MAGIC} {VERSION}'.")
    if (version := int(magic[1])) > VERSION:
        raise UsageError(f"{path} has replay format {version}; it needs a newer Tickwright.")
    body = _Body(text, version)
    try:
        body.position = head[-1][1]
        header = _checked_header(json.loads(head[1][0]))
        last_tick, crash = body.survey()
    except _DAMAGE as error:
        cause = "the header is missing" if len(head) < 2 else getattr(error, "msg", error)
        number = text.count("\n", 0, body.position) + 1 + (len(head) < 2)
        raise UsageError(f"{path} is damaged at line {number}: {str(cause)[:200]}") from None
    spec = find(header["scene"])
    paths = {key: local_path(way, spec.origin.folder) for key, way in header["paths"].items()}
    args = json.dumps(with_strings_replaced(header["args"], paths))
    record = Record(
        spec._replace(args_json=args, seed=header["seed"]),
        lambda: _Body(text, version, spec.origin.folder).entries(),
        last_tick,
        crash,
        environment=header["fingerprint"],
        files=body.files,
        is_cut_short=not body.ended,
    )
    if 1 in (version, header.get("rules")):
        from . import format1

        digest = format1.Format1Digest if version == 1 else None
        return record._replace(spec=record.spec._replace(rules=format1.RULES), digest=digest)
    return record


def _lines(text: str) -> Iterator[tuple[str, int]]:
    """Those that are not blank, each with the place where it ends."""
    return ((match[0].rstrip(), match.end()) for match in re.finditer(r"\S.*", text))


def _checked_header(header: Any) -> dict[str, Any]:
    match header:
        case {"scene": str(), "args": list(), "seed": int(), "fingerprint": dict()}:
            paths = header.setdefault("paths", {})
            if not (isinstance(paths, dict) and all(map(_is_way, paths.values()))):
                raise ValueError(f"each of its paths must be a list that starts with {GAME} or ~")
            return dict(header)
    raise ValueError("the header needs a scene, args, a seed and a fingerprint")


def _is_way(parts: Any) -> bool:
    is_texts = isinstance(parts, list) and all(isinstance(part, str) for part in parts)
    return is_texts and parts[:1] in ([GAME], [HOME])


class _Body:
    def __init__(self, text: str, version: int, folder: Path | None = None) -> None:
        self.position = self.tick = 0
        self.files: dict[str, str] = {}
        self.ended = False
        self._text, self._version, self._folder = text, version, folder or Path()
        self._answers: list[Answer] = []

    def survey(self) -> tuple[int, str | None]:
        """Check every line. Returns the last tick, and the error that it raised."""
        whole_tick, errors = 0, {}
        for tick, entry in self.entries():
            if isinstance(entry, Checkpoint | Error):
                whole_tick, errors = tick, {tick: entry.kind} if isinstance(entry, Error) else {}
        # Format 1 put the answers first. Here a tick that was cut may lack some.
        last = self.tick if self.ended or self._version == 1 else max(whole_tick, self.tick - 1)
        return last, errors.get(last)

    def entries(self) -> Iterator[tuple[int, Entry]]:
        end = len(self._text.rstrip())
        for text, position in islice(_lines(self._text), 2, None):
            self.position = position
            try:
                values = json.loads(text)
            except ValueError:
                if self.position >= end and not self.ended:  # It was cut short here.
                    return
                raise
            if (entry := self._take(values)) is not None:
                yield self.tick, entry

    def _take(self, line: Any) -> Entry | None:
        if self.ended:
            raise ValueError("there is more after the end")
        if not (isinstance(line, list) and len(line) > 1 and type(line[0]) is int):
            raise ValueError("a line must be [ticks, kind, ...]")
        if not 0 <= line[0] <= MAX_TICKS - self.tick:
            raise ValueError("time runs backward, or past the limit of 100 hours")
        self.tick += line[0]
        match line[1:]:
            case ["file", str(name), str(digest)]:
                self.files[name] = digest
                return None
            case ["end"]:
                self.ended = True
                return None
        entry = self._from_format_1(line[1:]) if self._version == 1 else from_values(line[1:])
        if not self.tick and isinstance(entry, Event):
            raise ValueError("there is no input before the first tick")
        return entry

    def _from_format_1(self, values: list[Any]) -> Entry | None:
        match values:
            case ["end", str() | None as crash]:
                self.ended = True
                return Error(crash) if crash else None
            case ["again", question, subject, int(index)] if 0 <= index < len(self._answers):
                values = ["answer", question, subject, self._answers[index].value]
            case ["failed", question, subject, [int(number), message]]:
                values = [
                    "failed",
                    question,
                    subject,
                    [errno.errorcode.get(number, "EIO"), message],
                ]
            case ["MouseMove", *place]:
                values = ["m", *place]
        if isinstance(entry := from_values(values), Answer):
            entry = entry._replace(subject=subject_for(entry.subject, self._folder))
            self._answers.append(entry)
        return entry
