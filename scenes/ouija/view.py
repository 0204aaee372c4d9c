"""Drawing the board and the answer. It asks the model each tick, and keeps no copy."""

import math
import unicodedata

from sprites import Planchette
from tickwright import Box, SimulationEngine
from tickwright.widgets import Theme

from .candles import Candles
from .directions import columns_for
from .model import OuijaModel

THEME = Theme(
    panel="#2a1c22",
    well="#1b1116",
    button="#4a3036",
    hover="#654249",
    border="#5d3f42",
    accent="#e6b65c",
    text="#f6e9d2",
    muted="#b9a08f",
    focus="#f0d9a0",
)
BOARD = Box(30, 16, 900, 400)
ANSWER = Box(30, 478, 900, 140)
COLUMNS, ROWS, ROW_HEIGHT = 22, 3, 42
INK = "#3a1f0e"
RESTING = BOARD.center[0], BOARD.y + 262, 0.0
FONT_ADVICE = (
    "No font here has it. Install Noto or Unifont (Debian: fonts-noto-core, fonts-unifont)."
)


def _arch(count: int, top: float, radius: float, spread: float) -> list[tuple[float, float, float]]:
    turns = [math.radians(spread * (place / (count - 1) - 0.5)) for place in range(count)]
    x, y = BOARD.center[0], BOARD.y + top + radius
    return [
        (x + radius * math.sin(t), y - radius * math.cos(t), math.degrees(t) / 2) for t in turns
    ]


PLACES = _arch(14, 92, 640, 62) + _arch(12, 168, 564, 60) + _arch(10, 322, 1e5, 0.3)
"""x, y and the planchette's lean, for each character on the board."""


def shown(character: str) -> str:
    """A combining mark needs something to stand on."""
    return f"\u25cc{character}" if unicodedata.category(character)[0] == "M" else character


class OuijaView:
    def __init__(self, model: OuijaModel) -> None:
        self.planchette = Planchette(*RESTING[:2])
        self.rows_scrolled = 0
        """Back from the end of the answer."""
        self._model = model
        self._candles = Candles(BOARD)
        self._aim = RESTING
        self._checked_for: tuple[int, int] | None = None
        self._is_missing = False

    def update(self, engine: SimulationEngine) -> None:
        characters = self._model.characters
        last = characters[-1] if characters else None
        self._draw_board(engine, last)
        self._draw_caption(engine, last)
        self._draw_answer(engine)

    def _draw_board(self, engine: SimulationEngine, last: str | None) -> None:
        alphabet = self._model.alphabet
        letters, aim = alphabet.sample(len(PLACES)), RESTING
        spare = (14 - len(letters)) // 2
        places = PLACES[max(0, spare) :]
        if last and (index := alphabet.index(last)) is not None:
            # A long alphabet shares its places, and the chosen character takes over its own.
            place = index * len(letters) // len(alphabet)
            letters[place], aim = last, places[place]
        if aim != self._aim:
            self._aim = aim
            self.planchette.glide_to(engine, *aim)
        engine.draw("images/ouija/board.png", *BOARD.center)
        for letter, (x, y, _) in zip(letters, places, strict=False):
            engine.draw_text(
                shown(letter), x, y, anchor="center", size=34, bold=True, pitch=44, color=INK
            )
        self._candles.update(engine, self.planchette)
        self.planchette.update(engine)

    def _draw_caption(self, engine: SimulationEngine, last: str | None) -> None:
        x, y = BOARD.center[0], (BOARD.bottom + ANSWER.y) / 2
        if last is None:
            invitation = "Ask your question, then click the board or press Space."
            engine.draw_text(invitation, x, y, anchor="center", size=17, color=THEME.muted)
            return
        if self._checked_for != (now := (len(self._model.characters), ord(last))):
            self._checked_for, self._is_missing = now, bool(engine.missing_glyphs(last))
        # Python works out every name but these.
        name = f"U+{ord(last):04X}  {unicodedata.name(last, f'TANGUT IDEOGRAPH-{ord(last):X}')}"
        y -= 11 * self._is_missing
        engine.draw_text(name, x, y, anchor="center", size=16, bold=True, color=THEME.accent)
        if self._is_missing:
            engine.draw_text(FONT_ADVICE, x, y + 22, anchor="center", size=14, color=THEME.error)

    def _draw_answer(self, engine: SimulationEngine) -> None:
        characters = self._model.characters
        rows = -(-len(characters) // COLUMNS)
        hidden = max(0, rows - ROWS)
        self.rows_scrolled = min(max(0, self.rows_scrolled), hidden)
        first = hidden - self.rows_scrolled
        engine.draw_rect(ANSWER, THEME.well, radius=10)
        engine.draw_rect(ANSWER, THEME.border, radius=10, thickness=1)
        pitch, script = (ANSWER.w - 40) // COLUMNS, self._model.alphabet.sample(COLUMNS)
        for row in range(first, min(rows, first + ROWS)):
            line = characters[row * COLUMNS : (row + 1) * COLUMNS]
            places = columns_for(line, COLUMNS, script)
            for column, character in enumerate(line):
                x = ANSWER.x + 20 + (places[column] + 0.5) * pitch
                y = ANSWER.y + 7 + (row - first + 0.5) * ROW_HEIGHT
                color = (
                    THEME.accent if row * COLUMNS + column == len(characters) - 1 else THEME.text
                )
                engine.draw_text(
                    shown(character), x, y, anchor="center", size=27, pitch=pitch, color=color
                )
        if hidden:
            length = max(16, (ANSWER.h - 16) * ROWS / rows)
            top = ANSWER.y + 8 + (ANSWER.h - 16 - length) * first / hidden
            engine.draw_rect((ANSWER.right - 11, top, 5, length), THEME.hover, radius=2)
