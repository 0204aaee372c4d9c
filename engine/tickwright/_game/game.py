"""`Game`: a game that you step by hand."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from .._base.errors import closest
from .._base.geometry import Box, Point, intersection, to_point, to_size
from .._frame.calls import Control
from .._frame.frame import Frame, caret_of, top_controls
from .._input.actions import pad_event
from .._input.events import (
    Event,
    KeyDown,
    KeyUp,
    MouseDown,
    MouseMove,
    MouseUp,
    Paste,
    Resize,
    TextInput,
    Wheel,
)
from .._input.keynames import split_chord, typed_by, us_key
from .._input.state import is_repeat_due
from .._project.replays import open_replay
from .._project.specs import spec_for
from .._session.fast_forward import FastForward
from .._session.playback import Playback, playback_of
from .._session.session import Session
from .._sim.scene import Scene
from .._storage.disks import MemoryDisk, RealDisk
from .._storage.journal import ForgivingJournal

if TYPE_CHECKING:
    from pygame import Surface

    from .._render.software.renderer import SoftwareRenderer

MAX_SETTLING_TICKS = 60


class NoSuchWidgetError(LookupError):
    pass


class Game:
    """A game with no window, which moves only when it is told to.

    `scene` is a Scene class, the path of a game's file or folder, or a scene's name. `args` are
    JSON values for its `__init__`. The scene has started, and `tick` is 0.

    After its own ticks, an action steps on while the last tick changed the stack, so that a dialog
    that it opened is there and takes input at once.
    """

    def __init__(
        self, scene: type[Scene] | str | os.PathLike[str] | Session, *args: Any, seed: int = 0
    ) -> None:
        # The engine's own tools open a session themselves, to choose its disks.
        if not isinstance(scene, Session):
            scene = Session(spec_for(scene, args, seed), RealDisk(), MemoryDisk()).coached().open()
        self._session = scene
        self._queue: list[Event] = []
        self._renderer: SoftwareRenderer | None = None

    @classmethod
    def load_replay(
        cls, path: str | os.PathLike[str], *, game: str | os.PathLike[str] | None = None
    ) -> Game:
        """Run a replay's input on the game as it is now, and return the game at its end.

        The scene is looked up in `game`, a folder or a file, by default where you stand.
        """
        record = open_replay(os.fspath(path), None if game is None else Path(game))
        journal = ForgivingJournal(record.answers())
        playback = Playback(record, RealDisk(), MemoryDisk(), journal=journal, is_strict=False)
        while not playback.is_done:
            playback.step()
        return cls(playback.go_live())

    @property
    def clipboard(self) -> str:
        """What the game last copied, and what "ctrl+v" pastes. A test may set it."""
        return self._session.clipboard

    @clipboard.setter
    def clipboard(self, text: str) -> None:
        self._session.clipboard = text

    @property
    def tick(self) -> int:
        """How many ticks have run."""
        return self._session.tick

    @property
    def over(self) -> bool:
        """Whether the last scene has been popped."""
        return self._session.is_over

    @property
    def scene(self) -> Any:
        """The top scene, or the last one once the game is over."""
        stack = self._session.stack
        return stack.entries[-1].engine.scene if stack.entries else stack.last_to_leave

    @property
    def scenes(self) -> list[Any]:
        """The stack, bottom first."""
        return self._session.scenes

    @property
    def frame(self) -> Frame:
        """What the last tick drew. Before the first, it is empty."""
        return self._session.frame

    @property
    def sounds(self) -> list[str]:
        """The names of the latest effects and music that were started, up to 256, oldest first."""
        return [call.name for call in self._session.sounds if call.name and call.action != "stop"]

    def step(self, ticks: int = 1) -> None:
        """Run that many ticks, or until the game ends. An error in the game is raised from here."""
        if ticks < 0:
            raise ValueError(f"step can't go back: ticks is {ticks}.")
        events: Sequence[Event] = ()
        if ticks and self._queue:
            events, self._queue = self._queue, []
        self._session.run(ticks, events)

    def step_until(self, condition: Callable[[], object], *, limit: int = 3600) -> int:
        """Step until `condition()` is true, and return the ticks that it took.

        If the game ends first or `limit` ticks pass, that is an AssertionError.
        """
        __tracebackhide__ = True
        start = self.tick
        while not condition():
            if self.over or self.tick - start >= limit:
                why = "the game ended" if self.over else f"{limit} ticks had passed"
                raise AssertionError(f"The condition was still false when {why}.")
            self.step()
        return self.tick - start

    def send(self, event: Event) -> None:
        """Queue one of `tickwright.events` for the next tick."""
        if not isinstance(event, Event):
            raise TypeError(f"send takes an event from tickwright.events, not {event!r}.")
        self._queue.append(event)

    def key_down(self, key: str) -> None:
        """Queue a key going down, after its modifiers if it has any. "pad:a" is a gamepad's."""
        if event := pad_event(key, True):
            self.send(event)
        else:
            modifiers, key = split_chord(key)
            self._queue.extend(KeyDown(name) for name in (*modifiers, key))

    def key_up(self, key: str) -> None:
        """Queue a key coming up, before its modifiers if it has any."""
        if event := pad_event(key, False):
            self.send(event)
        else:
            modifiers, key = split_chord(key)
            self._queue.extend(KeyUp(name) for name in (key, *modifiers))

    def press(self, key: str) -> None:
        """Key down, a tick, key up, a tick. In a text field, the key types."""
        self.hold(key, 1)

    def hold(self, key: str, ticks: int) -> None:
        """Keep a key down for that many ticks, and run one more for its release."""
        if ticks < 0:
            raise ValueError(f"A key can't be held for {ticks} ticks.")
        self.key_down(key)
        modifiers, name = ((), "") if pad_event(key, True) else split_chord(key)
        text = typed_by(us_key(name)) if modifiers in ((), ("shift",)) else ""
        if modifiers == ("ctrl",) and us_key(name) == "v":
            self.send(Paste(self.clipboard))
        for age in range(max(1, ticks)):
            if text and (not age or is_repeat_due(age)) and self._is_typing():
                self.send(TextInput(text.upper() if modifiers else text))
            self.step(min(1, ticks))
        self.key_up(key)
        self._act()

    @overload
    def click(self, label: str, /) -> None: ...
    @overload
    def click(self, x: float, y: float, /, *, button: str = "left") -> None: ...
    def click(self, x: str | float, y: float | None = None, /, *, button: str = "left") -> None:
        """On the top scene's widget of that label, or at a point: down, a tick, up, a tick."""
        if isinstance(x, str):
            x, y = self._place_of(x)
        elif y is None:
            raise TypeError(f"click takes a widget's label, or x and y, not just {x!r}.")
        self._queue += MouseMove(x, y), MouseDown(x, y, button)
        self.step()
        self._act(MouseUp(x, y, button))

    def drag(self, start: str | Point, end: str | Point, *, button: str = "left") -> None:
        """Button down at one place, move by way of the middle to another, and let go: four ticks.

        Each place is a point, or the label of a widget or of an item in one.
        """
        (x, y), (to_x, to_y) = (
            self._place_of(place) if isinstance(place, str) else to_point(place, "A drag's place")
            for place in (start, end)
        )
        self.send(MouseMove(x, y))
        halfway = MouseMove((x + to_x) / 2, (y + to_y) / 2)
        for event in (MouseDown(x, y, button), halfway, MouseMove(to_x, to_y)):
            self.send(event)
            self.step()
        self._act(MouseUp(to_x, to_y, button))

    def set_value(self, label: str, value: Any) -> None:
        """Click the slider, checkbox or choice of that label until it has the value."""
        from .._kit.widgets.settings import clicks_for

        self._place_of(label)
        engine = self._session.stack.entries[-1].engine
        for x, y in clicks_for(engine, label, value):
            if self.over or self.scene is not engine.scene:
                raise NoSuchWidgetError(f"The scene changed before {label!r} got to {value!r}.")
            if not Box(0, 0, *self.frame.size).contains(x, y):
                raise NoSuchWidgetError(f"That part of {label!r} is off the screen, at {x, y}.")
            self.click(x, y)

    def type(self, text: str) -> None:
        """Type the text, in one tick."""
        self._act(TextInput(text))

    def resize(self, width: int, height: int) -> None:
        """Give the window a new size, in one tick."""
        self._act(Resize(width, height))

    def screenshot(self, size: tuple[int, int] | None = None) -> Surface:
        """The frame as a new surface: of its logical size, or as a window of `size` shows it."""
        size = self.frame.size if size is None else to_size(size, "A screenshot's size")
        if self._renderer is None:
            from .._render.software.renderer import SoftwareRenderer

            self._renderer = SoftwareRenderer()
        self._renderer.draw(self.frame, size)
        return self._renderer.read_pixels()

    def checksum(self) -> str:
        """A digest of the tick, the generator, the frame and the public attributes in reach.

        It is equal across processes. Coroutines and opaque objects count by their type.
        """
        from .._session.checksum import digest

        return digest(self._session.state())

    def save_replay(self, path: str | os.PathLike[str]) -> None:
        """Write the run so far, for `tickwright replay`. It holds all that was typed and read."""
        from .._session.replay_writer import save_replay

        save_replay(self._session, os.fspath(path))

    def rewind(self, ticks: int) -> None:
        """Go back that many ticks, to carry on from there.

        The game is rebuilt from its seed and its input, so references into it go stale, and what
        a test changed by hand is lost. No file is written.
        """
        if not 0 <= ticks <= self.tick:
            raise ValueError(f"Can't rewind {ticks} ticks from tick {self.tick}.")
        old, self._session = self._session, self._rebuilt(self.tick - ticks)
        old.leave_behind()
        self._queue = []

    def clone(self) -> Game:
        """An independent twin, rebuilt as for `rewind`, with the same input queued."""
        twin = Game(self._rebuilt(self.tick))
        twin._queue, twin.clipboard = self._queue.copy(), self.clipboard
        return twin

    def _repr_png_(self) -> bytes:
        """How a notebook shows it."""
        from .._render.software.pictures import encoded

        return encoded(self.screenshot())

    def _rebuilt(self, tick: int) -> Session:
        session = FastForward(lambda: playback_of(self._session), tick).run().go_live()
        session.is_coached = self._session.is_coached
        return session

    def _is_typing(self) -> bool:
        entries = self._session.stack.entries
        is_undrawn_overlay = len(entries) > 1 and not entries[-1].engine.tick
        return is_undrawn_overlay or caret_of(self.frame) is not None

    def _place_of(self, label: str) -> Point:
        stack = self._session.stack
        if stack.entries and (stack.changed or not stack.entries[-1].engine.tick):
            self._act()  # The top scene has yet to draw itself.
        if self.over:
            raise NoSuchWidgetError(f"Can't click {label!r}: the game is over.")
        if all(control.label != label for control in top_controls(self.frame)):
            self._scroll_to(label)
        controls = top_controls(self.frame)
        named = [control for control in controls if control.label == label]
        if usable := [control for control in named if control.enabled]:
            return self._point_on(usable[0], controls)
        if named:
            problem = f"{label!r} is disabled."
        elif any(control.label == label for control in self.frame.controls):
            problem = f"{label!r} is under {type(self.scene).__name__}, which takes the input."
        else:
            match = closest(label, (control.label for control in controls))
            problem = f"There is no widget {label!r}." + (
                f" Did you mean {match!r}?" if match else ""
            )
        listed = [repr(c.label) + " (disabled)" * (not c.enabled) for c in controls if c.label]
        raise NoSuchWidgetError(f"{problem} On screen: {', '.join(listed) or 'no widget'}.")

    def _scroll_to(self, label: str) -> None:
        from .._kit.widgets.scrolling import wheel_toward

        if turn := wheel_toward(self._session.stack.entries[-1].engine, label):
            self._act(MouseMove(*turn[0]), Wheel(turn[1]))

    def _point_on(self, control: Control, controls: list[Control]) -> Point:
        """Where a person could click it: its middle, unless that is covered or off the screen."""
        box = intersection(control.box, Box(0, 0, *self.frame.size))
        if not (box.w and box.h):
            raise NoSuchWidgetError(
                f"{control.label!r} is off the screen, at {tuple(control.box)}."
            )
        later = controls[controls.index(control) + 1 :]
        over = [each for each in later if each.enabled and each.kind != "item"]
        for across, down in product((0.5, 0.05, 0.95), repeat=2):
            x, y = box.x + box.w * across, box.y + box.h * down
            if not any(each.box.contains(x, y) for each in over):
                return x, y
        cover = next(each for each in over if each.box.contains(*box.center))
        raise NoSuchWidgetError(f"{control.label!r} is covered by {cover.label!r}.")

    def _act(self, *events: Event) -> None:
        self._queue += events
        self.step()
        for _ in range(MAX_SETTLING_TICKS):
            if not self._session.stack.changed:
                break
            self.step()


def session_of(game: Game) -> Session:
    return game._session


def queued_events(game: Game) -> list[Event]:
    return game._queue.copy()
