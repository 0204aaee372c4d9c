"""Telling a game's flags, quantities, clocks and places apart, by how they change."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from enum import Enum, auto

from .avatars import avatar_of, jumpers, rooms_of
from .changes import Changes
from .niches import District
from .observing import SCENE_TICK, Avatar, Room, Value, last_part
from .runs import Step

_FEW = 12
_EXACT = 24
_PRIVATE = re.compile(r"\._(?!Scene__objects)[^.]*\.")
"""Inside a private field."""


class Kind(Enum):
    FLAG = auto()
    """It has few values, and seldom changes: a key, a life, a level."""
    SWITCH = auto()
    """It has few values, and input often changes it: which way the hero faces."""
    QUANTITY = auto()
    """A number with many values: a score, or health."""
    PATTERN = auto()
    """Anything else with many values: a board, or a name."""
    CLOCK = auto()
    """It changes by itself."""


def coarse(value: Value) -> Value:
    """Small whole numbers stay as they are, and others keep about a tenth of their size."""
    if not isinstance(value, int | float) or (abs(value) <= _EXACT and value % 1 == 0):
        return value
    steps = 6 if abs(value) > 1 else 2
    exponent = math.floor(math.log2(max(abs(value), 0.01)) * steps) / steps
    return math.copysign(round(2**exponent, 3), value)


class Variables:
    def __init__(self) -> None:
        self.kinds: dict[str, Kind] = {}
        """Only of those that have been seen to change."""
        self.avatars: dict[str, Avatar] = {}
        """By scene."""
        self.still_scenes = frozenset[str]()
        self.thresholds: Mapping[str, Sequence[float]] = {}
        """As in `Literals`."""
        self.changes: dict[str, dict[str, Changes]] = defaultdict(dict)
        self._first_values: dict[str, Value] = {}
        self.ranks: dict[tuple[str, Value], int] = {}
        """How far each value of a flag is from where it began, as when things are collected."""
        self._histories = Counter[str]()
        """A digest of when each value changed."""
        self._classified: set[str] = set()
        self._moves = Counter[str]()
        self._idle_moves, self._jumps = Counter[str](), Counter[str]()
        self._steered_moves = Counter[tuple[str, int]]()
        self._values: dict[str, set[Value]] = defaultdict(set)
        self.ranges: dict[str, tuple[float, float]] = {}

    def learn(self, steps: list[Step]) -> None:
        values: dict[str, Value] = {}
        last: Step | None = None
        for step in steps:
            if (
                last
                and step.move
                and step.scenes
                and step.scenes == last.scenes
                and step.tick > last.tick
            ):
                is_idle = not step.move.held and step.move.action.method == "step"
                is_idle &= not (last.move and last.move.action.method == "send")
                self._note(step.scenes[-1], values, step.changes, step.heading, is_idle)
            else:
                for name, value in step.changes.items():
                    if last:
                        self._histories[name] = hash((self._histories[name], step.tick))
                    if value is not None:
                        self._note_values(name, [value])
            values |= step.changes
            last = step

    def _find_still_scenes(self) -> frozenset[str]:
        """Those in which little has been seen to happen by itself."""
        return frozenset(
            scene
            for scene, known in self.changes.items()
            if self._idle_moves[scene] > 4
            and (scene not in self.avatars or self.avatars[scene].cell == 1)
            and all(
                record.while_idle < 0.1 * self._idle_moves[scene]
                for name, record in known.items()
                if name != SCENE_TICK
            )
        )

    def thresholds_of(self, name: str) -> Sequence[float]:
        return self.thresholds.get(last_part(name), ())

    def room(self, scenes: Sequence[str], values: Mapping[str, Value]) -> Room:
        avatar = self.avatars.get(scenes[-1])
        return avatar.room(values) if avatar else ()

    def place(self, scenes: Sequence[str], values: Mapping[str, Value]) -> tuple[Hashable, ...]:
        """The player's district, and then the cell in it; or nothing."""
        avatar = self.avatars.get(scenes[-1]) if scenes else None
        if avatar and (point := avatar.point(values)):
            column, row = (int(each // avatar.cell) for each in point)
            return District(column // 4, row // 4), (column, row)
        return ()

    def _note(
        self,
        scene: str,
        before: Mapping[str, Value],
        changes: Mapping[str, Value],
        heading: tuple[int, int],
        is_idle: bool,
    ) -> None:
        """What one move changed, with that scene on top before and after."""
        self._moves[scene] += 1
        self._idle_moves[scene] += is_idle
        self._steered_moves.update((scene, axis) for axis in (0, 1) if heading[axis])
        known, tick = self.changes[scene], changes.get(SCENE_TICK)
        earlier = before.get(SCENE_TICK)
        ticks = tick - earlier if isinstance(tick, int) and isinstance(earlier, int) else 0
        has_jumped = self._has_jumped(scene, before, changes, ticks)
        self._jumps[scene] += has_jumped
        for name, value in changes.items():
            record = known.get(name) or known.setdefault(name, Changes())
            record.with_a_jump += has_jumped
            record.count += 1
            record.while_idle += is_idle
            self._histories[name] = hash((self._histories[name], self._moves.total()))
            old = before.get(name)
            self._note_values(name, (old, value))
            if type(value) in (int, float) and type(old) in (int, float):
                assert isinstance(value, int | float) and isinstance(old, int | float)
                low, high = self.ranges.get(name, (old, old))
                if not low < value < high:
                    self.ranges[name] = min(low, value), max(high, value)
                if isinstance(tick, int) and tick > 100:
                    record.near_the_tick += 1 if -40 < value - tick < 200 else -1
                sign = 1 if value > old else -1
                record.rises += value > old
                record.falls += value < old
                record.travel += abs(value - old)
                record.in_step += abs(value - old) == ticks
                record.steered[0] += sign * heading[0]
                record.steered[1] += sign * heading[1]

    def _has_jumped(
        self, scene: str, before: Mapping[str, Value], changes: Mapping[str, Value], ticks: int
    ) -> bool:
        if (avatar := self.avatars.get(scene)) is None:
            return False
        start = avatar.point(before)
        end = avatar.point({name: changes.get(name, before.get(name)) for name in avatar[:2]})
        return bool(start and end and avatar.is_jump(start, end, ticks))

    def _note_values(self, name: str, values: Sequence[Value]) -> None:
        if len(seen := self._values[name]) <= _FEW:
            self._first_values.setdefault(name, coarse(values[0]))
            seen.update(map(coarse, values))

    @property
    def has_news(self) -> bool:
        """Whether a value has changed for the first time since they were classified."""
        return sum(len(values) > 1 for values in self._values.values()) > len(self._classified)

    def classify(self) -> None:
        self.avatars = {}
        for scene, known in self.changes.items():
            steered = self._steered_moves[scene, 0], self._steered_moves[scene, 1]
            if avatar := avatar_of(scene, known, self.ranges, steered):
                self.avatars[scene] = avatar._replace(rooms=rooms_of(known, self._jumps[scene]))
        self.still_scenes = self._find_still_scenes()
        self._classified = {name for name, values in self._values.items() if len(values) > 1}
        left_out = {name for avatar in self.avatars.values() for name in avatar[:2]}
        for scene, avatar in self.avatars.items():
            if avatar.rooms:  # What a room holds says little more than its name.
                left_out |= set(jumpers(self.changes[scene], 0.4)).difference(avatar.rooms)
        self.kinds, histories = {}, set()
        crowds = {name.rpartition("]")[0] for name in self._values if name.endswith(" of all")}
        # The last of a crowd is nobody in particular.
        left_out |= {
            name
            for name in self._classified
            if "]." in name and name.rpartition("]")[0] in crowds and not name.endswith(" of all")
        }
        # Where there is much else, private fields are most often caches and animations.
        has_enough = sum(not _PRIVATE.search(name) for name in self._classified - left_out) > 12
        # Of values that always change together, such as a list and its size, one is enough.
        for name in sorted(self._classified - left_out, key=lambda name: (len(name), name)):
            is_minor = has_enough and _PRIVATE.search(name)
            kind = Kind.CLOCK if is_minor else self._kind_of(name)
            if (history := (kind, self._histories[name] or name)) not in histories:
                histories.add(history)
                self.kinds[name] = kind
        counted = (Kind.FLAG,) if self.avatars else (Kind.FLAG, Kind.SWITCH)
        flags = (name for name, kind in self.kinds.items() if kind in counted)
        self.ranks = {fact: rank for name in flags for fact, rank in self._ranks_of(name)}

    def _ranks_of(self, name: str) -> list[tuple[tuple[str, Value], int]]:
        """Each of a flag's numbers, with how many steps it is from the first that was seen."""
        numbers = sorted(value for value in self._values[name] if isinstance(value, int | float))
        # One that appears, as "bag has key" does, was nothing before.
        first = self._first_values.get(name)
        start = numbers.index(first) if first in numbers else -1
        return [((name, value), abs(rank - start)) for rank, value in enumerate(numbers)]

    def _kind_of(self, name: str) -> Kind:
        records = [(scene, known[name]) for scene, known in self.changes.items() if name in known]
        for scene, record in records:
            # A timer runs down by itself about as often as it runs at all.
            idle_share = self._idle_moves[scene] / self._moves[scene]
            is_timer = record.while_idle > 3 + 0.5 * idle_share * record.count
            is_busy = record.count > 0.15 * self._moves[scene]
            # A score can go up while the player rests, but only a clock always does.
            is_one_way = (
                name in self.ranges
                and min(record.rises, record.count - record.rises) < 0.05 * record.count
            )
            is_timer &= not is_one_way or record.while_idle > 0.7 * self._idle_moves[scene]
            is_crowd = name not in self.ranges and len(self._values[name]) > _FEW
            if (is_timer and (is_busy or is_crowd)) or record.near_the_tick > 3:
                return Kind.CLOCK
            if self._counts_steps(scene, record):
                return Kind.CLOCK
        if len(self._values[name]) > _FEW:
            return Kind.QUANTITY if name in self.ranges else Kind.PATTERN
        is_quick = any(
            record.count > 3 + (0.05 if scene in self.avatars else 0.1) * self._moves[scene]
            for scene, record in records
        )
        return Kind.SWITCH if is_quick else Kind.FLAG

    def _counts_steps(self, scene: str, record: Changes) -> bool:
        """Whether it changes nearly whenever the player moves, as a list of moves to undo does."""
        names = self.avatars[scene][:2] if scene in self.avatars else ()
        steps = sum(each.count for name in names if (each := self.changes[scene].get(name)))
        return steps > 20 and record.count > 0.8 * steps
