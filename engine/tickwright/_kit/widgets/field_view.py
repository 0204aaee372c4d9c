"""The part of a field's text that is in view. Only that part is ever laid out."""

from collections.abc import Iterator
from itertools import accumulate

from ..._base.strings import graphemes
from ..._sim.engine import SimulationEngine
from .base import themed_layout

_MARGIN = 400
"""Characters laid out on each side of the caret: more than any field shows."""


class FieldView:
    """x is measured from the field's left inner edge."""

    def __init__(self) -> None:
        self.text = ""
        self.left: float = 0
        self._start = 0

    def follow(self, engine: SimulationEngine, text: str, caret: int, room: float) -> None:
        start = max(0, caret // _MARGIN - 1) * _MARGIN
        self.text = text[start : start + 3 * _MARGIN]
        if start != self._start:
            passed = text[min(start, self._start) : max(start, self._start)][:_MARGIN]
            self.left += themed_layout(engine, passed).width * (1 if start > self._start else -1)
            self._start = start
        self._layout = themed_layout(engine, self.text)
        self.row = self._layout.rows[0]
        spare = room - self.row.width
        if spare >= 0:
            self.left = spare if self.row.is_rtl else 0
        else:
            x = self.x_at(caret)
            self.left = min(0, max(spare, self.left + min(max(x, 0), room) - x))

    def x_at(self, index: int) -> float:
        """Where a caret stands: after the character before it, in that one's direction."""
        index = min(max(0, index - self._start), len(self.text))
        for placed in self.row.placed:
            if placed.piece.start < max(1, index) <= placed.piece.start + len(placed.piece.text):
                return self.left + placed.x_at(index, self._layout.style)
        return self.left

    def index_at(self, x: float) -> int:
        x -= self.left
        if not self.row.placed:
            return self._start
        placed = min(self.row.placed, key=lambda p: max(p.x - x, x - p.x - p.width))
        bounds = accumulate(map(len, graphemes(placed.piece.text)), initial=placed.piece.start)
        return self._start + min(bounds, key=lambda i: abs(placed.x_at(i, self._layout.style) - x))

    def stretches(self, start: int, end: int) -> Iterator[tuple[float, float]]:
        """The left and the width of each part of a range. In mixed directions it has gaps."""
        for placed in self.row.placed if start < end else ():
            a, b = (placed.x_at(index - self._start, self._layout.style) for index in (start, end))
            if a != b:
                yield self.left + min(a, b), abs(b - a)
