"""The messages along the bottom."""

from dataclasses import replace

from tickwright import SimulationEngine
from tickwright.widgets import Log

from .look import THEME


class Messages(Log):
    """Its text grows with the window, unlike that of the buttons and the dialogs."""

    text_size = THEME.text_size
    _theme = THEME

    def update(self, engine: SimulationEngine) -> None:
        if self._theme.text_size != self.text_size:
            self._theme = replace(THEME, text_size=self.text_size)
        usual, engine.theme = engine.theme, self._theme
        super().update(engine)
        engine.theme = usual
