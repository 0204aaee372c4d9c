"""Asking, in the window, where to save."""

import errno

from tickwright import Box, SimulationEngine
from tickwright.widgets import Dialog, TextDialog

from ..fitting import elided
from ..side_buttons import SideButtons
from ..unused_names import unused_name
from .map_reader import MapError, read_map
from .rules import PROMPTS

UNREADABLE = errno.EACCES, errno.EPERM, errno.EFBIG, errno.EILSEQ, errno.EIO


class SaveDialog(TextDialog):
    """Under it is a button that needs no typing. Its result is then True."""

    def __init__(self, last_name: str) -> None:
        super().__init__(PROMPTS["save"])
        self._last_name, self._side = last_name, SideButtons()

    def update(self, engine: SimulationEngine) -> None:
        super().update(engine)
        panel = self.panel.box
        box = Box(panel.center[0] - 150, panel.bottom + 10, 300, 34)
        label = f"Save as {self._last_name}" if self._last_name else "Save under a new name"
        self._side.begin(engine)
        if self._side.button(engine, elided(engine, label, box.w - 20, 16), box):
            self.close(True)


async def ask_where_to_save(engine: SimulationEngine, last_name: str) -> str | None:
    """None if the player thinks better of it."""
    name: str | bool | None = await engine.push(SaveDialog(last_name), below="running")
    if isinstance(name, bool):
        name = last_name or unused_name(engine, "dungeon", ".save")
    if name and _is_another_kind_of_file(engine, name):
        question = Dialog(
            "Replace this file?",
            f"{name[:300]} is not a Crawl map or save. Saving over it would lose what is in it.",
            buttons=["Cancel", "Replace"],
        )
        if await engine.push(question, below="running") != "Replace":
            return None
    return name


def _is_another_kind_of_file(engine: SimulationEngine, name: str) -> bool:
    try:
        read_map(engine.storage.read_text(name))
    except MapError:
        return True
    except OSError as error:
        # With any other error there is no file to lose, and the save itself says what is wrong.
        return error.errno in UNREADABLE
    return False
