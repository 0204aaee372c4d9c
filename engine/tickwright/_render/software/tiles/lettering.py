"""A text object's pixels, in the engine's fonts."""

from math import ceil, floor

import pygame
from pygame import Surface

from ...._frame.images import FontChain
from ...._frame.text_call import TextCall
from ...._kit.tiled.shapes import TextObject
from ..cache import SpriteCache
from ..surfaces import clear_surface
from ..text.paint import text_sprites
from ..text.pen import Pen

MAX_SIDE = 4096
_SHARES = {"center": 0.5, "right": 1, "bottom": 1}


def lettered(
    text: TextObject, size: tuple[float, float], opacity: float, fonts: FontChain
) -> Surface:
    width, height = (min(max(1, ceil(side)), MAX_SIDE) for side in size)
    surface = clear_surface(width, height)
    across, down = _SHARES.get(text.across, 0), _SHARES.get(text.down, 0)
    call = TextCall(
        text.text,
        across * width,
        down * height,
        text.size,
        text.color,
        (across, down),
        width if text.wraps else None,
        text.across if text.across in ("center", "right") else "left",
        text.bold,
        opacity=opacity,
        italic=text.italic,
    )
    view = surface.get_rect().move(-call.x, -call.y)
    for pixels, left, top in text_sprites(Pen(SpriteCache(), 1), fonts, call, view.copy):
        surface.blit(
            pixels, (floor(call.x + left), floor(call.y + top)), None, pygame.BLEND_PREMULTIPLIED
        )
    return surface
