"""Frames between two ticks, for a display that is not 60 Hz. They are only ever shown."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from .._base.geometry import Box, Point
from .calls import Call, ImageCall, ShapeCall, TileLayerCall, View
from .draw_list import SPRITE_FIELDS, DrawList
from .frame import Frame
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
        self._old_foci: dict[int, Point] = {}
        if (
            old is new
            or old.owners is None
            or new.owners is None
            or old.owners.scene != new.owners.scene
        ):
            return
        earlier = dict(_stretches(old))
        for owner, (sprites, commands) in _stretches(new):
            old_plain, old_rich = earlier.get(owner, (range(0), range(0)))
            # If an owner's calls changed in number, their places in its list prove nothing.
            for was, now in (
                zip(old_plain, sprites, strict=False) if len(old_plain) == len(sprites) else ()
            ):
                if old.sprites[was].partition("#")[0] == new.sprites[now].partition("#")[0]:
                    _note(
                        self.sprites,
                        now,
                        old.sprites[was + 1 : was + 3],
                        new.sprites[now + 1 : now + 3],
                    )
            for was, now in (
                zip(old_rich, commands, strict=False) if len(old_rich) == len(commands) else ()
            ):
                before, after = old.commands[was][1], new.commands[now][1]
                if _identity(before) == _identity(after) and not isinstance(after, View):
                    _note(self.commands, now, _place(before), _place(after))
        for (_, before), (now, after) in zip(_views(old), _views(new), strict=False):
            if before.zoom == after.zoom and before.focus and after.focus:
                _note(self.commands, now, _place(before), _place(after), JUMP * after.zoom)
                if math.dist(before.focus, after.focus) <= JUMP:
                    self._old_foci[now] = before.focus

    def undone(self, fraction: float) -> DrawList:
        sprites, commands = self._new.sprites.copy(), self._new.commands.copy()
        for at, dx, dy in self.sprites:
            sprites[at + 1] -= dx * fraction
            sprites[at + 2] -= dy * fraction
        for at, dx, dy in self.commands:
            commands[at] = commands[at][0], _moved(commands[at][1], -dx * fraction, -dy * fraction)
        for at, (old_x, old_y) in self._old_foci.items():
            if isinstance(view := commands[at][1], View) and view.focus:
                x, y = view.focus
                focus = x + (old_x - x) * fraction, y + (old_y - y) * fraction
                commands[at] = commands[at][0], view._replace(focus=focus)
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
    for (owner, sprites, commands), (_, plain_end, rich_end) in pairwise(marks):
        gaps += owner is None
        key = f"gap {gaps}" if owner is None else owner
        yield key, (range(sprites, plain_end, SPRITE_FIELDS), range(commands, rich_end))


def _views(draw_list: DrawList) -> list[tuple[int, View]]:
    return [(at, call) for at, (_, call) in enumerate(draw_list.commands) if isinstance(call, View)]


def _note(
    moves: list[tuple[int, float, float]], at: int, old: Any, new: Any, jump: float = JUMP
) -> None:
    if old and new and max(map(abs, (*old, *new))) < 1e9:
        dx, dy = new[0] - old[0], new[1] - old[1]
        if 0 < dx * dx + dy * dy <= jump * jump:
            moves.append((at, dx, dy))


def _identity(call: Call) -> object:
    if isinstance(call, ImageCall):
        return call.image.partition("#")[0]  # The frames of one sheet are one image.
    return call[0] if isinstance(call, ShapeCall | TextCall) else type(call)


def _place(call: Call) -> tuple[float, ...] | None:
    if isinstance(call, ShapeCall):
        return (
            call.box[:2]
            if call.box
            else call.center or (call.points[0] if call.kind == "polygon" else None)
        )
    return (
        (call.x, call.y) if isinstance(call, ImageCall | TextCall | TileLayerCall | View) else None
    )


def _moved(call: Any, dx: float, dy: float) -> Any:
    def shifted(point: Any) -> tuple[float, float]:
        return point[0] + dx, point[1] + dy

    if not isinstance(call, ShapeCall):
        return call._replace(x=call.x + dx, y=call.y + dy)
    return call._replace(
        box=call.box and Box(*shifted(call.box), call.box.w, call.box.h),
        center=call.center and shifted(call.center),
        points=tuple(map(shifted, call.points)),
    )
