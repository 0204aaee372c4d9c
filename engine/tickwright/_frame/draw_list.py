"""One scene's calls, packed. Only this package and the recorder know how."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from .calls import Call, ImageCall, ManyCall, ShapeCall
from .images import FontChain, ImageTable
from .text_call import TextCall

SPRITE_FIELDS = 4


def sprite_call(image: str, x: float, y: float, way: Any) -> ImageCall:
    return (
        ImageCall(image, x, y, way[0], angle=way[1])
        if type(way) is tuple
        else ImageCall(image, x, y, way)
    )


class Owners:
    """Which object made which calls, noted only for a window that draws between ticks."""

    def __init__(self, scene: int) -> None:
        self.scene = scene
        self.marks: list[tuple[int | None, int, int]] = []
        """An object's id, or None after the last, and the lengths of both lists before it."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Owners)  # They change no pixel.


class DrawList(NamedTuple):
    """What one scene drew in one tick."""

    sprites: list[Any]
    """image, x, y, facing_right, image, ...: the common call, kept without an object each.

    For a call with an angle and no other keyword, the fourth field is (facing_right, angle).
    """
    commands: list[tuple[int, Call]]
    """Every other call, with the length that `sprites` had when it was made."""
    images: ImageTable
    fonts: Mapping[str | None, FontChain]
    """By a text's `font`."""
    owners: Owners | None = None

    def call_count(self) -> int:
        others = (len(c.packed) // 16 if type(c) is ManyCall else 1 for _, c in self.commands)
        return len(self.sprites) // SPRITE_FIELDS + sum(others)

    def own_bytes(self) -> int:
        """Roughly, without its images and maps, which other frames may share."""
        size = 40 * len(self.sprites) + 250 * len(self.commands)
        for _, call in self.commands:
            if type(call) is TextCall:
                size += len(call.text)
            elif type(call) is ManyCall:
                size += len(call.packed)
            elif type(call) is ShapeCall:
                size += 110 * len(call.points)
        return size

    def sprite_count(self) -> int:
        return len(self.sprites) // SPRITE_FIELDS

    def sprite_place(self, index: int) -> tuple[float, float]:
        x, y = self.sprites[index * SPRITE_FIELDS + 1 : index * SPRITE_FIELDS + 3]
        return x, y

    def runs(self) -> Iterator[Call | slice]:
        """The calls in order, with each stretch of sprites as a slice of `sprites`."""
        done = 0
        for position, call in self.commands:
            if position > done:
                yield slice(done, position)
                done = position
            yield call
        if done < len(self.sprites):
            yield slice(done, len(self.sprites))

    def calls(self) -> Iterator[Call]:
        for run in self.runs():
            if isinstance(run, slice):
                for at in range(run.start, run.stop, SPRITE_FIELDS):
                    yield sprite_call(*self.sprites[at : at + SPRITE_FIELDS])
            else:
                yield run
