"""The Crawl in a window, and on a terminal."""

from functools import partial

from tickwright import Box, Scene, SimulationEngine
from tickwright.widgets import Button, Column, Log, Row, Widget

from ..controls import bind_controls, follow_mute_key
from ..leaving import leave
from . import status
from .cartographer import Cartographer
from .dungeon import DIRECTIONS, Dungeon
from .look import MESSAGE_COLORS, NIGHT, THEME, sound_for
from .map_reader import read_map
from .rules import PROMPTS, Adventure
from .shelf import open_map

GAP = 12
BUTTONS_WIDTH = 268
LOG_HEIGHT = 148
KEYS = {
    "North": ("up", "w"),
    "West": ("left", "a"),
    "East": ("right", "d"),
    "South": ("down", "s"),
    "Look": ("l",),
    "Examine": ("e",),
    "Drop": ("p",),
    "Take": ("t",),
    "Fight": ("f",),
    "Save": ("v", "ctrl+s"),
}
HELP = (
    "Commands: north, south, east, west, look, examine NAME, drop NAME, take NAME, fight NAME, "
    "save FILE, quit"
)


class Crawl(Scene):
    title = "Crawl - Explore"
    background = NIGHT
    resizable = True
    size, min_size = (920, 680), (680, 620)

    def __init__(self, map_name: str | None = None) -> None:
        self.map_name = map_name

    @property
    def messages(self) -> list[str]:
        return self._log.lines

    def start(self, engine: SimulationEngine) -> None:
        engine.theme = THEME
        bind_controls(engine)
        engine.actions.bind("restart", "r", "pad:start")
        self._map_text, dungeon = open_map(engine, self.map_name)
        self._log = Log(label="Messages")
        self._buttons = {
            label: Button(label, partial(self._press, engine, label), key=keys, grow=1)
            for label, keys in KEYS.items()
        }
        self._panel = self._arrange_buttons()
        self._begin(engine, dungeon)
        width, height = self.cartographer.size_needed
        width, height = (
            width + BUTTONS_WIDTH + 3 * GAP,
            height + status.HEIGHT + LOG_HEIGHT + 4 * GAP,
        )
        if width > engine.width or height > engine.height:
            engine.request_size(max(width, engine.width), max(height, engine.height))

    def update(self, engine: SimulationEngine) -> None:
        width, top = engine.width - 2 * GAP, engine.height - LOG_HEIGHT - GAP
        self._log.box = GAP, top, width, LOG_HEIGHT
        self._status.box = Box(GAP, top - GAP - status.HEIGHT, width, status.HEIGHT)
        height = self._status.box.y - 2 * GAP
        self.cartographer.box = Box(GAP, GAP, width - BUTTONS_WIDTH - GAP, height)
        self._panel.box = engine.width - GAP - BUTTONS_WIDTH, GAP, BUTTONS_WIDTH, height
        super().update(engine)
        follow_mute_key(engine)
        if self.adventure.is_over and engine.actions.pressed("restart"):
            self._begin(engine, read_map(self._map_text))
        elif engine.actions.pressed("back"):
            is_unsaved = self.adventure.has_unsaved_changes and not self.adventure.is_over
            engine.spawn(leave(engine, "dungeon", is_unsaved))

    async def text_mode(self, engine: SimulationEngine) -> None:
        adventure = self.adventure
        engine.say(*adventure.opening())
        while not adventure.is_over and (line := await engine.ask("")) is not None:
            verb, _, name = line.lstrip().partition(" ")
            if verb.lower() == "quit":
                return
            if verb.title() in KEYS:
                for message in self._command(verb.title(), name):
                    engine.say(message)
                if adventure.save_problem:
                    engine.say(adventure.save_problem, aside=True)
            elif verb:
                engine.say(HELP, aside=True)

    def _begin(self, engine: SimulationEngine, dungeon: Dungeon) -> None:
        self.adventure = Adventure(dungeon, engine.storage.write_text)
        self.cartographer = Cartographer(dungeon)
        self._status = status.Status(self.adventure)
        self.objects = [self._panel, self._log, self.cartographer, self._status]
        self._log.clear()
        self._show(self.adventure.opening())

    def _arrange_buttons(self) -> Column:
        def row(*labels: str) -> Row:
            return Row(*(self._buttons[label] for label in labels))

        def centred(label: str) -> Row:
            return Row(Widget(grow=0.5), self._buttons[label], Widget(grow=0.5), gap=2)

        return Column(
            centred("North"),
            row("West", "East"),
            centred("South"),
            Widget(height=2),
            row("Look", "Examine"),
            row("Drop", "Take"),
            row("Fight"),
            row("Save"),
            panel=True,
            padding=GAP,
        )

    async def _press(self, engine: SimulationEngine, label: str) -> None:
        name: str | None = ""
        if (verb := label.lower()) in PROMPTS:
            name = await engine.ask(PROMPTS[verb], complete=self.adventure.names_for(verb))
        if name is not None:
            carried = len(self.adventure.dungeon.inventory)
            messages = self._command(label, name)
            self._show(messages)
            has_taken = len(self.adventure.dungeon.inventory) > carried
            if sound := "coin" if has_taken else sound_for(label, messages):
                engine.audio.play(f"sounds/{sound}.wav")

    def _command(self, label: str, name: str) -> list[str]:
        self.adventure.save_problem = ""
        if label in DIRECTIONS:
            return self.adventure.go(label)
        if label == "Look":
            return self.adventure.look()
        return self.adventure.perform(label.lower(), name)

    def _show(self, messages: list[str]) -> None:
        for message in messages:
            self._log.add(message, color=MESSAGE_COLORS.get(message))
        for button in self._buttons.values():
            button.enabled = not self.adventure.is_over
