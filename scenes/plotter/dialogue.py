"""The conversation that fills the board, the same in a window and on a terminal."""

from collections.abc import Awaitable, Callable

from . import prompts
from .board import Board, BoardToken, Cell
from .prompts import Prompt, number_in

Answer = str | Cell | None
"""Valid text; a cell, where one can be clicked; or None for Cancel or the end of the input."""


class Dialogue:
    def __init__(self, board: Board, ask: Callable[[Prompt], Awaitable[Answer]]) -> None:
        self.board, self._ask = board, ask
        self.character: str | None = None
        """Of the half-entered point, as is `x`."""
        self.x: int | None = None
        self.cell: Cell | None = None
        """A cell that was clicked before its character was given."""

    async def ask_background(self) -> bool:
        answer = await self._ask(prompts.BACKGROUND)
        self.board.background = answer if isinstance(answer, str) else None
        return self.board.background is not None

    async def ask_points(self) -> None:
        while True:
            answer = await self._ask(prompts.CHARACTER)
            if isinstance(answer, str) and answer:
                self.character = answer
                if cell := self.cell or await self._ask_cell():
                    self.board.tokens.append(BoardToken(answer, *cell))
            elif answer is not None or self.cell is None:
                self.cell = None
                return
            self.character = self.x = self.cell = None

    async def _ask_cell(self) -> Cell | None:
        x = await self._ask(prompts.X)
        if not isinstance(x, str):
            return x
        self.x = number_in(x)
        y = await self._ask(prompts.Y)
        return (self.x, number_in(y)) if isinstance(y, str) else y
