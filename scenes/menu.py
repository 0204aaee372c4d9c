"""The menu that joins the five scenes."""

import math
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from tickwright import Box, Scene, SimulationEngine
from tickwright.widgets import Button, Column, Row, Widget

from .carnival import WinterCarnival
from .controls import bind_controls, follow_mute_key
from .crawl.recent import recent_saves
from .dungeon_picker import OTHER_MAP, choose_dungeon, resume
from .fitting import elided
from .ouija import Ouija
from .plotter import Plotter
from .settings import Settings, apply_settings
from .side_buttons import SideButtons
from .wizards import Wizards

__all__ = ["OTHER_MAP", "Card", "Menu"]

MARGIN, GAP, HEADER = 28, 18, 104
CAPTION_HEIGHT = 84
CARD_WIDTH, CARD_HEIGHT = 316, 289
"""In the menu's own size. In another, the captions grow and shrink with the cards."""
PICTURE_SHAPE = 420 / 640
SAMPLE_TEST = (
    'game = Game(Crawl, "demo")',
    'game.press("right")',
    'game.click("Take")',
    'game.type("copper coin")',
    'game.press("enter")',
    "seen = game.frame.texts",
    'assert "You enter the hall" in seen',
)


class Card(Button):
    def __init__(
        self, label: str, picture: str, about: str, controls: str, on_click: Callable[[], Any]
    ) -> None:
        super().__init__(label, on_click, grow=1)
        self._picture, self._about, self._controls = picture, about, controls

    def draw_face(self, engine: SimulationEngine) -> None:
        theme, box, growth = engine.theme, self.box, _growth(self.box)
        is_lit = engine.mouse.over(box) or self.has_focus(engine)
        engine.draw_rect(box, theme.button if is_lit else theme.panel, radius=theme.radius)
        window = Box(box.x + 8, box.y + 8, box.w - 16, box.h - round(CAPTION_HEIGHT * growth) - 8)
        # One picture fits the menu's own size exactly, and the other is only ever made smaller.
        is_small = window.w <= CARD_WIDTH - 16 and window.h <= CARD_HEIGHT - CAPTION_HEIGHT - 8
        picture = f"images/menu/{self._picture}{'' if is_small else '-large'}.png"
        width, height = engine.image_size(picture)
        with engine.clip(window):
            engine.draw(picture, *window.center, scale=max(window.w / width, window.h / height))
        x, y, write = box.x + 12 * growth, window.bottom + 7 * growth, engine.draw_text
        write(self.label, x, y, size=19 * growth, bold=True, color=theme.text)
        write(self._about, x, y + 27 * growth, size=14 * growth, color=theme.text, opacity=0.85)
        write(self._controls, x, y + 49 * growth, size=13 * growth, color=theme.accent)


class VisitedCarnival(WinterCarnival):
    """The carnival has no controls of its own, so from the menu it gets a sign for the way out."""

    def start(self, engine: SimulationEngine) -> None:
        super().start(engine)
        self._side = SideButtons()

    def update(self, engine: SimulationEngine) -> None:
        super().update(engine)
        self._side.begin(engine)
        box = Box(engine.width - 132, engine.height - 46, 120, 34)
        # Drawn among the sprites, it lets the renderer go on redrawing only what has moved.
        face = engine.theme.hover if engine.mouse.over(box) else engine.theme.button
        engine.draw_rect(box, face, radius=17)
        engine.draw_text("Leave (Esc)", *box.center, anchor="center", size=16)
        if self._side.area(engine, "Leave", box, lambda is_hovered: None):
            engine.pop()


