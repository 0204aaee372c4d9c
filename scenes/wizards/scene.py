"""The stage."""

from sprites import Wizard
from sprites.wizard import CELL_SIZE_X, CELL_SIZE_Y
from tickwright import Box, Scene, SimulationEngine

from ..controls import bind_controls, follow_mute_key
from .controller import WizardController

COLUMNS, ROWS = WizardController.LAST_CELL + 1, 8
TRACKS = 2, 5


class Wizards(Scene):
    title = "Wizards"
    size = COLUMNS * CELL_SIZE_X, ROWS * CELL_SIZE_Y
    background = "#141a3c"

    def start(self, engine: SimulationEngine) -> None:
        bind_controls(engine)
        self.objects = [Wizard(TRACKS[0]), Wizard(TRACKS[1], costume="ember")]
        self.controller = WizardController(*self.objects)
        engine.spawn(self._exhibit(engine))

    async def _exhibit(self, engine: SimulationEngine) -> None:
        while await self.controller.set_up_wizards():
            await self.controller.perform_moves()
            await engine.until(lambda: engine.actions.pressed("again"))
        engine.pop()

    def update(self, engine: SimulationEngine) -> None:
        sky = "images/wizards/sky.png"
        scale = engine.width / engine.image_size(sky)[0]
        engine.draw(sky, 0, engine.height, anchor="bottomleft", scale=scale)
        self._draw_grid(engine)
        super().update(engine)
        heading, detail = self._caption()
        engine.draw_text(heading, 22, 8, size=28, bold=True, color="#ffe89a")
        engine.draw_text(detail, 22, 47, size=16, color="#c9c8f0")
        follow_mute_key(engine)
        if engine.actions.pressed("back"):
            engine.pop()

    def _caption(self) -> tuple[str, str]:
        controller = self.controller
        if controller.move:
            return controller.move, f"Repeat {controller.repeat} of {controller.num_of_repeats}"
        if controller.repeat:
            return "Ta-da!", "Enter starts over. Esc leaves."
        return "The wizards are ready", "They fly, switch tracks, slither, switch back and fly."

    def _draw_grid(self, engine: SimulationEngine) -> None:
        for row in range(1, ROWS - 1):
            for column in range(COLUMNS):
                cell = Box(column * CELL_SIZE_X, row * CELL_SIZE_Y, CELL_SIZE_X, CELL_SIZE_Y)
                color = "#9fb4ff30" if row in TRACKS else "#9fb4ff0c"
                engine.draw_rect(cell.inset(2), color, radius=8)
