"""Images too large to keep a sprite of for every size."""

from math import floor, hypot, log2

from pygame import Rect, Surface

from ..._base.geometry import Area
from .painter import Painter
from .scaling import Stretched, crop_in_view
from .styles import Style, Styles, colored, faded, middle_from_anchor
from .surfaces import WHITE, Sprite, resized


def paint_large_image(
    painter: Painter,
    styles: Styles,
    style: Style,
    x: float,
    y: float,
    form: tuple[int, int, float, int],
) -> None:
    """`form` is its width, height, angle and opacity."""
    (width, height, angle, opacity), cache = form, painter.cache
    shift = middle_from_anchor(style, width, height, angle)
    x, y, reach = x + shift[0], y + shift[1], hypot(width, height) / 2 + 2
    if not painter.lens.visible(x - reach, y - reach, x + reach, y + reach).w:
        return
    if angle or (width, height) == style.size:
        bounds = painter.lens.bounds
        view = painter.bounds_from(x, y) if width * height > 2 * bounds.w * bounds.h else None
        view = view if (width, height, angle) != (*style.size, 0) else None
        key = style.plain_number, width, height, angle, view and tuple(view)
        pixels, left, top = cache.recent(key, lambda: _plain(styles, style, form, view))
        pixels = cache.recent((key, style.number, opacity), lambda: colored(pixels, style, opacity))
        painter.add((pixels, left, top), x, y)
        return
    left, top, bounds = floor(x - width / 2), floor(y - height / 2), painter.lens.bounds
    source = _source(painter, styles, style, width, height, opacity)
    scale = width / source.width, height / source.height
    crop = crop_in_view(Area(bounds.x - left, bounds.y - top, *bounds.size), scale, source.size)
    if crop:

        def pixels_in(area: Rect) -> Surface:
            return source.subsurface(area.clip(source.get_rect()))

        name, tint = (source, styles.smooth), faded(style.color, opacity)
        painter.stretch(
            Stretched(name, crop, pixels_in, styles.smooth, tint, style.flash), (left, top)
        )


def _plain(
    styles: Styles, style: Style, form: tuple[int, int, float, int], view: Rect | None
) -> Sprite:
    width, height, angle, _ = form
    if view is None:
        return styles.plain_sprite(style, width, height, angle)
    from .turning import turned

    return turned(styles.turning_source(style, width, height), width, height, angle, view)


def _source(
    painter: Painter, styles: Styles, style: Style, width: int, height: int, opacity: int
) -> Surface:
    """Halved while it is over twice too large, and with no alpha if it will hide what is under it."""
    assert style.texture
    whole = styles.source(style, width, height)
    halvings = max(0, floor(log2(min(whole.width / width, whole.height / height)))) * styles.smooth
    is_solid = (
        style.color == WHITE and opacity == 255 and not style.flash and style.texture.is_opaque
    )

    def make() -> Surface:
        pixels = resized(whole, max(1, whole.width >> halvings), max(1, whole.height >> halvings))
        return pixels.convert(Surface((1, 1), 0, 32)) if is_solid else pixels

    return painter.cache.recent((style.plain_number, whole.size, halvings, is_solid), make)
