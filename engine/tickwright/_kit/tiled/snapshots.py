"""A layer as it is in one tick."""

from __future__ import annotations

from math import floor
from typing import NamedTuple

from ..._base.colors import RGBA
from ..._base.geometry import Point
from .cells import Cells, Span
from .document import Document, LayerData
from .shapes import ObjectData


class Contents(NamedTuple):
    """What a layer holds, with the game's edits."""

    cells: Cells
    toggled: frozenset[ObjectData]
    """The objects whose `visible` is not as it was saved."""
    changes: int
    reach: Span
    """The pixels that any of its tiles covers, from the top left of its cell's box."""
    animated: frozenset[int]
    moved: dict[ObjectData, ObjectData]
    """Each object that was moved, and how it is now."""


class LayerSnapshot(NamedTuple):
    """Its groups' settings are combined with its own."""

    data: LayerData
    contents: Contents
    offset: Point
    parallax: Point
    opacity: float
    tint: RGBA | None

    def cells_in(self, document: Document, area: Span) -> Span:
        """Those whose tiles may reach into the area."""
        (x, y), reach, layout = map(floor, self.offset), self.contents.reach, document.layout
        slack = 1 if (x, y) != self.offset else 0
        left = area.left - x - reach.right + layout.width - slack
        top = area.top - y - reach.bottom + layout.height - slack
        return layout.cells_in(
            Span(left, top, area.right - x - reach.left, area.bottom - y - reach.top)
        )

    def objects_in(self, area: Span) -> list[ObjectData]:
        (x, y), (left, top, right, bottom) = self.offset, self.data.spans.T
        across = (left + x - 1 < area.right) & (right + x + 1 > area.left)
        near = across & (top + y - 1 < area.bottom) & (bottom + y + 1 > area.top)
        found = [self.data.drawn[at] for at in near.nonzero()[0].tolist()]
        if moved := self.contents.moved:
            wide = Span(
                *(
                    floor(n)
                    for n in (area[0] - x - 1, area[1] - y - 1, area[2] - x + 2, area[3] - y + 2)
                )
            )
            found = [each for each in found if each not in moved]
            found += [each for each, now in moved.items() if now.placement.span().touches(wide)]
            by_y = self.data.is_top_down
            found.sort(key=lambda e: ((moved.get(e) or e).saved_y if by_y else 0, e.number))
        toggled = self.contents.toggled
        return [moved.get(each, each) for each in found if each.visible != (each in toggled)]

    def image_span(self) -> Span:
        (x, y), (width, height) = (floor(n + 0.5) for n in self.offset), self.data.art.size
        far_x, far_y = (2**60 if repeats and width else 0 for repeats in self.data.repeats)
        return Span(x - far_x, y - far_y, x + width + far_x, y + height + far_y)
