"""The numbers that may say how well the player is doing."""

import re
from typing import NamedTuple

from .variables import Kind, Variables

LIFE_WORTH = 15
"""A usual rise of the score is worth 1."""
_COSMETIC = re.compile(r"\.[xy]$|\._(?!Scene__objects)")
"""Places and private fields, which animations change."""


class Trend(NamedTuple):
    """How a number changes in one scene."""

    direction: int
    """1 if it mostly rises, as a score does; -1 if it mostly falls, as lives do; or else 0."""
    pull: int
    """The way to a value that the source compares it with, and that it has never had; or 0."""
    stride: float
    """The size of a usual change."""
    is_own: bool
    """Whether it seems to be the player's, and not an enemy's or a count of what is left to do."""


def trends_in(scene: str, variables: Variables) -> dict[str, Trend]:
    avatar, trends = variables.avatars.get(scene), {}
    owners = scene, "global", "shared", avatar and avatar.x.rpartition(".")[0]
    for name, record in variables.changes.get(scene, {}).items():
        kind, count = variables.kinds.get(name), record.rises + record.falls
        is_age = record.in_step > 0.7 * count and record.travel > 2 * count
        is_toggle = kind is Kind.SWITCH and min(record.rises, record.falls) > 0.1 * count
        if kind in (None, Kind.CLOCK) or count < 3 or is_age or is_toggle or _COSMETIC.search(name):
            continue
        (low, high), targets = variables.ranges[name], variables.thresholds_of(name)
        pull = 1 if max(targets, default=high) > high else -(min(targets, default=low) < low)
        direction = int((record.rises - record.falls) / count / 0.6)
        # Where nothing happens by itself, what only ever rises is most often a count of turns.
        if pull or (direction and scene not in variables.still_scenes):
            is_own = name.rpartition(".")[0] in owners and not name.endswith(" size")
            trends[name] = Trend(direction, pull, record.travel / count, is_own)
    return trends


def pulls(variables: Variables) -> list[tuple[str, int]]:
    every = (item for scene in variables.changes for item in trends_in(scene, variables).items())
    return [(name, trend.pull) for name, trend in every if trend.pull]
