"""Where the nine parts of a panel come from, and where they go."""

from itertools import pairwise, product
from typing import NamedTuple

from .._base.geometry import Area, near
from .._frame.calls import PanelCall
from .._frame.lens import Lens

_MARGIN = 2048
"""A slice that reaches further than this out of view is stretched only as far."""
_Span = tuple[int, int, int]
"""Along one axis, from the panel's start: its length, and the part of that which is made."""


class Slicing(NamedTuple):
    """It is the same wherever a panel lies, unless the panel is far larger than the view."""

    spans: tuple[_Span, _Span]
    border: tuple[int, int, int, int]
    zoom: float

    def areas(self, size: tuple[int, int], pixels: tuple[int, int]) -> list[tuple[Area, Area]]:
        """Each slice among the `pixels` of an image of that size, and from the panel's top left."""
        parts = []
        for axis, (length, low, high) in enumerate(self.spans):
            first, last = self.border[axis::2]
            # In a box that is too small for them, the borders shrink.
            factor = min(self.zoom, length / max(1, first + last))
            cuts = 0, round(first * factor), length - int(last * factor + 0.499), length
            targets = [min(max(cut, low), high) for cut in cuts]
            own, detail = size[axis], pixels[axis] / size[axis]
            sources = [round(cut * detail) for cut in (0, first, own - last, own)]
            both = zip(pairwise(sources), pairwise(targets), strict=True)
            parts.append([(a, b - a, c, d - c) for (a, b), (c, d) in both if b > a and d > c])
        return [
            (Area(x, y, width, height), Area(left, top, across, down))
            for (x, width, left, across), (y, height, top, down) in product(*parts)
        ]


def placed_panel(call: PanelCall, lens: Lens) -> tuple[int, int, Slicing] | None:
    """With the pixel of its top left. None if it is out of view."""
    left, top, right, bottom = lens.edges(call[1:5])
    if not lens.visible(left, top, right, bottom).w:
        return None
    x, y, width, height = lens.bounds
    spans = _span(right - left, x - left, width), _span(bottom - top, y - top, height)
    return left, top, Slicing(spans, call.border, near(call.scale) * lens.zoom)


def _span(length: int, first_seen: int, seen: int) -> _Span:
    return length, max(0, first_seen - _MARGIN), min(length, first_seen + seen + _MARGIN)
