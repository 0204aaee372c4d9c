"""An image or a shape as a row of numbers, of which only those that were given are kept.

A draw list has a code, an x and a y for each row in one list, and all the other numbers in a second.
A code is the number of a Look, plus a fraction whose bits say which of those others the row has.
Floats become an array the quickest, and `int` gives the look.
"""

from functools import cache
from itertools import accumulate, chain
from typing import Any, NamedTuple

from .._base.geometry import Point
from .long_lists import NumberList, as_list

SPRITE_FIELDS = 3
ZERO, ONE = 0, 1
"""Defaults, which a draw call tells from other numbers by `is`: CPython's quickest test."""


class Row(NamedTuple):
    """Its fields are numbers, or a list or an array of them for many rows."""

    look: Any
    x: Any
    y: Any
    red: Any = 255
    green: Any = 255
    blue: Any = 255
    alpha: Any = 255
    """These four are its colour, if its look has none."""
    layer: Any = ZERO
    depth: Any = ZERO
    angle: Any = ZERO
    opacity: Any = ONE
    across: Any = ONE
    """An image's scale, a box's width, a circle's radius, or the x of a line's end.

    A polygon has no x or y. This is where its corners start in the draw list's `points`, and
    `down` is how many numbers they are.
    """
    down: Any = ONE
    """If it is left out, it is the same as `across`."""


DEFAULTS = Row._field_defaults
FLAGS = {name: 0.5**bit for bit, name in enumerate(DEFAULTS, 1)}
*_RGB, HAS_ALPHA, HAS_LAYER, HAS_DEPTH, HAS_ANGLE, HAS_OPACITY, HAS_ACROSS, HAS_DOWN = (
    FLAGS.values()
)
HAS_RGB = sum(_RGB)
CHANNELS = slice(Row._fields.index("red"), Row._fields.index("alpha") + 1)


def layout_of(code: float) -> dict[str, int]:
    """The fields that such a row has among the extras, each with its place."""
    return _layout(code % 1)


@cache
def _layout(fraction: float) -> dict[str, int]:
    names = [name for name, flag in FLAGS.items() if fraction // flag % 2]
    return {name: place for place, name in enumerate(names)}


def own_color(code: float, channels: tuple[Any, ...]) -> tuple[Any, ...] | None:
    """As the game gave it, if the row has one."""
    layout = layout_of(code)
    return channels if "alpha" in layout else channels[:3] if "red" in layout else None


def corners_in(points: list[Any], start: float, length: float) -> tuple[Point, ...]:
    """A polygon's, from its `across` and its `down`."""
    numbers = iter(points[int(start) : int(start + length)])
    return tuple(zip(numbers, numbers, strict=True))


def unpacked(sprites: NumberList, extras: NumberList) -> Row:
    """A list for each field. `look` holds the codes."""
    sprites, extras = as_list(sprites), as_list(extras)
    codes = sprites[::SPRITE_FIELDS]
    fields = {name: [default] * len(codes) for name, default in DEFAULTS.items()}
    layouts = {code: layout_of(code) for code in set(codes)} if extras else {}
    names = {name for layout in layouts.values() for name in layout}
    is_even = len(names) * len(codes) == len(extras)
    lengths = {code: len(layout) for code, layout in layouts.items()}
    starts = [] if is_even else [0, *accumulate(map(lengths.__getitem__, codes[:-1]))]
    for place, name in enumerate(filter(names.__contains__, DEFAULTS)):
        if is_even:
            fields[name] = extras[place :: len(names)]
        else:
            places = {code: layout.get(name) for code, layout in layouts.items()}
            rows = zip(starts, map(places.__getitem__, codes), fields[name], strict=True)
            fields[name] = [old if at is None else extras[start + at] for start, at, old in rows]
        if name == "across":
            fields["down"] = fields[name]
    return Row(codes, sprites[1::SPRITE_FIELDS], sprites[2::SPRITE_FIELDS], *fields.values())


def packed(columns: Row) -> tuple[list[Any], list[Any]]:
    """The reverse of `unpacked`."""
    given = {
        code: [getattr(columns, name) for name in layout_of(code)] for code in set(columns.look)
    }
    extras = [column[row] for row, code in enumerate(columns.look) for column in given[code]]
    return list(chain.from_iterable(zip(*columns[:SPRITE_FIELDS], strict=True))), extras


def with_field(code: float, name: str) -> float:
    """The code of such a row once it has that field. `down` may go on following `across`."""
    return code if name in ("x", "y", "down") or name in layout_of(code) else code + FLAGS[name]
