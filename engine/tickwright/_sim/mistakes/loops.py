"""The loop that a stuck tick is in, and whether it can ever end."""

import ast
import sys
import threading
import traceback
from collections.abc import Sequence
from types import FrameType
from typing import Any, NamedTuple

from ..._base.game_code import is_game_file
from ..._base.garbage import collector_paused
from ..engine import SimulationEngine
from .methods import is_input_call
from .source import Function, around, parent, place, source_of, within
from .values import UNKNOWN, peek

_HARMLESS = ("print", "len", "abs", "min", "max", "int", "round", "range", "str", "time.sleep")
_WAITS = ast.Await, ast.Yield, ast.YieldFrom, ast.AsyncFor, ast.AsyncWith
_WAYS_OUT = ast.Break, ast.Return, ast.Raise, *_WAITS
_UNBOUNDED = {"count", "cycle", "repeat", "iter"}
_CONCURRENT = {"threading", "_thread", "concurrent", "multiprocessing", "signal"}
_INPUT = (".keys.", ".mouse.", ".actions.")


class Whereabouts(NamedTuple):
    loop: str = ""
    """The place of the loop that is most likely to blame, if the tick is in any."""
    is_while: bool = False
    is_endless: bool = False
    may_be_endless: bool = False
    """False if each loop is a `for` over something that ends."""
    input_call: str = ""
    """The place of the `input()` that it is waiting in."""


def whereabouts(frames: Sequence[tuple[FrameType, int]]) -> Whereabouts:
    """For the game's own frames, each with its line, the outermost first."""
    loops: list[Any] = []
    endless: list[ast.While] = []
    is_caught = False
    for frame, line in frames:
        here = source_of(frame.f_code.co_filename).at(line)
        if not here:
            continue
        function: Any = next(around(here[-1], Function), None)
        for node in here[here.index(function) :] if function in here else here:
            is_caught |= isinstance(node, ast.Try) and bool(node.handlers)
            is_caught |= isinstance(node, ast.With) and "suppress" in ast.unparse(node.items[0])
            if isinstance(node, ast.While | ast.For):
                loops.append(node)
            if isinstance(node, ast.While) and not is_caught and _is_endless(node, frame):
                endless.append(node)
        for call in filter(is_input_call, within([here[-1]])):
            if frame is frames[-1][0] and getattr(call, "lineno", 0) == line:
                return Whereabouts(input_call=place(call))
    whiles = [node for node in loops if isinstance(node, ast.While)]
    doubtful = whiles or [node for node in loops if _may_go_on(node)]
    blamed = endless[-1:] or doubtful or loops
    return Whereabouts(
        place(blamed[0]) if blamed else "", bool(whiles), bool(endless), bool(doubtful)
    )


def _may_go_on(loop: ast.For) -> bool:
    """As over `itertools.count()`, or over a list that something in the file adds to."""
    match loop.iter:
        case ast.Call(ast.Name("range" | "sorted" | "list" | "tuple" | "reversed")):
            return False
    grown = set()
    for node in ast.walk(next(around(loop, ast.Module))):
        match node:
            case ast.Attribute(owner, "append" | "extend" | "insert") | ast.AugAssign(owner):
                grown.add(_last_name(owner))
    names = set(map(_last_name, ast.walk(loop.iter))) - {None}
    return bool(names & (_UNBOUNDED | grown))


def _last_name(node: ast.AST) -> str | None:
    return getattr(node, "attr", None) or getattr(node, "id", None)


def _has_company(loop: ast.While, frame: FrameType) -> bool:
    """Whether another thread or a signal's handler may change the game's variables."""
    for node in ast.walk(next(around(loop, ast.Module))):
        match node:
            case ast.alias(name) | ast.ImportFrom(str(name)) if name.split(".")[0] in _CONCURRENT:
                return True
    with collector_paused():  # As in the watchdog, which says why.
        tops = (top for n, top in sys._current_frames().items() if n != threading.get_ident())
        stacks = [[f for f, _ in traceback.walk_stack(top)] for top in tops]
    return any(
        frame not in stack and is_game_file(each.f_code.co_filename)
        for stack in stacks
        for each in stack
    )


def _is_endless(loop: ast.While, frame: FrameType) -> bool:
    """True only where that is plain to see."""
    body = list(within(loop.body))
    calls = [ast.unparse(node.func) for node in body if isinstance(node, ast.Call)]
    if any(name.rpartition(".")[2] in ("exit", "quit", "input", "next") for name in calls):
        return False
    engines = [
        name for name, value in frame.f_locals.items() if isinstance(value, SimulationEngine)
    ]
    changed = {
        _last_name(node)
        for node in body
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    }
    only_draws = not _has_company(loop, frame) and all(
        name in _HARMLESS or _is_engines(name, engines, (".draw", ".fill", *_INPUT))
        for name in calls
    )

    def is_fixed(node: ast.AST) -> bool:
        """Whether it stays the same for as long as the tick lasts."""
        match node:
            case ast.Call(func, args):
                return _is_engines(ast.unparse(func), engines, _INPUT) and all(map(is_fixed, args))
            case ast.Attribute() if _is_engines(ast.unparse(node), engines, (".tick", *_INPUT)):
                return True
            case ast.Name(name) | ast.Attribute(ast.Name(), name):
                return only_draws and not {name, None} & changed and _is_plain(node, frame)
            case ast.Constant():
                return True
            case ast.UnaryOp() | ast.BoolOp() | ast.Compare() | ast.BinOp():
                parts = ast.iter_child_nodes(node)
                return all(is_fixed(part) for part in parts if isinstance(part, ast.expr))
        return False

    def can_leave(node: ast.AST) -> bool:
        if isinstance(node, ast.Break) and next(around(node, ast.While | ast.For)) is not loop:
            return False
        # It would have been taken by now.
        is_shut = (branch := parent(node)) in loop.body and isinstance(branch, ast.If)
        return isinstance(node, _WAYS_OUT) and not (is_shut and is_fixed(branch.test))

    return is_fixed(loop.test) and not any(can_leave(n) for n in body if hasattr(n, "parent"))


def _is_engines(written: str, engines: list[str], parts: tuple[str, ...]) -> bool:
    return written.startswith(tuple(engine + part for engine in engines for part in parts))


def _is_plain(node: ast.AST, frame: FrameType) -> bool:
    """A number or the like in a variable or a field, and not what a property works out."""
    names = {**frame.f_globals, **frame.f_locals}
    if isinstance(node, ast.Attribute):
        owner = getattr(node.value, "id", "")
        value = peek(names.get(owner, UNKNOWN), node.attr) if owner == "self" else UNKNOWN
    else:
        value = names.get(getattr(node, "id", ""), UNKNOWN)
    return type(value) in (bool, int, float, str, type(None))
