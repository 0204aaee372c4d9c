"""A list of things in the status area, each a chip to click."""

from functools import partial
from itertools import islice

from sprites import Thing
from tickwright import Box, SimulationEngine

from ..fitting import elided
from ..side_buttons import SideButtons
from .look import THEME
from .pictures import draw_thing

DIGITS = "123456789"


class Chips:
    """It flows over as many rows as its box has, and pages through the rest."""

    def __init__(self, title: str, buttons: SideButtons) -> None:
        self.things: list[Thing] = []
        self.shown: list[tuple[Thing, str, Box]] = []
        """Each thing in view, with its name as it fits, and its place."""
        self._title, self._buttons = title, buttons
        self._first = 0
        self._box, self._size = Box(0, 0, 0, 0), 0
        self._is_stale = True
        self._more: Box | None = None

    def fill(self, things: list[Thing]) -> None:
        self.things, self._first, self._is_stale = things, 0, True
        self.shown, self._more = [], None

    def reveal(self, thing: Thing) -> None:
        if thing in self.things and (self._is_stale or all(thing is not s[0] for s in self.shown)):
            self._first, self._is_stale = self.things.index(thing), True

    def take_input(self, engine: SimulationEngine, digits: str) -> Thing | None:
        """The thing that was picked, if any. Its first chips have the `digits` as their keys."""
        if self._more and self._buttons.is_clicked(engine, self._more):
            self._first = (self._first + len(self.shown)) % len(self.things)
            self._is_stale = True
        for index, (thing, _, place) in enumerate(self.shown):
            is_keyed = index < len(digits) and engine.keys.pressed(digits[index])
            if is_keyed or self._buttons.is_clicked(engine, place):
                return thing
        return None

    def draw(
        self, engine: SimulationEngine, box: Box, size: int, chosen: Thing | None, digits: str
    ) -> None:
        if self._is_stale or (box, size) != (self._box, self._size):
            self._box, self._size, self._is_stale = box, size, False
            if self._first and len(self._flow(engine, 0)) == len(self.things):
                self._first = 0
            self.shown = self._flow(engine, self._first)
        write = partial(engine.draw_text, anchor="left", size=size * 0.92, color=THEME.muted)
        write(self._title, box.x, box.y + size * 0.85)
        if not self.things:
            write("nothing", box.x + size * 3.1, box.y + size * 0.85)
        for index, (thing, name, place) in enumerate(self.shown):
            digit = digits[index : index + 1]
            paint = partial(self._paint, engine, thing, name, place, digit, thing is chosen)
            self._buttons.area(engine, thing.name[:200], place, paint)
        self._more = None
        if hidden := len(self.things) - len(self.shown):
            last = self.shown[-1][2]
            self._more = Box(box.right - size * 5.4, last.y, size * 5.4, last.h)
            label = f"+{hidden} more" if hidden < 1000 else "more"
            self._buttons.button(engine, label, self._more, size=size * 0.85)

    def _flow(self, engine: SimulationEngine, first: int) -> list[tuple[Thing, str, Box]]:
        box, size = self._box, self._size
        left, gap, height = box.x + size * 3.1, size * 0.3, round(size * 1.7)
        rows = max(1, int((box.h + gap) // (height + gap)))
        x, row, placed = left, 0, list[tuple[Thing, str, Box]]()
        for index, thing in enumerate(islice(self.things, first, None), first):
            name = elided(engine, thing.name, size * 11, size)
            width = engine.measure_text(name, size=size)[0] + size * 3.4
            if x + width > box.right and row < rows - 1:
                x, row = left, row + 1
            needs_more = row == rows - 1 and (first or index < len(self.things) - 1)
            if placed and x + width > box.right - (size * 5.7 if needs_more else 0):
                break
            place = Box(round(x), round(box.y + row * (height + gap)), round(width), height)
            placed.append((thing, name, place))
            x += width + gap
        return placed

    def _paint(
        self,
        engine: SimulationEngine,
        thing: Thing,
        name: str,
        box: Box,
        digit: str,
        is_chosen: bool,
        is_hovered: bool,
    ) -> None:
        size, y = self._size, box.center[1]
        engine.draw_rect(box, THEME.hover if is_hovered or is_chosen else THEME.button, radius=6)
        if is_chosen:
            engine.draw_rect(box, THEME.accent, radius=6, thickness=2)
        draw_thing(engine, thing, box.x + size * 1.05, y, round(size * 1.5))
        engine.draw_text(name, box.x + size * 2, y, anchor="left", size=size, color=THEME.text)
        if digit:
            x = box.right - size * 0.7
            engine.draw_text(digit, x, y, anchor="center", size=size * 0.78, color=THEME.muted)
