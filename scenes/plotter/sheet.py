"""Drawing the board, with its rulers."""

from functools import partial

from tickwright import Box, SimulationEngine, graphemes

from .board import HEIGHT, WIDTH, Board, BoardToken, Cell
from .dialogue import Dialogue

CELL_WIDTH, CELL_HEIGHT = 16, 22
TEXT_SIZE = 19
AREA = Box(48, 72, WIDTH * CELL_WIDTH, HEIGHT * CELL_HEIGHT)
PAPER, GRID, FAINT, INK, MARK = "#0f2742", "#1c3d61", "#6f96bd", "#fff3c9", "#ffc857"


def cell_at(x: float, y: float) -> Cell | None:
    if not AREA.contains(x, y):
        return None
    return int((x - AREA.x) // CELL_WIDTH) + 1, int((y - AREA.y) // CELL_HEIGHT) + 1


def box_of(cell: Cell) -> Box:
    x, y = AREA.x + (cell[0] - 1) * CELL_WIDTH, AREA.y + (cell[1] - 1) * CELL_HEIGHT
    return Box(x, y, CELL_WIDTH, CELL_HEIGHT)


class Sheet:
    def __init__(self, board: Board, dialogue: Dialogue) -> None:
        self.pointed_at: Cell | None = None
        self._board, self._dialogue = board, dialogue
        self._drawn: tuple[str | None, list[BoardToken]] | None = None

    def update(self, engine: SimulationEngine) -> None:
        if self._drawn != (self._board.background, self._board.tokens):
            self._drawn = self._board.background, self._board.tokens.copy()
            self._showing = self._board.showing()
            self._runs = [self._runs_of(row) for row in self._board.cells()]
        engine.draw_rect(AREA.inset(-4), PAPER, radius=6)
        self._draw_rulers(engine)
        if self._dialogue.x:
            engine.draw_rect(box_of((self._dialogue.x, 1))._replace(h=AREA.h), MARK + "38")
        for y, runs in enumerate(self._runs, 1):
            for x, run in enumerate(runs, 1):
                self._draw_characters(engine, run, (x, y), FAINT)
        for cell, character in self._showing.items():
            engine.draw_rect(box_of(cell), "#245083")
            self._draw_characters(engine, character, cell, INK)
        for marked in filter(None, (self._dialogue.cell, self.pointed_at)):
            engine.draw_rect(box_of(marked).inset(-2), MARK, thickness=2, radius=4)
        if self.pointed_at and self._dialogue.character and self.pointed_at not in self._showing:
            self._draw_characters(engine, self._dialogue.character, self.pointed_at, MARK)
        engine.draw_rect(AREA.inset(-4), "#3a6390", radius=6, thickness=1)

    @staticmethod
    def _runs_of(row: list[str]) -> list[str]:
        """The row as one text, unless neighbours would merge, as two halves of a flag do."""
        return ["".join(row)] if graphemes("".join(row)) == row else row

    @staticmethod
    def _draw_characters(engine: SimulationEngine, text: str, cell: Cell, color: str) -> None:
        box = box_of(cell)
        engine.draw_text(
            text,
            box.x,
            box.center[1],
            anchor="left",
            size=TEXT_SIZE,
            font="mono",
            pitch=CELL_WIDTH,
            color=color,
        )

    def _draw_rulers(self, engine: SimulationEngine) -> None:
        number = partial(engine.draw_text, size=12, font="mono")
        pointed_x, pointed_y = self.pointed_at or (0, 0)
        for x in (1, *range(5, WIDTH + 1, 5)):
            box = box_of((x, 1))
            if not pointed_x or abs(x - pointed_x) > 1:
                number(x, box.center[0], AREA.y - 7, anchor="bottom", color=FAINT)
            if x > 1:
                engine.draw_rect(box._replace(h=AREA.h), GRID + "70")
        if pointed_x:
            number(
                pointed_x, box_of((pointed_x, 1)).center[0], AREA.y - 7, anchor="bottom", color=MARK
            )
        for y in range(1, HEIGHT + 1):
            box = box_of((1, y))
            color = MARK if y == pointed_y else FAINT
            number(y, AREA.x - 12, box.center[1], anchor="right", color=color)
            if y % 5 == 0:
                engine.draw_rect(box._replace(w=AREA.w), GRID + "70")
