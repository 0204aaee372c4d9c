"""Seeded input that reads the frame, as a curious and careless person would.

It plays in spells of a second or two, each in one style, since no one mix suits every game.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random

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
from .controls import NOWHERE, WAYS_OUT, Controls
from .literals import Literals
from .moves import Move, move, wait
from .observing import Avatar, Observation
from .pointing import use_mouse, use_widget
from .roads import Point, Roads
from .texts import codes, text_to_type

USUAL_KEYS = (
    *("left", "right", "up", "down", "space", "enter"),
    *("tab", "shift+tab", "pageup", "pagedown"),
)
EDITING_KEYS = (
    *("backspace", "delete", "home", "end", "left", "shift+left", "ctrl+right", "tab", "down"),
    *("ctrl+a", "ctrl+x", "ctrl+v", "ctrl+z", "ctrl+y"),
)
WINDOW_SIZES = ((1, 1), (200, 900), (640, 480), (800, 600), (1280, 720), (1920, 1080))
STYLES = ("tap", "hold", "seek", "point", "wait")


@dataclass(frozen=True)
class Advice:
    """What the search has learnt so far."""

    avatars: Mapping[str, Avatar] = field(default_factory=dict)
    yields: Mapping[tuple[str, str], float] = field(default_factory=dict)
    """By scene and style: how well it has paid there, from 0 to 1."""
    still_scenes: frozenset[str] = frozenset()
    """Where waiting seems to be of no use."""
    goal: str | None = None
    """In a search for a goal, the text that it must not type, if any. It then plays gently."""
    effects: Mapping[tuple[str, str], float] = field(default_factory=dict)
    """By scene and key or label: how often it has changed anything there, from 0 to 1."""
    heading: tuple[int, int] = NOWHERE
    """The way to set out."""
    roads: Roads | None = None
    """Or else those of the scene that it starts in, to take."""
    opening: Sequence[Move] = ()
    """Or else what to do over and over."""


class Player:
    def __init__(self, seed: int, advice: Advice | None = None) -> None:
        self.literals = Literals()
        self.observation: Observation | None = None
        """Whoever plays its moves may keep this up to date, so that it can go toward things."""
        self.style = "wait"
        self._random, self._advice = Random(seed), advice or Advice()
        # Each player leans its own way, so that some of them get far in one direction.
        self._liking: dict[str, float] = {}
        self._stays = self._random.random() < 0.7
        """If so, it takes no way out of the first scene, however little else there is to do."""
        self._spell: Iterator[Move] = iter(())
        self._spell_ends, self._scene = 0, None
        self._roads, self._opening = self._advice.roads, self._advice.opening
        self._moves, self._taps, self._speed = 0, 0, 0.0
        self.is_travelling = False
        self._heading = self._advice.heading
        self._planned: list[Action] = []
        self._held: tuple[str, ...] = ()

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

    @property
    def effort(self) -> int:
        """It grows with the ticks, and with the moves, each of which may change much."""
        return self._game.tick + 3 * self._moves + 3 * self._taps

    def heading(self, made: Move) -> tuple[int, int]:
        """Which way the keys of the move that it has just given lead."""
        pressed = made.action.args[:1] if made.action.method in ("press", "hold") else ()
        return self._controls.heading(made.held + pressed) if made.held or pressed else NOWHERE

    def _next_spell(self) -> Iterator[Move]:
        random, game = self._random, self._game
        self._spell_ends = self.effort + random.choice((30, 60, 120))
        self._look_at_keys()
        if self._opening:
            self.style, opening, self._opening = "", self._opening, ()
            return itertools.cycle(opening)
        if self._roads and self._can_steer and random.random() < 0.9:
            self.style = ""
            return self._travel(self._roads)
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
        styles: dict[str, tuple[float, Callable[[], Iterator[Move]]]] = {
            "tap": (3 if has_widgets else 0.7 if has_keys else 0.2, self._tap),
            "hold": (
                has_keys * (0.1 if not self._holds else 0.4 if self._is_still else 2),
                self._hold,
            ),
            "seek": (2 * self._can_steer, self._seek),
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

    def _look_at_keys(self) -> None:
        self._controls = controls = Controls(self._engine)
        if controls.are_events_read:
            controls.add(list(self.literals.keys or USUAL_KEYS))
        self._shunned = WAYS_OUT if self._stays and len(self._game.scenes) == 1 else frozenset()
        self._keys = [key for key in controls.any_of(self._random) if key not in self._shunned]

    @property
    def _is_still(self) -> bool:
        return type(self._game.scene).__name__ in self._advice.still_scenes

    @property
    def _holds(self) -> bool:
        controls = self._controls
        return controls.are_held or (controls.are_events_read and self.literals.mentions_release)

    @property
    def _can_steer(self) -> bool:
        avatar = self._advice.avatars.get(type(self._game.scene).__name__)
        is_driven = avatar is not None and (self._holds or avatar.cell == 1)
        return is_driven and bool(self._controls.ways and self._whereabouts())

    def _goes_on(self) -> bool:
        return self.effort < self._spell_ends

    def _weight(self, name: str) -> float:
        if name not in self._liking:
            is_way_out = name.lower() in WAYS_OUT
            self._liking[name] = 0.05 if is_way_out else 0.05 + self._random.random() ** 2
        return self._liking[name]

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
        (chosen,) = random.choices(options, weights)
        return (
            move("press", chosen)
            if isinstance(chosen, str)
            else use_widget(random, chosen, widgets)
        )

    def _buttons(self) -> dict[str, float]:
        """The keys that lead nowhere, each with the chance that it is down in a move."""
        keys = [key for key in self._keys if key not in self._controls.ways]
        random, scale = self._random, min(1, 4 / (1 + len(keys)))
        for key in keys:
            if (chance := f"chance of {key}") not in self._liking:
                is_used = random.random() < (0.04 if _interrupts(key) else 0.85 * scale)
                self._liking[chance] = random.choice((0.3, 0.5, 0.7, 0.95)) if is_used else 0
        return {key: self._liking[f"chance of {key}"] for key in keys}

    def _hold(self, heading: tuple[int, int] = NOWHERE) -> Iterator[Move]:
        """Go one way for a while, with other keys going down and up."""
        random, buttons = self._random, self._buttons()
        longest, turns = random.choice((8, 24, 24, 40)), random.choice((0.05, 0.3))
        ways = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
        weights = [self._weight(f"x {x}") * self._weight(f"y {y}") * (1 + abs(x)) for x, y in ways]
        if heading != NOWHERE:  # Going aslant slides along a wall, and into any gap in it.
            weights = [float(x * heading[0] + y * heading[1] > 0) + 0.03 for x, y in ways]
        (way,) = random.choices(ways, weights)
        while self._goes_on():
            down = [key for key, chance in buttons.items() if random.random() < chance]
            yield wait(random.randint(2, longest), self._controls.toward(way) + down)
            if random.random() < turns:
                (way,) = random.choices(ways, weights)

    def _whereabouts(self) -> Point | None:
        avatar = self._advice.avatars.get(type(self._game.scene).__name__)
        return avatar.point(self.observation.values) if avatar and self.observation else None

    def _things(self) -> dict[Point, float]:
        """Each with its weight. What the player is part of, as a snake's body, is left out."""
        avatar, here = self._advice.avatars[type(self._game.scene).__name__], self._whereabouts()
        own = avatar.x.removesuffix(".x").removesuffix("[0]").removesuffix("[-1]")
        groups = self.observation.points if self.observation else {}
        return {
            point: len(points) ** -0.5
            for name, points in groups.items()
            for point in points
            # One such as (1, 0) is a direction.
            if name != own and point != here and abs(point[0]) + abs(point[1]) > 1
        }

    def _seek(self) -> Iterator[Move]:
        """Make for something, most often something near, and try the keys on it."""
        here, things = self._whereabouts(), self._things()
        if not (here and things):
            yield from self._hold()
            return
        cell = self._advice.avatars[type(self._game.scene).__name__].cell
        nearness = [w * (4 * cell + math.dist(thing, here)) ** -2 for thing, w in things.items()]
        yield from self._go_to(self._random.choices(list(things), nearness)[0], follows=True)
        yield from self._try_keys()

    def _travel(self, roads: Roads) -> Iterator[Move]:
        """Take known roads to a thing or a landmark, however far it is."""
        here, things = self._whereabouts(), self._things()
        if not here or not (targets := dict.fromkeys(roads.landmarks, 0.5) | things):
            return
        (target,), misses = self._random.choices(list(targets), list(targets.values())), 0
        self.is_travelling = True
        for point in roads.route(here, target):
            yield from self._go_to(point, follows=False)
            misses = misses + 1 if math.dist(self._whereabouts() or here, point) > roads.cell else 0
            if misses == 3:
                break
        yield from self._go_to(target, follows=target in things)
        yield from self._try_keys()
        self.is_travelling = False

    def _go_to(self, target: Point, *, follows: bool) -> Iterator[Move]:
        """Straight there, until it is there or stuck. It `follows` a thing that moves."""
        random, buttons, here = self._random, self._buttons(), self._whereabouts()
        avatar = self._advice.avatars[type(self._game.scene).__name__]
        stuck, last_tick = 0, self._game.tick + 120
        while here and self._game.tick < last_tick and stuck < 2:
            gaps = target[0] - here[0], target[1] - here[1]
            x, y = (0 if abs(gap) < avatar.cell / 5 else 1 if gap > 0 else -1 for gap in gaps)
            way = x * (avatar.signs[0] or 1), y * (avatar.signs[1] or 1)
            if not (keys := self._controls.toward(way)):
                return
            nearest = min(abs(gap) for gap, part in zip(gaps, (x, y), strict=True) if part)
            ticks = max(1, min(20, int(nearest / self._speed))) if self._speed else 4
            if avatar.cell == 1:
                yield from self._step_a_tile(keys)
            else:
                yield wait(ticks, keys + [k for k, p in buttons.items() if random.random() < p])
            before, here = here, self._whereabouts() or here
            moved = max(abs(here[i] - before[i]) for i in (0, 1) if avatar.signs[i] or not i)
            stuck = 0 if moved else stuck + 1
            if moved < 4 * avatar.cell:
                self._speed = max(0.9 * self._speed, moved / ticks)
            if follows:
                target = min(self._things(), key=partial(math.dist, target), default=target)

    def _step_a_tile(self, keys: list[str]) -> Iterator[Move]:
        """It may take a press, a key held down, or some ticks of waiting."""
        here, held = self._whereabouts(), [self._random.choice(keys)]
        for _ in range(1 if self._is_still and not self._holds else 12):
            yield wait(1, held)
            if self._whereabouts() != here:
                break
        yield wait(1)

    def _try_keys(self) -> Iterator[Move]:
        self._look_at_keys()
        keys = [k for k in self._keys if k not in self._controls.ways and not _interrupts(k)]
        for key in self._random.sample(keys, min(4, len(keys))):
            yield move("press", key)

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


def _interrupts(key: str) -> bool:
    """Whether it most often pauses, restarts or mutes."""
    return key in WAYS_OUT or key in ("p", "r", "m", "pad:start", "pad:back")


def _sent(*events: Event) -> list[Move]:
    return [each for event in events for each in (move("send", event), wait(1))]
