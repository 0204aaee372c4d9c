"""Compiling shaders, and setting their uniforms."""

import re
from array import array
from importlib.resources import files
from typing import Any

import moderngl

from ..._base.errors import UsageError

_PLACE = re.compile(r"^(?:ERROR: )?\d+[:(](\d+)\)?(?:\(\d+\))? ?: ?(.*)", re.MULTILINE)
"""How Mesa, NVIDIA, and the others say where an error is."""
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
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

    def _compile_game_s(self, name: str, source: str) -> moderngl.Program:
        source = _COMMENT.sub(lambda found: " " + "\n" * found[0].count("\n"), source)
        if not re.search(r"\beffect\s*\(", source) or re.search(r"void\s+main\s*\(", source):
            line = source.count("\n", 0, max(0, source.find("main"))) + 1
            raise ShaderError(
                f"{name}, line {line}: an effect has no main(). Its function is `vec4 effect(vec2 uv)`, "
                "which gives a pixel's colour, as in `return texture(screen, uv);`."
            )
        # Some drivers refuse any other letter. The version is ours to choose.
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


def check_settings(name: str, source: str, uniforms: dict[str, Any]) -> None:
    for key in uniforms.keys() - _DRAWING:
        if not re.search(rf"\b{re.escape(key)}\b", source):
            raise ShaderError(f"{name} has no uniform {key!r}. Declare it: `uniform float {key};`.")
