"""Reading a game's state as named values, with no help from the game and no effect on it."""

import enum
import marshal
import math
import sys
import zlib
from collections import deque
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from itertools import islice
from types import ModuleType
from typing import Any, NamedTuple, TypeAlias

from ..._frame.calls import WidgetsStart
from ..._frame.frame import draw_lists_of
from ..._kit.widgets.base import Widget
from ..._session.session import Session
from ..._sim.context import context_of

Value: TypeAlias = bool | int | float | str | bytes | None
"""Bytes are a digest of something larger."""
Room: TypeAlias = tuple[Value, ...]

SCENE_TICK = "tick"
MAX_VALUES = 400
_MAX_DEPTH = 5
_MAX_MEMBERS = 48
_MAX_FIELDS = 64
_MAX_DIGESTED = 4096
_ATOMS = frozenset((bool, int, float, str, type(None)))
_NUMBERS = (int, float)
_BAGS = ("SimpleNamespace", "Entity", "Actor")
"""Classes that games hang their own fields on."""
_SETTINGS = ("slider", "checkbox", "choice")


class Avatar(NamedTuple):
    """The two values that say where the player is."""

    x: str
    y: str
    cell: int
    """How far apart two places must be to count as two."""
    signs: tuple[int, int]
    """Whether each goes up or down with Right and with Down, or is 0 if no key leads that way."""
    rooms: tuple[str, ...] = ()
    """The values that say which room it is in, where each room has the same coordinates."""

    @property
    def can_travel(self) -> bool:
        """Whether keys lead every way, as they don't in a platformer."""
        return all(self.signs)

    def is_jump(self, start: tuple[float, float], end: tuple[float, float], ticks: int) -> bool:
        """Whether that is further than it could have walked."""
        return math.dist(start, end) > self.cell * (6 + ticks / 4)

    def room(self, values: Mapping[str, Value]) -> Room:
        return tuple(map(values.get, self.rooms))

    def point(self, values: Mapping[str, Value]) -> tuple[float, float] | None:
        x, y = values.get(self.x), values.get(self.y) or 0
        return (x, y) if isinstance(x, _NUMBERS) and isinstance(y, _NUMBERS) else None


