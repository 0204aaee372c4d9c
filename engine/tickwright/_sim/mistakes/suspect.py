"""An object of the game that is being looked over."""

import ast
from collections.abc import Iterator
from functools import cached_property
from types import FunctionType
from typing import Any, NamedTuple

from ..._frame.calls import ImageCall
from ..engine import SimulationEngine
from .source import Function, GameCode, Source, definition_of, methods_of, own_functions, source_of
from .values import Values, member_of, peek


class Hint(NamedTuple):
    node: Any
    """Where to look."""
    text: str


class Suspect:
    """A scene, or one of its objects."""

    def __init__(self, thing: object, engine: SimulationEngine, code: GameCode) -> None:
        self.thing, self.engine, self.code = thing, engine, code
        self.kind, self.name = type(thing), type(thing).__name__
        self.is_scene = thing is engine.scene
        self.methods = methods_of(self.kind)

    def values(self, method: FunctionType) -> Values:
        return Values(self.thing, self.engine, method.__globals__)

    def files(self) -> Iterator[tuple[Source, Values]]:
        for file, method in {each.__code__.co_filename: each for each in self.methods}.items():
            yield source_of(file), self.values(method)

    def own(self, name: str) -> tuple[Function, Values] | None:
        """The method that the name stands for, if the game wrote it."""
        for method in own_functions([member_of(self.kind, name)]):
            if node := definition_of(method.__code__):
                return node, self.values(method)
        return None

    @cached_property
    def calls(self) -> list[tuple[ast.Call, Values]]:
        """Every one in its class."""
        files = self.files()
        return [
            (n, values) for file, values in files for n in file.all(ast.Call) if values.is_own(n)
        ]

    def is_on_screen(self, entity: object) -> bool:
        """Whether anything has just drawn that entity's image."""
        return peek(entity, "image_name") in self._images

    @cached_property
    def _images(self) -> set[str]:
        draw_list = self.engine._draw_list
        others = (getattr(call, "each", call) for _, call in draw_list.commands)
        named = {call.image for call in others if isinstance(call, ImageCall)}
        return named | {look.image for look in draw_list.looks}
