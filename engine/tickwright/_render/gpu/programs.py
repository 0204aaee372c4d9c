"""Compiling shaders, and setting their uniforms."""

import re
from array import array
from typing import Any

import moderngl

from .sources import compile_error, filter_shaders, quads_shaders


class Programs:
    def __init__(self, context: moderngl.Context, version: str) -> None:
        self._context, self._version = context, f"#version {version}\n"
        self.quads = self._compile(*quads_shaders())
        self._filters: dict[str, tuple[str | None, moderngl.VertexArray]] = {}

    def filter(self, name: str, source: str | None) -> moderngl.VertexArray:
        old_source, found = self._filters.get(name, (None, None))
        if found is None or old_source != source:
            try:
                program = self._compile(*filter_shaders(name, source))
            except moderngl.Error as error:
                if source is None:
                    raise
                raise compile_error(name, str(error)) from None
            if found is not None:
                found.program.release()
                found.release()
            found = self._context.vertex_array(program, [])
            members = (program[each] for each in program if source is not None)
            found.extra = [
                (each, each.read()) for each in members if isinstance(each, moderngl.Uniform)
            ]
            self._filters[name] = source, found
        for (
            uniform,
            start,
        ) in found.extra:  # A setting that is left out must not keep its last value.
            uniform.write(start)
        return found

    def _compile(self, vertex: str, fragment: str) -> moderngl.Program:
        return self._context.program(self._version + vertex, self._version + fragment)


def set_uniforms(program: moderngl.Program, uniforms: dict[str, Any], source: str = "") -> None:
    """A driver drops those that its shader never reads, and the unread end of an array."""
    for name, value in uniforms.items():
        if isinstance(uniform := program.get(name, None), moderngl.Uniform):
            numbers = list(value) if isinstance(value, tuple) else [value]
            count = uniform.dimension * uniform.array_length
            if (count, len(numbers)) == (3, 4) or (source and re.search(rf"\b{name}\s*\[", source)):
                numbers = numbers[:count]
            if len(numbers) != count:
                raise ValueError(f"the uniform {name} takes {count} numbers, not {value!r}.")
            kind = uniform.fmt[-1]  # type: ignore[attr-defined]
            try:
                uniform.write(
                    array(kind, numbers if kind in "fd" else map(round, numbers)).tobytes()
                )
            except OverflowError:
                raise ValueError(f"the uniform {name} can't hold {value!r}.") from None
