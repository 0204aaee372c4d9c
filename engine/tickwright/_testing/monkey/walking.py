"""Getting about with the keys: one way for a while, toward a thing, or along known roads."""

import math
from collections.abc import Generator, Iterator
from functools import partial
from random import Random

from ..._game.game import Game
from ..._sim.engine import SimulationEngine
from .advice import Advice
from .controls import NOWHERE, WAYS_OUT, Controls
from .literals import Literals
from .moves import Move, move, wait
from .observing import Avatar, Observation
from .roads import Point, Roads

USUAL_KEYS = (
    *("left", "right", "up", "down", "space", "enter"),
    *("tab", "shift+tab", "pageup", "pagedown"),
)


class Walker:
    """The half of `Player` that holds keys down."""

    _game: Game
    _engine: SimulationEngine

    def __init__(self, seed: int, advice: Advice | None = None) -> None:
        self.literals = Literals()
        self.observation: Observation | None = None
        """Whoever plays its moves may keep this up to date, so that it can go toward things."""
        self.is_travelling = False
        self._random, self._advice = Random(seed), advice or Advice()
        # Each player leans its own way, so that some of them get far in one direction.
        self._liking: dict[str, float] = {}
        self._stays = self._random.random() < 0.7
        """If so, it takes no way out of the first scene, however little else there is to do."""
        self._spell_ends = self._moves = self._taps = 0
        self._speed = 0.0

    @property
    def effort(self) -> int:
        """It grows with the ticks, and with the moves, each of which may change much."""
        return self._game.tick + 3 * self._moves + 3 * self._taps

    def _look_at_keys(self) -> None:
        self._controls = controls = Controls(self._engine)
        if controls.are_events_read:
            controls.add(list(self.literals.keys or USUAL_KEYS))
        self._shunned = self._advice.shunned
        if self._stays and len(self._game.scenes) == 1:
            self._shunned |= WAYS_OUT
        self._keys = [key for key in controls.any_of(self._random) if key not in self._shunned]

    @property
    def _avatar(self) -> Avatar:
        """Only while it can steer."""
        return self._advice.avatars[type(self._game.scene).__name__]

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
        avatar, here = self._avatar, self._whereabouts()
        own = avatar.x.removesuffix(".x").removesuffix("[0]").removesuffix("[-1]")
        groups = self.observation.points if self.observation else {}
        return {
            point: len(points) ** -0.5
            for name, points in groups.items()
            for point in points
            # One such as (1, 0) is a direction.
            if name != own and point != here and abs(point[0]) + abs(point[1]) > avatar.cell
        }

    def _some_thing(self) -> Point | None:
        """Most often a near one."""
        here, things = self._whereabouts(), self._things()
        if not (here and things):
            return None
        cell = self._avatar.cell
        nearness = [w * (4 * cell + math.dist(thing, here)) ** -2 for thing, w in things.items()]
        return self._random.choices(list(things), nearness)[0]

    def _seek(self) -> Iterator[Move]:
        """Make for something, and try the keys on it."""
        if thing := self._some_thing():
            yield from self._get_to(thing, follows=True)
            yield from self._try_keys()
        else:
            yield from self._hold()

    def _aim(self, axis: int) -> Iterator[Move]:
        """Move along one axis to keep in line with something, and fire."""
        random, thing, triggers = self._random, self._some_thing(), self._triggers()
        while self._goes_on():
            if thing and (here := self._whereabouts()):
                thing = min(self._things(), key=partial(math.dist, thing), default=thing)
                spot = (here[0], thing[1]) if axis else (thing[0], here[1])
                yield from self._go_to(spot, follows=False)
            yield wait(random.randint(6, 24), [key for key in triggers if random.random() < 0.8])

    def _travel(self, roads: Roads, stop: Point | None) -> Iterator[Move]:
        """Take known roads there, or else to a thing, a landmark or a way out, however far it is."""
        here, things = self._whereabouts(), self._things()
        things = {at: weight * (1 if roads.leads_to(at) else 4) for at, weight in things.items()}
        places = dict.fromkeys([*roads.landmarks, *roads.ways_out.values()], 0.5)
        if not here or not (targets := {stop: 1.0} if stop else places | things):
            return
        (target,), misses = self._random.choices(list(targets), list(targets.values())), 0
        self.is_travelling = True
        for point in roads.route(here, target):
            yield from self._go_to(point, follows=False)
            misses = misses + 1 if math.dist(self._whereabouts() or here, point) > roads.cell else 0
            if misses == 3:
                break
        yield from self._get_to(target, follows=target in things)
        yield from self._try_keys()
        self.is_travelling = False

    def _get_to(self, target: Point, *, follows: bool) -> Iterator[Move]:
        """Where a wall is in the way, it steps further and further to one side."""
        avatar = self._avatar
        side = self._random.choice((-1, 1)) * avatar.cell
        for cells in (3, 5, 8):
            is_stuck = yield from self._go_to(target, follows=follows)
            if not (is_stuck and avatar.can_travel and (here := self._whereabouts())):
                return
            across, down = abs(target[0] - here[0]), abs(target[1] - here[1])
            if max(across, down) < 2 * avatar.cell:
                return
            step = (0, side * cells) if across > down else (side * cells, 0)
            if (yield from self._go_to((here[0] + step[0], here[1] + step[1]), follows=False)):
                side = -side

    def _go_to(self, target: Point, *, follows: bool) -> Generator[Move, None, bool]:
        """Straight there; it gives whether it got stuck. It `follows` a thing that moves."""
        random, buttons, here = self._random, self._buttons(), self._whereabouts()
        avatar = self._avatar
        stuck, last_tick = 0, self._game.tick + 120
        while here and self._game.tick < last_tick and stuck < 2:
            gaps = target[0] - here[0], target[1] - here[1]
            x, y = (0 if abs(gap) < avatar.cell / 5 else 1 if gap > 0 else -1 for gap in gaps)
            way = x * (avatar.signs[0] or 1), y * (avatar.signs[1] or 1)
            if not (keys := self._controls.toward(way)):
                break
            nearest = min(abs(gap) for gap, part in zip(gaps, (x, y), strict=True) if part)
            ticks = max(1, min(20, int(nearest / self._speed))) if self._speed else 4
            if avatar.cell == 1:
                yield from self._step_a_tile(keys)
            else:
                yield wait(ticks, keys + [k for k, p in buttons.items() if random.random() < p])
            before, here = here, self._whereabouts() or here
            moved = max(abs(here[i] - before[i]) for i in (0, 1) if avatar.signs[i] or not i)
            if avatar.is_jump(before, here, ticks):  # It is in another room.
                break
            stuck = 0 if moved else stuck + 1
            if moved < 4 * avatar.cell:
                self._speed = max(0.9 * self._speed, moved / ticks)
            if follows:
                target = min(self._things(), key=partial(math.dist, target), default=target)
        return stuck == 2

    def _step_a_tile(self, keys: list[str]) -> Iterator[Move]:
        """It may take a press, a key held down, or some ticks of waiting."""
        here, held = self._whereabouts(), [self._random.choice(keys)]
        for _ in range(1 if self._is_still and not self._holds else 12):
            yield wait(1, held)
            if self._whereabouts() != here:
                break
        yield wait(1)

    def _triggers(self) -> list[str]:
        """The keys that may do something to a thing."""
        return [k for k in self._keys if k not in self._controls.ways and not _interrupts(k)]

    def _try_keys(self) -> Iterator[Move]:
        self._look_at_keys()
        keys = self._triggers()
        for key in self._random.sample(keys, min(4, len(keys))):
            yield move("press", key)


def _interrupts(key: str) -> bool:
    """Whether it most often pauses, restarts or mutes."""
    return key in WAYS_OUT or key in ("p", "r", "m", "pad:start", "pad:back")
