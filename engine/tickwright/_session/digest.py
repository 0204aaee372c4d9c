"""A checkpoint of replay format 2. docs/formats.md describes every byte, and a fixture pins them."""

import math
import os
import re
import struct
import zlib
from collections.abc import Callable, Mapping, Sequence
from itertools import repeat
from operator import ne
from typing import Any, NamedTuple

from .._base.colors import rgba
from .._base.geometry import anchor_fractions
from .._frame.calls import LightCall, PanelCall, View
from .._frame.effects import EFFECT_DEFAULTS, Effect, effect_row
from .._frame.frame import draw_lists_of
from .._frame.looks import Look
from .._frame.tables import ByLook, tables_of
from .._frame.text_call import TextCall
from .._sim.stack import SceneStack

_MINUS_ZERO = struct.pack("<d", -0.0)
_NONE = b"\xff"
_PAIR, _COLOR = struct.Struct("<I2d").pack, struct.Struct("<I4d").pack
_EVERY_CALL = {"layer": 0, "depth": 0}
_IMAGE = _EVERY_CALL | {
    "facing_right": 1, "anchor": "center", "angle": 0, "scale": 1, "opacity": 1, "tint": None,
    "flash": 0,
}  # fmt: skip
_SHAPE = _EVERY_CALL | {"points": (), "radius": 0, "thickness": 0}
_DEFAULTS: dict[str, Mapping[str, Any]] = {
    "image": _IMAGE,
    "many": _IMAGE | dict.fromkeys(("angles", "scales", "opacities", "tints")),
    "panel": PanelCall._field_defaults,
    "light": LightCall._field_defaults,
    "lighting": _EVERY_CALL,
    "canvas": {},
    "effect": {"settings": ()},
    **dict.fromkeys(("rect", "ellipse", "circle", "polygon", "fill"), _SHAPE),
    "line": _SHAPE | {"thickness": 1},
    "text": TextCall._field_defaults,
    "map": _EVERY_CALL,
    "view": View._field_defaults,
    "widget": {"value": None, "enabled": 1},
    **EFFECT_DEFAULTS,
}  # fmt: skip
"""A column that holds only its default counts for nothing, so a new keyword spoils no replay."""


def _color(color: Any) -> bytes:
    """As `_value` gives its four channels, only quicker."""
    return _NONE if color is None else _COLOR(4, *rgba(color))


def _points(points: Sequence[Sequence[float]]) -> bytes:
    """As `_value` gives them, only quicker."""
    return len(points).to_bytes(4, "little") + b"".join(
        [_PAIR(2, x + 0.0, y + 0.0) for x, y in points]
    )


def _file(name: str | None) -> str | None:
    return os.path.basename(name) if name and os.path.isabs(name) else name


_ENCODERS: dict[str, Callable[[Any], bytes]] = {
    **dict.fromkeys(("color", "tint", "outline"), _color),
    "points": _points,
}
_MEANINGS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("image", "font", "name"), _file),
    "anchor": anchor_fractions,
}
"""Two ways to say one thing count alike."""


class _LookCodes(NamedTuple):
    """The bytes of a scene's looks, kept from one checkpoint to the next."""

    looks: list[Look]
    by_column: dict[str, dict[float, bytes]]


class Digest:
    """`stand_ins` replace the paths that differ from one copy of a game to the next."""

    def __init__(self, stand_ins: Mapping[str, str]) -> None:
        # An OSError's message has the path's repr, in which a backslash is doubled.
        quoted = {repr(path)[1:-1]: stand_in for path, stand_in in stand_ins.items()}
        self._stand_ins = sorted({**quoted, **stand_ins}.items(), key=lambda item: -len(item[0]))
        self._effects = 0
        self._codes: dict[int, _LookCodes] = {}

    def note_effects(self, effects: Sequence[Effect]) -> None:
        for effect in effects:
            kind, row = effect_row(effect)
            table = self._table(kind, {name: [value] for name, value in row.items()})
            self._effects = zlib.crc32(table, self._effects)

    def at(self, tick: int, stack: SceneStack) -> int:
        frame, generator = stack.frame(), stack.shared_state.random.getstate()[1]
        parts = [
            struct.pack("<8d", tick, self._effects, *frame.size, *rgba(frame.background)),
            struct.pack("<625I", *generator),
        ]
        known, self._codes = self._codes, {}
        for draw_list in draw_lists_of(frame):
            (kinds, columns), looks = tables_of(draw_list), draw_list.looks
            codes = self._codes[id(looks)] = known.get(id(looks)) or _LookCodes(looks, {})
            parts.append(self._value(" ".join(kinds)))
            parts += (self._table(kind, columns[kind], codes) for kind in sorted(columns))
        return zlib.crc32(b"".join(parts))

    def _table(
        self, kind: str, columns: Mapping[str, Any], codes: "_LookCodes | None" = None
    ) -> bytes:
        parts, defaults = [self._value(kind)], _DEFAULTS[kind]
        for name, column in sorted(columns.items()):
            default = self._column(name, [defaults[name]]) if name in defaults else None
            if isinstance(column, ByLook):
                assert codes
                by_number = self._look_codes(name, column, codes)
                if any(map(ne, map(by_number.__getitem__, column.distinct), repeat(default))):
                    parts += self._value(name), b"".join(map(by_number.__getitem__, column.numbers))
                continue
            if default and column.count(defaults[name]) == len(column):
                continue
            if (data := self._column(name, column)) != (default or b"") * len(column):
                parts += self._value(name), data
        return b"".join(parts)

    def _look_codes(self, name: str, column: ByLook, codes: "_LookCodes") -> dict[float, bytes]:
        by_number = codes.by_column.setdefault(name, {})
        if new := list(column.distinct.difference(by_number)):
            values = [getattr(codes.looks[int(number)], column.field) for number in new]
            encoded = {value: self._column(name, [value]) for value in set(values)}
            by_number.update(zip(new, map(encoded.__getitem__, values), strict=True))
        return by_number

    def _column(self, name: str, column: Sequence[Any]) -> bytes:
        try:
            if encode := _ENCODERS.get(name):
                return b"".join(map(encode, column))
            pack = struct.Struct(f"<{len(column)}d").pack
            data = pack(*column)
            return pack(*[n + 0.0 for n in column]) if _MINUS_ZERO in data else data
        except (struct.error, OverflowError):
            pass
        meaning = _MEANINGS.get(name, lambda value: value)
        try:
            codes = {value: self._value(meaning(value)) for value in set(column)}
        except TypeError:  # A number may be an array of no dimensions.
            return b"".join(self._value(meaning(value)) for value in column)
        return b"".join(map(codes.__getitem__, column))

    def _value(self, value: Any) -> bytes:
        if value is None:
            return _NONE
        if isinstance(value, str):
            for path, stand_in in self._stand_ins:
                value = value.replace(path, stand_in)
            if " at 0x" in value:
                value = _ADDRESS.sub(">", value)
            data: bytes = value.encode(errors="surrogatepass")
            return len(data).to_bytes(4, "little") + data
        if isinstance(value, bytes):
            return (len(value) // 8).to_bytes(4, "little") + value
        if isinstance(value, tuple):
            return len(value).to_bytes(4, "little") + b"".join(map(self._value, value))
        try:
            return struct.pack("<d", float(value) + 0.0)
        except OverflowError:
            return struct.pack("<d", math.inf if value > 0 else -math.inf)


_ADDRESS = re.compile(" at 0x[0-9a-fA-F]+>")
"""In an object's default text, it differs from run to run."""
