"""Playing a game in a window."""

import time
from collections import deque

import pygame

from .._core.events import Event, KeyDown, MouseMove, Resize
from .._game.game import Game
from . import text_input
from .clock import Clock
from .display import Display, open_video
from .sdl_events import Translator

_STALE_PIXELS = (
    pygame.WINDOWEXPOSED,
    pygame.WINDOWSIZECHANGED,
    pygame.WINDOWRESTORED,
    pygame.WINDOWDISPLAYCHANGED,
)
_MAX_SETTLING_TICKS = 3


def play_in_window(game: Game, ticks: int | None = None) -> None:
    """Until the game ends, the window is closed, Ctrl+C, or that many ticks."""
    open_video()
    try:
        if not game.over:
            WindowHost(game).run(ticks)
    except KeyboardInterrupt:
        pass
    finally:
        pygame.display.quit()  # pygame.quit() would ruin the fonts of other games.


class WindowHost:
    def __init__(self, game: Game) -> None:
        self.game = game
        stack = game._session.stack
        size, stack.wanted_size = stack.wanted_size or stack.window_size, None
        self.display = Display(game.frame.title, size, not game.scenes[0].resizable)
        self.is_open = True
        self._translator = Translator(self.display.to_scene)
        self._text_input = text_input.TextInputSwitch(self.display.to_window)
        self._inbox: deque[Event] = deque()

    def run(self, last_tick: int | None) -> None:
        clock = Clock(time.perf_counter())
        try:
            while self.is_open and not self.game.over and self.game.tick != last_tick:
                self.read_events()
                self.advance(clock.ticks_due(time.perf_counter()), last_tick)
                frame = self.game.frame
                self._text_input.follow(frame)
                self.display.show(frame)
                time.sleep(max(0, clock.deadline - time.perf_counter()))
        finally:
            self.display.close()

    def read_events(self) -> None:
        for sdl_event in pygame.event.get():
            if sdl_event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self.is_open = False
            elif sdl_event.type in _STALE_PIXELS:
                self.display.invalidate()
            elif (event := self._translator.translate(sdl_event)) == KeyDown("f11"):
                self.display.toggle_full_screen()
            elif event is not None:
                if self._inbox and type(event) is type(self._inbox[-1]) is MouseMove:
                    self._inbox.pop()
                self._inbox.append(event)
                if event == KeyDown("v") and self._translator.modifiers() == {"ctrl"}:
                    self._inbox.append(text_input.paste())

    def advance(self, ticks: int, last_tick: int | None = None) -> None:
        stack = self.game._session.stack
        for _ in range(ticks):
            if self.game.over or self.game.tick == last_tick:
                return
            self._tick(self._next_events())
            # Between one dialog and the next lies a tick with neither: don't show or type into it.
            for _ in range(_MAX_SETTLING_TICKS):
                if stack.changed and not self.game.over and self.game.tick != last_tick:
                    self._tick([])

    def _next_events(self) -> list[Event]:
        """The waiting events, but after Enter or Escape the rest may be for another scene."""
        events: list[Event] = []
        while self._inbox and events[-1:] not in ([KeyDown("enter")], [KeyDown("escape")]):
            events.append(self._inbox.popleft())
        return events

    def _tick(self, events: list[Event]) -> None:
        session = self.game._session
        if (size := self.display.window.size) != session.stack.window_size:
            events.insert(0, Resize(*size))
        session.step(events)
        if session.stack.last_effects and (copied := self.game.frame.copied) is not None:
            text_input.copy(copied)
        if session.stack.wanted_size:
            self.display.ask_for_size(session.stack.wanted_size)
            session.stack.wanted_size = None
