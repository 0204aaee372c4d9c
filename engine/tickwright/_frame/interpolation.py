"""Frames between two ticks, for slow motion or a display that is not 60 Hz. They are only shown."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from .._base.geometry import FAR, Point, near
from .calls import Call, LightCall, ManyCall, PanelCall, ShapeCall, TileLayerCall, View
from .draw_list import EXTRA_FIELDS, SPRITE_FIELDS, DrawList
from .frame import Frame
from .looks import Look
from .text_call import TextCall

JUMP = 64
"""Pixels or degrees in a tick. Whatever moves further has jumped, and is not drawn on the way."""
MAX_CALLS = 4000
"""With more, drawing between ticks would cost more time than a frame has."""
_NO_EXTRAS = 0, 0, 1, 1, 1


class Pace(NamedTuple):
    """How a scene's time is passing."""

    scene: int
    progress: float
    """Toward its next update, from 0 to 1."""
    speed: float
    is_running: bool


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
        self._sprites: list[tuple[int, float]] = []
        self._extras: list[tuple[int, float]] = []
        """Both hold the place of a number, and how much it has grown."""
        self._commands: list[tuple[int, Any]] = []
        """With the old call, or with its rows' moves."""

    def undone(self, fraction: float) -> DrawList:
        if not self._is_paired:
            self._is_paired = True
            self._pair()
        new = self.new
        if not (self._sprites or self._extras or self._commands):
            return new
        sprites, extras, commands = new.sprites.copy(), new.extras.copy(), new.commands.copy()
        for numbers, changes in ((sprites, self._sprites), (extras, self._extras)):
            for at, change in changes:
                numbers[at] -= change * fraction
        for at, old in self._commands:
            commands[at] = commands[at][0], _call_between(old, commands[at][1], fraction)
        return new._replace(sprites=sprites, extras=extras, commands=commands)

    def _pair(self) -> None:
        old, new = self._old, self.new
        has_owners = bool(old.owners and new.owners)
        earlier, places = dict(_stretches(old, has_owners)), (_extras_at(old), _extras_at(new))
        for owner, (sprites, commands) in _stretches(new, has_owners):
            old_sprites, old_commands = earlier.get(owner, (range(0), range(0)))
            # If an owner's calls changed in number, their places in its list prove nothing.
            if len(old_sprites) == len(sprites):
                for was, now in zip(old_sprites, sprites, strict=True):
                    ats = places[0].get(was), places[1].get(now)
                    self._pair_rows(was, now, *ats, is_one_thing=isinstance(owner, int))
            old_commands, commands = _unknown(old, old_commands), _unknown(new, commands)
            if len(old_commands) == len(commands):
                for was, now in zip(old_commands, commands, strict=True):
                    if _has_moved(before := old.commands[was][1], new.commands[now][1]):
                        self._commands.append((now, before))
        for at, (_, call) in enumerate(new.commands) if new.owners and new.owners.moves else ():
            if new.owners and id(call) in new.owners.moves:
                self._commands.append((at, new.owners.moves[id(call)]))
        for (_, first), (now, second) in zip(_views(old), _views(new), strict=False):
            if first != second and _is_near(first.focus, second.focus) and _is_alike(first, second):
                self._commands.append((now, first))

    def _pair_rows(
        self, was: int, now: int, old_at: int | None, new_at: int | None, is_one_thing: bool
    ) -> None:
        """An entity is one thing whatever its image, as when it is animated."""
        old, new = self._old, self.new
        (old_look, *before), (look, *after) = old.sprites[was : was + 3], new.sprites[now : now + 3]
        thing = _thing(new.looks[int(abs(look))])
        old_thing = _thing(old.looks[int(abs(old_look))])
        is_same = thing[0] == old_thing[0] if is_one_thing else thing == old_thing
        if not (is_same and _is_near(before, after)):
            return
        if before != after:
            self._sprites += (now + 1, after[0] - before[0]), (now + 2, after[1] - before[1])
        if new_at is not None:
            first = _NO_EXTRAS if old_at is None else old.extras[old_at : old_at + EXTRA_FIELDS]
            most = JUMP if thing[0] else 0.5
            for field, limit in ((1, JUMP), (2, 0.5), (3, most), (4, most)):
                change = new.extras[new_at + field] - first[field]
                change = _turn(change) if field == 1 else change
                if 0 < abs(change) <= limit:
                    self._extras.append((new_at + field, change))


def _stretches(
    draw_list: DrawList, has_owners: bool
) -> Iterator[tuple[object, tuple[range, Sequence[int]]]]:
    """For each entity, and for the scene's own calls around them, its indices in both lists."""
    marks: list[tuple[int | None, int, int]] = [
        (None, 0, 0),
        *(draw_list.owners.marks if has_owners and draw_list.owners else ()),
        (None, len(draw_list.sprites), len(draw_list.commands)),
    ]
    gaps = 0
    for (owner, sprites, commands), (_, sprites_end, commands_end) in pairwise(marks):
        gaps += owner is None
        key = f"gap {gaps}" if owner is None else owner
        yield key, (range(sprites, sprites_end, SPRITE_FIELDS), range(commands, commands_end))


