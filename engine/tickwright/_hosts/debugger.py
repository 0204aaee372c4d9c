"""The F3 overlay: figures, pausing, single steps, and scrubbing through stored frames."""

from collections import deque
from collections.abc import Callable
from pathlib import Path

from .._assets.library import FolderAssets
from .._base.geometry import Box
from .._frame.frame import Frame, draw_lists_of, with_draw_list
from .._frame.ring import FrameRing
from .._input.events import Event, FocusLost, KeyDown, KeyUp, MouseDown, MouseMove, MouseUp
from .._sim.quick_methods import HAS_SPEEDUPS
from .._sim.recording import finished_draw_list
from .._sim.text_drawing import TextRecorder

KEYS = "F5 pause or carry on    F6 back    F7 forward    Shift: half a second"
AFRESH_KEY = "f8"
_CATCH_UP_KEYS = "Catching up with the edit    F8 start afresh"
_PANEL_WIDTH = 460
_BUILD = "" if HAS_SPEEDUPS else "    pure Python"


class Debugger:
    def __init__(self, assets: FolderAssets, renderer_name: Callable[[], str]) -> None:
        self._renderer_name = renderer_name
        self.is_open = self.is_paused = False
        self.ring = FrameRing()
        self.back = 0
        """How many frames before the newest the one on show is."""
        self.steps_wanted = 0
        self.update_times: deque[float] = deque([0], maxlen=60)
        self.draw_times: deque[float] = deque([0], maxlen=60)
        # This folder has no fonts/, so the overlay reads well whatever the game's holds.
        self._canvas = TextRecorder(assets.game.of(Path(__file__).parent))
        self._bar = Box(0, 0, 0, 0)
        self._is_dragging = self._is_shifted = False
        self._notice = ""

    @property
    def tick_on_show(self) -> int:
        return self.ring.frames[-1 - self.back][0]

    def forget_frames(self) -> None:
        self.ring, self.back = FrameRing(), 0

    def resume_at(self, tick: int, frame: Frame) -> None:
        """The frames after that tick belong to a run that is gone."""
        self.ring.add(tick, frame)
        self.back = 0

    def take(self, event: Event) -> bool:
        """Whether the event was the overlay's."""
        match event:
            case KeyDown("shift") | KeyUp("shift") | FocusLost():
                self._is_shifted = isinstance(event, KeyDown)
                return False
            case KeyDown("f3"):
                self.is_open, self.is_paused = not self.is_open, False
            case KeyDown("f5") if self.is_open:
                self.is_paused = not self.is_paused
            case KeyDown("f6" | "f7" as key) if self.is_open:
                self._scrub(
                    self.back + (30 if self._is_shifted else 1) * (1 if key == "f6" else -1)
                )
            case MouseDown(x, y) if self.is_open and self._bar.inset(-8).contains(x, y):
                self._is_dragging = True
                self._drag(x)
            case MouseMove(x) | MouseUp(x) if self._is_dragging:
                self._is_dragging = isinstance(event, MouseMove)
                self._drag(x)
            case _:
                return False
        self._notice = ""
        return True

    def refuse(self, why: str) -> None:
        """Go back to the newest frame, paused, and say why until the next of the overlay's keys."""
        self.back, self.is_open, self.is_paused, self._notice = 0, True, True, why

    def _drag(self, x: float) -> None:
        fraction = min(1, max(0, (self._bar.right - x) / self._bar.w))
        self._scrub(round(fraction * max(0, len(self.ring.frames) - 1)))

    def _scrub(self, back: int) -> None:
        self.is_paused = True
        self.steps_wanted += max(0, -back)
        self.back = max(0, min(back, len(self.ring.frames) - 1))

    def with_overlay(
        self, frame: Frame, objects: int, progress: float | None = None, *, can_skip: bool = False
    ) -> Frame:
        """The frame on show, under the overlay. `progress` is that of carrying on."""
        if progress is None and not (self.is_open and self.ring.frames):
            return frame
        tick, kept, _ = self.ring.frames[-1 - self.back] if self.ring.frames else (0, frame, 0)
        frame = kept if self.is_paused or self.back else frame
        calls = sum(each.call_count() for each in draw_lists_of(frame))
        canvas, unit = (
            self._canvas,
            min(max(1, frame.size[0] / 1000), frame.size[0] / (_PANEL_WIDTH + 16)),
        )
        panel = Box(8 * unit, 8 * unit, _PANEL_WIDTH * unit, 130 * unit)
        state = (
            "carrying on…" if progress is not None else "paused" if self.is_paused else "running"
        )
        times = [
            f"{name} {sum(spans) / len(spans) * 1e3:.1f} ms (worst {max(spans) * 1e3:.1f})"
            for name, spans in (("update", self.update_times), ("draw", self.draw_times))
        ]
        canvas.draw_rect(panel, "#0b0a12e0", radius=6 * unit)
        lines = [
            (9, f"tick {tick}    {state}    objects {objects}    draw calls {calls}", "#f5b94f"),
            (31, self._notice or "    ".join(times), "white"),
            (53, _CATCH_UP_KEYS if can_skip and progress is not None else KEYS, "#a39ec0"),
            (103, f"renderer: {self._renderer_name()[:42]}{_BUILD}", "#a39ec0"),
        ]
        for y, line, color in lines:
            canvas.draw_text(
                line, panel.x + 12 * unit, panel.y + y * unit, size=13 * unit, color=color
            )
        self._bar = Box(panel.x + 12 * unit, panel.y + 86 * unit, panel.w - 24 * unit, 8 * unit)
        fraction = (
            1 - self.back / max(1, len(self.ring.frames) - 1) if progress is None else progress
        )
        canvas.draw_rect(self._bar, "#393554", radius=4 * unit)
        canvas.draw_rect(self._bar._replace(w=self._bar.w * fraction), "#8fe3dc", radius=4 * unit)
        return with_draw_list(frame, finished_draw_list(canvas))
