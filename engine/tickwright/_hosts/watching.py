"""`play --watch`: a window that outlives edits and errors."""

import time
import traceback
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from .._base.errors import UsageError
from .._game.game import Game
from .._project.reloading import NotingDisk, absolute, forget_modules, stamps
from .._session.playback import Playback, Record
from .._session.session import GameSpec
from .._sim.engine import SimulationEngine
from .._sim.scene import Scene
from .._storage.disks import FolderDisk, MemoryDisk
from .._storage.journal import ForgivingJournal
from .launch import data_folder
from .tracebacks import is_game_file, print_game_error
from .window import WindowHost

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


def _error_screen(error: BaseException) -> Game:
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
    spec = GameSpec.of(ErrorScreen, (message[:600], "\n".join(lines)), 0)
    screen = Game._with_disks(spec, MemoryDisk(), MemoryDisk())
    screen.step()  # The overlay may be holding the ticks.
    return screen


class WatchHost(WindowHost):
    def __init__(self, load: Callable[[], GameSpec], folder: Path, last_tick: int | None) -> None:
        self._load, self._folder, self._disk = load, folder, NotingDisk()
        self._record: Record | None = None
        """The run to go back to, kept while an error shows."""
        self._edited: set[str] = set()
        self._stamps = self._latest = stamps(folder, self._disk)
        self._next_poll = 0.0
        try:
            game = self._fresh_playback()
            game.session.journal.go_live()
            super().__init__(Game._of(game.session), last_tick)
        except UsageError:
            raise
        except Exception as error:
            print_game_error(error)
            super().__init__(_error_screen(error), last_tick)

    def advance(self, ticks: int) -> None:
        try:
            if self._was_edited():
                self._reload()
            else:
                super().advance(ticks)
        except Exception as error:
            print_game_error(error)
            self._keep_record()
            self.game = _error_screen(error)
            self._forget_frames()

    def _keep_record(self) -> None:
        if self.game._session.spec.scene is not ErrorScreen:
            self._record = Record.of(self.game._session)

    def _was_edited(self) -> bool:
        """True once a change has stood for one poll, so that a half-written file is not loaded."""
        if time.monotonic() < self._next_poll:
            return False
        self._next_poll = time.monotonic() + POLL_SECONDS
        before, self._latest = self._latest, stamps(self._folder, self._disk)
        self._stamps = self._disk.was_read | self._stamps
        changed = {
            file for file, _ in self._stamps.items() ^ self._latest.items()
        } - self._disk.was_written
        if not changed or before != self._latest:
            return False
        self._stamps, self._edited = self._latest, self._edited | changed
        return True

    def _reload(self) -> None:
        self._keep_record()
        forget_modules(self._folder)
        playback = self._fresh_playback()
        self._catch_up(playback, playback.record.last_tick)
        if not playback.session.stack.entries:  # The new code ends sooner: stop just short of that.
            last_tick, playback = playback.session.tick - 1, self._fresh_playback()
            self._catch_up(playback, last_tick)
        self._forget_frames()
        self._carry_on(playback)

    def _fresh_playback(self) -> Playback:
        spec = self._load()
        record = replace(self._record, spec=spec) if self._record else Record(spec, (), [], {}, 0)
        journal = ForgivingJournal(record.answers, lambda path: absolute(path) in self._edited)
        playback = Playback(record, self._disk, FolderDisk(data_folder(spec.scene)), journal)
        playback.is_strict = False
        return playback

    def _forget_frames(self) -> None:
        self.debugger.ring.clear()
        self.debugger.back, self._interpolator = 0, None
