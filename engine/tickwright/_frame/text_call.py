"""A text in a frame."""

from typing import NamedTuple

from .._base.colors import FixedColor
from .._base.geometry import Point
from .._base.markup import parse_markup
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
    italic: bool = False
    line_height: float | None = None
    markup: bool = False
    layer: float = 0
    depth: float = 0

    @property
    def shown(self) -> str:
        """What a person reads: no tag, and nothing that is not revealed yet."""
        if self.markup:
            return parse_markup(self.text).letters(self.revealed_length)
        return self.text[: self.revealed_length]

    @property
    def revealed_length(self) -> int:
        """In code points of the text without its tags, in which an image is one."""
        text = parse_markup(self.text).text if self.markup else self.text
        if self.reveal is None:
            return len(text)
        return sum(map(len, graphemes(text)[: max(0, int(self.reveal))]))
