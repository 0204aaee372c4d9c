"""Frames between two ticks, for slow motion or a display that is not 60 Hz. They are only shown."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from .between import JUMP, call_between, has_moved, has_view_moved, is_near, short_turn
from .calls import View
from .draw_list import DrawList
from .frame import Frame, Pace
from .looks import IMAGE, POLYGON
from .pairing import paired, paired_views
from .rows import SPRITE_FIELDS, Row, corners_in, packed, unpacked, with_field

MAX_CALLS = 4000
"""With more, drawing between ticks would cost more time than a frame has."""
_LIMITS = {
    **dict.fromkeys(("x", "y", "angle"), (JUMP, JUMP)),
    **dict.fromkeys(("opacity", "across", "down"), (0.5, JUMP)),
}
"""The greatest change of a Row's field that is no jump, for an image and for a shape."""
_Changes = list[tuple[int, float]]
"""The place of a number in its list, and how much it has grown."""


class FrameInterpolator:
    """Remembers each scene's last two pictures, to give the frame at any point between them."""

    def __init__(self) -> None:
        self._scenes: dict[int, _Moves] = {}
        self._paces: Sequence[Pace] = ()

    def note(self, frame: Frame, paces: Sequence[Pace]) -> None:
        """After each tick."""
        before, self._scenes, self._paces = self._scenes, {}, paces
        for pace, new in zip(paces, frame._draw_lists, strict=True):
            moves = before.get(pace.scene)
            if moves is None or (moves.new is new and pace.speed == 1):
                moves = _Moves(new, new)
            self._scenes[pace.scene] = moves if moves.new is new else _Moves(moves.new, new)

    def between(self, frame: Frame, fraction: float | None) -> Frame:
        """`fraction` is of the way to the next tick, or None if every tick is shown just once."""
        if len(self._paces) != len(frame._draw_lists):
            return frame
        lists = []
        for pace, new in zip(self._paces, frame._draw_lists, strict=True):
            moves, done = self._scenes[pace.scene], pace.progress
            if pace.speed == 1:
                done = 1 if fraction is None else fraction
            elif pace.is_running:
                done += pace.speed * (fraction or 0)
            lists.append(moves.undone(1 - done) if moves.new is new and done < 1 else new)
        return replace(frame, _draw_lists=tuple(lists))


class _Moves:
    """How far each call of a draw list has come since its counterpart in the last one."""

    def __init__(self, old: DrawList, new: DrawList) -> None:
        self._old, self.new = old, new
        self._is_paired = old is new or new.sprite_count() + len(new.commands) > MAX_CALLS
        self._columns = unpacked([], [])
        self._changes: dict[str, _Changes] = {}
        """By a Row's field."""
        self._points: _Changes = []
        self._commands: list[tuple[int, Any]] = []
        """With the old call, or with its rows' moves."""

    def undone(self, fraction: float) -> DrawList:
        if not self._is_paired:
            self._is_paired = True
            self._pair()
        new = self.new
        if not (self._changes or self._points or self._commands):
            return new
        sprites, extras = new.sprites, new.extras
        if self._changes:
            moved = {
                name: _undone(getattr(self._columns, name), changes, fraction)
                for name, changes in self._changes.items()
            }
            sprites, extras = packed(self._columns._replace(**moved))
        points, commands = _undone(new.points, self._points, fraction), new.commands.copy()
        for at, old in self._commands:
            commands[at] = commands[at][0], call_between(old, commands[at][1], fraction)
        # As the camera starts to move, its steady point is still on the way to the target.
        was, now = self._old.carried, new.carried
        axes = was and now and (was.axes[0] and now.axes[0], was.axes[1] and now.axes[1])
        carried = now._replace(axes=axes) if now and axes else None
        return new._replace(
            sprites=sprites, extras=extras, points=points, commands=commands, carried=carried
        )

    def _pair(self) -> None:
        old, new = self._old, self.new
        has_owners = bool(old.owners and new.owners)
        earlier, rows = dict(_stretches(old, has_owners)), list[tuple[range, range, bool]]()
        calls = partial(_describe_call, old), partial(_describe_call, new)
        for owner, (sprites, commands) in _stretches(new, has_owners):
            old_sprites, old_commands = earlier.get(owner, (range(0), range(0)))
            rows.append((old_sprites, sprites, isinstance(owner, int)))
            old_commands, commands = _unknown(old, old_commands), _unknown(new, commands)
            for was, now in paired(old_commands, commands, *calls):
                if has_moved(before := old.commands[was][1], new.commands[now][1]):
                    self._commands.append((now, before))
        self._pair_rows(rows)
        for at, (_, call) in enumerate(new.commands) if new.owners and new.owners.moves else ():
            if new.owners and id(call) in new.owners.moves:
                self._commands.append((at, new.owners.moves[id(call)]))
        for now, first, second in paired_views(_views(old), _views(new)):
            if has_view_moved(first, second):
                self._commands.append((now, first))

    def _pair_rows(self, stretches: list[tuple[range, range, bool]]) -> None:
        """Each says if an entity drew it. That is one thing whatever its image."""
        old = unpacked(self._old.sprites, self._old.extras)
        new = self._columns = unpacked(self.new.sprites, self.new.extras)
        old_things, things = _things(self._old, old), _things(self.new, new)
        both = (
            partial(_describe_row, self._old, old_things, old),
            partial(_describe_row, self.new, things, new),
        )
        same = [
            (was, now, things[now][0] != IMAGE)
            for old_rows, rows, is_one_thing in stretches
            for was, now in paired(old_rows, rows, *both)
            if (
                things[now][0] == old_things[was][0]
                if is_one_thing
                else things[now] == old_things[was]
            )
            and is_near((old.x[was], old.y[was]), (new.x[now], new.y[now]))
        ]
        for was, now, _ in same:
            if things[now][0] == POLYGON and old.down[was] == (length := new.down[now]):
                self._pair_corners(old.across[was], new.across[now], length)
        same = [pair for pair in same if things[pair[1]][0] != POLYGON]
        for name, limits in _LIMITS.items():
            before, after = getattr(old, name), getattr(new, name)
            for was, now, is_shape in same:
                if after[now] != before[was]:
                    change = after[now] - before[was]
                    change = short_turn(change) if name == "angle" else change
                    if abs(change) <= limits[is_shape]:
                        self._changes.setdefault(name, []).append((now, change))
                        new.look[now] = with_field(new.look[now], name)

    def _pair_corners(self, was: int, now: int, length: int) -> None:
        old, new = self._old.points, self.new.points
        if all(map(is_near, corners_in(old, was, length), corners_in(new, now, length))):
            changes = ((now + each, new[now + each] - old[was + each]) for each in range(length))
            self._points += (change for change in changes if change[1])


