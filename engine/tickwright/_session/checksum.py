"""A digest of a game's state that is equal in every process."""

import array
import enum
import hashlib
import numbers
import random
import sys
import types
from collections import deque
from collections.abc import Iterable, Iterator, KeysView, Mapping
from datetime import date, time, timedelta
from itertools import islice
from pathlib import PurePath
from typing import Any, TypeAlias

from .._base.optional import is_pygame
from .._frame.calls import TileLayerCall
from .._sim.engine import SimulationEngine
from .._sim.scene import Scene

Trail: TypeAlias = "tuple[Trail, object] | None"
"""The way to a value, last step first. A step is ".name" or, in a 1-tuple, an index or a key."""
Parts: TypeAlias = list[tuple[object, Any]]

_ATOMS = (type(None), bool, float, str, bytes)
_BY_REPR = (numbers.Number, range, slice, date, time, timedelta, array.array, bytearray)
_BY_ITEMS = ("Rect", "FRect", "Vector2", "Vector3", "Color")
_OPAQUE = (type, types.ModuleType, types.FunctionType, types.MethodType)
_PYMUNK = {
    "Space": ("gravity", "damping", "bodies", "shapes", "constraints"),
    "Body": ("position", "velocity", "angle", "angular_velocity", "force", "torque", "mass"),
    "Circle": ("body", "friction", "elasticity", "sensor", "radius", "offset"),
    "Shape": ("body", "friction", "elasticity", "sensor", "bb"),
    "Constraint": ("a", "b", "max_force", "impulse"),
}
_PREVIEW_LENGTH = 300


def digest(roots: Mapping[str, Any]) -> str:
    hasher = hashlib.blake2b(digest_size=16)
    for _, token in walk(roots):
        hasher.update(token.encode(errors="surrogatepass") + b"\0")
    return hasher.hexdigest()


def walk(roots: Mapping[str, Any]) -> Iterator[tuple[Trail, str]]:
    """A token for each value that the roots reach, in an order that no hash seed changes."""
    seen: dict[int, tuple[int, object]] = {}
    pending: list[tuple[Trail, Any]] = [
        ((None, name), roots[name]) for name in reversed(list(roots))
    ]
    # Sets come last, when most of their members have a number that can order them.
    sets: deque[tuple[Trail, Any]] = deque()
    while pending or sets:
        if not pending:
            trail, members = sets.popleft()
            ordered = sorted(members, key=lambda member: _preview(member, seen))
            pending.extend(((trail, ("member",)), member) for member in reversed(ordered))
            continue
        trail, value = pending.pop()
        if id(value) in seen:
            yield trail, f"object #{seen[id(value)][0]} again"
            continue
        token, parts = _describe(value)
        yield trail, token
        # Whether equal tuples are one object is up to the interpreter, so they get no number.
        if parts is not None and not isinstance(value, tuple | frozenset):
            seen[id(value)] = len(seen), value
        if isinstance(value, set | frozenset):
            sets.append((trail, value))
        pending.extend(((trail, step), part) for step, part in reversed(parts or ()))


def spell(trail: Trail) -> str:
    steps = []
    while trail is not None:
        trail, step = trail
        steps.append(f"[{step[0]!r}]" if isinstance(step, tuple) else str(step))
    return "".join(reversed(steps))


def _preview(value: object, seen: dict[int, tuple[int, object]]) -> list[str]:
    """The start of a value's description, which is enough to sort by."""
    tokens: list[str] = []
    pending = deque([value])
    while pending and len(tokens) < _PREVIEW_LENGTH:
        value = pending.popleft()
        if id(value) in seen:
            tokens.append(f"#{seen[id(value)][0]}")
            continue
        token, parts = _describe(value)
        if isinstance(value, set | frozenset):
            token += str(sorted(_describe(member)[0] for member in value))
        tokens.append(token)
        pending.extend(part for _, part in islice(parts or (), _PREVIEW_LENGTH))
    return tokens


