"""What a run's record is made of, and each entry as the values of a replay's line."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any, NamedTuple, TypeAlias, get_args

from .._input.events import Event, KeyDown, KeyUp, MouseMove, unusual_place
from .._storage.journal import Answer


class Checkpoint(NamedTuple):
    digest: int


class Error(NamedTuple):
    """The tick raised an error of this type, SystemExit included."""

    kind: str


class Keep(NamedTuple):
    """A run that skips the sprites of most ticks must draw this one's."""


Entry: TypeAlias = Event | Answer | Checkpoint | Error | Keep

_NAMES = {kind: kind.__name__ for kind in get_args(Event)} | {MouseMove: "m"}
_EVENTS = {name: kind for kind, name in _NAMES.items()}
_FIELDS = {kind: [field.name for field in fields(kind) if field.compare] for kind in _NAMES}


def to_values(entry: Entry) -> list[Any]:
    if (kind := type(entry)) in _NAMES:
        return _event_values(entry, kind)
    if isinstance(entry, Answer):
        return list(entry[:3] if entry.kind == "same" else entry)
    if isinstance(entry, Checkpoint):
        return ["check", f"{entry.digest:08x}"]
    if isinstance(entry, Keep):
        return ["keep"]
    if isinstance(entry, Error):
        return ["error", entry.kind]
    event = next(kind for kind in _NAMES if isinstance(entry, kind))  # A game's own subclass.
    return _event_values(entry, event)


def _event_values(event: Entry, kind: type) -> list[Any]:
    values = [_NAMES[kind], *[getattr(event, name) for name in _FIELDS[kind]]]
    place = unusual_place(event)
    return values if place is None else [*values, place]


def from_values(values: Sequence[Any]) -> Entry:
    """Raises ValueError or TypeError for values that mean nothing."""
    match values:
        case ["KeyDown" | "KeyUp" as name, key, str(place)]:
            return (KeyDown if name == "KeyDown" else KeyUp)(key, place=place)
        case [str(kind), *rest] if kind in _EVENTS:
            event: Event = _EVENTS[kind](*rest)
            return event
        case ["check", str(digest)]:
            return Checkpoint(int(digest, 16))
        case ["answer", str(), str(), str() | None] | ["same", str(), str()]:
            return Answer(*values)
        case ["failed", str(), str(), [str(name), str()]] if name.isalnum() and name.isupper():
            return Answer(*values)
        case ["keep"]:
            return Keep()
        case ["error", str(kind)]:
            return Error(kind)
    raise ValueError(f"{values[0]!r} is unknown, or has the wrong values")
