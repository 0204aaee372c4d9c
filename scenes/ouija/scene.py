"""Joining the model, the view and the controller."""

from tickwright import Scene, SimulationEngine

from ..settings import apply_settings_soon
from .alphabets import alphabet_for
from .controller import OuijaController
from .model import OuijaModel
from .view import THEME, OuijaView

FIRST_SCRIPT = "Georgian"
"""The engine's own fonts have all of it."""


class Ouija(Scene):
    title = "Ouija"
    size = 960, 680
    background = "#1e1218"

    def __init__(self, *block_or_range: str) -> None:
        self._words = [str(word) for word in block_or_range] or [FIRST_SCRIPT]

    def start(self, engine: SimulationEngine) -> None:
        engine.theme = THEME
        apply_settings_soon(engine)
        self.model = OuijaModel(alphabet_for(self._words), engine.random)
        self.view = OuijaView(self.model)
        self.controller = OuijaController(engine, self.model, self.view)
        self.objects = [self.controller, self.view]
