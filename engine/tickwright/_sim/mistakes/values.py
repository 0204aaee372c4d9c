"""What a name in the source stands for now, found without running any of the game's code."""

import ast
from collections.abc import Mapping
from types import FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

from ..quick_methods import FUNCTION_TYPES
from .source import Function, around, parent

UNKNOWN: Any = object()
_MAX_ALIASES = 4
_DEVICES = "keys", "mouse", "actions"


def member_of(kind: type, name: str) -> Any:
    return next((vars(each)[name] for each in kind.__mro__ if name in vars(each)), UNKNOWN)


def peek(thing: object, name: str) -> Any:
    """A field or a method, but no property. To read `__dict__` would slow an entity for good."""
    member = member_of(type(thing), name)
    is_plain = type(member) in FUNCTION_TYPES or type(member) is MemberDescriptorType
    if thing is UNKNOWN or (hasattr(type(member), "__get__") and not is_plain):
        return UNKNOWN
    try:
        return object.__getattribute__(thing, name)
    except AttributeError:
        return UNKNOWN


class Values:
    """As the code of one object's class sees them."""

    def __init__(self, thing: object, engine: object, names: Mapping[str, Any]) -> None:
        self._thing, self._engine, self._names = thing, engine, names
        self._classes = {ancestor.__name__ for ancestor in type(thing).__mro__}

    def of(self, node: ast.AST, aliases: int = 0) -> Any:
        match node:
            case ast.Attribute(ast.Call(ast.Name("super")), name) if self.is_own(node):
                method = member_of(type(self._thing), name)
                return MethodType(method, self._thing) if type(method) is FunctionType else UNKNOWN
            case ast.Attribute(owner, name):
                value = self.of(owner, aliases)
                if value is UNKNOWN and isinstance(owner, ast.Name) and name in _DEVICES:
                    value = self._engine  # Whatever a helper calls it.
                return (
                    vars(value).get(name, UNKNOWN)
                    if type(value) is ModuleType
                    else peek(value, name)
                )
            case ast.Name(name) if aliases < _MAX_ALIASES:
                return self._named(node, name, aliases + 1)
        return UNKNOWN

    def is_own(self, node: ast.AST) -> bool:
        """Whether it is written in the object's class, or in one that that inherits from."""
        owner: ast.ClassDef | None = next(around(node, ast.ClassDef), None)
        return owner is not None and owner.name in self._classes

    def _named(self, node: Any, name: str, aliases: int) -> Any:
        function: Any
        for function in around(node, Function | ast.Lambda):
            match node.source.bindings.get((function, name), []):
                case []:
                    continue
                case [ast.arg()]:
                    return self._parameter(function, name)
                case [ast.Name() as target]:
                    return self._assigned(target, aliases)
            return UNKNOWN
        return self._names.get(name, UNKNOWN)

    def _parameter(self, function: Any, name: str) -> Any:
        names = [each.arg for each in function.args.args]
        is_plain = not getattr(function, "decorator_list", True)
        is_method = is_plain and isinstance(parent(function), ast.ClassDef)
        if is_method and names[:1] == [name]:
            return self._thing if self.is_own(function) else UNKNOWN
        is_hook = is_method and function.name in ("start", "update") and self.is_own(function)
        return self._engine if name == "engine" or (is_hook and names[1:] == [name]) else UNKNOWN

    def _assigned(self, target: ast.AST, aliases: int) -> Any:
        match parent(target):
            case ast.Assign(_, given):
                return self.of(given, aliases)
            case ast.For(iter=items) | ast.comprehension(iter=items):
                value = self.of(items, aliases)
                if isinstance(items, ast.Attribute) and items.attr == "objects":
                    value = objects_of(self.of(items.value, aliases))
                if issubclass(type(value), list) and len(set(map(type, value[:100]))) == 1:
                    return value[0]
        return UNKNOWN


def objects_of(scene: object) -> list[Any]:
    objects = peek(scene, "_Scene__objects")
    return [] if objects is UNKNOWN else objects
