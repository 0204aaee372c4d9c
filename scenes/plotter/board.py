"""The board and its points."""

from dataclasses import dataclass, field
from typing import NamedTuple

WIDTH = 60
HEIGHT = 20

Cell = tuple[int, int]


class BoardToken(NamedTuple):
    """(1, 1) is the top left."""

    character: str
    x: int
    y: int


@dataclass
class Board:
    background: str | None = None
    tokens: list[BoardToken] = field(default_factory=list)

    def showing(self) -> dict[Cell, str]:
        """Of two tokens on one cell, the first shows."""
        return {(token.x, token.y): token.character for token in reversed(self.tokens)}

    def cells(self) -> list[list[str]]:
        showing, blank = self.showing(), self.background or " "
        return [[showing.get((x + 1, y + 1), blank) for x in range(WIDTH)] for y in range(HEIGHT)]

    def text(self) -> str:
        return "".join("".join(row) + "\n" for row in self.cells())
