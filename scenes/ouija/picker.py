"""Choosing a Unicode block."""

from typing import Any

from tickwright import Box, SimulationEngine
from tickwright.widgets import Dialog, Label, ListBox, TextField

from .alphabets import Alphabet, blocks
from .view import THEME, shown

SAMPLES = 5


class BlockList(ListBox):
    def __init__(self, dialog: Dialog) -> None:
        super().__init__(
            [block for block in blocks() if block], dialog.close, label="Blocks", rows=12
        )
        self._gaps: dict[str, int] = {}

    def draw_item(self, engine: SimulationEngine, item: Any, box: Box, color: Any) -> None:
        sample, y = item.sample(SAMPLES), box.center[1]
        if item.name not in self._gaps:
            self._gaps[item.name] = len(engine.missing_glyphs(" \n".join(sample)))
        super().draw_item(engine, item, box, color)
        for place, character in enumerate(sample):
            x = box.right - 28 * (SAMPLES - place)
            engine.draw_text(shown(character), x, y, anchor="left", size=19, pitch=28, color=color)
        if gaps := self._gaps[item.name]:
            mark = "no font" if gaps >= len(sample) else "has gaps"
            ink = THEME.error if color == THEME.text else color
            engine.draw_text(
                mark, box.right - 28 * SAMPLES - 10, y, anchor="right", size=13, color=ink
            )


class BlockPicker(Dialog):
    """Its result is an Alphabet, or "Cancel" or None."""

    def __init__(self, current: Alphabet) -> None:
        self._list = BlockList(self)
        self._all = self._list.items
        self._list.index = self._all.index(current) if current in self._all else 0
        self._count = Label(size=13, color=THEME.muted)
        search = TextField(placeholder="Search", on_change=self._search, on_submit=self._choose)
        super().__init__(
            "Choose a script", search, self._list, self._count, buttons=["Cancel"], width=680
        )
        self._count_matches()

    def _search(self, text: str) -> None:
        words = text.lower().split()
        found = [block for block in self._all if all(w in block.name.lower() for w in words)]
        found.sort(key=lambda block: not block.name.lower().startswith(" ".join(words)))
        self._list.items, self._list.index = found, 0
        self._count_matches()

    def _count_matches(self) -> None:
        self._count.text = f"{len(self._list.items)} of {len(self._all)} Unicode blocks"

    def _choose(self, text: str) -> None:
        if self._list.items:
            self.close(self._list.items[self._list.index or 0])
