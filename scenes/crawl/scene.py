"""The Crawl in a window, and on a terminal."""

from collections.abc import Callable
from functools import partial

from sprites import Critter, Thing
from tickwright import Box, Scene, SimulationEngine
from tickwright.widgets import Button, Column, Row, Widget

from ..controls import bind_controls, follow_mute_key
from ..leaving import leave
from ..settings import apply_settings_soon
from ..side_buttons import SideButtons
from .cartographer import Cartographer
from .duel import Duel
from .dungeon import DIRECTIONS, Dungeon
from .ending import Ending
from .layout import GAP, OPENING_SIZE, layout_for, opening_size
from .look import MESSAGE_COLORS, NIGHT, THEME, sound_for
from .map_reader import SAVE_HEADER, read_map
from .messages import Messages
from .recent import remember
from .rules import PROMPTS, Adventure
from .saving import ask_where_to_save
from .shelf import fresh_copy_of, open_map
from .status import Status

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
    size, min_size = OPENING_SIZE, (680, 620)

    def __init__(self, map_name: str | None = None) -> None:
        self.map_name = map_name

    @property
    def messages(self) -> list[str]:
        return self._log.lines

    def start(self, engine: SimulationEngine) -> None:
        engine.theme = THEME
        bind_controls(engine)
        apply_settings_soon(engine)
        engine.actions.bind("restart", "r", "pad:start")
        engine.actions.bind("choose", "pad:x")
        engine.actions.bind("use", "pad:y")
        self._map_text, dungeon = open_map(engine, self.map_name)
        self._log = Messages(label="Messages")
        self._buttons = {
            label: Button(label, partial(self._press, engine, label), key=keys, grow=1)
            for label, keys in KEYS.items()
        }
        self._panel = self._arrange_buttons()
        self._side = SideButtons(as_buttons=False)
        self._save_name = ""
        self._begin(engine, dungeon)
        size = opening_size(self.cartographer.size_needed, (engine.width, engine.height))
        if size != (engine.width, engine.height):
            engine.request_size(*size)

    def update(self, engine: SimulationEngine) -> None:
        self._lay_out(engine)
        self._status.takes_enter = not self._panel.has_focus(engine)
        super().update(engine)
        follow_mute_key(engine)
        self._side.begin(engine)
        corner = Box(self._panel.box.right - 34, GAP + 8, 26, 26)
        is_crossed, choice = self._side.cross(engine, corner), self._update_ending(engine)
        if choice == "again" or (self._ending and engine.actions.pressed("restart")):
            self._restart(engine)
        elif is_crossed or choice == "leave" or engine.actions.pressed("back"):
            is_unsaved = self.adventure.has_unsaved_changes and not self._ending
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
        self._status = Status(self.adventure, partial(self._act_on_chosen, engine))
        self._ending: Ending | None = None
        self.objects = [self._panel, self._status, self._log, self.cartographer]
        self._log.clear()
        self._show(self.adventure.opening())

    def _restart(self, engine: SimulationEngine) -> None:
        """A lost game goes back to its file. A won one goes back to the start, if that is known."""
        dungeon = read_map(self._map_text)
        if self.adventure.is_cleared and SAVE_HEADER in self._map_text:
            dungeon = fresh_copy_of(engine, dungeon) or dungeon
        self._begin(engine, dungeon)

    def _lay_out(self, engine: SimulationEngine) -> None:
        layout = layout_for(engine.width, engine.height, self.cartographer.span)
        self._panel.box, self._log.box = layout.buttons, layout.messages
        self.cartographer.box = layout.map
        self.cartographer.covered = self._ending.box if self._ending else None
        self._status.box, self._status.card_box = layout.status, layout.card
        self._log.text_size = self._status.text_size = layout.text_size
        self.cartographer.text_size = layout.text_size - 2

    def _update_ending(self, engine: SimulationEngine) -> str | None:
        adventure, cartographer = self.adventure, self.cartographer
        cartographer.is_lit = is_won = adventure.is_cleared
        if not (is_won or adventure.is_over):
            self._ending = None
            return None
        if self._ending is None:
            self._ending = Ending(engine, is_won, self._status.card.worth)
            if is_won:
                engine.audio.play("sounds/cleared.wav")
        hero_y, size = cartographer.hero_place[1], self._status.text_size
        return self._ending.update(engine, cartographer.box, hero_y, size)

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
        self._status.choose(None)
        verb = label.lower()
        if verb == "save":
            await self._save(engine)
        elif verb not in PROMPTS:
            self._status.note = ""
            if label in DIRECTIONS:
                self.cartographer.end_duel(engine)
            self._show(messages := self._command(label, ""))
            if sound := sound_for(label, messages):
                engine.audio.play(f"sounds/{sound}.wav")
        elif (
            name := await engine.ask(PROMPTS[verb], complete=self.adventure.names_for(verb))
        ) is not None:
            thing = self.adventure.find(verb, name)
            self._act(engine, verb, thing, partial(self._command, label, name))
            if thing is None:
                self._status.note = self._hint_for(verb, name)

    async def _save(self, engine: SimulationEngine) -> None:
        if (name := await ask_where_to_save(engine, self._save_name)) is not None:
            self._show(self._command("Save", name))
            self._status.note = ""
            if not self.adventure.save_problem:
                self._save_name, self._status.note = name, f"Saved as {name}."
                remember(engine, name, self.adventure.dungeon)

    def _act_on_chosen(self, engine: SimulationEngine, verb: str, thing: Thing) -> None:
        self.adventure.save_problem = ""
        self._act(engine, verb, thing, partial(self.adventure.apply, verb, thing))

    def _act(
        self,
        engine: SimulationEngine,
        verb: str,
        thing: Thing | None,
        command: Callable[[], list[str]],
    ) -> None:
        """Carry out a command on a thing, and show what came of it."""
        player, carried = self.adventure.dungeon.player, self.adventure.dungeon.inventory
        count, healths = len(carried), (player.health, getattr(thing, "health", 0))
        self._show(messages := command())
        self._status.note = ""
        if thing is None or verb == "examine":
            return
        self.cartographer.end_duel(engine)
        if len(carried) > count:
            self._status.note = f"Took {thing.name}."
            self.cartographer.show_pickup(engine, thing)
            engine.audio.play("sounds/coin.wav")
        elif len(carried) < count:
            self._status.note = f"Dropped {thing.name}."
            engine.audio.play("sounds/drop.wav")
        elif messages and isinstance(thing, Critter):
            self.cartographer.duel = Duel(player, thing, healths)
        else:
            self._status.note = (
                "It is still awake." if verb == "take" else "It has fainted already."
            )

    def _hint_for(self, verb: str, name: str) -> str:
        """For a name that nothing has."""
        folded = name.casefold()
        for thing in self.adventure.candidates(verb):
            if thing.name.casefold() == folded:
                return f'Letter case counts. Did you mean "{thing.name}"?'
        return ""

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
