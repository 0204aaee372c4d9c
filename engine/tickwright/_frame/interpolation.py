"""Frames between two ticks, for a display that is not 60 Hz. They are only ever shown."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from .._base.geometry import Point
from .calls import Call, ShapeCall, TileLayerCall, View
from .draw_list import SPRITE_FIELDS, DrawList
from .frame import Frame
from .looks import LINE, Look
from .text_call import TextCall

JUMP = 64
"""Pixels in a tick. Whatever moves further has jumped, and is not drawn on the way."""
MAX_CALLS = 4000
"""With more, blending would cost more time than a frame has."""


class FrameInterpolator:
    """Pairs two frames' calls once, to give the frame at any point between them."""

    def __init__(self, old: Frame, new: Frame) -> None:
        self._new = new
        sizes = sum(len(p.sprites) // SPRITE_FIELDS + len(p.commands) for p in new._draw_lists)
        is_alike = len(old._draw_lists) == len(new._draw_lists) and old.size == new.size
        pictures = (
            zip(old._draw_lists, new._draw_lists, strict=True)
            if is_alike and sizes <= MAX_CALLS
            else ()
        )
        self._moves = [_Moves(before, after) for before, after in pictures]

    def at(self, fraction: float) -> Frame:
        """0 is the old frame's places, and 1 the new one's."""
        if not any(moves.sprites or moves.commands for moves in self._moves):
            return self._new
        return replace(
            self._new, _draw_lists=tuple(moves.undone(1 - fraction) for moves in self._moves)
        )


class _Moves:
    """How far each call of a draw list has come since its counterpart in the last one."""

    def __init__(self, old: DrawList, new: DrawList) -> None:
        self._new = new
        self.sprites: list[tuple[int, float, float]] = []
        self.commands: list[tuple[int, float, float]] = []
        self._old_views: dict[int, View] = {}
        if (
            old is new
            or old.owners is None
            or new.owners is None
            or old.owners.scene != new.owners.scene
        ):
            return
        earlier = dict(_stretches(old))
        for owner, (sprites, commands) in _stretches(new):
            old_sprites, old_commands = earlier.get(owner, (range(0), range(0)))
            # If an owner's calls changed in number, their places in its list prove nothing.
            if len(old_sprites) == len(sprites):
                for was, now in zip(old_sprites, sprites, strict=True):
                    thing = _thing(new.looks[int(abs(new.sprites[now]))])
                    if thing[0] != LINE and thing == _thing(old.looks[int(abs(old.sprites[was]))]):
                        places = old.sprites[was + 1 : was + 3], new.sprites[now + 1 : now + 3]
                        _note(self.sprites, now, *places)
            if len(old_commands) == len(commands):
                for was, now in zip(old_commands, commands, strict=True):
                    before, after = old.commands[was][1], new.commands[now][1]
                    if _identity(before) == _identity(after) and not isinstance(after, View):
                        _note(self.commands, now, _place(before), _place(after))
        for (_, before), (now, after) in zip(_views(old), _views(new), strict=False):
            if before.zoom == after.zoom and before.focus and after.focus:
                _note(self.commands, now, _place(before), _place(after), JUMP * after.zoom)
                if math.dist(before.focus, after.focus) <= JUMP:
                    self._old_views[now] = before

    def undone(self, fraction: float) -> DrawList:
        sprites, commands = self._new.sprites.copy(), self._new.commands.copy()
        for at, dx, dy in self.sprites:
            sprites[at + 1] -= dx * fraction
            sprites[at + 2] -= dy * fraction
        for at, dx, dy in self.commands:
            commands[at] = commands[at][0], _moved(commands[at][1], -dx * fraction, -dy * fraction)
        for at, old in self._old_views.items():
            if isinstance(view := commands[at][1], View):
                focus = _back(view.focus, old.focus, fraction)
                steady = _back(view.steady, old.steady, fraction)
                commands[at] = commands[at][0], view._replace(focus=focus, steady=steady)
        return self._new._replace(sprites=sprites, commands=commands)


def _stretches(draw_list: DrawList) -> Iterator[tuple[object, tuple[range, range]]]:
    """For each entity, and for the scene's own calls around them, its indices in both lists."""
    assert draw_list.owners
    marks: list[tuple[int | None, int, int]] = [
        (None, 0, 0),
        *draw_list.owners.marks,
        (None, len(draw_list.sprites), len(draw_list.commands)),
    ]
    gaps = 0
    for (owner, sprites, commands), (_, sprites_end, commands_end) in pairwise(marks):
        gaps += owner is None
        key = f"gap {gaps}" if owner is None else owner
        yield key, (range(sprites, sprites_end, SPRITE_FIELDS), range(commands, commands_end))


def _views(draw_list: DrawList) -> list[tuple[int, View]]:
    return [(at, call) for at, (_, call) in enumerate(draw_list.commands) if isinstance(call, View)]


def _note(
    moves: list[tuple[int, float, float]], at: int, old: Any, new: Any, jump: float = JUMP
) -> None:
    if old and new and max(map(abs, (*old, *new))) < 1e9:
        dx, dy = new[0] - old[0], new[1] - old[1]
        if 0 < dx * dx + dy * dy <= jump * jump:
            moves.append((at, dx, dy))


def _back(new: Point | None, old: Point | None, fraction: float) -> Point | None:
    """By the very arithmetic of a sprite's move, so that a followed one keeps its pixel."""
    if new is None or old is None:
        return new
    return new[0] - (new[0] - old[0]) * fraction, new[1] - (new[1] - old[1]) * fraction


def _thing(look: Look) -> tuple[int, str]:
    return look.kind, look.image.partition("#")[0]  # The frames of one sheet are one image.


def _identity(call: Call) -> object:
    return call[0] if isinstance(call, ShapeCall | TextCall) else type(call)


def _place(call: Call) -> tuple[float, ...] | None:
    if isinstance(call, ShapeCall):
        return call.points[0] if call.points else None
    return (call.x, call.y) if isinstance(call, TextCall | TileLayerCall | View) else None


def _moved(call: Any, dx: float, dy: float) -> Any:
    if isinstance(call, ShapeCall):
        return call._replace(points=tuple((x + dx, y + dy) for x, y in call.points))
    return call._replace(x=call.x + dx, y=call.y + dy)
