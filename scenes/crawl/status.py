"""The status area: health, what is here, what is carried, and a hint. Its things can be chosen."""

from collections.abc import Callable

from sprites import Thing
from tickwright import Box, SimulationEngine
from tickwright.events import KeyDown

from ..fitting import elided
from ..side_buttons import SideButtons
from .card import HeroCard
from .chips import DIGITS, Chips
from .dungeon import kind_of
from .layout import CARD_WIDTH, GAP, STRIP_HEIGHT
from .look import KIND_COLORS, THEME
from .rules import Adventure

HEIGHT = STRIP_HEIGHT


class Status:
    def __init__(
        self, adventure: Adventure, on_act: Callable[[str, Thing], object] | None = None
    ) -> None:
        """`on_act(verb, thing)` is called for a command on the chosen thing."""
        self.box = Box(0, 0, 1, HEIGHT)
        self.card_box: Box | None = None
        """Where the hero's card goes, if not at the left of `box`."""
        self.card = HeroCard(adventure)
        self.text_size = 14
        self.chosen: Thing | None = None
        self.note = ""
        """What the last command did, where the messages don't say."""
        self.takes_enter = True
        """False while Enter belongs to a button that has the focus."""
        self._adventure, self._on_act = adventure, on_act or adventure.apply
        self._buttons = SideButtons(as_buttons=False)
        self._here, self._pack = Chips("Here", self._buttons), Chips("Pack", self._buttons)
        self._listed: object = None
        self._is_carried = False

    def choose(self, thing: Thing | None) -> None:
        self._list_things()
        self.chosen, self._is_carried = thing, thing in self._pack.things
        if thing:
            (self._pack if self._is_carried else self._here).reveal(thing)

    def update(self, engine: SimulationEngine) -> None:
        box, size, card = self.box, self.text_size, self.card_box
        if card is None:
            card = box._replace(w=CARD_WIDTH)
            box = Box(card.right + GAP, box.y, box.w - card.w - GAP, box.h)
        counts = len(self._here.things), len(self._pack.things)
        here, pack, line, text = _parts(box, size, (counts[0] + 1) / (sum(counts) + 2))
        examine = Box(line.right - size * 7.8, line.y, size * 7.8, line.h)
        use = examine._replace(x=examine.x - size * 8.1)
        self._buttons.begin(engine)
        self._list_things()
        if self._adventure.is_over:
            self.chosen = None
        else:
            self._take_input(engine, box, use, examine)
            self._list_things()
        self.card.draw(engine, card, size)
        engine.draw_rect(box, THEME.panel, radius=10)
        self._here.draw(engine, here, size, self.chosen, DIGITS)
        self._pack.draw(engine, pack, size, self.chosen, DIGITS[len(self._here.shown) :])
        if self.chosen and not self._adventure.is_over:
            label, cap = f"{self._verb().title()} it", "Enter" if self.takes_enter else "Z"
            self._buttons.button(engine, label, use, cap=cap, primary=True, size=size)
            self._buttons.button(engine, "Examine it", examine, cap="X", size=size)
            line = line._replace(w=use.x - line.x - size / 2)
        self._draw_hint(engine, text or line, text is not None)

    def _take_input(self, engine: SimulationEngine, box: Box, use: Box, examine: Box) -> None:
        keys, is_clicked, chosen = engine.keys, self._buttons.is_clicked, self.chosen
        picked = self._here.take_input(engine, DIGITS)
        picked = self._pack.take_input(engine, DIGITS[len(self._here.shown) :]) or picked
        # Asking `engine.keys` about Enter would change how Tab moves among the buttons.
        is_entered = self.takes_enter and KeyDown("enter") in engine.events
        if chosen and (is_entered or is_clicked(engine, use) or _is_pressed(engine, "z", "use")):
            self._on_act(self._verb(), chosen)
        elif chosen and (keys.pressed("x") or is_clicked(engine, examine)):
            self._on_act("examine", chosen)
        elif picked:
            self.note = ""
            self.choose(None if picked is chosen else picked)
        elif _is_pressed(engine, "c", "choose"):
            self._choose_next(-1 if keys.held("shift") else 1)
        elif engine.mouse.pressed() and not engine.mouse.over(box):
            self.chosen = None

    def _verb(self) -> str:
        """What there is to do with the chosen thing."""
        if self._is_carried:
            return "drop"
        return "fight" if self.chosen and kind_of(self.chosen) == "critter" else "take"

    def _list_things(self) -> None:
        dungeon = self._adventure.dungeon
        things, carried = dungeon.room.things, dungeon.inventory
        if self._listed != (now := (dungeon.position, len(things), things[-1], carried[-1:])):
            self._listed, self.chosen = now, None
            self._here.fill([thing for thing in things if thing is not dungeon.player])
            self._pack.fill([*reversed(carried)])

    def _choose_next(self, step: int) -> None:
        self.note = ""
        if things := self._here.things + self._pack.things:
            at = things.index(self.chosen) + step if self.chosen else min(0, step)
            self.choose(things[at % len(things)])

    def _draw_hint(self, engine: SimulationEngine, box: Box, has_two_rows: bool) -> None:
        """The note comes first, and the hint is left out if that leaves it no room."""
        size, (hint, color) = self.text_size, self._hint()
        x, y = box.x, box.bottom - size * 0.85
        if self.note:
            note = elided(engine, self.note, box.w, size)
            up = size * 1.5 if has_two_rows else 0
            engine.draw_text(note, x, y - up, anchor="left", size=size, color=THEME.text)
            x += 0 if has_two_rows else engine.measure_text(note, size=size)[0] + size
        fitted = elided(engine, hint, box.right - x, size)
        if x == box.x or fitted == hint:
            engine.draw_text(fitted, x, y, anchor="left", size=size, color=color)

    def _hint(self) -> tuple[str, str]:
        adventure, room = self._adventure, self._adventure.dungeon.room
        danger, plain = KIND_COLORS["critter"], str(THEME.muted)
        if adventure.is_over:
            return "You have fallen. R starts again, and Esc leaves.", danger
        if adventure.save_problem:
            return f"Not saved: {adventure.save_problem}.", danger
        if room.count("critter"):
            return "A critter bars the way. Fight it (F).", danger
        if room.count("fainted"):
            return "A fainted critter still bars the way. Take it (T).", KIND_COLORS["treasure"]
        if adventure.is_cleared:
            return "You have cleared the dungeon. Well done!", KIND_COLORS["hero"]
        if self.chosen:
            return "C chooses the next thing.", plain
        if self._here.things:
            return "Click a thing to choose it, or press its number.", plain
        return "Arrows or WASD walk.", plain