class Observation:
    """Values are named as in "Play.hero.lives". Things of one class in a list count together."""

    def __init__(self, session: Session, is_own_file: Callable[[object], bool]) -> None:
        self.values: dict[str, Value] = {}
        self.points: dict[str, list[tuple[float, float]]] = {}
        """Where things are, by the name of the thing or of its list."""
        self._is_own_file = is_own_file
        self._is_own: dict[type, bool] = {}
        self._seen: set[int] = set()
        self._pending: deque[tuple[str, Any, int]] = deque()
        self._read_roots(session)
        while self._pending and len(self.values) < MAX_VALUES:
            # The nearest come first, so that `scene.hero` is the hero's name.
            with suppress(Exception):  # A game's own property or container may fail.
                self._read(*self._pending.popleft())

    def _read_roots(self, session: Session) -> None:
        modules: dict[str, ModuleType | None] = {}
        for entry in reversed(session.stack.entries):
            scene = entry.engine.scene
            name = type(scene).__name__
            self._seen.add(id(scene))
            if hasattr(type(scene), "__checksum__"):  # As a Pygame Zero program's globals are.
                self._read_fields(name, _variables(scene.__checksum__()), 0)
            elif self._owns(type(scene)):
                self._read_fields(name, _fields(scene), 0)
                modules[type(scene).__module__] = sys.modules.get(type(scene).__module__)
            for frame in context_of(entry.engine).script_frames()[:4]:
                if self._is_own_file(frame.f_code.co_filename):
                    fields = {"line": str(frame.f_lineno)}
                    fields |= {k: v for k, v in frame.f_locals.items() if not hasattr(v, "update")}
                    self._read_fields(f"{name}.{frame.f_code.co_name}()", fields, _MAX_DEPTH - 1)
        self.values[SCENE_TICK] = session.stack.entries[-1].engine.tick
        self._read_fields("shared", session.stack.shared_state.shared, 0)
        for module in filter(None, modules.values()):
            self._read_globals(module, may_follow=True)
        for _, call in draw_lists_of(session.frame)[-1].commands:
            for state in call.states if type(call) is WidgetsStart else ():
                if state.kind in _SETTINGS:
                    self.values[f"widget {state.label}"] = state.value

    def _read_globals(self, module: ModuleType, *, may_follow: bool) -> None:
        self._read_fields("global" if may_follow else module.__name__, _variables(vars(module)), 0)
        for value in vars(module).values() if may_follow else ():
            if isinstance(value, ModuleType) and self._is_own_file(vars(value).get("__file__")):
                self._read_globals(value, may_follow=False)

    def _owns(self, kind: type) -> bool:
        if kind not in self._is_own:
            file = getattr(sys.modules.get(kind.__module__), "__file__", None)
            # Some of a game's modules are in sys.modules only while a tick runs.
            is_hidden = kind.__module__ == "__main__" or kind.__module__ not in sys.modules
            self._is_own[kind] = is_hidden or self._is_own_file(file) or kind.__name__ in _BAGS
        return self._is_own[kind]

    def _read_fields(self, owner: str, fields: Mapping[Any, Any], depth: int) -> None:
        for field, value in islice(fields.items(), _MAX_FIELDS):
            if type(value) in _ATOMS:
                self.values[f"{owner}.{field}"] = _short(value)
            elif depth < _MAX_DEPTH:
                self._pending.append((f"{owner}.{field}", value, depth + 1))

    def _read(self, name: str, value: Any, depth: int) -> None:
        if isinstance(value, enum.Enum):
            self.values[name] = value.name
        elif hasattr(value, "dtype"):
            if not value.ndim:
                self.values[name] = _short(float(value))
            elif value.size <= _MAX_DIGESTED:
                self.values[name] = _digest(value.tobytes())
        elif id(value) in self._seen:
            pass
        elif self._owns(type(value)) and not isinstance(value, Collection):
            self._seen.add(id(value))
            self._read_fields(name, _own_fields(value), depth)
            self._read_point(name, value)
        elif self._read_point(name, value) and type(value) is not dict:
            self._seen.add(id(value))
        elif isinstance(value, dict | list | tuple | set | frozenset | deque):
            # The scene's objects wait their turn, so that those with names of their own get them.
            if depth == 1 and name.endswith("__objects"):
                self._pending.append((name, value, 2))
            else:
                self._read_container(name, value, depth)

    def _read_point(self, name: str, value: Any) -> bool:
        if point := _point(value):
            self.values[f"{name}.x"], self.values[f"{name}.y"] = point
            self.points[name] = [point]
        return point is not None

    def _read_container(self, name: str, container: Any, depth: int) -> None:
        is_dict, is_set = isinstance(container, dict), isinstance(container, set | frozenset)
        if is_dict and 0 < len(container) <= 24 and all(type(key) is str for key in container):
            self._read_fields(name, container, depth)
            return
        self.values[f"{name} size"] = len(container)
        if len(container) > (_MAX_MEMBERS if is_set else _MAX_DIGESTED):
            return
        members = list(container.values() if is_dict else container)
        if is_set:  # Its order differs from process to process.
            members = sorted(members, key=repr) if _plain_digest(members) else []
        is_records = bool(members) and type(members[0]) is dict
        if not is_records and (digest := _plain_digest(members)):
            self.values[name] = digest
            self._read_plain_members(name, list(container) if is_dict else members)
        else:
            self._read_crowds(name, members, depth)
            if is_dict and len(container) <= _MAX_MEMBERS:  # As things are kept by their cells.
                self.points[name] = list(filter(None, map(_point, container)))

    def _read_plain_members(self, name: str, members: list[Any]) -> None:
        if len(members) <= 12:  # As what is in a bag.
            self.values.update(
                (f"{name} has {m}", True) for m in members if type(m) is str and 1 < len(m) <= 24
            )
        if members and len(members) <= _MAX_MEMBERS and _point(members[0]):
            self._read_point(f"{name}[0]", members[0])
            self._read_point(f"{name}[-1]", members[-1])
            self.points.pop(f"{name}[0]")
            self.points.pop(f"{name}[-1]", None)
            self.points[name] = list(filter(None, map(_point, members)))

    def _read_crowds(self, name: str, members: list[Any], depth: int) -> None:
        crowds: dict[type, list[Any]] = {}
        for member in members:
            if id(member) not in self._seen:
                crowds.setdefault(type(member), []).append(member)
        for kind, crowd in crowds.items():
            label = f"{name}[{kind.__name__}]"
            self.values[f"{label} size"] = len(crowd)
            if len(crowd) == 1 and (name.endswith("__objects") or _point(crowd[0])):
                self._pending.append((label, crowd[0], depth))
            elif kind is list:  # A board of the game's objects.
                self._read_crowds(label, [item for row in crowd for item in row], depth + 1)
            else:
                self.points[label] = list(filter(None, map(_point, crowd[:_MAX_MEMBERS])))
                if self._owns(kind) or kind is dict:
                    self._read_columns(label, crowd[:_MAX_MEMBERS])

    def _read_columns(self, name: str, crowd: list[Any]) -> None:
        """One value for each field that the crowd has."""
        read = dict.get if type(crowd[0]) is dict else getattr
        for field in islice(crowd[0] if read is dict.get else _fields(crowd[0]), 16):
            column = [_brief(read(member, field, None)) for member in crowd]
            is_alike = column.count(column[0]) == len(column)
            data = marshal.dumps(column[:1] if is_alike else column, 2)
            self.values[f"{name}.{field} of all"] = _digest(data)


