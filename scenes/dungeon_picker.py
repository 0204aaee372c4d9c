"""The menu's way into the Crawl: a bundled dungeon, a recent save or any file."""

from functools import partial

from tickwright import Box, SimulationEngine, UsageError
from tickwright.widgets import Dialog, ListBox

from .crawl import Crawl
from .crawl.recent import RecentSave, forget, recent_saves
from .crawl.shelf import bundled_maps, bundled_path, open_map
from .fitting import elided
from .side_buttons import SideButtons

OTHER_MAP = "A saved game or a map file…"
ROW_HEIGHT = 50


class DungeonDialog(Dialog):
    """Its result is one of the choices, a recent save, "Cancel" or None."""

    def __init__(self, maps: ListBox, saves: list[RecentSave]) -> None:
        super().__init__("Which dungeon?", maps, buttons=["Cancel"], width=380)
        maps.on_choose = self.close
        self._saves, self._side = saves, SideButtons()

    def update(self, engine: SimulationEngine) -> None:
        super().update(engine)
        if not self._saves:
            return
        theme, beside = engine.theme, self.panel.box
        width = min(340, engine.width - beside.right - 20)
        box = Box(beside.right + 10, beside.y, width, 58 + len(self._saves) * ROW_HEIGHT)
        engine.draw_rect(box, theme.panel, radius=10)
        engine.draw_rect(box, theme.border, radius=10, thickness=1)
        engine.draw_text(
            "Recent saves", box.x + 16, box.y + 16, size=16, bold=True, color=theme.text
        )
        self._side.begin(engine)
        engine.actions.bind("resume", "pad:y")
        for number, save in enumerate(self._saves, 1):
            row = Box(box.x + 12, box.y + number * ROW_HEIGHT, width - 24, ROW_HEIGHT - 4)
            is_clicked = self._side.area(
                engine, save.name, row, partial(_paint, engine, row, save, number)
            )
            is_keyed = engine.keys.pressed(str(number)) or (
                number == 1 and engine.actions.pressed("resume")
            )
            if is_clicked or is_keyed:
                self.close(save)


def _paint(
    engine: SimulationEngine, row: Box, save: RecentSave, number: int, is_hovered: bool
) -> None:
    theme, cap = engine.theme, Box(row.right - 28, row.center[1] - 10, 20, 20)
    engine.draw_rect(row, theme.hover if is_hovered else theme.button, radius=theme.radius)
    for text, down, size, color in (
        (save.name, 3, 15, theme.text),
        (save.summary, 24, 12, theme.muted),
    ):
        text = elided(engine, text, row.w - 44, size)
        engine.draw_text(text, row.x + 10, row.y + down, size=size, color=color)
    engine.draw_rect(cap, "#00000046", radius=4)
    engine.draw_text(number, *cap.center, anchor="center", size=12, color=theme.text)


async def choose_dungeon(engine: SimulationEngine) -> None:
    choices = [*bundled_maps(engine), OTHER_MAP]
    maps = ListBox(choices, label="Dungeons", rows=min(8, len(choices)))
    name = None
    while name is None:
        name = await engine.push(DungeonDialog(maps, recent_saves(engine)), below="running")
        if isinstance(name, RecentSave):
            await resume(engine, name.path)
            return
        if name not in choices:
            return
        if name == OTHER_MAP:
            name = await engine.ask(
                "Map or saved game to open?", validate=partial(_problem_with, engine)
            )
        else:
            name = bundled_path(engine, name)
    engine.push(Crawl(name), transition="fade")


async def resume(engine: SimulationEngine, path: str) -> None:
    if (problem := _problem_with(engine, path)) is None:
        engine.push(Crawl(path), transition="fade")
        return
    dialog = Dialog("That save can't be resumed", problem, buttons=["OK", "Forget it"])
    if await engine.push(dialog, below="running") == "Forget it":
        forget(engine, path)


def _problem_with(engine: SimulationEngine, name: str) -> str | None:
    try:
        open_map(engine, name)
    except UsageError as error:
        return str(error)[:400]
    return None
