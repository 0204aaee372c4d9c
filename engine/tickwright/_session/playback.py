"""Running a game again from its record: the ground of replays, rewinding and cloning."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from .._frame.effects import Effect
from .._input.events import Event
from .._sim.stack import SceneStack
from .._storage.disks import Disk
from .._storage.journal import Answer, Journal, JournalMismatchError
from .entries import Checkpoint, Entry, Error, Keep
from .output import Output
from .session import Session
from .spec import GameSpec


class OlderDigest(Protocol):
    def note_effects(self, effects: Sequence[Effect]) -> None: ...

    def at(self, tick: int, stack: SceneStack) -> int: ...


class Record(NamedTuple):
    """All that went into a run."""

    spec: GameSpec
    entries: Callable[[], Iterable[tuple[int, Entry]]]
    """In order, each with its tick. They are read as they are played, so memory stays flat."""
    last_tick: int
    crash: str | None = None
    """The type of the error that ended the run. Any earlier one was caught."""
    digest: Callable[[], OlderDigest] | None = None
    """What its checkpoints were made with, if a session's own is not."""
    environment: Mapping[str, str] = {}
    files: Mapping[str, str] = {}
    is_cut_short: bool = False

    @classmethod
    def of(cls, session: Session) -> Record:
        history, extent = session.recorded()
        return cls(session.spec, lambda: history.entries(extent.size), extent.last_tick)

    def answers(self) -> Iterator[Answer]:
        return (entry for _, entry in self.entries() if isinstance(entry, Answer))

    def events(self) -> Iterator[tuple[int, Event]]:
        return ((tick, entry) for tick, entry in self.entries() if isinstance(entry, Event))


class DesyncError(RuntimeError):
    def __init__(self, tick: int, how: str = "its checkpoint differs") -> None:
        super().__init__(
            f"The game parted from its first run by tick {tick}: {how}. If nothing about it has "
            "changed, it is not deterministic, and `tickwright check` says where."
        )
        self.tick, self.how = tick, how


class Playback:
    """A new session, and the source of its input."""

    def __init__(
        self,
        record: Record,
        files: Disk,
        saves: Disk,
        *,
        journal: Journal | None = None,
        is_strict: bool = True,
    ) -> None:
        self.record = record
        self.is_strict = is_strict
        """Whether a bad checkpoint stops it."""
        self.desynced_at: int | None = None
        self.checked = 0
        self.session = Session(
            record.spec, files, saves, journal=journal or Journal(replaying=True)
        )
        self._older = record.digest() if record.digest else None
        self._entries = iter(record.entries())
        self._next = next(self._entries, None)
        self._checkpoint: int | None = None
        self._error: str | None = None
        self._is_kept = False
        self._events: list[Event] | None = None
        """Those of the next tick, once they have been read."""
        self.events_for(0)
        try:
            self.session.open()
        except JournalMismatchError as error:
            raise DesyncError(0, str(error)) from None

    @property
    def is_done(self) -> bool:
        return self.session.tick >= self.record.last_tick or self.session.is_over

    def events_for(self, tick: int) -> list[Event]:
        """It also takes in what else the record has for that tick."""
        events, self._checkpoint, self._error, self._is_kept = [], None, None, False
        while self._next and self._next[0] <= tick:
            entry = self._next[1]
            if isinstance(entry, Answer):
                self.session.journal.expect(entry)
            elif isinstance(entry, Checkpoint):
                self._checkpoint = entry.digest
            elif isinstance(entry, Error):
                self._error = entry.kind
            elif isinstance(entry, Keep):
                self._is_kept = True
            else:
                events.append(entry)
            self._next = next(self._entries, None)
        return events

    def is_next_frame_wanted(self) -> bool:
        """Whether the record needs all that the next tick draws."""
        if self._events is None:
            self._events = self.events_for(self.session.tick + 1)
        return self._is_kept or self._checkpoint is not None or self._error is not None

    def step(self) -> Output:
        session, record = self.session, self.record
        events = self.events_for(session.tick + 1) if self._events is None else self._events
        self._events = None
        is_the_crash = record.crash is not None and session.tick + 1 == record.last_tick
        try:
            output = session.step(events)
        except JournalMismatchError as error:
            raise DesyncError(session.tick, str(error)) from None
        except BaseException:
            if is_the_crash or session.crash is None or session.crash != self._error:
                raise
            return Output((), None, session.mix)
        if self._older and output.effects:
            self._older.note_effects(output.effects)
        if self._error and self.is_strict:
            raise DesyncError(session.tick, f"the recorded {self._error} does not happen")
        if self._checkpoint is not None and not self.desynced_at:
            self._check()
        return output

    def run_to(self, tick: int) -> None:
        if tick > self.record.last_tick:
            raise RuntimeError(
                f"Can't go to tick {tick}: the record of this run ends at {self.record.last_tick}."
            )
        while self.session.tick < tick:
            if self.session.is_over:
                raise DesyncError(self.session.tick, "it ended early")
            self.step()

    def go_live(self) -> Session:
        """The session, to carry on from here with new input and the real disk."""
        self.session.journal.go_live()
        return self.session

    def _check(self) -> None:
        session, self.checked = self.session, self.checked + 1
        digest = (
            self._older.at(session.tick, session.stack) if self._older else session.checkpoint()
        )
        if digest != self._checkpoint:
            self.desynced_at = session.tick
            if self.is_strict:
                raise DesyncError(session.tick)


def playback_of(session: Session) -> Playback:
    """Of the run so far, with memory disks as they were at its start."""
    return Playback(Record.of(session), session.files.anew(), session.saves.anew())