def last_part(name: str) -> str:
    """As "bag size", of the value named "Castle.hero.bag size"."""
    return name.rpartition(".")[2]


def _variables(namespace: object) -> dict[str, Any]:
    """A module's globals, without its constants, functions and imports."""
    return {
        name: value
        for name, value in (namespace.items() if isinstance(namespace, dict) else ())
        if not (str(name).isupper() or str(name).startswith("__"))
        and not (callable(value) or isinstance(value, ModuleType))
    }


def _own_fields(thing: object) -> Mapping[str, Any]:
    """Without the engine's. Most of a widget's are those, and about its look."""
    fields = _fields(thing)
    if isinstance(thing, Widget):
        return {name: v for name, v in fields.items() if name[0] != "_" and name != "lines"}
    return {name: v for name, v in fields.items() if not name.startswith("_Entity__")}


def _fields(thing: object) -> Mapping[str, Any]:
    if hasattr(thing, "__dict__"):
        return vars(thing)
    names = (name for kind in type(thing).__mro__ for name in vars(kind).get("__slots__", ()))
    return {name: getattr(thing, name, None) for name in names}


def _point(value: Any) -> tuple[float, float] | None:
    """Of a pair of numbers, or of anything with an x and a y or a position."""
    if type(value) is dict:
        x, y = value.get("x"), value.get("y")
    elif type(value) in (tuple, list):
        x, y = value if len(value) == 2 else (None, None)
    else:
        if not hasattr(value, "x"):
            value = getattr(value, "position", None) or getattr(value, "pos", None)
            if type(value) in (tuple, list):
                return _point(value)
        x, y = getattr(value, "x", None), getattr(value, "y", None)
    if isinstance(x, _NUMBERS) and isinstance(y, _NUMBERS) and abs(x) + abs(y) < 1e12:
        return (x if type(x) is int else float(x)), (y if type(y) is int else float(y))
    return None


def _short(value: Any) -> Value:
    kind = type(value)
    if kind is str and len(value) > 60:
        return _digest(value.encode(errors="surrogatepass"))
    if kind in _NUMBERS and not -1e15 < value < 1e15:
        return "beyond all bounds"
    return value  # type: ignore[no-any-return]


def _brief(value: Any) -> Any:
    if type(value) in _ATOMS:
        return value
    if isinstance(value, enum.Enum):
        return value.name
    if type(value) is tuple and _point(value):
        return _point(value)
    return len(value) if type(value) in (list, dict, set) else None


def _plain_digest(members: list[Any]) -> bytes | None:
    """None unless all that is in them is of Python's own simple types."""
    try:
        return _digest(marshal.dumps(members, 2))
    except ValueError:
        return None


def _digest(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)
