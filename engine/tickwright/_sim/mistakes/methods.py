"""Methods that nothing calls, and calls that don't do what they seem to."""

import ast
import inspect
from collections.abc import Iterator
from functools import lru_cache
from types import FunctionType, MethodType
from typing import Any

from ..._input.state import Keys, Mouse
from ..entity import Entity
from ..hints import ASK_INSTEAD
from ..scene import Scene
from .source import Function, Source, around, definition_of, own_functions, parent, within
from .suspect import Hint, Suspect
from .values import UNKNOWN, Values

_DRAW = "Draw in `update(self, engine)`, which runs in every tick"
_KEYS = 'Ask for keys in `update(self, engine)`, as in `if engine.keys.pressed("space"):`'
_MOUSE = "Ask for the mouse in `update(self, engine)`, as in `if engine.mouse.pressed():`"
_SETUP = "Set things up in `start(self, engine)`"
_INIT = "Its name is `__init__`, with two underscores on each side"
_ELSEWHERE = {
    name: advice
    for advice, names in {
        _DRAW: "draw render paint display show",
        "What happens in every tick goes in `update(self, engine)`": "tick step act loop process",
        _KEYS: "keydown keyup keypress keypressed keyrelease keyreleased event events input "
        "handleevent handleevents handleinput handlekeys processinput",
        _MOUSE: "mousedown mouseup mousemove mousemotion mousepress mousepressed mouserelease "
        "click clicked mouseclick mouseclicked",
        _SETUP: "setup init initialize initialise load create ready begin enter",
        "To act when a scene above has closed, write `await engine.push(...)` in a script, and "
        "then carry on": "resume resumed",
    }.items()
    for name in names.split()
}
"""What other engines call for you, without "on" and underscores."""
_EVERYDAY_WORDS = {
    *("display", "show", "step", "act", "process", "event", "events", "input", "click", "clicked"),
    *("load", "create", "ready", "begin", "enter"),
}
"""In a scene that has the real hook as well, these are more likely for a test or for later."""
_BLOCKS = "view", "parallax", "clip", "blend", "lighting", "canvas"
_NEARLY_INIT = (
    "_init_",
    "__init",
    "init__",
    "_init__",
    "__init_",
    "___init___",
    "__int__",
    "__innit__",
)


def uncalled_hook(suspect: Suspect) -> Iterator[Hint]:
    if any(map(_is_foreign, suspect.kind.__mro__)):
        return  # A widget, or another library's class, may call anything.
    for method in suspect.methods:
        name, takes = method.__name__, method.__code__.co_argcount
        advice = _ELSEWHERE.get(name.lower().replace("_", "").removeprefix("on"))
        if name in _NEARLY_INIT:
            is_conversion = name == "__int__" and _returns_a_value(method)
            advice = None if is_conversion else _INIT
        elif name.startswith("_"):
            continue
        elif not suspect.is_scene:
            # An object's `load` or `clicked` may well be meant for later.
            is_hook = name.startswith("on_") or name.lower() in ("draw", "render")
            is_idle = not suspect.own("update") and name in ("act", "tick", "step")
            advice = advice if (is_hook and advice != _SETUP) or is_idle else None
            if name == "start" and takes == 2:
                advice = "Only a scene has `start`. Set an object up in its `__init__`"
        elif name in _EVERYDAY_WORDS and suspect.own("start" if advice == _SETUP else "update"):
            continue
        node = advice and definition_of(method.__code__)
        if node and not node.decorator_list and not _is_called(suspect, method):
            yield Hint(node, f"Nothing calls {suspect.name}.{name}. {advice}.")


def misindented_hook(suspect: Suspect) -> Iterator[Hint]:
    for name in ("start", "update") if suspect.is_scene else ():
        if suspect.own(name) or any(type(use) is ast.Name for use in suspect.code.mentions(name)):
            continue
        for node in suspect.code.definitions(name):
            is_method = [each.arg for each in node.args.args[:1]] == ["self"]
            scope: Any = next(around(node, ast.ClassDef | Function), None)
            if is_method and not (node.decorator_list or isinstance(scope, ast.ClassDef)):
                yield Hint(
                    node,
                    f"This `{name}` is not a method, so nothing calls it. "
                    "Indent it one step further than `class`.",
                )


