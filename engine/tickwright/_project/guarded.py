"""Reading the `run(...)` call that importing a file skips, as under `if __name__ == "__main__"`."""

import ast
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeGuard

from .._sim.scene import Scene
from .launching import Launch


class _UnknownError(Exception):
    pass


def guarded_launch(tree: ast.Module, namespace: dict[str, Any]) -> Launch | None:
    """That of the first call that Python would come to, or else of any."""
    names = dict(namespace)
    for node in _reached(list(filter(is_main_guard, tree.body)), _functions(tree)):
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                try:
                    names[name] = _value(value, names)
                except _UnknownError:
                    names.pop(name, None)
        if launch := _launch(node, names):
            return launch
    return next(filter(None, (_launch(node, namespace) for node in ast.walk(tree))), None)


def is_main_guard(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and "__main__" in ast.unparse(node.test)


def leads_to_run(nodes: list[ast.stmt], tree: ast.Module) -> bool:
    return any(map(is_run_call, _reached(nodes, _functions(tree))))


def is_run_call(node: ast.AST) -> TypeGuard[ast.Call]:
    match node:
        case ast.Call(ast.Name("run") | ast.Attribute(_, "run")):
            return True
    return False


def _functions(tree: ast.Module) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


def _reached(nodes: list[Any], functions: dict[str, ast.FunctionDef]) -> Iterator[ast.AST]:
    """In the order of the source, and into each function that is called."""
    for node in nodes:
        yield node
        yield from _reached(list(ast.iter_child_nodes(node)), functions)
        match node:
            case ast.Call(ast.Name(name)) if name in functions:
                yield from _reached(functions.pop(name).body, functions)


def _launch(call: ast.AST, names: dict[str, Any]) -> Launch | None:
    if not is_run_call(call):
        return None
    keywords = {keyword.arg: keyword.value for keyword in call.keywords}
    try:
        scene = _value(call.args[0] if call.args else keywords.get("scene"), names)
    except _UnknownError:
        return None
    if not (isinstance(scene, type) and issubclass(scene, Scene)):
        return None
    args: list[Any] = []
    seed, unread = None, ""
    try:
        for node in call.args[1:]:
            args += _value(ast.List([node], ast.Load()), names)
    except _UnknownError:
        unread = ast.unparse(node)
    with suppress(_UnknownError):  # A seed that is worked out is as good as any other.
        seed = _value(keywords.get("seed"), names)
    return Launch(scene, tuple(args), seed, unread)


def _value(node: ast.expr | None, names: dict[str, Any]) -> Any:
    """Nothing is called, as that might ask for input, and the command line is not the file's."""
    if node is None:
        raise _UnknownError
    for part in ast.walk(node):
        is_argv = isinstance(part, ast.Name) and names.get(part.id) is sys.argv
        if is_argv or isinstance(part, ast.Call) or getattr(part, "attr", "") == "argv":
            raise _UnknownError
    try:
        return eval(ast.unparse(node), dict(names))
    except Exception:
        raise _UnknownError from None
