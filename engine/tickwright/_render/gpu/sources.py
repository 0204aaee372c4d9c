"""The text of shaders, for OpenGL and WebGL alike. Each lacks only its version."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from ..._base.errors import UsageError

_PLACE = re.compile(r"^(?:ERROR: )?\d+[:(](\d+)\)?(?:\(\d+\))? ?: ?(.*)", re.MULTILINE)
"""How Mesa, NVIDIA, and the others say where an error is."""
_DRAWING = "screen", "resolution", "zoom", "time"


class ShaderError(UsageError):
    """A mistake in a game's GLSL file, which drawing in software would only hide."""


@cache
def _read(*names: str) -> str:
    folder = Path(__file__).with_name("shaders")
    return "".join((folder / name).read_text("utf-8") for name in ("common.glsl", *names))


def quads_shaders() -> tuple[str, str]:
    """The vertex shader, and the fragment shader."""
    return _read("quads.vert"), _read("quads.frag")


def filter_shaders(name: str, source: str | None) -> tuple[str, str]:
    """For one of our own effects, or else for the game's file with that text."""
    if source is None:
        return _read("filter.vert"), _read("filter.frag", f"{name}.frag")
    main = re.search(r"void\s+main\s*\(", source)
    if main or not re.search(r"\beffect\s*\(", source):
        line = source.count("\n", 0, main.start() if main else 0) + 1
        fault = "an effect must not have a main()" if main else "the function `effect` is missing"
        raise ShaderError(
            f"{name}, line {line}: {fault}. Write `vec4 effect(vec2 uv)`, "
            "which gives a pixel's colour, as in `return texture(screen, uv);`."
        )
    # Some drivers refuse any other letter. The version is ours to choose.
    source = re.sub(r"(?m)^[ \t]*#[ \t]*version.*", "", source.encode("ascii", "replace").decode())
    return _read("filter.vert"), f"{_read('filter.frag')}{source}\n"


def compile_error(name: str, log: str) -> ShaderError:
    """What a driver said, by the lines of the game's file."""
    before = 1 + _read("filter.frag").count("\n")
    found = [f"{name}, line {int(n) - before}: {what}" for n, what in _PLACE.findall(log)]
    return ShaderError("\n".join(found[:5]) or f"{name}: {log.strip()}")


def check_settings(name: str, source: str, uniforms: dict[str, Any]) -> None:
    for key in uniforms.keys() - _DRAWING:
        if not re.search(rf"\b{re.escape(key)}\b", source):
            raise ShaderError(f"{name} has no uniform {key!r}. Declare it: `uniform float {key};`.")
