"""The Plotter in a window, and on a terminal."""

from collections.abc import Awaitable, Sequence
from functools import partial

from tickwright import Box, Scene, SimulationEngine, UsageError
from tickwright.widgets import Button, Column, Label, Row, TextDialog, Theme, Widget

from ..leaving import leave
from ..settings import apply_settings_soon
from ..unused_names import is_unreadable, unused_name
from . import prompts
from .board import Board
from .dialogue import Answer, Dialogue
from .palette import Palette
from .prompts import Prompt
from .sheet import AREA, FAINT, MARK, Sheet, cell_at

THEME = Theme(
    panel="#14304f",
    well="#0a1c30",
    button="#244b76",
    hover="#31618f",
    border="#3a6390",
    muted="#9db9d6",
)
DESK = Box(AREA.x - 4, AREA.bottom + 16, AREA.w + 8, 136)
"""Under the board, where the prompts stand."""


class DeskDialog(TextDialog):
    """A prompt that leaves the whole board in view."""

    def __init__(self, prompt: Prompt, tools: Sequence[Widget] = ()) -> None:
        super().__init__(
            prompt.text, validate=prompt.validate, extra=tools, width=DESK.w, dim=False
        )
        self._palette = Palette() if prompt in (prompts.BACKGROUND, prompts.CHARACTER) else None

    def update(self, engine: SimulationEngine) -> None:
        super().update(engine)
        if self._palette and (
            clicked := self._palette.update(engine, DESK.right - 16, DESK.y + 12)
        ):
            self.close(clicked)

    def place(self, engine: SimulationEngine, width: float, height: float) -> Box:
        return DESK._replace(h=height)


class PointDialog(DeskDialog):
    """A prompt that a click on the board can answer."""

    def __init__(
        self, prompt: Prompt, tools: Sequence[Widget], sheet: Sheet, dialogue: Dialogue
    ) -> None:
        super().__init__(prompt, tools)
        self._prompt, self._sheet, self._dialogue = prompt, sheet, dialogue

    def update(self, engine: SimulationEngine) -> None:
        super().update(engine)
        cell = self._sheet.pointed_at = cell_at(engine.mouse.x, engine.mouse.y)
        if not (cell and engine.mouse.pressed()):
            return
        if self._prompt is not prompts.CHARACTER:
            self.close(cell)
            return
        self._dialogue.cell = cell
        if prompts.check_character(self.field.text) is None:
            self.close(self.field.text)


class Plotter(Scene):
    title = "Plotter"
    size = int(AREA.right + 32), int(DESK.bottom + 16)
    background = "#0a1a2e"

    def start(self, engine: SimulationEngine) -> None:
        engine.theme = THEME
        apply_settings_soon(engine)
        self.board = Board()
        self._dialogue = Dialogue(self.board, partial(self._ask, engine))
        self._sheet = Sheet(self.board, self._dialogue)
        self._file_name = self._kept = self._note = ""
        tools = Row(
            Button("Add more", partial(self._plot, engine), key="enter", primary=True),
            *self._tools(engine),
            Widget(grow=1),
            Button("Leave", partial(self._leave, engine), key="escape"),
        )
        self._finished = Column(
            Label("The board is finished.", bold=True), tools, gap=12, panel=True
        )
        self._finished.box = DESK._replace(h=100)
        self.objects = [self._sheet, self._finished]
        engine.spawn(self._plot(engine))

    def update(self, engine: SimulationEngine) -> None:
        engine.draw_text(prompts.INTRODUCTION, DESK.x, 26, anchor="left", size=17, color=THEME.text)
        count, cell = len(self.board.tokens), self._sheet.pointed_at
        place = f"({cell[0]}, {cell[1]})    " if cell else ""
        note = self._note or f"{place}{count} point{'s' * (count != 1)}"
        color = MARK if self._note else FAINT
        engine.draw_text(note, DESK.right, 26, anchor="right", size=14, color=color, font="mono")
        super().update(engine)

    async def text_mode(self, engine: SimulationEngine) -> None:
        engine.say(prompts.INTRODUCTION)
        dialogue = Dialogue(self.board, lambda p: engine.ask(p.text, validate=p.validate))
        if not await dialogue.ask_background():
            raise UsageError("The input ended before the background character was given.", status=1)
        await dialogue.ask_points()
        engine.say(self.board.text().removesuffix("\n"))

    async def _plot(self, engine: SimulationEngine) -> None:
        self._finished.visible = False
        if self.board.background is None and not await self._dialogue.ask_background():
            engine.pop()
            return
        await self._dialogue.ask_points()
        self._finished.visible, self._sheet.pointed_at = True, None

    def _ask(self, engine: SimulationEngine, prompt: Prompt) -> Awaitable[Answer]:
        self._note = ""
        if prompt is prompts.BACKGROUND:
            return engine.push(DeskDialog(prompt), below="running")
        self._dialog = PointDialog(prompt, self._tools(engine), self._sheet, self._dialogue)
        return engine.push(self._dialog, below="running")

    def _tools(self, engine: SimulationEngine) -> list[Widget]:
        return [
            Button("Undo", self._undo, key="ctrl+z"),
            Button("Copy", partial(self._copy, engine), key="ctrl+c"),
            Button("Save", lambda: engine.spawn(self._save(engine)), key="ctrl+s"),
        ]

    def _undo(self) -> None:
        if self._dialogue.character or self._dialogue.cell:
            self._dialog.close()  # As Cancel does, it drops the half-entered point.
            return
        self._note = "Took back a point." if self.board.tokens else "There is nothing to undo."
        del self.board.tokens[-1:]

    def _copy(self, engine: SimulationEngine) -> None:
        engine.copy(self.board.text())
        self._note = "Copied the board."

    async def _save(self, engine: SimulationEngine) -> None:
        def write(name: str) -> str | None:
            try:
                engine.storage.write_text(name, self.board.text())
            except OSError as error:
                return f"Unable to save: {error.strerror if name else 'give a file name'}."
            return None

        offered = self._file_name
        if not offered or is_unreadable(engine, offered):
            offered = unused_name(engine, "plot", ".txt")  # So Enter alone replaces nothing.
        if name := await engine.ask("Save the board as:", validate=write, initial=offered):
            self._file_name, self._kept, self._note = name, self.board.text(), "Saved the board."

    async def _leave(self, engine: SimulationEngine) -> None:
        await leave(engine, "plot", bool(self.board.tokens) and self.board.text() != self._kept)
