"""Lowering an effect to the shaders that make it."""

from typing import Any

from ..._base.colors import rgba
from ..._frame.calls import EffectCall
from ..._frame.filters import settings_of
from ..sizing import blur_reduction, scanline_pitch
from .batches import Batches
from .commands import Filter
from .textures import Region


def lower_effect(batches: Batches, picture: Region, call: EffectCall, zoom: float) -> None:
    """A shader can't read what it draws on, so each starts from a copy."""

    def run(
        shader: str, source: Region, target: Region, blend: str = "replace", **uniforms: Any
    ) -> None:
        batches.add_command(Filter(*target[:2], blend, source.texture, shader, uniforms))

    settings = {} if call.source is not None else settings_of(call)
    sigma, threshold = settings.get("radius", 0) * zoom / 2, settings.get("threshold", 0)
    if (call.name == "blur" and sigma <= 0.2) or threshold >= 1:
        return
    step, (width, height) = blur_reduction(sigma), picture.area.size
    copy = batches.textures.target((-(-width // step), -(-height // step)))
    run("reduce", picture, copy, area=picture.area, factor=step, threshold=threshold)
    if call.source is not None:
        uniforms = {"resolution": (width, height), "zoom": zoom, "time": call.seconds}
        uniforms |= dict(call.settings)
        batches.add_command(
            Filter(*picture[:2], "replace", copy.texture, call.name, uniforms, call.source)
        )
    elif call.name == "palette":
        first, count = batches.add_points(n for color in settings["colors"] for n in rgba(color))
        run("palette", copy, picture, first=first, count=count)
    elif call.name == "crt":
        run("crt", copy, picture, pitch=scanline_pitch(zoom), **settings)
    else:
        spare = batches.textures.target(copy.area.size)
        is_glow, strength = call.name == "bloom", settings.get("strength", 1)
        run("blur", copy, spare, direction=(1, 0), sigma=sigma / step, gain=1)
        run("blur", spare, copy, direction=(0, 1), sigma=sigma / step, gain=strength)
        run(
            "enlarge",
            copy,
            picture,
            "add" if is_glow else "replace",
            factor=step,
            isGlow=int(is_glow),
        )
        batches.textures.give_back(spare)
    batches.textures.give_back(copy)