def _is_foreign(kind: type) -> bool:
    functions = [member for member in vars(kind).values() if type(member) is FunctionType]
    is_written_elsewhere = any(not f.__code__.co_filename.startswith("<") for f in functions)
    is_own = kind in (Scene, Entity) or any(own_functions(functions))
    return is_written_elsewhere and not is_own and kind.__module__ not in ("typing", "abc")


def _returns_a_value(method: FunctionType) -> bool:
    node = definition_of(method.__code__)
    return not node or any(isinstance(n, ast.Return | ast.Raise) for n in within(node.body))


def _is_called(suspect: Suspect, method: FunctionType) -> bool:
    name = method.__name__
    values = suspect.values(method)
    for use in suspect.code.mentions(name):  # As in `update = draw`, or in a table of methods.
        if isinstance(use, ast.Name) and isinstance(use.ctx, ast.Load):
            scope: Any = next(around(use, ast.ClassDef | Function), None)
            if isinstance(scope, ast.ClassDef):
                return True
    for node in suspect.code.reads(name):
        if isinstance(node, ast.Constant):
            return True
        owner = values.of(node.value)
        if owner is UNKNOWN:
            function: Function | None = next(around(node, Function), None)
            is_within = function and function.name == name and values.is_own(node)
            if not is_within and _could_take(method, node):
                return True
        elif isinstance(owner, suspect.kind | type) or (
            not suspect.is_scene and owner is not suspect.engine
        ):
            return True
    # A name may be put together, as in getattr(self, "on_" + event).
    lookups = (parent(node) for node in suspect.code.mentions("getattr"))
    return any(
        isinstance(call, ast.Call) and not all(type(a) is ast.Constant for a in call.args[1:2])
        for call in lookups
    )


def _could_take(method: FunctionType, use: ast.Attribute) -> bool:
    """`e.draw(image, x, y)` is no call of `draw(self, engine)`."""
    call, code = parent(use), method.__code__
    if not (isinstance(call, ast.Call) and call.func is use) or code.co_flags & inspect.CO_VARARGS:
        return True
    return len(call.args) <= code.co_argcount


def drawing_in_start(suspect: Suspect) -> Iterator[Hint]:
    if suspect.is_scene and (start := suspect.own("start")):
        for call in _drawn_only_by(suspect, *start, [start[0]]):
            yield Hint(
                call,
                "What is drawn in `start` is gone after one tick, since each tick begins with an "
                f"empty picture. {_DRAW}.",
            )


def _drawn_only_by(
    suspect: Suspect, function: Function, values: Values, reached: list[Function]
) -> Iterator[ast.Call]:
    for node in within(function.body):
        if not isinstance(node, ast.Call):
            continue
        called = values.of(node.func)
        if type(called) is MethodType and called.__self__ is suspect.engine:
            if called.__name__.startswith(("draw", "fill")):
                yield node
            continue
        for helper in own_functions([getattr(called, "__func__", called)]):
            inner = definition_of(helper.__code__)
            if not isinstance(inner, ast.FunctionDef) or inner in reached or inner.name == "update":
                continue
            uses = suspect.code.mentions(inner.name)
            if all(next(around(use, Function | ast.Lambda), None) in reached for use in uses):
                yield from _drawn_only_by(suspect, inner, suspect.values(helper), [*reached, inner])


def missing_call(suspect: Suspect) -> Iterator[Hint]:
    for source, values in suspect.files():
        for node in _bare_names(source):
            value = values.of(node)
            if type(value) in (MethodType, FunctionType) and _is_always_that(suspect, node, value):
                written = _as_assigned(node)
                if value.__name__ != written.rpartition(".")[2]:
                    written = f"engine.{type(value.__self__).__name__.lower()}.{value.__name__}"
                is_alone = isinstance(parent(node), ast.Expr)
                effect = "this line does nothing" if is_alone else "its answer is never asked for"
                yield Hint(
                    node,
                    f"`{written}` is not called, so {effect}. Write {written}(){_wanted(value)}.",
                )


