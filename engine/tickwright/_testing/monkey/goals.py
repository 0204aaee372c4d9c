"""What a search is for, in a form that can travel to another process."""

from __future__ import annotations

import ast
import builtins
import inspect
import io
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from ..._game.game import Game
from ..._project.folders import file_of
from ..._storage.files import read_python
from .actions import literal

Condition = Callable[[Game], object]


class Goal(NamedTuple):
    text: str
    """What must be on the screen; or else empty, and `function` is the pickled condition."""
    function: bytes = b""
    source: str = ""
    """An expression in `game` that tests it, if it has one that stands by itself."""

    @classmethod
    def of(cls, goal: str | Condition, scene: type) -> Goal:
        if callable(goal):
            return cls("", _pickled(goal, scene), _expression(goal))
        if not isinstance(goal, str):
            raise TypeError(f"A goal is a text, or a function of the Game, not {goal!r}.")
        if not goal.strip() or len(goal.splitlines()) > 1:
            raise ValueError(f"A goal's text is a line, or a part of one, not {goal!r}.")
        return cls(goal, source=f"any({literal(goal)} in text for text in game.frame.texts)")

    def condition(self, scene: type) -> Condition:
        """For a game of that scene, which has been loaded anew."""
        if self.text:
            return lambda game: any(self.text in text for text in game.frame.texts)

        class Unpickler(pickle.Unpickler):
            def persistent_load(self, name: str) -> Any:
                module = sys.modules[scene.__module__]
                return getattr(module, name) if name else module

        condition: Condition = Unpickler(io.BytesIO(self.function)).load()
        return condition


def _pickled(function: Condition, scene: type) -> bytes:
    """What it names in the scene's file is found again by name, so that `isinstance` holds."""
    import cloudpickle

    file = file_of(scene)

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, value: object) -> str | None:
            if isinstance(value, type) and "." not in value.__qualname__:
                is_its_own = value.__module__ != "builtins" and file_of(value) == file
                return value.__name__ if is_its_own else None
            if isinstance(value, ModuleType) and getattr(value, "__file__", None) == str(file):
                return ""
            return None

    if isinstance(function, FunctionType):
        # A copy can't be found by its name, so it travels whole: its module may be a test's.
        original, parts = function, (function.__defaults__, function.__closure__)
        function = FunctionType(original.__code__, original.__globals__, None, *parts)
        function.__kwdefaults__ = original.__kwdefaults__
    data = io.BytesIO()
    try:
        Pickler(data).dump(function)
    except (pickle.PicklingError, TypeError) as error:
        raise TypeError(f"The goal can't be sent to the workers: {error}.") from None
    return data.getvalue()


def _expression(function: Condition) -> str:
    """That of a lambda, or of a function that only returns, if it needs nothing but the game."""
    if not isinstance(function, FunctionType):
        return ""
    code = function.__code__
    try:
        tree = ast.parse(read_python(Path(code.co_filename)))
    except (OSError, SyntaxError):
        return ""
    found: list[ast.expr] = []
    for node in ast.walk(tree):
        match node:
            case ast.Lambda(_, body) | ast.FunctionDef(_, _, [ast.Return(ast.expr() as body)]):
                if (node.lineno, getattr(node, "name", "<lambda>")) == (
                    code.co_firstlineno,
                    code.co_name,
                ):
                    found.append(body)
    parameters = list(inspect.signature(function).parameters)
    if len(found) != 1 or len(parameters) != 1:
        return ""
    names = [node for node in ast.walk(found[0]) if isinstance(node, ast.Name)]
    outer = {name.id for name in names} - {n.id for n in names if isinstance(n.ctx, ast.Store)}
    outer -= {*parameters}
    if outer - vars(builtins).keys() or outer & {*function.__globals__, *code.co_freevars}:
        return ""
    text = ast.unparse(found[0])
    return text if parameters == ["game"] else f"(lambda {parameters[0]}: {text})(game)"
