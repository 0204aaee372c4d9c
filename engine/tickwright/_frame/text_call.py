"""A text in a frame."""

from typing import NamedTuple

from .._base.colors import FixedColor
from .._base.geometry import Point
from .._base.strings import graphemes


class TextCall(NamedTuple):
    """One `engine.draw_text`."""

    text: str
    x: float
    y: float
    size: float = 20
    color: FixedColor = "white"
    anchor: str | Point = "topleft"
    width: float | None = None
    align: str = "auto"
    bold: bool = False
    font: str | None = None
    pitch: float | None = None
    reveal: int | None = None
    opacity: float = 1
    outline: FixedColor | None = None
    layer: float = 0
    depth: float = 0

    @property
    def shown(self) -> str:
        if self.reveal is None:
            return self.text
        return "".join(graphemes(self.text)[: max(0, int(self.reveal))])
