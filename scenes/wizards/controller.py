"""The wizards' moves, as scripts: each `await` lets the game run on until it is time."""

import re
from collections.abc import Awaitable, Callable

from sprites import Wizard
from tickwright import SimulationEngine

from .also_on_class import also_on_class

DELAY_MS = 100


class WizardController:
    MIN_NUM_REPEATS = 1
    MAX_NUM_REPEATS = 3
    LAST_CELL = 9

    def __init__(
        self,
        wizard1: Wizard,
        wizard2: Wizard,
        *,
        ask: Callable[..., Awaitable[str | None]] | None = None,
    ) -> None:
        """`ask` takes the place of `engine.ask`, for a dialog of the scene's own."""
        self.wizard1, self.wizard2 = wizard1, wizard2
        self.num_of_repeats = self.MIN_NUM_REPEATS
        self.move = ""
        """The name of the move under way, for a caption, as is `repeat`."""
        self.repeat = 0
        self._ask = ask
        self._insists = False

    @also_on_class
    async def delay(self, ms: float) -> None:
        engine = await SimulationEngine.current()
        await engine.wait(ms / 1000)

    @also_on_class
    async def jump(self, wizard: Wizard) -> None:
        wizard.cell_y -= 1
        await self.delay(DELAY_MS)
        wizard.cell_y += 1
        await self.delay(DELAY_MS)

    @also_on_class
    async def travel(self, wizard: Wizard, is_magic: bool) -> None:
        goal = 0 if wizard.cell_x == self.LAST_CELL else self.LAST_CELL
        step = 1 if goal > wizard.cell_x else -1
        while wizard.cell_x != goal:
            wizard.cell_x = goal if is_magic else wizard.cell_x + step
            await self.delay(DELAY_MS)

    @also_on_class
    async def switch_track(self, a: Wizard, b: Wizard) -> None:
        self.move = "Switch tracks"
        a.cell_y, b.cell_y = b.cell_y, a.cell_y
        await self.delay(DELAY_MS)

    async def fly_wizards(self) -> None:
        self.move = "Fly"
        for wizard in (self.wizard1, self.wizard2):
            await self.jump(wizard)
            await self.travel(wizard, is_magic=True)
            await self.jump(wizard)

    async def slither_wizards(self) -> None:
        self.move = "Slither"
        for wizard in (self.wizard1, self.wizard2):
            await self.travel(wizard, is_magic=False)
            await self.jump(wizard)

    async def prompt_for_num_of_repeats(self) -> int | None:
        """Asks once. What is not a whole number gives 0, and Cancel gives None."""
        least, most = self.MIN_NUM_REPEATS, self.MAX_NUM_REPEATS

        def complain(text: str) -> str | None:
            is_valid = self.is_valid_num_of_repeats(_number_in(text))
            return None if is_valid else f"Please give a whole number from {least} to {most}."

        ask = self._ask or (await SimulationEngine.current()).ask
        answer = await ask(
            f"Number of repeats, between {least} and {most} (inclusive)",
            validate=complain if self._insists else None,
        )
        return None if answer is None else _number_in(answer)

    def is_valid_num_of_repeats(self, n: int) -> bool:
        return self.MIN_NUM_REPEATS <= n <= self.MAX_NUM_REPEATS

    async def get_num_of_repeats(self) -> int | None:
        """Asks until the answer is valid. None on Cancel."""
        self._insists = True  # So the dialog stays open, and says what was wrong.
        try:
            while True:
                n = await self.prompt_for_num_of_repeats()
                if n is None or self.is_valid_num_of_repeats(n):
                    return n
        finally:
            self._insists = False

    async def set_up_wizards(self) -> bool:
        """False on Cancel."""
        self.move, self.repeat = "", 0
        wizards = self.wizard1, self.wizard2
        have_moved = any((w.cell_x, w.cell_y) != (w.start_cell_x, w.start_cell_y) for w in wizards)
        self.wizard1.return_to_start()
        self.wizard2.return_to_start()
        engine = await SimulationEngine.current()
        settling = engine.spawn(self.delay(DELAY_MS))  # The question need not wait for it.
        repeats = await self.get_num_of_repeats()
        if repeats and have_moved:
            await settling
        self.num_of_repeats = repeats or self.num_of_repeats
        return repeats is not None

    async def perform_moves(self) -> None:
        for repeat in range(self.num_of_repeats):
            self.repeat = repeat + 1
            await self.fly_wizards()
            await self.switch_track(self.wizard1, self.wizard2)
            await self.slither_wizards()
            await self.switch_track(self.wizard1, self.wizard2)
            await self.fly_wizards()
        self.move = ""


def _number_in(text: str) -> int:
    # int() alone takes "1_0", and refuses thousands of digits.
    match = re.fullmatch(r"([+-]?)([0-9]+)", text.strip())
    return int(f"{match[1]}0{match[2].lstrip('0')[:4000]}") if match else 0
