"""A game's source files, as trees that can be walked both ways."""

import ast
import linecache
import os
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeAlias, TypeVar

from ..._base.game_code import is_game_file
from ..._storage.files import read_python

N = TypeVar("N")
Function: TypeAlias = ast.FunctionDef | ast.AsyncFunctionDef
_SCOPES = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef
_SHARED = ast.expr_context, ast.operator, ast.boolop, ast.unaryop, ast.cmpop


class Source:
    def __init__(self, file: str, text: str) -> None:
        self.file, self.text = file, text

    @cached_property
    def _by_kind(self) -> dict[type, list[Any]]:
        """Each node is given its `parent` and its `source`."""
        found: dict[type, list[Any]] = defaultdict(list)
        try:
            with warnings.catch_warnings(action="ignore"):  # Python gave them at the import.
                nodes: list[Any] = [ast.parse(self.text)]
        except (SyntaxError, ValueError):  # It was edited after that.
            return found
        nodes[0].parent = None
        for node in nodes:  # It grows meanwhile.
            node.source = self
            found[type(node)].append(node)
            for name in node._fields:
                value = getattr(node, name)
                for child in value if type(value) is list else (value,):
                    if isinstance(child, ast.AST) and not isinstance(child, _SHARED):
                        child.parent = node  # type: ignore[attr-defined]
                        nodes.append(child)
        return found

    def all(self, *kinds: type) -> list[Any]:
        """The outer ones first, within each kind."""
        return [node for kind in kinds for node in self._by_kind[kind]]

    def at(self, line: int) -> list[ast.stmt]:
        """The statements that cover the line, the outermost first."""
        statements = self.all(*(kind for kind in self._by_kind if issubclass(kind, ast.stmt)))
        here = (node for node in statements if node.lineno <= line <= node.end_lineno)
        return sorted(here, key=lambda node: (node.lineno, node.col_offset))

    @cached_property
    def functions(self) -> dict[int, Function]:
        """By the line that their code objects give."""
        found = self.all(ast.FunctionDef, ast.AsyncFunctionDef)
        return {min(n.lineno for n in (node, *node.decorator_list)): node for node in found}

    @cached_property
    def bindings(self) -> dict[tuple[ast.AST, str], list[Any]]:
        """Each parameter, assignment or `def` that makes a name local to a function."""
        found: dict[tuple[ast.AST, str], list[Any]] = {}
        stores = (node for node in self.all(ast.Name) if type(node.ctx) is ast.Store)
        for node in [*self.all(ast.arg), *stores, *self.functions.values()]:
            name = getattr(node, "arg", None) or getattr(node, "id", None) or node.name
            scope: Any = next(around(node, _SCOPES), None)
            found.setdefault((scope, name), []).append(node)
        return found


def source_of(file: str) -> Source:
    try:
        text = read_python(file)
    except OSError:
        text = "".join(linecache.getlines(file))  # A notebook's cell.
    return _source(file, text)


_source = lru_cache(maxsize=32)(Source)


def definition_of(code: CodeType) -> Function | None:
    node = source_of(code.co_filename).functions.get(code.co_firstlineno)
    return node if node and node.name == code.co_name else None


def parent(node: Any) -> Any:
    return node.parent


def around(node: Any, kind: type[N] | Any) -> Iterator[N]:
    """The nodes of that kind that hold this one, the nearest first."""
    while node := node.parent:
        if isinstance(node, kind):
            yield node


def within(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Like `ast.walk`, without the bodies of functions, which run at another time."""
    for node in nodes:
        yield node
        if not isinstance(node, Function | ast.Lambda):
            yield from within(ast.iter_child_nodes(node))


def place(node: Any) -> str:
    file = node.source.file
    return f"{os.path.basename(file) if os.path.exists(file) else 'the cell'}, line {node.lineno}"


def own_functions(members: Iterable[object]) -> Iterator[FunctionType]:
    for member in members:
        if type(member) is FunctionType and is_game_file(member.__code__.co_filename):
            yield member


def methods_of(kind: type) -> list[FunctionType]:
    """Those that the game wrote, overridden ones included."""
    return [
        method for ancestor in kind.__mro__ for method in own_functions(vars(ancestor).values())
    ]


class GameCode:
    """The files of some classes, and all the game's files that those import."""

    def __init__(self, kinds: Iterable[type]) -> None:
        self._kinds = list(kinds)

    @cached_property
    def _sources(self) -> list[Source]:
        files: dict[str, None] = {}
        seen: set[int] = set()
        things: list[Any] = [ancestor for kind in self._kinds for ancestor in kind.__mro__]
        for thing in things:  # It grows meanwhile.
            if id(thing) in seen:
                continue
            seen.add(id(thing))
            if issubclass(type(thing), type):
                things += [*own_functions(vars(thing).values()), sys.modules.get(thing.__module__)]
            elif type(thing) is FunctionType and is_game_file(thing.__code__.co_filename):
                files[thing.__code__.co_filename] = None
                if id(thing.__globals__) not in seen:
                    seen.add(id(thing.__globals__))
                    things += thing.__globals__.values()
            elif type(thing) is ModuleType and is_game_file(vars(thing).get("__file__") or "<>"):
                files[vars(thing)["__file__"]] = None
                things += vars(thing).values()
        return [source_of(file) for file in files]

    def mentions(self, name: str) -> list[ast.Attribute | ast.Name | ast.Constant]:
        """Where it is an attribute, a variable, or a string that `getattr` might be given."""
        return [
            node
            for source in self._sources
            if name in source.text
            for node in source.all(ast.Attribute, ast.Name, ast.Constant)
            if (type(node) is ast.Attribute and node.attr == name)
            or (type(node) is ast.Name and node.id == name)
            or (type(node) is ast.Constant and node.value == name)
        ]

    def definitions(self, name: str) -> list[Function]:
        found = (node for source in self._sources for node in source.functions.values())
        return [node for node in found if node.name == name]

    def stores(self, name: str) -> list[Any]:
        """Where it is assigned as an attribute, or in the body of a class."""
        return [
            node
            for node in self.mentions(name)
            if isinstance(getattr(node, "ctx", None), ast.Store)
            and (
                isinstance(node, ast.Attribute)
                or isinstance(next(around(node, ast.ClassDef | Function), None), ast.ClassDef)
            )
        ]

    def reads(self, name: str) -> list[Any]:
        """Where it is read as an attribute, or may be."""
        return [
            node
            for node in self.mentions(name)
            if isinstance(node, ast.Constant)
            or (isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load))
        ]
