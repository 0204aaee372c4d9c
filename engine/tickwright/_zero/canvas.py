"""A screen that keeps its pixels, on an engine whose frames start empty.

A picture that began with a clear in one tick is only a list of marks, and no pixel is made of it.
Once a program draws over an older picture, the marks are painted on a surface. The frame then shows
a copy of that surface, under a few patches for what has changed since the copy was made.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from pygame import Rect, Surface

from .marks import Fill, Mark, Pixel, Stamp, Words, covers
from .pictures import Names, Picture

if TYPE_CHECKING:
    from tickwright import SimulationEngine

MAX_MARKS = 20_000
"""In one tick. More are painted as they come."""
MAX_REPEATED_MARKS = 500
"""A still picture with more is painted, so that the ticks after it cost little."""
MAX_PATCHES = 24
_UNSEEN = (0, 0, 0, 0)


class Canvas:
    def __init__(self, engine: SimulationEngine, size: Pixel) -> None:
        self._engine, self.size, self._names = engine, size, Names(engine)
        self._surface: Surface | None = None
        self._unpainted: list[Mark] = [Fill((0, 0, 0))]
        self._listed: list[Mark] = []
        """The marks of the last tick that drew, which tests find in the frame."""
        self._has_drawn = False
        self._is_marks = True
        """Whether `_unpainted` is the whole picture."""
        self._is_lent = False
        """Whether the program has the surface, and so may change any pixel at any time."""
        self._lent_pixels = b""
        self._damage: list[Rect] = []
        self._patches: list[Stamp] = []

    def add(self, mark: Mark) -> None:
        if covers(mark, self.size):
            self._listed, self._unpainted = [], []
            self._has_drawn, self._is_marks = True, not self._is_lent
        elif not self._has_drawn:
            self._listed, self._has_drawn, self._is_marks = [], True, False
        self._listed.append(mark)
        self._unpainted.append(mark)
        if self._is_lent or len(self._unpainted) > MAX_MARKS:
            self._paint()
            if len(self._listed) > MAX_MARKS:
                self._trim_list()

    def lend(self) -> Surface:
        if not self._is_lent:
            self._is_lent = True
            self._paint()
        assert self._surface
        return self._surface

    def resize(self, size: Pixel) -> None:
        """As a new window is, the screen is then black."""
        if size != self.size:
            self.size, self._surface, self._is_lent, self._lent_pixels = size, None, False, b""
            self._listed, self._unpainted, self._is_marks = [], [Fill((0, 0, 0))], True
            self._damage, self._patches = [], []

    def show(self) -> None:
        """Draw this tick's frame."""
        if not self._has_drawn and len(self._listed) > MAX_REPEATED_MARKS:
            self._is_marks = False
            self._trim_list()
        self._has_drawn = False
        seen: list[Mark]
        if self._is_marks:
            seen = [mark for mark in self._unpainted if type(mark) is not Words]
            unseen: list[Mark] = [mark for mark in self._unpainted if type(mark) is Words]
        else:
            seen, unseen = [*self._patched()], self._listed
        engine = self._engine
        stamps = (mark.picture for mark in seen if type(mark) is Stamp)
        names = self._names.assign([picture for picture in stamps if not picture.name])
        if unseen:
            with engine.clip(_UNSEEN):
                for mark in unseen:
                    mark.show(engine, {})
        for mark in seen:
            mark.show(engine, names)

    def _trim_list(self) -> None:
        words = [mark for mark in self._listed[:-MAX_REPEATED_MARKS] if type(mark) is Words]
        self._listed = [*words, *self._listed[len(words) - MAX_REPEATED_MARKS :]]
        self._listed = self._listed[:MAX_REPEATED_MARKS]

    def _paint(self) -> Surface:
        surface = self._surface = self._surface or Surface(self.size, 0, 32)
        damage = self._damage
        damage += filter(None, [mark.paint(surface) for mark in self._unpainted])
        if len(damage) > MAX_PATCHES // 4:
            self._damage = [damage[0].unionall(damage)]
        self._unpainted, self._is_marks = [], False
        return surface

    def _patched(self) -> list[Stamp]:
        surface = self._paint()
        whole, damage, self._damage = surface.get_rect(), self._damage, []
        if self._is_lent:
            pixels = surface.get_buffer().raw
            damage, self._lent_pixels = [] if pixels == self._lent_pixels else [whole], pixels
        for area in damage:  # A patch that lies under a newer one is of no use.
            self._patches[1:] = [
                p for p in self._patches[1:] if not area.contains(p.left, p.top, *p.size)
            ]
        sizes = [*(patch.size for patch in self._patches[1:]), *(area.size for area in damage)]
        if len(sizes) > MAX_PATCHES or sum(w * h for w, h in sizes) >= whole.w * whole.h:
            self._patches, damage = [], [whole]
        for area in damage:
            area = area.clip(whole)
            copy = Picture.of(surface.subsurface(area).copy())
            self._patches.append(Stamp(copy, area.x, area.y, area.size))
        return self._patches