def _describe(value: Any) -> tuple[str, Parts | None]:
    """A token for the value itself, and the values in it (None if it has no inside)."""
    kind = type(value)
    if kind in _ATOMS:
        return repr(value), None
    if kind is int:
        return repr(value) if value.bit_length() < 2000 else hex(value), None
    name = kind.__qualname__
    if isinstance(value, enum.Enum):
        return f"{name}.{value.name}", None
    if isinstance(value, TileLayerCall):
        return f"map {value.stack.key} {value[1:]}", None
    if isinstance(value, SimulationEngine):
        return "SimulationEngine", None
    if isinstance(value, _OPAQUE):
        return f"class {value.__qualname__}" if isinstance(value, type) else name, None
    if isinstance(value, _BY_REPR + _ATOMS):
        return f"{name} {value!r}", None
    if is_pygame(value, *_BY_ITEMS):
        return f"{name}{tuple(value)!r}", None
    if isinstance(value, PurePath):
        return (
            f"path to {value.name}",
            None,
        )  # The folders differ from one copy of a game to the next.
    if isinstance(value, random.Random):
        return f"{name} {_short_hash(repr(value.getstate()).encode())}", None
    if kind.__module__.startswith("numpy"):
        return _describe_numpy(value)
    token, parts = _describe_container(value, name)
    return token, parts + _hidden_state(value)


def _hidden_state(value: Any) -> Parts:
    """What an object keeps outside its attributes: a grid's cells, or pymunk's state in C."""
    if hasattr(type(value), "__checksum__"):
        return [(".state", value.__checksum__())]
    if pymunk := sys.modules.get("pymunk"):
        for kind, names in _PYMUNK.items():
            if isinstance(value, getattr(pymunk, kind, ())):
                parts = [(f".{name}", getattr(value, name)) for name in names]
                # Its collections are views of dicts, in the order that they were added to.
                return [(n, list(v) if isinstance(v, KeysView) else v) for n, v in parts]
    return []


def _describe_container(value: Any, name: str) -> tuple[str, Parts]:
    parts: Parts = []
    if isinstance(value, Mapping):
        items = list(value.items())
        if all(isinstance(key, str) for key, _ in items):
            items.sort(key=lambda item: item[0])
        for key, item in items:
            step = (key if isinstance(key, str | int) else "key",)
            parts += [(step, key), (step, item)]
    elif isinstance(value, tuple) and hasattr(value, "_fields"):
        parts = [(f".{field}", item) for field, item in zip(value._fields, value, strict=True)]
    elif isinstance(value, list | tuple | deque):
        parts = [((index,), item) for index, item in enumerate(value)]
    if isinstance(value, Mapping | list | tuple | deque | set | frozenset):
        name = f"{name} of {len(value)}"
    attributes = sorted(_public_attributes(value), key=lambda attribute: attribute[0])
    if attributes:
        name = f"{name} with {', '.join(key for key, _ in attributes)}"
    return name, parts + [(f".{key}", item) for key, item in attributes]


def _public_attributes(value: object) -> Iterable[tuple[str, Any]]:
    attributes = dict(getattr(value, "__dict__", ()))
    for ancestor in type(value).__mro__:
        if "__slots__" in vars(ancestor):
            for name, member in vars(ancestor).items():
                if isinstance(member, types.MemberDescriptorType) and hasattr(value, name):
                    attributes[name] = getattr(value, name)
    if isinstance(value, Scene):
        attributes["objects"] = value.objects
    return ((name, item) for name, item in attributes.items() if not str(name).startswith("_"))


def _describe_numpy(value: Any) -> tuple[str, Parts | None]:
    if hasattr(value, "bit_generator"):
        return f"generator {_short_hash(repr(value.bit_generator.state).encode())}", None
    if not hasattr(value, "tobytes"):
        return type(value).__qualname__, None
    token = f"array {value.dtype} {value.shape}"
    if value.dtype.hasobject:
        return token, [(".tolist()", value.tolist())]
    return f"{token} {_short_hash(value.tobytes())}", None


def _short_hash(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=8).hexdigest()
