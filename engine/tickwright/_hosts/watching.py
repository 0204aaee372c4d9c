"""`play --watch`: a window that outlives edits and errors."""

import traceback
from collections.abc import Callable
from pathlib import Path

from .._base.errors import UsageError
from .._base.game_code import is_game_file
from .._project.reloading import NotingDisk, absolute, forget_modules, stamps
from .._project.specs import spec_for
from .._session.entries import Error, Keep
from .._session.playback import Playback, Record
from .._session.session import Session
from .._session.spec import GameSpec
from .._sim.engine import SimulationEngine
from .._sim.scene import Scene
from .._storage.disks import FolderDisk, MemoryDisk
from .._storage.journal import ForgivingJournal
from .launch import data_folder, finish
from .loop import Loop
from .tracebacks import print_game_error
from .window import drive, window_for

POLL_SECONDS = 0.25


class ErrorScreen(Scene):
    title, background, resizable, min_size = "Waiting for a good save", "#2a1218", True, (640, 360)

    def __init__(self, error: str, places: str) -> None:
        self.error, self.places = error, places

    def update(self, engine: SimulationEngine) -> None:
        width = engine.width - 48
        engine.draw_text(self.error, 24, 20, width=width, size=20, color="#ff9d94")
        top = 36 + engine.measure_text(self.error, width=width, size=20)[1]
        engine.draw_text(self.places, 24, top, width=width, size=16)
        engine.draw_rect((0, engine.height - 44, engine.width, 44), "#1a0b0f")
        note = "Mend it and save, and the game carries on from the same moment."
        engine.draw_text(note, 24, engine.height - 22, anchor="left", size=15, color="#c9a9ad")


def _error_screen(error: BaseException) -> Session:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if is_game_file(frame.filename)]
    places = [(frame.filename, frame.lineno, frame.line) for frame in reversed(own)]
    if isinstance(error, SyntaxError):
        places = [(error.filename or "", error.lineno, error.text)]
    lines = [
        f"{Path(file).name}, line {line}\n      {(text or '').strip()}"
        for file, line, text in places[:6]
    ]
    message = str(error) if isinstance(error, UsageError) else f"{type(error).__name__}: {error}"
    spec = spec_for(ErrorScreen, (message[:600], "\n".join(lines)), 0)
    screen = Session(spec, MemoryDisk(), MemoryDisk()).open()
    screen.step()  # The overlay may be holding the ticks.
    return screen


def watch(
    load: Callable[[], GameSpec], folder: Path, last_tick: int | None, renderer: str | None
) -> None:
    watcher = Watcher(load, folder)
    session = watcher.first_session()
    with window_for(session, renderer) as platform:
        loop = Loop(session, platform, last_tick=last_tick)
        try:
            drive(lambda now: watcher.pump(loop, now))
        finally:
            finish(loop.session)


class Watcher:
    def __init__(self, load: Callable[[], GameSpec], folder: Path) -> None:
        self._load, self._folder, self._disk = load, folder, NotingDisk()
        self._record: Record | None = None
        """The run to go back to, kept while an error shows."""
        self._edited: set[str] = set()
        self._stamps = self._latest = stamps(folder, self._disk)
        self._next_poll = 0.0

    def first_session(self) -> Session:
        try:
            return self._fresh_playback().go_live()
        except UsageError:
            raise
        except Exception as error:
            print_game_error(error)
            return _error_screen(error)

    def pump(self, loop: Loop, now: float) -> float | None:
        try:
            if self._was_edited(now):
                self._keep_record(loop.session)
                forget_modules(self._folder)
                loop.rebuild(self._fresh_playback, afresh=self._start_afresh)
                loop.forget_frames()
            return loop.pump(now)
        except Exception as error:
            if loop.session.spec.scene is ErrorScreen and loop.session.crash:
                raise
            print_game_error(error)
            self._keep_record(loop.session)
            loop.forget_frames()
            loop.switch_to(_error_screen(error))
            return now

    def _keep_record(self, session: Session) -> None:
        if session.spec.scene is not ErrorScreen:
            record = Record.of(session)
            # An error that the edit has not mended must show again, even one in a `draw`.
            self._record = record._replace(
                entries=lambda: (
                    (t, Keep() if type(e) is Error else e) for t, e in record.entries()
                ),
            )

    def _was_edited(self, now: float) -> bool:
        """True once a change has stood for one poll, so that a half-written file is not loaded."""
        if now < self._next_poll:
            return False
        self._next_poll = now + POLL_SECONDS
        before, self._latest = self._latest, stamps(self._folder, self._disk)
        self._stamps = self._disk.was_read | self._stamps
        changed = {file for file, _ in self._stamps.items() ^ self._latest.items()}
        changed -= self._disk.was_written
        if not changed or before != self._latest:
            return False
        self._stamps, self._edited = self._latest, self._edited | changed
        return True

    def _start_afresh(self) -> Playback:
        self._record = None
        return self._fresh_playback()

    def _fresh_playback(self) -> Playback:
        spec = self._load()
        record = self._record._replace(spec=spec) if self._record else Record(spec, tuple, 0)
        journal = ForgivingJournal(record.answers(), lambda path: absolute(path) in self._edited)
        saves = FolderDisk(data_folder(spec.scene))
        return Playback(record, self._disk, saves, journal=journal, is_strict=False)
