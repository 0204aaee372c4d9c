"""Writing a replay. docs/formats.md describes the format."""

import heapq
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from .._input.events import Event
from .._project.addresses import name_of
from .fingerprint import environment, file_digest, files_used
from .log import event_to_data
from .playback import Record
from .session import Session

MAGIC, VERSION = "tickwright replay", 1
SHORT_NAMES = {"MouseMove": "m"}


class ReplayWriter:
    """Turns a run into lines, a stretch at a time."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._tick = 0
        self._answers_written = 0
        self._first_answer_with: dict[str, int] = {}
        self._files: set[str] = set()

    def so_far(self) -> Iterator[str]:
        record = Record.of(self._session)
        spec = record.spec
        yield f"{MAGIC} {VERSION}\n"
        scene = {"scene": name_of(spec.scene), "args": json.loads(spec.args_json)}
        yield json.dumps({**scene, "seed": spec.seed, "fingerprint": environment()}) + "\n"
        yield from self._new_files()
        yield from self.stretch(record.log, record.checkpoints.items())

    def stretch(
        self, log: Iterable[tuple[int, Sequence[Event]]], checkpoints: Iterable[tuple[int, int]]
    ) -> Iterator[str]:
        """The answers come first, so that a file cut anywhere has all that its ticks need."""
        yield from self._new_answers()
        inputs = ((tick, event_to_data(event)) for tick, events in log for event in events)
        checks = ((tick, ["check", f"{digest:08x}"]) for tick, digest in checkpoints)
        for tick, (kind, *values) in heapq.merge(inputs, checks, key=lambda entry: entry[0]):
            yield self._line(tick, SHORT_NAMES.get(kind, kind), *values)

    def ending(self) -> Iterator[str]:
        session = self._session
        yield from self._new_files()
        if session.crash is None and session.tick:
            yield self._line(session.tick, "check", f"{session.checkpoint():08x}")
        yield self._line(session.tick, "end", session.crash)

    def _line(self, tick: int, *values: Any) -> str:
        gap, self._tick = tick - self._tick, tick
        return json.dumps([gap, *values], separators=(",", ":")) + "\n"

    def _new_files(self) -> Iterator[str]:
        for name, path in files_used(self._session).items():
            if name not in self._files:
                self._files.add(name)
                yield self._line(self._tick, "file", name, file_digest(path))

    def _new_answers(self) -> Iterator[str]:
        answers = self._session.journal.answers
        for index in range(self._answers_written, len(answers)):
            question, subject, value, failed = answers[index]
            is_text = isinstance(value, str) and len(value) > 8
            if is_text and (first := self._first_answer_with.setdefault(value, index)) != index:
                yield self._line(self._tick, "again", question, subject, first)
            else:
                yield self._line(
                    self._tick, "failed" if failed else "answer", question, subject, value
                )
        self._answers_written = len(answers)


def replay_bytes(session: Session) -> bytes:
    writer = ReplayWriter(session)
    return "".join([*writer.so_far(), *writer.ending()]).encode()
