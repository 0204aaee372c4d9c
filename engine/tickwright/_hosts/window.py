"""Playing a game, or showing a replay, in a window."""

import sys
import time
from collections import deque
from collections.abc import Callable

import pygame

from .._base.ticks import TICKS_PER_SECOND
from .._frame.frame import caret_of
from .._frame.interpolation import FrameInterpolator
from .._game.game import Game
from .._input.events import (
    Event,
    FocusLost,
    KeyDown,
    KeyUp,
    MouseMove,
    MouseUp,
    PadEvent,
    Resize,
    TextInput,
)
from .._platform.sdl import text_input
from .._platform.sdl.display import Display, close_video, open_video, unusual_refresh_rate
from .._platform.sdl.events import Translator
from .._platform.sdl.gamepads import Gamepads
from .._platform.sdl.speaker import Speaker
from .._session.playback import DesyncError, Playback
from .._session.session import Session
from .._sim.hints import hint_for_blank
from .clock import Clock, next_refresh
from .debugger import Debugger

_STALE_PIXELS = (
    pygame.WINDOWEXPOSED,
    pygame.WINDOWSIZECHANGED,
    pygame.WINDOWRESTORED,
    pygame.WINDOWDISPLAYCHANGED,
)
_MAX_SETTLING_TICKS = 3
_PROGRESS_PERIOD = 0.1
_DOZE_AFTER = 20
"""With this many frames alike and no input, wake for two ticks at a time: waking is most of the cost."""


def in_window(make_host: Callable[[], "WindowHost"]) -> None:
    """Until the game ends, the window is closed, or Ctrl+C."""
    open_video()
    try:
        make_host().run()
    except KeyboardInterrupt:
        pass
    finally:
        close_video()


