"""The keys that a scene has shown an interest in, and which way each leads."""

import re
from random import Random

from ..._input.actions import split_control
from ..._input.keynames import MODIFIERS, PLACE
from ..._kit.widgets.focus import shortcut_keys
from ..._sim.context import context_of
from ..._sim.engine import SimulationEngine

WAYS_OUT = frozenset(("escape", "pad:b", "leave", "quit", "exit"))
_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_LETTERS = dict(zip("adws", _WAYS.values(), strict=True))
NOWHERE = (0, 0)


class Controls:
    def __init__(self, engine: SimulationEngine) -> None:
        context = context_of(engine)
        read = dict.fromkeys([*context.input.asked, *context.pad_controls_read()])
        self.groups: list[list[str]] = []
        """Keys that do the same count as one. The first is the usual one."""
        self.ways: dict[str, tuple[int, int]] = {}
        self.has_mouse_buttons = False
        for action, bound in engine.actions.bindings.items():
            keys = [control for control in bound if split_control(control)[0] != "mouse"]
            self.has_mouse_buttons |= len(keys) < len(bound)
            if any(key in read for key in keys):
                self.groups.append(keys)
                if way := _way_in(action):
                    self.ways |= dict.fromkeys(keys, way)
        grouped = {key for group in self.groups for key in group}
        self.groups += [
            [key] for key in dict.fromkeys([*read, *shortcut_keys(engine)]) if key not in grouped
        ]
        self.are_held = not context.input.asked_if_held <= set(MODIFIERS)
        """Whether keeping a key down is any different from pressing it."""
        self.are_held |= bool(read) and all(key.startswith("pad") for key in read)
        self.are_events_read = context.input.are_events_read
        self.add([])

    def add(self, keys: list[str]) -> None:
        known = {key for group in self.groups for key in group}
        self.groups += [[key] for key in keys if key not in known]
        names = {key.removeprefix(PLACE) for group in self.groups for key in group}
        letters = _LETTERS if {"a", "d"} <= names else {}
        for first, *others in self.groups:
            way = _way_in(first) or letters.get(first.removeprefix(PLACE))
            if way and first not in self.ways:
                self.ways |= dict.fromkeys((first, *others), way)

    def toward(self, way: tuple[int, int]) -> list[str]:
        """A key for each axis, as far as there are any."""
        firsts = [group[0] for group in self.groups]
        keys = (
            next((key for key in firsts if self.ways.get(key) == part), None)
            for part in ((way[0], 0), (0, way[1]))
        )
        return [key for key in keys if key]

    def heading(self, keys: tuple[str, ...]) -> tuple[int, int]:
        ways = {self.ways.get(key, NOWHERE) for key in keys}
        return sum(way[0] for way in ways), sum(way[1] for way in ways)

    def any_of(self, random: Random) -> list[str]:
        """A key of each group."""
        return [random.choice(g) if random.random() < 0.05 else g[0] for g in self.groups]


def is_a_way(label: str) -> bool:
    return label.lower() in ("north", "south", "east", "west") or _way_in(label) is not None


def _way_in(name: str) -> tuple[int, int] | None:
    """As in "move_left" or "pad:left_stick_up"."""
    return _WAYS.get(re.split("[ _:]", name.lower())[-1])
