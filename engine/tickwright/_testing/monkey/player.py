"""Seeded input that reads the frame, as a curious and careless person would.

It plays in spells of a second or two, each in one style, since no one mix suits every game.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ..._frame.calls import Control
from ..._frame.frame import caret_of, top_controls
from ..._game.game import Game, session_of
from ..._input.events import (
    Composition,
    Event,
    FocusLost,
    MouseMove,
    PadAxis,
    PadDown,
    PadUp,
    Paste,
    SideWheel,
    Wheel,
)
from ..._input.keynames import KEY_NAMES, PAD_AXES, PAD_BUTTONS
from .actions import Action
from .advice import Advice
from .controls import NOWHERE, WAYS_OUT, is_a_way
from .moves import Move, move, wait
from .pointing import use_mouse, use_widget
from .roads import next_stop
from .texts import codes, text_to_type
from .walking import USUAL_KEYS, Walker

EDITING_KEYS = (
    *("backspace", "delete", "home", "end", "left", "shift+left", "ctrl+right", "tab", "down"),
    *("ctrl+a", "ctrl+x", "ctrl+v", "ctrl+z", "ctrl+y"),
)
WINDOW_SIZES = ((1, 1), (200, 900), (640, 480), (800, 600), (1280, 720), (1920, 1080))


class Player(Walker):
    def __init__(self, seed: int, advice: Advice | None = None) -> None:
        super().__init__(seed, advice)
        self.style = "wait"
        self._spell: Iterator[Move] = iter(())
        self._scene = None
        self._roads, self._opening = self._advice.roads, self._advice.opening
        self._heading, self._destination = self._advice.heading, self._advice.destination
        self._planned: list[Action] = []
        self._held: tuple[str, ...] = ()
        self._is_methodical, self._tried = self._random.random() < 0.5, set[str]()

    def next_action(self, game: Game) -> Action:
        while not self._planned:
            chosen = self.next_move(game)
            self._planned, self._held = list(chosen.actions(self._held)), chosen.held
        return self._planned.pop(0)

    def next_move(self, game: Game) -> Move:
        self._game, stack = game, session_of(game).stack
        self._moves += 1
        self._engine = stack.entries[-1].engine
        if stack.changed or not self._engine.tick:
            return wait(1)
        if game.scene is not self._scene:
            self._roads = None if self._scene else self._roads
            self._scene, self._spell, self.is_travelling = game.scene, iter(()), False
        while (chosen := next(self._spell, None)) is None:
            self._spell = self._next_spell()
        return chosen

    def heading(self, made: Move) -> tuple[int, int]:
        """Which way the keys of the move that it has just given lead."""
        return self._controls.heading(made.keys) if made.keys else NOWHERE

    def _next_spell(self) -> Iterator[Move]:
        random, game = self._random, self._game
        self._spell_ends = self.effort + random.choice((30, 60, 120))
        self._look_at_keys()
        if self._opening:
            self.style, opening, self._opening = "", self._opening, ()
            return itertools.cycle(opening)
        if trip := self._trip():
            self.style = ""
            return trip
        if caret_of(game.frame) is not None and random.random() < 0.85:
            self.style = "tap"
            return self._type()
        if self._advice.goal is None and random.random() < 0.08:
            return self._do_something_odd()
        if self._heading != NOWHERE and self._controls.ways and self._holds:
            self.style, heading = "hold", self._heading
            self._heading = heading if random.random() < 0.6 else NOWHERE
            return self._hold(heading)
        has_keys = any(key not in WAYS_OUT for key in self._keys)
        has_widgets = any(control.enabled for control in top_controls(game.frame))
        uses_mouse = self.literals.mentions_mouse or self._controls.has_mouse_buttons
        can_aim = self._can_steer and not self._is_still and bool(self._triggers())
        styles: dict[str, tuple[float, Callable[[], Iterator[Move]]]] = {
            "tap": (3 if has_widgets else 0.7 if has_keys else 0.2, self._tap),
            "hold": (
                has_keys * (0.1 if not self._holds else 0.4 if self._is_still else 2),
                self._hold,
            ),
            "seek": (2 * self._can_steer, self._seek),
            "aim across": (0.4 * can_aim, partial(self._aim, 0)),
            "aim down": (0.2 * can_aim, partial(self._aim, 1)),
            "point": (
                0.02 if not uses_mouse else 0.7 if has_widgets and has_keys else 1.5,
                self._point,
            ),
            "wait": (
                0.05
                if self._is_still and (has_keys or has_widgets)
                else 0.2
                if has_widgets
                else 0.5,
                self._wait,
            ),
        }
        name, yields = type(game.scene).__name__, self._advice.yields
        weights = [
            prior * yields.get((name, style), 1) ** 1.5 for style, (prior, _) in styles.items()
        ]
        (self.style,) = random.choices(list(styles), weights)
        return styles[self.style][1]()

    def _trip(self) -> Iterator[Move] | None:
        """One room's worth of the way to its destination, or else most often one to anywhere."""
        if not (self._roads and self._can_steer and self.observation):
            return None
        room = self._avatar.room(self.observation.values)
        destination = self._destination
        stop = destination and next_stop(self._roads, room, destination)
        if destination and (destination.room == room or self._random.random() < 0.05):
            self._destination = None  # It must give up in the end, if a way is shut.
        is_going = room in self._roads and (stop or self._random.random() < 0.9)
        return self._travel(self._roads[room], stop) if is_going else None

    def _tap(self) -> Iterator[Move]:
        """Keys and widgets. Now and then it repeats itself, as for buying ten of something."""
        random, pause = self._random, 0 if self._is_still else self._random.choice((0, 0, 0, 3, 12))
        made: list[Move] = []
        if random.random() < 0.3:
            yield from self._enter_a_code()
        while self._goes_on():
            if caret_of(self._game.frame) is not None and random.random() < 0.7:
                return
            if made and random.random() < 0.04:
                yield from made[-random.choice((1, 1, 2, 3, 4)) :] * random.randint(1, 8)
            made.append(self._one_tap())
            yield made[-1]
            if pause or random.random() < 0.03:
                yield wait(pause or 10)
            if len(made) % 4 == 0:
                self._look_at_keys()

    def _enter_a_code(self) -> list[Move]:
        """One of the game's own, for which there is a button or a key for every part."""
        keys = {key for group in self._controls.groups for key in group}
        if self._controls.are_events_read and self._random.random() < 0.15:
            keys |= KEY_NAMES
        ways = {key: move("press", key) for key in keys}
        labels = (control.label for control in top_controls(self._game.frame) if control.enabled)
        ways |= {label.lower(): move("click", label) for label in labels}
        known = [
            [ways[part.lower()] for part in code]
            for code in codes(self.literals, self._values())
            if all(part.lower() in ways for part in code)
        ]
        return self._random.choice(known) if known else []

    def _values(self) -> Iterable[object]:
        return self.observation.values.values() if self.observation else ()

    def _one_tap(self) -> Move:
        random, keys = self._random, self._keys
        widgets = [
            control
            for control in top_controls(self._game.frame)
            if control.enabled and control.label.lower() not in self._shunned
        ]
        if not (keys or widgets) or random.random() < 0.04:
            return move("press", random.choice(USUAL_KEYS + self.literals.keys))
        if self._controls.are_events_read and random.random() < (
            0.07 if self.literals.keys else 0.5
        ):
            return move("press", random.choice(sorted(KEY_NAMES - self._shunned)))
        scene, effects = type(self._game.scene).__name__, self._advice.effects
        names = [*keys, *(widget.label for widget in widgets)]
        weights = [self._weight(name) * effects.get((scene, name), 1) for name in names]
        self._taps += 1
        options: list[str | Control] = [*keys, *widgets]
        # What can be done here is lost by walking on, so it may first try each thing once.
        untried = [
            weight
            * (name not in self._tried and not is_a_way(name) and name not in self._controls.ways)
            * (n >= len(keys) or not widgets)
            for n, (name, weight) in enumerate(zip(names, weights, strict=True))
        ]
        is_methodical = self._is_methodical and any(untried)
        (index,) = random.choices(range(len(names)), untried if is_methodical else weights)
        self._tried.add(names[index])
        chosen = options[index]
        return (
            move("press", chosen)
            if isinstance(chosen, str)
            else use_widget(random, chosen, widgets)
        )

    def _point(self) -> Iterator[Move]:
        while self._goes_on():
            yield from use_mouse(self._random, self._game.frame)

    def _wait(self) -> Iterator[Move]:
        while self._goes_on():
            yield wait(self._random.choice((5, 20, 60)))

    def _type(self) -> Iterator[Move]:
        random, frame, goal = self._random, self._game.frame, self._advice.goal
        offered = [control.label for control in top_controls(frame) if control.kind == "item"]
        text = text_to_type(
            random, self.literals, frame.texts, offered, self._values(), is_gentle=goal is not None
        )
        roll = random.random()
        if goal and goal.casefold() in text.casefold():  # That would put it on the screen.
            yield move("press", "enter")
        elif roll < 0.8 or goal is not None:
            yield from (move("type", text), move("press", "enter"))
        elif roll < 0.92:
            yield move("press", random.choice(EDITING_KEYS))
        else:
            yield from (
                _sent(Paste(text)) if roll < 0.97 else _sent(Composition(text), Composition(""))
            )

    def _do_something_odd(self) -> Iterator[Move]:
        random, (width, height) = self._random, self._game.frame.size
        button = random.choice([b for b in PAD_BUTTONS if f"pad:{b}" not in self._shunned])
        wheel = random.choice((Wheel(-3), Wheel(1), SideWheel(-2)))
        plans = [
            (3, _sent(MouseMove(random.randrange(width), random.randrange(height)), wheel)),
            (2, _sent(PadDown(button), PadUp(button))),
            (2, _sent(PadAxis(axis := random.choice(list(PAD_AXES)), 0.6), PadAxis(axis, 0))),
            (1, _sent(FocusLost())),
            (2, [move("resize", *random.choice(WINDOW_SIZES))]),
            (0.5, [move("screenshot")]),
            (3 * self._controls.are_events_read, self._type()),
        ]
        yield from random.choices(plans, [weight for weight, _ in plans])[0][1]


def _sent(*events: Event) -> list[Move]:
    return [each for event in events for each in (move("send", event), wait(1))]