def _is_pressed(engine: SimulationEngine, key: str, action: str) -> bool:
    """The key, or the gamepad's button, in a scene that has bound one."""
    is_bound = bool(engine.events) and action in engine.actions.bindings
    return engine.keys.pressed(key) or (is_bound and engine.actions.pressed(action))


def _parts(box: Box, size: int, share: float) -> tuple[Box, Box, Box, Box | None]:
    """For the room's things, the pack, the verbs, and the hint if it has a place of its own.

    In a tall box, the room's things get that `share` of the rows.
    """
    height, gap = round(size * 1.7), size * 0.3
    if box.h < size * 13:
        pitch = min(height + gap, (box.h - height - 8) / 2)
        top = box.center[1] - pitch - height / 2
        line = Box(box.x + size * 0.8, top, box.w - size * 1.4, height)
        return line, line._replace(y=top + pitch), line._replace(y=top + 2 * pitch), None
    inner, pitch = box.inset(size * 0.8), height + gap
    text = inner._replace(y=inner.bottom - size * 3.2, h=size * 3.2)
    line = inner._replace(y=text.y - height - gap, h=height)
    rows = int((line.y - inner.y - gap) // pitch)
    here = inner._replace(h=max(1, min(rows - 1, round(rows * share))) * pitch)
    pack = inner._replace(y=here.bottom + gap, h=line.y - here.bottom - 2 * gap)
    return here, pack, line, text
