"""Telling which of the lines after `run(...)` a game needs before it starts."""

import ast
import builtins
from collections.abc import Iterator

_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_TIDYING = ("sort", "reverse", "clear", "close")


def setup_length(rest: list[ast.stmt], tree: ast.Module, namespace: dict[str, object]) -> int:
    """How many of these statements must run to make or fill in the names that the game lacks."""
    lacking = {name for node in rest for name in _bound(node)} - {*namespace, *vars(builtins)}
    lacking |= _still_empty(rest, tree, namespace)
    needed = lacking & _read_by_game(tree) if lacking else lacking
    # A call such as sys.exit() fills nothing.
    imported = {name for node in ast.walk(tree) if type(node) is ast.alias for name in _bound(node)}
    length = 0
    for number, node in reversed(list(enumerate(rest, 1))):
        if needed & {*_bound(node), *(set(_filled(node)) - imported)}:
            if not only_defines(node, namespace):
                length = max(length, number)
            elif not isinstance(node, _Definition):
                needed |= lacking & _names(node, ast.Load)
    return length


def only_defines(node: ast.stmt, namespace: dict[str, object]) -> bool:
    """Whether it gives only names that are new, and calls nothing."""

    def is_new(target: ast.expr) -> bool:
        match target:
            case ast.Name(name):
                return name not in namespace
            case ast.Tuple(parts):
                return all(map(is_new, parts))
            case ast.Attribute(ast.Name(owner), name):
                return isinstance(kind := namespace.get(owner), type) and not hasattr(kind, name)
        return False

    match node:
        case ast.Import() | ast.ImportFrom():
            return True
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return name not in namespace
        case ast.Assign(targets):
            pass
        case ast.AnnAssign(target):
            targets = [target]
        case _:
            return False
    return all(map(is_new, targets)) and not any(type(n) is ast.Call for n in ast.walk(node))


def _still_empty(rest: list[ast.stmt], tree: ast.Module, namespace: dict[str, object]) -> set[str]:
    """The empty lists, sets and dictionaries that only these statements fill."""
    filled = {name for node in rest for name in _filled(node)}
    empty = {n for n in filled if type(v := namespace.get(n)) in (list, set, dict) and not v}
    bodies = (node.body for node in tree.body if empty and isinstance(node, _Definition))
    return empty - {name for body in bodies for node in body for name in _fills_within(node)}


def _bound(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            yield name
        case ast.Name(name, ast.Store()):
            yield name
        case ast.alias(name, other):
            yield other or name.partition(".")[0]
        case ast.comprehension():
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _bound(child)


def _filled(statement: ast.stmt) -> Iterator[str]:
    """As `levels` is by `levels[1] = ...` or `levels.append(...)`."""
    return iter(()) if isinstance(statement, _Definition) else _fills_within(statement)


def _fills_within(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        match node:
            case ast.Subscript(owner, _, ast.Store()) | ast.Attribute(owner, _, ast.Store()):
                yield from _names(owner, ast.Load)
            case ast.Expr(ast.Call(ast.Attribute(owner, method))) if method not in _TIDYING:
                yield from _names(owner, ast.Load)


def _read_by_game(tree: ast.Module) -> set[str]:
    """The globals that its subclasses read, and what they call reads, but that none of them sets."""
    others = {node.name: node for node in tree.body if isinstance(node, _Definition)}
    reached: list[ast.stmt] = [n for n in tree.body if isinstance(n, ast.ClassDef) and n.bases]
    read: set[str] = set()
    for definition in reached:  # It grows meanwhile.
        parameters = {node.arg for node in ast.walk(definition) if isinstance(node, ast.arg)}
        names = _names(definition, ast.Load) - _names(definition, ast.Store) - parameters
        read |= names
        reached += [others.pop(name) for name in names if name in others]
    declared = (node for node in ast.walk(tree) if isinstance(node, ast.Global))
    return read - {name for node in declared for name in node.names}


def _names(tree: ast.AST, context: type) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is context}
