"""One scene's calls, packed. Only this package and the recorder know how."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from .._base.geometry import Box, near
from .calls import Call, CanvasCall, ImageCall, LightCall, ManyCall, ShapeCall
from .images import FontChain, ImageTable
from .long_lists import NumberList
from .looks import CIRCLE, IMAGE, KIND_NAMES, LINE, POLYGON, Look
from .rows import CHANNELS, SPRITE_FIELDS, corners_in, layout_of, own_color, unpacked
from .text_call import TextCall


class Owners:
    """Which object made which calls, noted only for a window that draws between ticks."""

    def __init__(self) -> None:
        self.marks: list[tuple[int | None, int, int]] = []
        """An object's id, or None after the last, and the lengths of both lists before it."""
        self.moves: dict[int, bytes] = {}
        """By a ManyCall's id, how far each of its rows has moved in this tick, where that is known."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Owners)  # They change no pixel.


class Carried(NamedTuple):
    """What the camera's target drew, as places in a draw list's two lists."""

    first_sprite: int
    first_command: int
    sprites_end: int
    commands_end: int
    axes: tuple[bool, bool]
    """Along which the camera moved with it."""


class DrawList(NamedTuple):
    """What one scene drew in one tick. An image or a shape is numbers, and no object."""

    sprites: NumberList
    """code, x, y, code, x, y... `rows.py` explains this list and the next."""
    extras: NumberList
    points: list[Any]
    """x, y, x, y... of the polygons' corners."""
    commands: list[tuple[int, Call]]
    """Every other call, with the length that `sprites` had when it was made."""
    looks: list[Look]
    """From number 1. It only grows, so a scene's frames can share one."""
    images: ImageTable
    fonts: Mapping[str | None, FontChain]
    """By a text's `font`."""
    owners: Owners | None = None
    carried: Carried | None = None

    def sprite_count(self) -> int:
        return len(self.sprites) // SPRITE_FIELDS

    def call_count(self) -> int:
        others = (len(c.packed) // 16 if type(c) is ManyCall else 1 for _, c in self.commands)
        return self.sprite_count() + sum(others)

    def own_bytes(self) -> int:
        """Roughly, without its images and maps, which other frames may share."""
        numbers = len(self.sprites) + len(self.extras) + len(self.points)
        size = 25 * numbers + 250 * len(self.commands)
        for _, call in self.commands:
            if type(call) is TextCall:
                size += len(call.text)
            elif type(call) is ManyCall:
                size += sum(len(field) for field in call if type(field) is bytes)
            elif type(call) is LightCall:
                size += 200 * len(call.boxes) + 110 * sum(map(len, call.polygons))
            elif type(call) is CanvasCall:
                size += 40 * len(self.images)  # The frame has a table of its own.
        return size

    def rows(self) -> list[tuple[Any, ...]]:
        """With the fields of a Row."""
        codes, *fields = unpacked(self.sprites, self.extras)
        return list(zip(map(int, codes), *fields, strict=True))

    def calls(self) -> Iterator[Call]:
        """Each as the game made it."""
        rows = zip(*unpacked(self.sprites, self.extras), strict=True)
        made, done = (_call_of(self.looks[int(row[0])], row, self.points) for row in rows), 0
        for position, call in self.commands:
            yield from islice(made, (position - done) // SPRITE_FIELDS)
            done = position
            yield call
        yield from made


def _call_of(look: Look, row: tuple[Any, ...], corners: list[Any]) -> ImageCall | ShapeCall:
    code, x, y, _, _, _, _, layer, depth, angle, opacity, across, down = row
    kind, image, facing_right, anchor, flash, thickness, radius, color = look
    color = color or own_color(code, row[CHANNELS])
    if kind == IMAGE:
        scale = (across, down) if "down" in layout_of(code) else across
        style = anchor, angle, scale, opacity, color, flash, layer, depth
        return ImageCall(image, x, y, facing_right, *style)
    assert color is not None
    box, center, points = None, None, tuple[Any, ...]()
    if kind == CIRCLE:
        center, radius, reach = (x, y), across, max(0, float(across))
        box = Box(near(x) - reach, near(y) - reach, 2 * reach, 2 * reach)
    elif kind == LINE:
        points = (x, y), (across, down)
    elif kind == POLYGON:
        points = corners_in(corners, across, down)
    else:
        box = Box(x, y, across, down)
    return ShapeCall(KIND_NAMES[kind], color, box, center, points, radius, thickness, layer, depth)
