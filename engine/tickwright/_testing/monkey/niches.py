"""Choosing a state to carry on from: going down a tree of niches, favouring the least tried."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping
from random import Random
from typing import Any, NamedTuple

from .controls import NOWHERE
from .moves import Node
from .observing import Avatar, Room

SHARES = {
    "code": 1.5, "text": 0.3, "place": 4, "flag": 3, "number": 2.5, "pair": 1, "state": 0.7, "far": 8,
    "age": 2, "clock": 0.2,
}  # fmt: skip
"""How often each tree is chosen, before what it has lately yielded counts."""
_BY_VARIABLE = ("flag", "number", "clock")
_SAMPLE = 200
_MOST_RANKED = 1500


class Scenes(NamedTuple):
    """The key of a stack of scenes. Under it are districts, if the player has a place there."""

    names: tuple[str, ...]
    room: Room = ()


class District(NamedTuple):
    column: int
    row: int


class Niche:
    """A branch of a tree. At a leaf, `node` is the best way known to get there."""

    __slots__ = ("branches", "heat", "last_trace", "node", "tries", "visits", "ways_tried")

    def __init__(self) -> None:
        self.branches: dict[Hashable, Niche] = {}
        self.node: Node | None = None
        self.visits = self.tries = self.last_trace = 0
        self.heat = 1.0
        """What carrying on from here has lately yielded, from 0 to 1."""
        self.ways_tried: tuple[tuple[int, int], ...] = ()

    def size(self) -> int:
        return 1 + sum(branch.size() for branch in self.branches.values())

    @property
    def rarity(self) -> float:
        return (0.2 + self.heat) / (self.visits + 2 * self.tries) ** 2


class Choice(NamedTuple):
    node: Node
    niches: list[Niche]
    """From the tree to the leaf."""
    heading: tuple[int, int] = NOWHERE
    """The keys' way to where nobody has been."""
    district: Niche | None = None
    scene: str = ""
    """The top one, if the player has a place there."""
    is_record: bool = False
    """Whether it was chosen for the highest or lowest that a number has been."""
    tree: str = ""

    def credit(self, gain: float) -> None:
        """A burst from there has found that much."""
        for depth, niche in enumerate(self.niches):
            niche.tries += 1
            niche.heat += (min(1, gain / 2) - niche.heat) * (0.3 if depth else 0.1)
        if self.district and self.heading != NOWHERE:
            self.district.ways_tried = (*self.district.ways_tried[-60:], self.heading)