def _unknown(draw_list: DrawList, places: Sequence[int]) -> Sequence[int]:
    """Without the calls whose moves are known, which need no counterpart."""
    known = draw_list.owners.moves if draw_list.owners else {}
    return [at for at in places if id(draw_list.commands[at][1]) not in known] if known else places


def _extras_at(draw_list: DrawList) -> dict[int, int]:
    """For each place in `sprites` whose row goes on, the place in `extras` where it does."""
    looks = enumerate(draw_list.sprites[::SPRITE_FIELDS])
    going_on = [row * SPRITE_FIELDS for row, look in looks if look < 0]
    return dict(zip(going_on, range(0, len(draw_list.extras), EXTRA_FIELDS), strict=True))


def _views(draw_list: DrawList) -> list[tuple[int, View]]:
    return [(at, call) for at, (_, call) in enumerate(draw_list.commands) if isinstance(call, View)]


def _thing(look: Look) -> tuple[int, str]:
    return look.kind, look.image.partition("#")[0]  # The frames of one sheet are one image.


def _turn(degrees: float) -> float:
    """The short way round."""
    return (degrees + 180) % 360 - 180


def _is_near(old: Sequence[float] | None, new: Sequence[float] | None) -> bool:
    return bool(old and new and max(map(abs, (*old, *new))) < 1e9 and math.dist(old, new) <= JUMP)


def _is_alike(old: View, new: View) -> bool:
    is_steady = 0.8 < old.zoom / new.zoom < 1.25 and abs(_turn(new.angle - old.angle)) <= JUMP
    return is_steady and (old.steady is None) == (new.steady is None)


def _has_moved(old: Call, new: Call) -> bool:
    """Whether they are one thing, in two places that are close."""
    if type(old) is not type(new) or old is new:
        return False
    if isinstance(new, ShapeCall) and isinstance(old, ShapeCall):
        is_paired = len(old.points) == len(new.points) and old.points != new.points
        return is_paired and all(map(_is_near, old.points, new.points))
    if isinstance(new, ManyCall) and isinstance(old, ManyCall):
        is_paired = old.each.image == new.each.image and len(old.packed) == len(new.packed)
        return is_paired and old != new
    if isinstance(new, _PLACED) and isinstance(old, _PLACED):
        if isinstance(new, TextCall | PanelCall) and old[0] != new[0] and old[3:] != new[3:]:
            return False
        return old != new and _is_near((old.x, old.y), (new.x, new.y))
    return False


_PLACED = TextCall, PanelCall, LightCall, TileLayerCall
_SIZES: dict[type, tuple[str, ...]] = {LightCall: ("radius",), PanelCall: ("width", "height")}


def _many_between(old: ManyCall | bytes, new: ManyCall, fraction: float) -> ManyCall:
    import numpy

    def numbers(data: bytes) -> Any:
        return numpy.frombuffer(data).clip(-FAR, FAR)

    now = numbers(new.packed)
    moves = (numbers(old) if isinstance(old, bytes) else now - numbers(old.packed)).reshape(-1, 2)
    moves[abs(moves).max(axis=1) > JUMP] = 0
    fields = {"packed": (now - moves.ravel() * fraction).tobytes()}
    for name, limit in (("angles", JUMP), ("scales", 0.5), ("opacities", 0.5)):
        before, after = getattr(old, name, None), getattr(new, name)
        if before and after and len(before) == len(after):
            change = numbers(after) - numbers(before)
            change = _turn(change) if name == "angles" else change
            fields[name] = (numbers(after) - change * (abs(change) <= limit) * fraction).tobytes()
    return new._replace(**fields)


def _call_between(old: Any, new: Any, fraction: float) -> Any:
    def back(now: Point | None, before: Point | None) -> Any:
        """By the very arithmetic of a sprite's move, so that a followed one keeps its pixel."""
        if now is None or before is None:
            return now or before
        return now[0] - (now[0] - before[0]) * fraction, now[1] - (now[1] - before[1]) * fraction

    if isinstance(new, ShapeCall):
        return new._replace(points=tuple(map(back, new.points, old.points)))
    if isinstance(new, ManyCall):
        return _many_between(old, new, fraction)
    for name in _SIZES.get(type(new), ()):
        if abs(change := near(getattr(new, name)) - near(getattr(old, name))) <= JUMP:
            new = new._replace(**{name: near(getattr(new, name)) - change * fraction})
    x, y = back((new.x, new.y), (old.x, old.y))
    if isinstance(new, View):
        new = new._replace(
            zoom=new.zoom - (new.zoom - old.zoom) * fraction,
            angle=new.angle - _turn(new.angle - old.angle) * fraction,
            **{
                name: back(getattr(new, name), getattr(old, name))
                for name in ("focus", "steady", "pivot")
            },
        )
    return new._replace(x=x, y=y)
