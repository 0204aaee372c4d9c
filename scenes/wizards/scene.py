"""The stage."""

from collections.abc import Awaitable, Callable
from functools import partial

from sprites import Wizard
from sprites.wizard import CELL_SIZE_X, CELL_SIZE_Y
from tickwright import Box, Scene, SimulationEngine
from tickwright.widgets import TextDialog, Theme

from ..controls import bind_controls, follow_mute_key
from ..settings import apply_settings_soon
from ..side_buttons import SideButtons
from .controller import WizardController

COLUMNS, ROWS = WizardController.LAST_CELL + 1, 8
TRACKS = 2, 5
THEME = Theme(panel="#272563", well="#171642", button="#423e8f", hover="#5a55b3", border="#5a55b3")


class RepeatsDialog(TextDialog):
    """Under it is a button for each answer."""

    def __init__(self, prompt: str, validate: Callable[[str], str | None] | None) -> None:
        super().__init__(prompt, validate=validate, dim=False)
        self._side = SideButtons()

    def update(self, engine: SimulationEngine) -> None:
        super().update(engine)
        self._side.begin(engine)
        least, most = WizardController.MIN_NUM_REPEATS, WizardController.MAX_NUM_REPEATS
        for number in range(least, most + 1):
            x = engine.width / 2 + (number - (least + most) / 2) * CELL_SIZE_X
            box = Box(x - 34, self.panel.box.bottom + 14, 68, 52)
            if self._side.button(engine, str(number), box, primary=True, size=26, bold=True):
                self.close(str(number))


class Wizards(Scene):
    title = "Wizards"
    size = COLUMNS * CELL_SIZE_X, ROWS * CELL_SIZE_Y
    background = "#191a48"

    def start(self, engine: SimulationEngine) -> None:
        engine.theme = THEME
        bind_controls(engine)
        apply_settings_soon(engine)
        self.objects = [Wizard(TRACKS[0]), Wizard(TRACKS[1], costume="ember")]
        self.controller = WizardController(*self.objects, ask=partial(self._ask, engine))
        self._side = SideButtons()
        self._is_asked_again = False
        engine.spawn(self._exhibit(engine))

    async def _exhibit(self, engine: SimulationEngine) -> None:
        while await self.controller.set_up_wizards():
            await self.controller.perform_moves()
            engine.audio.play("sounds/won.wav")
            self._is_asked_again = False
            await engine.until(lambda: engine.actions.pressed("again") or self._is_asked_again)
        engine.pop()

    def _ask(
        self, engine: SimulationEngine, prompt: str, validate: Callable[[str], str | None] | None
    ) -> Awaitable[str | None]:
        return engine.push(RepeatsDialog(prompt, validate), below="running")

    def update(self, engine: SimulationEngine) -> None:
        engine.draw("images/wizards/sky.png", 0, 0, anchor="topleft")
        self._draw_grid(engine)
        super().update(engine)
        heading, detail = self._caption()
        engine.draw_text(heading, 22, 8, size=28, bold=True, color="#ffe89a")
        engine.draw_text(detail, 22, 47, size=16, color="#c9c8f0")
        follow_mute_key(engine)
        if self._update_buttons(engine) or engine.actions.pressed("back"):
            engine.pop()

    def _update_buttons(self, engine: SimulationEngine) -> bool:
        """Whether the player asks to leave."""
        if not self.controller.repeat:
            return False
        self._side.begin(engine)
        if not self.controller.move:
            box = Box(engine.width / 2 - 110, engine.height / 2 - 26, 220, 52)
            self._is_asked_again = self._side.button(
                engine, "Start over", box, cap="Enter", primary=True, size=19, bold=True
            )
        return self._side.cross(engine, Box(engine.width - 46, 14, 32, 32))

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