def choose(
    random: Random,
    trees: Mapping[str, Niche],
    avatars: Mapping[str, Avatar],
    ranks: Mapping[Any, int],
) -> Choice | None:
    names = [name for name, tree in trees.items() if tree.branches]
    if not names:
        return None
    (name,) = random.choices(names, [_share(name, trees, avatars) for name in names])
    niches, heading, district = [trees[name]], NOWHERE, None
    avatar, scene, is_record = None, "", False
    spot: tuple[Hashable, ...] = ()
    while branches := niches[-1].branches:
        items = list(branches.items())
        if name == "far" and len(niches) == 1:
            items, spot = _least_tried_spot(random, _far_ones(random, items, ranks))
        elif spot:
            items, spot = [(spot[0], branches[spot[0]])], spot[1:]
        if len(items) > _SAMPLE:
            items = random.sample(items, _SAMPLE // 2) + items[-_SAMPLE // 2 :]
        records = _records(items) if name in ("flag", "number", "age") and len(niches) == 2 else []
        if name in _BY_VARIABLE and len(niches) == 1:
            # Every variable is seen all the time, so visits say nothing.
            weights = [(0.1 + n.heat) / (1 + n.tries) ** 0.5 for _, n in items]
            if name == "flag":
                weights = [
                    w * _room_for(n, avatars) for w, (_, n) in zip(weights, items, strict=True)
                ]
        elif isinstance(items[0][0], Scenes):
            weights = [(0.05 + n.heat) * _room_in(key, avatars) for key, n in items]
        else:
            weights = [
                n.rarity + max(_openings(key, branches, avatar).values(), default=0)
                for key, n in items
            ]
        for index in records:  # A record is the way to the next record, if it is a recent one.
            weights[index] *= 2 + 8 * items[index][1].heat
        if name == "age" and records:  # Only the end of a scene's time leads anywhere new.
            weights = [w * 0.3 ** min(9, len(items) - 1 - n) for n, w in enumerate(weights)]
        ((key, niche),) = random.choices(items, weights)
        niches.append(niche)
        if isinstance(key, Scenes):
            avatar = avatars.get(key.names[-1])
            scene = key.names[-1] if avatar else ""
        is_record |= items.index((key, niche)) in records
        if (openings := _openings(key, branches, avatar)) and random.random() < 0.8:
            (heading,), district = random.choices(list(openings), list(openings.values())), niche
    assert niches[-1].node
    return Choice(niches[-1].node, niches, heading, district, scene, is_record, name)


def _share(name: str, trees: Mapping[str, Niche], avatars: Mapping[str, Avatar]) -> float:
    tree = trees[name]
    # Time never runs out of new values, so it must earn its share.
    share = SHARES[name] * (tree.heat + (0.08 if name == "age" else 0.15))
    if name == "state" and any(avatar.cell == 1 for avatar in avatars.values()):  # A puzzle.
        return 4 * share
    if name == "far" and any(_is_wide(scene) for scene in trees["place"].branches.values()):
        return share / 4
    if name == "place" and not avatars:  # It then holds only scenes.
        return share / 8
    return share * min(1, len(tree.branches) / 4) if name in _BY_VARIABLE else share


def _is_wide(scene: Niche) -> bool:
    """Whether getting about is most of the game."""
    return len(scene.branches) > 16 and isinstance(next(reversed(scene.branches)), District)


def _far_ones(
    random: Random, states: list[tuple[Any, Niche]], ranks: Mapping[Any, int]
) -> list[tuple[Hashable, Niche]]:
    """States whose flags have gone furthest, unless those have led nowhere.

    Nothing says which flags mean progress, so each choice counts half of them, or one that
    has come a long way.
    """
    lengths = Counter(name for name, _ in ranks)
    names = [name for name in lengths if random.random() < 0.5]
    if lengths and random.random() < 0.6:
        names = random.choices(list(lengths), [length**3 for length in lengths.values()])
    counted = {fact: rank for fact, rank in ranks.items() if fact[0] in names}
    levels: dict[int, list[tuple[Hashable, Niche]]] = {}
    for state, niche in states[-_MOST_RANKED:]:
        levels.setdefault(sum(counted.get(fact, 0) for fact in state), []).append((state, niche))
    best = [levels[level] for level in sorted(levels, reverse=True)[:12]]
    weights = [0.3**n / (8 + sum(niche.tries for _, niche in each)) for n, each in enumerate(best)]
    return random.choices(best, weights)[0]


def _least_tried_spot(
    random: Random, states: list[tuple[Hashable, Niche]]
) -> tuple[list[tuple[Hashable, Niche]], tuple[Hashable, ...]]:
    """Those of the states that have been in one scene and district, and its keys."""
    spots: dict[tuple[Hashable, ...], list[tuple[Hashable, Niche]]] = {}
    effort = Counter[tuple[Hashable, ...]]()
    for item in states:
        for scenes, scene in item[1].branches.items():
            for district, niche in scene.branches.items() or [(None, scene)]:
                spot: tuple[Hashable, ...] = (scenes, district) if district else (scenes,)
                spots.setdefault(spot, []).append(item)
                effort[spot] += niche.visits + 4 * niche.tries
    (spot,) = random.choices(list(spots), [1 / effort[spot] for spot in spots])
    return spots[spot], spot


def _records(values: list[tuple[Hashable, Niche]]) -> list[int]:
    """Which are the lowest and the highest, if they are numbers and there are several."""
    numbers = [(key, n) for n, (key, _) in enumerate(values) if type(key) in (int, float)]
    return [min(numbers)[1], max(numbers)[1]] if len(numbers) > 2 else []


def _room_in(scenes: Hashable, avatars: Mapping[str, Avatar]) -> float:
    """A level deserves more than a menu."""
    return 12 if isinstance(scenes, Scenes) and scenes.names[-1] in avatars else 1


def _room_for(flag: Niche, avatars: Mapping[str, Avatar]) -> float:
    """Likewise, a menu's flag counts for little, and one such as a key or a life for much."""
    stacks = (scenes for value in flag.branches.values() for scenes in value.branches)
    is_plain = not any(isinstance(value, bytes | str) for value in flag.branches)
    return max(_room_in(scenes, avatars) for scenes in stacks) * (3 if is_plain else 1)


def _openings(
    key: Hashable, districts: Mapping[Hashable, Niche], avatar: Avatar | None
) -> dict[tuple[int, int], float]:
    """For each way out of a district, how little it has been tried and its far side seen."""
    if not (avatar and isinstance(key, District)):
        return {}
    (across, down), here = avatar.signs, districts[key]
    openings = {}
    for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        if x * across or y * down:
            beyond = districts.get(District(key.column + x * across, key.row + y * down))
            seen = beyond.visits if beyond else 0
            openings[x, y] = 1 / (1 + 2 * seen + here.ways_tried.count((x, y))) ** 2
    return openings
