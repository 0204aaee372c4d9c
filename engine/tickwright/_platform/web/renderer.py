"""The GPU renderer's batch commands, as messages that gl.js carries out."""

import re
from typing import Any

from ..._frame.frame import Frame
from ..._render.gpu.commands import BLENDS, MAX_TEXTURE_SIDE, Filter, Quads, Upload
from ..._render.gpu.lowering import Lowering
from ..._render.gpu.sources import check_settings, filter_shaders, quads_shaders
from .outbox import Outbox

_VERSION = "#version 300 es\n"
_WITH_DEFAULT = re.compile(r"\buniform(\s+\w+\s+(\w+)\s*)=[^;]*")


class WebRenderer:
    """Make a new one whenever the page has a new context."""

    def __init__(self, outbox: Outbox, max_side: int) -> None:
        self._outbox, self._lowering = outbox, Lowering(min(max_side, MAX_TEXTURE_SIDE))
        self._programs: dict[tuple[str, str], int] = {}

    def draw(self, frame: Frame, size: tuple[int, int]) -> None:
        attach, encoded = self._outbox.attach, list[tuple[Any, ...]]()
        quads = self._program("quads", quads_shaders(), encoded)
        for command in self._lowering.lower(frame, size):
            match command:
                case Quads(target, clip, blend, turn, texture, places, forms):
                    state = quads, target, clip, BLENDS[blend], texture
                    encoded.append(("Quads", *state, turn, attach(places), attach(forms)))
                case Filter(target, area, blend, texture, name, uniforms, source):
                    program = self._program(name, _shaders_of(command), encoded)
                    if source is not None:
                        check_settings(name, source, uniforms)
                    uniforms = {"resolution": area.size} | uniforms
                    encoded.append(
                        ("Filter", program, target, area, BLENDS[blend], texture, uniforms)
                    )
                case Upload(texture, area, data):
                    encoded.append(("Upload", texture, area, attach(data)))
                case _:
                    encoded.append((type(command).__name__, *command))
        self._outbox.send("draw", size, encoded)

    def _program(self, name: str, shaders: tuple[str, str], encoded: list[tuple[Any, ...]]) -> int:
        if shaders not in self._programs:
            number = self._programs[shaders] = len(self._programs)
            encoded.append(("Program", number, name, *(_VERSION + each for each in shaders)))
        return self._programs[shaders]


def _shaders_of(command: Filter) -> tuple[str, str]:
    """WebGL's uniforms have no defaults, so one that is not set becomes a constant."""

    def declared(found: re.Match[str]) -> str:
        if found[2] in command.uniforms:
            return f"uniform{found[1]}" + "\n" * found[0].count("\n", len(found[1]))
        return found[0].replace("uniform", "const", 1)

    vertex, fragment = filter_shaders(command.shader, command.source)
    return vertex, fragment if command.source is None else _WITH_DEFAULT.sub(declared, fragment)