@lru_cache(maxsize=32)
def _bare_names(source: Source) -> list[ast.expr]:
    """Those that are tested, or are a whole line of a function."""
    return [
        node
        for node in source.all(ast.Attribute, ast.Name)
        if _is_tested(node) or (type(parent(node)) is ast.Expr and any(around(node, Function)))
    ]


def _is_tested(node: ast.AST) -> bool:
    match holder := parent(node):
        case ast.If() | ast.While() | ast.IfExp() | ast.Assert():
            return holder.test is node
        case ast.comprehension():
            return node in holder.ifs
        case ast.BoolOp():
            return _is_tested(holder)
        case ast.UnaryOp(ast.Not()):
            return True
        case ast.Compare(left, [_], [ast.Constant(value)]):
            return left is node and value is not None
    return False


def _as_assigned(node: ast.expr) -> str:
    """For a local variable, what it was given."""
    function: Function
    for function in around(node, Function) if isinstance(node, ast.Name) else ():
        for each in within(function.body):
            if isinstance(each, ast.Assign) and ast.unparse(each.targets[0]) == ast.unparse(node):
                return ast.unparse(each.value)
    return ast.unparse(node)


def _is_always_that(suspect: Suspect, node: ast.expr, value: Any) -> bool:
    """As against a field that holds a callback now, and None at another time."""
    name = _as_assigned(node).rpartition(".")[2]
    if value.__name__ != name:
        # As after self.clicked = engine.mouse.pressed
        is_input = isinstance(getattr(value, "__self__", None), Keys | Mouse)
        uses = suspect.code.reads(name)
        return is_input and bool(uses) and all(map(_is_tested, uses))
    if not any(own_functions([getattr(value, "__func__", value)])):
        return isinstance(value, MethodType) and hasattr(type(value.__self__), name)
    return not any(
        isinstance(getattr(use, "ctx", None), ast.Store) for use in suspect.code.mentions(name)
    )


def _wanted(function: Any) -> str:
    parameters = inspect.signature(function).parameters.values()
    needed = [
        p.name for p in parameters if p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD
    ]
    return f", with the {' and the '.join(needed)} between the brackets" if needed else ""


def either_key(suspect: Suspect) -> Iterator[Hint]:
    for call, values in suspect.calls:
        names: list[ast.expr] = []
        match call.args[:1], parent(call):
            case [ast.BoolOp(_, [ast.Constant(str()), *_] as names) as joint], _:
                pass
            case [first], ast.BoolOp(_, [left, ast.Constant(str()) as second]) as joint if (
                left is call and _is_tested(joint)
            ):
                names = [first, second]
        if names and isinstance(getattr(values.of(call.func), "__self__", None), Keys):
            word = "or" if isinstance(joint.op, ast.Or) else "and"
            calls = (f"{ast.unparse(call.func)}({ast.unparse(name)})" for name in names)
            yield Hint(call, f"Each key needs its own question. Write {f' {word} '.join(calls)}.")


def unstarted_script(suspect: Suspect) -> Iterator[Hint]:
    for call, values in suspect.calls:
        called = values.of(call.func) if isinstance(parent(call), ast.Expr) else None
        if type(called) in (MethodType, FunctionType) and inspect.iscoroutinefunction(called):
            written = ast.unparse(call)
            yield Hint(
                call,
                f"Calling an `async def` does not start it. Write engine.spawn({written}), "
                f"or in another script, await {written}.",
            )


def block_without_with(suspect: Suspect) -> Iterator[Hint]:
    for call, values in suspect.calls:
        called = values.of(call.func) if isinstance(parent(call), ast.Expr) else None
        is_engines = type(called) is MethodType and called.__self__ is suspect.engine
        if is_engines and getattr(called, "__name__", "") in _BLOCKS:
            yield Hint(
                call,
                f"This does nothing by itself. Write `with {ast.unparse(call)}:`, and indent the "
                "draw calls that it is for.",
            )


def terminal_input(suspect: Suspect) -> Iterator[Hint]:
    for call, values in suspect.calls:
        if is_input_call(call) and values.of(call.func) is UNKNOWN:
            yield Hint(call, ASK_INSTEAD)


def is_input_call(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "input"