class WindowHost:
    def __init__(
        self,
        game: Game,
        last_tick: int | None = None,
        on_rewind: Callable[[Session], None] | None = None,
    ) -> None:
        self.game, self.last_tick = game, last_tick
        self.on_rewind = on_rewind
        stack = game._session.stack
        size, stack.wanted_size = stack.wanted_size or stack.window_size, None
        keeps_shape = game.over or not game.scenes[0].resizable
        self.display = Display(game.frame.title, size, keeps_shape)
        self.debugger = Debugger(game._session.root_assets)
        self.is_open = True
        self._still_frames = 0
        self._rate = unusual_refresh_rate()
        self._interpolator: FrameInterpolator | None = None
        self._translator = Translator(self.display.to_scene)
        self._text_input = text_input.TextInputSwitch(self.display.to_window)
        self._speaker, self._gamepads = Speaker(), Gamepads()
        self._inbox: deque[Event | text_input.TypedEarly] = deque()

    @property
    def can_step(self) -> bool:
        return not self.game.over and self.game.tick != self.last_tick

    def run(self) -> None:
        deadline = time.perf_counter()
        clock = Clock(deadline, snaps=self._rate is None)
        try:
            self.advance(clock.ticks_due(deadline))
            self.show()
            self._gamepads.start()  # It can take a while, so the first picture does not wait for it.
            while self.is_open and self.can_step:
                now = time.perf_counter()
                deadline = next_refresh(deadline, now, self._rate) if self._rate else clock.deadline
                if self._still_frames > _DOZE_AFTER:
                    deadline = clock.deadline + 1 / TICKS_PER_SECOND
                time.sleep(max(0, deadline - now))
                self.read_events()
                self.advance(clock.ticks_due(time.perf_counter()))
                self.show(fraction=clock.fraction)
        finally:
            self._speaker.close()
            self._gamepads.close()
            self.display.close()

    def read_events(self) -> None:
        for sdl_event in pygame.event.get():
            if sdl_event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self.is_open = False
            elif sdl_event.type in _STALE_PIXELS:
                self.display.invalidate()
            elif event := self._translator.translate(sdl_event) or self._gamepads.translate(
                sdl_event
            ):
                self._receive(event)

    def _receive(self, event: Event) -> None:
        modifiers, self._still_frames = self._translator.modifiers(), 0
        if event == KeyDown("f11"):
            self.display.toggle_full_screen()
        elif self.debugger.take(event, "shift" in modifiers):
            pass
        elif not self.debugger.is_paused or isinstance(
            event, KeyDown | KeyUp | MouseUp | FocusLost | PadEvent
        ):
            if self._inbox and type(event) is type(self._inbox[-1]) is MouseMove:
                self._inbox.pop()
            self._inbox.append(event)
            if early := self._text_input.typed_early(event, modifiers):
                self._inbox.append(early)
            if (event, modifiers) in ((KeyDown("v"), {"ctrl"}), (KeyDown("insert"), {"shift"})):
                self._inbox.append(text_input.paste())

    def advance(self, ticks: int) -> None:
        debugger = self.debugger
        if debugger.is_paused:
            ticks, debugger.steps_wanted = debugger.steps_wanted, 0
        elif debugger.back:
            self._carry_on_from(debugger.ring.frames[-1 - debugger.back][0])
            return
        for _ in range(ticks):
            self._timed_tick(self._next_events())
            # Between one dialog and the next lies a tick with neither: don't show or type into it.
            for _ in range(_MAX_SETTLING_TICKS):
                if self.game._session.stack.changed:
                    self._timed_tick([])

    def show(self, progress: float | None = None, fraction: float = 1) -> None:
        start, frame = time.perf_counter(), self.game.frame
        self._text_input.follow(frame)
        if self._rate and len(frames := self.debugger.ring.frames) > 1:
            self._interpolator = self._interpolator or FrameInterpolator(
                frames[-2][1], frames[-1][1]
            )
            frame = self._interpolator.at(fraction)
        objects = sum(len(scene.objects) for scene in self.game.scenes)
        has_changed = self.display.show(self.debugger.with_overlay(frame, objects, progress))
        self._still_frames = 0 if has_changed else self._still_frames + 1
        if not self.debugger.is_paused:
            self.debugger.draw_times.append(time.perf_counter() - start)

    def _next_events(self) -> list[Event]:
        """The waiting events, but after Enter, Escape or a tap the rest may be for another scene."""
        events: list[Event] = []
        is_typing, has_tapped = caret_of(self.game.frame) is not None, False
        while self._inbox and events[-1:] not in ([KeyDown("enter")], [KeyDown("escape")]):
            if has_tapped and not is_typing and isinstance(self._inbox[0], KeyDown):
                break
            event = self._inbox.popleft()
            if not isinstance(event, text_input.TypedEarly):
                has_tapped |= isinstance(event, KeyUp) and KeyDown(event.key) in events
                events.append(event)
            elif is_typing:
                events.append(TextInput(event.text))
        return events

    def _timed_tick(self, events: list[Event]) -> None:
        if self.can_step:
            start = time.perf_counter()
            self.game._session.stack.notes_owners, self._interpolator = self._rate is not None, None
            self._tick(events)
            self.debugger.update_times.append(time.perf_counter() - start)
            self.debugger.ring.add(self.game.tick, self.game.frame)
            if self.game.tick == TICKS_PER_SECOND and (hint := hint_for_blank(self.game.frame)):
                print(hint, file=sys.stderr)

    def _tick(self, events: list[Event]) -> None:
        session = self.game._session
        if (size := self.display.window.size) != session.stack.window_size:
            events.insert(0, Resize(*size))
        session.step(events)
        frame = self.game.frame
        self._speaker.play(frame.sounds, session.stack.shared_state.mix)
        if frame.copied is not None:
            text_input.copy(frame.copied)
        if session.stack.wanted_size:
            self.display.ask_for_size(session.stack.wanted_size)
            session.stack.wanted_size = None

    def _carry_on_from(self, tick: int) -> None:
        try:
            playback = self._playback()
            self._catch_up(playback, tick)
        except DesyncError as error:
            print(error, file=sys.stderr)
            self.debugger.refuse("Can't go back: the game is not deterministic. See the terminal.")
        else:
            self._carry_on(playback)

    def _catch_up(self, playback: Playback, tick: int) -> None:
        """With a progress bar if it is slow. Closing the window ends it as Ctrl+C does."""
        next_report = time.perf_counter() + _PROGRESS_PERIOD
        while playback.session.tick < tick and playback.session.stack.entries:
            playback.step()
            if time.perf_counter() > next_report:
                self.show(progress=playback.session.tick / tick)
                next_report = time.perf_counter() + _PROGRESS_PERIOD
                if pygame.event.peek((pygame.QUIT, pygame.WINDOWCLOSE)):
                    raise KeyboardInterrupt

    def _carry_on(self, playback: Playback) -> None:
        self._adopt(playback)
        self.debugger.back = 0
        self.debugger.ring.add(self.game.tick, self.game.frame)
        # The keys that were down then are not down now.
        self._inbox = deque([FocusLost(), *self._gamepads.plugged()])
        self._speaker.start_over(self.game._session.stack.shared_state.mix)
        if self.on_rewind:
            self.on_rewind(self.game._session)

    def _playback(self) -> Playback:
        return self.game._playback()

    def _adopt(self, playback: Playback) -> None:
        self.game._adopt(playback)


class ReplayHost(WindowHost):
    """The input comes from the record. The overlay works as ever, and Escape closes the window."""

    def __init__(self, playback: Playback) -> None:
        playback.is_strict = False
        self._playing = playback
        super().__init__(Game._of(playback.session), playback.record.last_tick)

    def _tick(self, events: list[Event]) -> None:
        self.is_open &= KeyDown("escape") not in events
        self._playing.step()

    def _playback(self) -> Playback:
        session = self._playing.session
        playback = Playback(self._playing.record, session.files.anew(), session.saves.anew())
        playback.is_strict = False
        return playback

    def _adopt(self, playback: Playback) -> None:
        self._playing, self.game = playback, Game._of(playback.session)
