"""Painting all that goes to one target: the screen, a canvas or a light map."""

from pygame import Surface

from ..._frame.calls import LightingCall, View
from ..._frame.passes import Picture
from .cache import SpriteCache
from .calls import PassPainter
from .painter import FastPaths, Painter, Remembered
from .surfaces import NOTHING


def paint_picture(
    screen: Painter,
    picture: Picture,
    fast_paths: FastPaths,
    before: dict[object, Remembered],
    now: dict[object, Remembered],
) -> Painter:
    _, target, passes = picture
    painter = screen if target is None else screen.for_target(target)
    for each in passes:
        painter.look_through(each.view)
        if painter.lens.bounds.w or (each.others and not each.view.angle):
            _pass_painter(each.view)(painter, each, fast_paths).paint(before, now)
    if target is None:
        screen.light_maps.clear()
    else:
        painter.direct().set_clip(None)
        if isinstance(target, LightingCall):
            screen.light_maps[target.target] = painter.direct()
    return painter


def canvas_pixels(cache: SpriteCache, pictures: list[Picture]) -> Surface:
    """Of the last picture alone. The others are the light maps that it may use."""
    screen = Painter(NOTHING[0], 1, cache)
    return [paint_picture(screen, each, FastPaths(), {}, {}) for each in pictures][-1].direct()


def _pass_painter(view: View) -> type[PassPainter]:
    if not view.angle:
        return PassPainter
    from .turned_views import TurnedPassPainter

    return TurnedPassPainter
