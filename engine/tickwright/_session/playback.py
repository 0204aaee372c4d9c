"""Running a game again from its record: the ground of replays, rewinding and cloning."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from .._input.events import Event
from .._storage.disks import Disk
from .._storage.journal import Answer, Journal, JournalMismatchError
from .session import GameSpec, Session


@dataclass
class Record:
    """All that went into a run."""

    spec: GameSpec
    log: Iterable[tuple[int, Sequence[Event]]]
    answers: list[Answer]
    checkpoints: dict[int, int]
    last_tick: int
    crash: str | None = None
    """The type of the error that the last tick raised."""
    environment: dict[str, str] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    is_cut_short: bool = False

    @classmethod
    def of(cls, session: Session) -> Record:
        if not session.journal.keeping:
            raise RuntimeError(
                "This game keeps no log, so it can't be replayed, rewound or cloned."
            )
        answers, checkpoints = session.journal.answers, dict(session.checkpoints)
        return cls(session.spec, session.log, answers, checkpoints, session.tick, session.crash)


class DesyncError(RuntimeError):
    def __init__(self, tick: int, how: str = "its checkpoint differs") -> None:
        super().__init__(
            f"The game parted from its first run by tick {tick}: {how}. If nothing about it has "
            "changed, it is not deterministic, and `tickwright check` says where."
        )
        self.tick, self.how = tick, how


class Playback:
    def __init__(
        self, record: Record, files: Disk, saves: Disk, journal: Journal | None = None
    ) -> None:
        self.record = record
        self.is_strict = True
        """Whether a bad checkpoint stops it."""
        self.desynced_at: int | None = None
        self.session = Session(record.spec, journal or Journal(record.answers.copy()), files, saves)
        self._log = iter(record.log)
        self._next = next(self._log, None)
        try:
            self.session.open()
        except JournalMismatchError as error:
            raise DesyncError(0, str(error)) from None

    @property
    def is_done(self) -> bool:
        return self.session.tick >= self.record.last_tick or not self.session.stack.entries

    def step(self) -> None:
        session = self.session
        events: Sequence[Event] = ()
        if self._next and self._next[0] == session.tick + 1:
            events, self._next = self._next[1], next(self._log, None)
        session.stack.wanted_size = None  # What came of the request is in the log.
        try:
            session.step(events)
        except JournalMismatchError as error:
            raise DesyncError(session.tick, str(error)) from None
        expected = None if self.desynced_at else self.record.checkpoints.get(session.tick)
        if expected is not None and expected != session.checkpoint():
            self.desynced_at = session.tick
            if self.is_strict:
                raise DesyncError(session.tick)

    def run_to(self, tick: int) -> None:
        while self.session.tick < tick:
            if not self.session.stack.entries:
                raise DesyncError(self.session.tick, "it ended early")
            self.step()
