"""A whole map as one picture, on a clear background, as Tiled exports it."""

from dataclasses import replace
from itertools import product
from weakref import WeakKeyDictionary

import numpy
import pygame
from pygame import Surface

from ...._kit.tiled.cells import Span
from ...._kit.tiled.nodes import MapError
from ...._kit.tiled.stacks import LayerStack
from ..cache import SpriteCache
from ..surfaces import clear_surface
from .modes import blend
from .sampling import channels, coverage
from .stamps import Stamper

MAX_PIXELS = 2**28
MAX_SIDE = 2**16
PATCH = 1024


def whole_picture(stack: LayerStack) -> Surface:
    """With straight alpha. There is no camera, and so no parallax."""
    x, y, width, height = map(int, stack.document.picture_box())
    if not 0 < width * height <= MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise MapError(
            f"{stack.document.path}: Its picture would be {width}x{height} pixels. One can have "
            f"from 1 to {MAX_PIXELS:,}, and {MAX_SIDE:,} a side."
        )
    picture, snapshots = clear_surface(width, height), list(stack.snapshots)
    if stack.document.is_json:
        # The picture is held to tmxrasterizer 1.8's, which repeats an image layer only in TMX.
        snapshots = [
            each._replace(data=replace(each.data, repeats=(False, False))) for each in snapshots
        ]
    stamper = Stamper(
        stack.document, SpriteCache(), dict(zip(stack.animated, stack.tiles_at(0), strict=True)), x
    )
    is_hard: WeakKeyDictionary[Surface, bool] = WeakKeyDictionary()
    for left, top in product(range(0, width, PATCH), range(0, height, PATCH)):
        patch = clear_surface(min(PATCH, width - left), min(PATCH, height - top))
        area = Span(x + left, y + top, x + left + patch.width, y + top + patch.height)
        for snapshot in snapshots:
            if snapshot.data.mode != "normal":
                blend(patch, stamper.alone(snapshot, area), snapshot.data.mode, is_straight=True)
                continue
            share = coverage(snapshot.opacity) / 255
            for source, place in stamper.blits(snapshot._replace(opacity=1), area):
                if source not in is_hard:
                    is_hard[source] = _is_hard(source)
                if share == 1 and is_hard[source]:
                    patch.blit(source, place, None, pygame.BLEND_PREMULTIPLIED)
                else:
                    _blend(patch, source, int(place[0]), int(place[1]), share)
        picture.blit(patch, (left, top), None, pygame.BLEND_RGBA_ADD)
    return picture


def _is_hard(source: Surface) -> bool:
    """Whether each pixel is solid or clear, so that a plain blit is exact."""
    return not source.width or not (channels(source)[..., 3] % 255).any()


def _blend(patch: Surface, source: Surface, x: int, y: int, share: float) -> None:
    """In floats, since eight premultiplied bits lose the colour of a faint pixel."""
    area = source.get_rect(topleft=(x, y)).clip(patch.get_rect())
    if not area:
        return
    over = channels(source)[area.top - y : area.bottom - y, area.left - x : area.right - x]
    under = channels(patch)[area.top : area.bottom, area.left : area.right]
    added = over * numpy.float32(share)
    kept = under[..., 3:] * (1 - added[..., 3:] / 255)
    alpha = added[..., 3:] + kept
    color = (added[..., :3] * 255 + under[..., :3] * kept) / numpy.maximum(alpha, 1e-6)
    under[..., :3] = numpy.minimum(color + 0.5, 255)
    under[..., 3:] = alpha + 0.5
