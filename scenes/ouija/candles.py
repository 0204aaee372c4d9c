"""The candles that light the board."""

from sprites import Planchette
from tickwright import Box, SimulationEngine

from ..flicker import Flicker, is_kindling

GLOOM = "#3c2e44"


class Candles:
    def __init__(self, board: Box) -> None:
        self._board, self._flicker = board, Flicker()
        self._wicks = [(x, board.bottom - 30) for x in (board.x + 62, board.right - 62)]

    def update(self, engine: SimulationEngine, planchette: Planchette) -> None:
        """It lights what has been drawn of the board so far."""
        self._flicker.update(engine)
        flames = [(x, y, self._flicker.waver(n)) for n, (x, y) in enumerate(self._wicks)]
        is_lit = not is_kindling(engine, self._board)
        if is_lit:
            self._light(engine, flames, planchette)
        # The light is a box, so the table is drawn again round the board's corners.
        engine.draw_rect(self._board.inset(-14), engine.scene.background, radius=44, thickness=14)
        for x, y, waver in flames:
            engine.draw("images/ouija/candle.png", x, y - 8, anchor="top")
            if is_lit:
                engine.draw_light((x, y - 18), 84 + 6 * waver, "#ff9a3c70")
            stretch, lean = (1, 1 + waver / 10), 4 * waver if is_lit else 0
            engine.draw("images/ouija/flame.png", x, y, anchor="bottom", angle=lean, scale=stretch)

    def _light(
        self,
        engine: SimulationEngine,
        flames: list[tuple[float, float, float]],
        planchette: Planchette,
    ) -> None:
        with engine.clip(self._board), engine.lighting(GLOOM):
            for x, y, waver in flames:
                engine.draw_light((x, y - 20), 520 + 12 * round(2 * waver), "#c8945c")
            engine.draw_light(self._board.center, 400, "#483824")
            engine.draw_light((planchette.x, planchette.y), 170, "#807868")
