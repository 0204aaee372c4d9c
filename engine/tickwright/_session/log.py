"""The input log: every event of a run, by tick."""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any, get_args

from .._input.events import Event

_TYPES = {kind.__name__: kind for kind in get_args(Event)}
_FIELDS = {kind: [field.name for field in fields(kind)] for kind in _TYPES.values()}
_TICKS_A_BLOCK = 2048


def event_to_data(event: Event) -> list[Any]:
    return [type(event).__name__, *[getattr(event, name) for name in _FIELDS[type(event)]]]


def event_from_data(data: Sequence[Any]) -> Event:
    event: Event = _TYPES[data[0]](*data[1:])
    return event


class InputLog:
    """Idle ticks cost nothing, and older busy ones are kept compressed."""

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._recent: list[tuple[int, Sequence[Event]]] = []

    def add(self, tick: int, events: Sequence[Event]) -> None:
        self._recent.append((tick, events))
        if len(self._recent) >= _TICKS_A_BLOCK:
            rows = [[at, *map(event_to_data, happened)] for at, happened in self._recent]
            self._blocks.append(zlib.compress(json.dumps(rows).encode(), 3))
            self._recent = []

    def __iter__(self) -> Iterator[tuple[int, Sequence[Event]]]:
        for block in self._blocks:
            for tick, *events in json.loads(zlib.decompress(block)):
                yield tick, [event_from_data(data) for data in events]
        yield from self._recent
