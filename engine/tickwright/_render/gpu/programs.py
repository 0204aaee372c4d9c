"""Compiling shaders, and setting their uniforms."""

import re
from array import array
from importlib.resources import files
from typing import Any

import moderngl

from ..._base.errors import UsageError

_PLACE = re.compile(r"^(?:ERROR: )?\d+[:(](\d+)\)?(?:\(\d+\))? ?: ?(.*)", re.MULTILINE)
"""How Mesa, NVIDIA, and the others say where an error is."""
_DRAWING = "screen", "resolution", "zoom", "time"


class ShaderError(UsageError):
    """A mistake in a game's GLSL file, which drawing in software would only hide."""


def _read(*names: str) -> str:
    folder = files(__package__) / "shaders"
    return "".join((folder / name).read_text("utf-8") for name in ("common.glsl", *names))


class Programs:
    def __init__(self, context: moderngl.Context, version: str) -> None:
        self._context, self._version = context, f"#version {version}\n"
        self.quads = self._compile(_read("quads.vert"), _read("quads.frag"))
        self._filters: dict[str, tuple[str | None, moderngl.VertexArray]] = {}

    def filter(self, name: str, source: str | None) -> moderngl.VertexArray:
        old_source, found = self._filters.get(name, (None, None))
        if found is None or old_source != source:
            if source is None:
                program = self._compile(_read("filter.vert"), _read("filter.frag", f"{name}.frag"))
            else:
                program = self._compile_game_s(name, source)
            if found is not None:
                found.program.release()
                found.release()
            found = self._context.vertex_array(program, [])
            self._filters[name] = source, found
        return found

    def _compile(self, vertex: str, fragment: str) -> moderngl.Program:
        return self._context.program(self._version + vertex, self._version + fragment)

    def _compile_game_s(self, name: str, source: str) -> moderngl.Program:
        if not re.search(r"\beffect\s*\(", source) or re.search(r"void\s+main\s*\(", source):
            line = source.count("\n", 0, max(0, source.find("main"))) + 1
            raise ShaderError(
                f"{name}, line {line}: an effect has no main(). Its function is `vec4 effect(vec2 uv)`, "
                "which gives a pixel's colour, as in `return texture(screen, uv);`."
            )
        # Comments may hold any letter, which some drivers refuse. The version is ours to choose.
        source = re.sub(
            r"(?m)^[ \t]*#[ \t]*version.*", "", source.encode("ascii", "replace").decode()
        )
        head = _read("filter.frag")
        try:
            return self._compile(_read("filter.vert"), head + source + "\n")
        except moderngl.Error as error:
            before = 1 + head.count("\n")
            found = [
                f"{name}, line {int(n) - before}: {what}" for n, what in _PLACE.findall(str(error))
            ]
            raise ShaderError("\n".join(found[:5]) or f"{name}: {str(error).strip()}") from None


def set_uniforms(program: moderngl.Program, uniforms: dict[str, Any]) -> None:
    """A driver drops those that its shader never reads."""
    for name, value in uniforms.items():
        if isinstance(uniform := program.get(name, None), moderngl.Uniform):
            numbers = list(value) if isinstance(value, tuple) else [value]
            width, length = uniform.dimension, uniform.array_length
            numbers = numbers[:3] if (width * length, len(numbers)) == (3, 4) else numbers
            if len(numbers) != width * length:
                raise ValueError(
                    f"the uniform {name} takes {width * length} numbers, not {value!r}."
                )
            kind = uniform.fmt[-1]  # type: ignore[attr-defined]
            uniform.write(array(kind, numbers if kind in "fd" else map(round, numbers)).tobytes())


def check_settings(name: str, source: str, uniforms: dict[str, Any]) -> None:
    for key in uniforms.keys() - _DRAWING:
        if not re.search(rf"\b{re.escape(key)}\b", source):
            raise ShaderError(f"{name} has no uniform {key!r}. Declare it: `uniform float {key};`.")
