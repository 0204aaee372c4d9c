"""The menu that joins the five scenes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tickwright import Box, Scene, SimulationEngine, UsageError
from tickwright.widgets import Button, Column, Dialog, ListBox, Row, Widget

from .carnival import WinterCarnival
from .controls import bind_controls, follow_mute_key
from .crawl import Crawl
from .crawl.shelf import bundled_maps, bundled_path, open_map
from .ouija import Ouija
from .plotter import Plotter
from .wizards import Wizards

MARGIN, GAP, HEADER = 28, 18, 104
CAPTION_HEIGHT = 84
PICTURE_SHAPE = 420 / 640
OTHER_MAP = "A saved game or a map file…"
SAMPLE_TEST = (
    'game = Game(Crawl, "demo")',
    'game.press("right")',
    'game.click("Take")',
    'game.type("copper coin")',
    'game.press("enter")',
    'assert "You enter the hall" \\',
    "    in game.frame.texts",
)


class Card(Button):
    def __init__(
        self, label: str, picture: str, about: str, controls: str, on_click: Callable[[], Any]
    ) -> None:
        super().__init__(label, on_click, grow=1)
        self._picture, self._about, self._controls = f"images/menu/{picture}.png", about, controls

    def draw_face(self, engine: SimulationEngine) -> None:
        theme, box = engine.theme, self.box
        is_lit = engine.mouse.over(box) or self.has_focus(engine)
        engine.draw_rect(box, theme.button if is_lit else theme.panel, radius=theme.radius)
        window = Box(box.x + 8, box.y + 8, box.w - 16, box.h - CAPTION_HEIGHT - 8)
        width, height = engine.image_size(self._picture)
        engine.draw_rect(window, theme.well)
        engine.draw(self._picture, *window.center, scale=min(window.w / width, window.h / height))
        x, y = box.x + 12, window.bottom + 7
        engine.draw_text(self.label, x, y, size=19, bold=True, color=theme.text)
        engine.draw_text(self._about, x, y + 27, size=14, color=theme.text, opacity=0.85)
        engine.draw_text(self._controls, x, y + 49, size=13, color=theme.accent)


class Menu(Scene):
    title = "Tickwright"
    background = "#14121c"
    resizable = True
    size, min_size = (1040, 744), (900, 680)

    def start(self, engine: SimulationEngine) -> None:
        bind_controls(engine)

        def card(label: str, picture: str, about: str, controls: str, scene: type[Scene]) -> Card:
            return Card(
                label, picture, about, controls, lambda: engine.push(scene(), transition="slide")
            )

        cards = [
            card(
                "Winter Carnival",
                "carnival",
                "Badgers dance and robots deliver.",
                "Just watch",
                WinterCarnival,
            ),
            Card(
                "Crawl",
                "crawl",
                "Clear a dungeon, room by room.",
                "Arrows walk · T takes · F fights",
                partial(self._crawl, engine),
            ),
            card(
                "Plotter",
                "plotter",
                "Make a picture out of characters.",
                "Type, then click a cell · Ctrl+Z undoes",
                Plotter,
            ),
            card(
                "Ouija",
                "ouija",
                "Spirits answer in 300 Unicode blocks.",
                "Click or Space asks · S picks a script",
                Ouija,
            ),
            card(
                "Wizards",
                "wizards",
                "An exhibition, scripted with await.",
                "Type 1, 2 or 3 · Enter starts",
                Wizards,
            ),
        ]
        cards[0].focus()
        self._pitch = Widget(grow=1)
        rows = Row(*cards[:3], gap=GAP, grow=1), Row(*cards[3:], self._pitch, gap=GAP, grow=1)
        self._grid = Column(*rows, gap=GAP)

    def update(self, engine: SimulationEngine) -> None:
        theme = engine.theme
        width = min(engine.width - 2 * MARGIN, 1640)
        row = round(((width - 2 * GAP) / 3 - 16) * PICTURE_SHAPE) + 8 + CAPTION_HEIGHT
        height = min(engine.height - HEADER - MARGIN, 2 * row + GAP)
        left, top = (engine.width - width) // 2, (engine.height - height - HEADER - MARGIN) // 2
        self._grid.box = left, top + HEADER, width, height
        self._grid.update(engine)
        engine.draw_text("Tickwright", left, top + 14, size=38, bold=True, color=theme.accent)
        motto = "A game is a function of its seed and its input, and a frame is data."
        engine.draw_text(motto, left, top + 66, size=16, color=theme.muted)
        sound = "M turns the sound on." if engine.audio.muted else "M mutes."
        keys = f"Arrows and Enter, the mouse or a gamepad.\nEsc goes back. {sound}"
        engine.draw_text(
            keys, left + width, top + 49, anchor="topright", size=14, color=theme.muted
        )
        self._draw_pitch(engine, self._pitch.box)
        follow_mute_key(engine)
        if engine.actions.pressed("back"):
            engine.pop()

    def _draw_pitch(self, engine: SimulationEngine, box: Box) -> None:
        theme = engine.theme
        engine.draw_rect(box, theme.border, radius=theme.radius, thickness=1)
        size = min(box.w // 19, box.h // 17)
        x, y = box.x + size * 1.3, box.center[1] - size * 7
        engine.draw_text(
            "Every game is a test away", x, y, size=size * 1.2, bold=True, color=theme.text
        )
        engine.draw_text("\n".join(SAMPLE_TEST), x, y + size * 2.3, size=size, color=theme.focus)
        engine.draw_text(
            "No window, no mocks, no sleeping.", x, y + size * 12.5, size=size, color=theme.muted
        )

    async def _crawl(self, engine: SimulationEngine) -> None:
        def problem_with(name: str) -> str | None:
            try:
                open_map(engine, name)
            except UsageError as error:
                return str(error)[:400]
            return None

        choices = [*bundled_maps(engine), OTHER_MAP]
        maps = ListBox(
            choices, lambda name: dialog.close(name), label="Dungeons", rows=min(8, len(choices))
        )
        name = None
        while name is None:
            dialog = Dialog("Which dungeon?", maps, buttons=["Cancel"], width=380)
            name = await engine.push(dialog, below="running")
            if name not in choices:
                return
            if name == OTHER_MAP:
                name = await engine.ask("Map or saved game to open?", validate=problem_with)
            else:
                name = bundled_path(engine, name)
        engine.push(Crawl(name), transition="fade")
