"""The wizards' moves, as scripts: each `await` lets the game run on until it is time."""

from sprites import Wizard
from tickwright import SimulationEngine


class WizardController:
    MIN_NUM_REPEATS = 1
    MAX_NUM_REPEATS = 3
    LAST_CELL = 9

    def __init__(self, wizard1: Wizard, wizard2: Wizard) -> None:
        self.wizard1, self.wizard2 = wizard1, wizard2
        self.num_of_repeats = self.MIN_NUM_REPEATS
        self.move = ""
        """The name of the move under way, for a caption, as is `repeat`."""
        self.repeat = 0

    async def jump(self, wizard: Wizard) -> None:
        wizard.cell_y -= 1
        await _delay()
        wizard.cell_y += 1
        await _delay()

    async def travel(self, wizard: Wizard, is_magic: bool) -> None:
        goal = 0 if wizard.cell_x == self.LAST_CELL else self.LAST_CELL
        step = 1 if goal > wizard.cell_x else -1
        while wizard.cell_x != goal:
            wizard.cell_x = goal if is_magic else wizard.cell_x + step
            await _delay()

    async def switch_track(self, a: Wizard, b: Wizard) -> None:
        self.move = "Switch tracks"
        a.cell_y, b.cell_y = b.cell_y, a.cell_y
        await _delay()

    async def _fly(self) -> None:
        self.move = "Fly"
        for wizard in (self.wizard1, self.wizard2):
            await self.jump(wizard)
            await self.travel(wizard, is_magic=True)
            await self.jump(wizard)

    async def _slither(self) -> None:
        self.move = "Slither"
        for wizard in (self.wizard1, self.wizard2):
            await self.travel(wizard, is_magic=False)
            await self.jump(wizard)

    async def get_num_of_repeats(self) -> int | None:
        """None on Cancel."""
        least, most = self.MIN_NUM_REPEATS, self.MAX_NUM_REPEATS
        valid = {str(number): number for number in range(least, most + 1)}

        def number_in(text: str) -> int | None:
            return valid.get(text.strip().removeprefix("+").lstrip("0"))

        engine = await SimulationEngine.current()
        answer = await engine.ask(
            f"Number of repeats, between {least} and {most} (inclusive)",
            validate=lambda text: (
                None if number_in(text) else f"Please give a whole number from {least} to {most}."
            ),
        )
        return None if answer is None else number_in(answer)

    async def set_up_wizards(self) -> bool:
        """False on Cancel."""
        self.move, self.repeat = "", 0
        wizards = self.wizard1, self.wizard2
        have_moved = any((w.cell_x, w.cell_y) != (w.start_cell_x, w.start_cell_y) for w in wizards)
        self.wizard1.return_to_start()
        self.wizard2.return_to_start()
        engine = await SimulationEngine.current()
        settling = engine.spawn(_delay())  # The question need not wait for it.
        repeats = await self.get_num_of_repeats()
        if repeats and have_moved:
            await settling
        self.num_of_repeats = repeats or self.num_of_repeats
        return repeats is not None

    async def perform_moves(self) -> None:
        for repeat in range(self.num_of_repeats):
            self.repeat = repeat + 1
            await self._fly()
            await self.switch_track(self.wizard1, self.wizard2)
            await self._slither()
            await self.switch_track(self.wizard1, self.wizard2)
            await self._fly()
        self.move = ""


async def _delay() -> None:
    engine = await SimulationEngine.current()
    await engine.wait(0.1)
