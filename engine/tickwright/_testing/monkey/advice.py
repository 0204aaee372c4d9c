"""What a player is told before a burst."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .controls import NOWHERE
from .moves import Move
from .observing import Avatar, Room
from .roads import Roads, Visit

STYLES = ("tap", "hold", "seek", "aim across", "aim down", "point", "wait")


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
    shunned: frozenset[str] = frozenset()
    """Keys and labels to leave alone."""
    heading: tuple[int, int] = NOWHERE
    """The way to set out."""
    roads: Mapping[Room, Roads] | None = None
    """Or else those of the scene that it starts in, to take."""
    destination: Visit | None = None
    """Where to take them first."""
    opening: Sequence[Move] = ()
    """Or else what to do over and over."""