def _describe_call(draw_list: DrawList, at: int) -> tuple[object, object, object]:
    call = draw_list.commands[at][1]
    return (
        type(call),
        getattr(call, "color", None),
        (getattr(call, "x", None), getattr(call, "y", None)),
    )


def _describe_row(
    draw_list: DrawList, things: Sequence[object], columns: Row, at: int
) -> tuple[object, object, object]:
    look = draw_list.looks[int(columns.look[at])]
    return things[at], (look.color, look.thickness), (columns.x[at], columns.y[at])


def _undone(numbers: list[Any], changes: _Changes, fraction: float) -> list[Any]:
    numbers = numbers.copy()
    for at, change in changes:
        numbers[at] -= change * fraction
    return numbers


def _stretches(
    draw_list: DrawList, has_owners: bool
) -> Iterator[tuple[object, tuple[range, Sequence[int]]]]:
    """For each entity, and for the scene's own calls around them, its rows and its other calls."""
    marks: list[tuple[int | None, int, int]] = [
        (None, 0, 0),
        *(draw_list.owners.marks if has_owners and draw_list.owners else ()),
        (None, len(draw_list.sprites), len(draw_list.commands)),
    ]
    gaps = 0
    for (owner, sprites, commands), (_, sprites_end, commands_end) in pairwise(marks):
        gaps += owner is None
        key = f"gap {gaps}" if owner is None else owner
        rows = range(sprites // SPRITE_FIELDS, sprites_end // SPRITE_FIELDS)
        yield key, (rows, range(commands, commands_end))


def _unknown(draw_list: DrawList, places: Sequence[int]) -> Sequence[int]:
    """Without the calls whose moves are known, which need no counterpart."""
    known = draw_list.owners.moves if draw_list.owners else {}
    return [at for at in places if id(draw_list.commands[at][1]) not in known] if known else places


def _views(draw_list: DrawList) -> list[tuple[int, View]]:
    return [(at, call) for at, (_, call) in enumerate(draw_list.commands) if isinstance(call, View)]


def _things(draw_list: DrawList, columns: Row) -> list[tuple[int, str]]:
    """Each row's kind and image. The frames of one sheet are one image."""
    looks = {code: draw_list.looks[int(code)] for code in set(columns.look)}
    things = {code: (look.kind, look.image.partition("#")[0]) for code, look in looks.items()}
    return list(map(things.__getitem__, columns.look))