class Menu(Scene):
    title = "Tickwright"
    background = "#14121c"
    resizable = True
    size, min_size = (1040, 744), (900, 680)

    def start(self, engine: SimulationEngine) -> None:
        bind_controls(engine)
        apply_settings(engine)
        engine.actions.bind("settings", "s", "pad:start")
        self._side = SideButtons()

        def card(label: str, picture: str, about: str, controls: str, scene: type[Scene]) -> Card:
            return Card(label, picture, about, controls, lambda: _visit(engine, scene()))

        cards = [
            card(
                "Winter Carnival",
                "carnival",
                "Badgers dance and robots deliver.",
                "Just watch",
                VisitedCarnival,
            ),
            Card(
                "Crawl",
                "crawl",
                "Clear a dungeon, room by room.",
                "Arrows walk · T takes · F fights",
                partial(choose_dungeon, engine),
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
                "Choose 1, 2 or 3 repeats",
                Wizards,
            ),
        ]
        cards[0].focus()
        self._pitch = Widget(grow=1)
        rows = Row(*cards[:3], gap=GAP, grow=1), Row(*cards[3:], self._pitch, gap=GAP, grow=1)
        self._grid = Column(*rows, gap=GAP)

    def update(self, engine: SimulationEngine) -> None:
        width = min(engine.width - 2 * MARGIN, 1640)
        row = round(((width - 2 * GAP) / 3 - 16) * PICTURE_SHAPE) + 8 + CAPTION_HEIGHT
        height = min(engine.height - HEADER - MARGIN, 2 * row + GAP)
        left, top = (engine.width - width) // 2, (engine.height - height - HEADER - MARGIN) // 2
        self._grid.box = left, top + HEADER, width, height
        self._grid.update(engine)
        self._update_header(engine, self._grid.box._replace(y=top, h=HEADER))
        self._draw_pitch(engine, self._pitch.box)
        follow_mute_key(engine)
        if engine.actions.pressed("back"):
            engine.pop()

    def _update_header(self, engine: SimulationEngine, box: Box) -> None:
        theme, growth = engine.theme, min(1.3, _growth(self._pitch.box))
        write, foot = partial(engine.draw_text, color=theme.muted), box.bottom - 14
        motto = "A game is a function of its seed and its input, and a frame is data."
        write(motto, box.x, foot, anchor="bottomleft", size=16 * growth)
        top = foot - 22 * growth
        engine.draw_text(
            "Tickwright",
            box.x,
            top,
            anchor="bottomleft",
            size=38 * growth,
            bold=True,
            color=theme.accent,
        )
        sound = "M turns the sound on." if engine.audio.muted else "M mutes."
        keys = f"Arrows and Enter, or the mouse. Esc goes back. {sound}"
        write(keys, box.right, foot - 1, anchor="bottomright", size=13 * growth)
        button = Box(box.right - 124 * growth, top - 42 * growth, 124 * growth, 34 * growth)
        self._side.begin(engine)
        is_clicked = self._side.button(engine, "Settings", button, cap="S", size=16 * growth)
        if is_clicked or engine.actions.pressed("settings"):
            engine.push(Settings(), below="running")
        for save in recent_saves(engine)[:1]:
            size = 16 * growth
            label = elided(engine, f"Resume {save.name}", 300 * growth, size)
            width = engine.measure_text(label, size=size)[0] + 2 * size
            button = button._replace(x=button.x - width - 10, w=width)
            if self._side.button(engine, label, button, size=size):
                engine.spawn(resume(engine, save.path))

    def _draw_pitch(self, engine: SimulationEngine, box: Box) -> None:
        theme, growth = engine.theme, _growth(box)
        engine.draw_rect(box, theme.border, radius=theme.radius, thickness=1)
        window = Box(box.x + 8, box.y + 8, box.w - 16, box.h - round(CAPTION_HEIGHT * growth) - 8)
        engine.draw_rect(window, "#0c0b12")
        code = re.sub('"[^"]*"', r"[color=#f5d08a]\g<0>[/color]", "\n".join(SAMPLE_TEST))
        size = window.w / 23
        engine.draw_text(
            code,
            *window.center,
            anchor="center",
            align="left",
            size=size,
            line_height=min(1.7, window.h / size / 8),
            font="mono",
            color=theme.focus,
            markup=True,
        )
        x, y, write = box.x + 12 * growth, window.bottom + 7 * growth, engine.draw_text
        write("Every game is a test away", x, y, size=19 * growth, bold=True, color=theme.text)
        write(
            "No window, no mocks, no sleeping.",
            x,
            y + 27 * growth,
            size=14 * growth,
            color=theme.muted,
        )


async def _visit(engine: SimulationEngine, scene: Scene) -> None:
    """The window takes the scene's shape meanwhile, unless the player has made it larger."""

    def is_ours() -> bool:
        is_larger = engine.width > Menu.size[0] or engine.height > Menu.size[1]
        return not (is_larger or engine.window.fullscreen)

    before, is_reshaped = (engine.width, engine.height), is_ours()
    if is_reshaped:
        across, down = (side // math.gcd(*scene.size) for side in scene.size)
        times = min(before[0] // across, before[1] // down)
        engine.request_size(across * times, down * times)
    await engine.push(scene, transition="slide")
    if is_reshaped and is_ours():
        engine.request_size(*before)


def _growth(card: Box) -> float:
    growth = min(card.w / CARD_WIDTH, card.h / 270)
    return round(min(growth, 0.35 + 0.65 * growth), 2)
