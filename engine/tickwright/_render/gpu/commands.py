"""The batch commands. They are plain data, and name textures by number."""

from typing import Any, NamedTuple, TypeAlias

from ..._base.colors import RGBA
from ..._base.geometry import Area

WINDOW, LOOKS, POINTS = 0, 1, 2
"""Numbers that are taken: the final target, and the two tables of floats that shaders read."""
TABLE_WIDTH = 1024
NO_TURN = 1.0, 0.0, 0.0, 0.0
MAX_TEXTURE_SIDE = 8192
BLENDS = {
    "normal": ("ONE", "ONE_MINUS_SRC_ALPHA", "ONE", "ONE_MINUS_SRC_ALPHA"),
    "add": ("ONE", "ONE", "ONE", "ONE"),
    "multiply": ("DST_COLOR", "ONE_MINUS_SRC_ALPHA", "ZERO", "ONE"),
    "screen": ("ONE", "ONE_MINUS_SRC_COLOR", "ONE", "ONE_MINUS_SRC_ALPHA"),
    "replace": ("ONE", "ZERO", "ONE", "ZERO"),
}
"""OpenGL's factors for the new and the old colour, and then for their alphas."""


class Create(NamedTuple):
    texture: int
    size: tuple[int, int]
    has_floats: bool = False


class Free(NamedTuple):
    texture: int


class Upload(NamedTuple):
    texture: int
    area: Area
    data: Any
    """A buffer, with the top row first."""


class Clear(NamedTuple):
    target: int
    color: RGBA


class Quads(NamedTuple):
    target: int
    clip: Area
    blend: str
    turn: tuple[float, float, float, float]
    """A cosine, a sine, and the pixel that everything turns about."""
    texture: int
    places: bytes
    """For each quad, its middle as two floats."""
    forms: bytes
    """For each, or once for all: width, height, angle and look as floats, then a tint's bytes."""


class Filter(NamedTuple):
    """Run a fragment shader over an area of the target."""

    target: int
    area: Area
    blend: str
    texture: int
    shader: str
    """The name of one of ours, or of the game's file."""
    uniforms: dict[str, Any]
    source: str | None = None
    """That file's text."""


Command: TypeAlias = Create | Free | Upload | Clear | Quads | Filter
