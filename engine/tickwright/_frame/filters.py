"""The built-in effects of `engine.effect`, and their settings."""

from typing import Any

from .calls import EffectCall

DEFAULTS: dict[str, dict[str, Any]] = {
    "blur": {"radius": 4},
    "bloom": {"threshold": 0.6, "strength": 1, "radius": 8},
    "palette": {"colors": ("#14241c", "#3d6640", "#8fb25a", "#e3f0c0")},
    "crt": {"scanlines": 0.35, "mask": 0.12, "vignette": 0.35},
}
MAX_COLORS = 256
MAX_RADIUS = 256
SHADER_SUFFIXES = (".glsl", ".frag", ".fs")


def settings_of(call: EffectCall) -> dict[str, Any]:
    return DEFAULTS[call.name] | dict(call.settings)
