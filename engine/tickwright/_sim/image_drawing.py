"""Drawing images. A call checks its arguments and records them; no pixel is made here.

These are the engine's hottest functions. Each looks its style up among those that have passed their
checks, tests its numbers by one comparison of their sum, and leaves all else to a careful twin.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import fabs, nan
from typing import Any, Unpack

from .._base.colors import Color, check_color
from .._base.geometry import Numbers, check_anchor, check_finite, check_place, to_box
from .._frame.calls import PanelCall
from .._frame.looks import IMAGE, Look
from .._frame.rows import (
    DEFAULTS,
    FLAGS,
    HAS_ACROSS,
    HAS_ANGLE,
    HAS_DEPTH,
    HAS_DOWN,
    HAS_LAYER,
    HAS_OPACITY,
    ONE,
    ZERO,
    layout_of,
)
from .look_tables import Palette
from .quick_methods import with_quick_defaults, with_speedup
from .recording import Recorder
from .styles import ImageStyle, ManyStyle, check_extent, check_scale, check_style

CENTER = "center"


class ImageRecorder(Recorder):
    @with_speedup
    @with_quick_defaults
    def draw(
        self,
        image: str,
        x: float,
        y: float,
        facing_right: bool = True,
        *,
        anchor: str | Numbers = CENTER,
        angle: float = ZERO,
        scale: float | Numbers = ONE,
        opacity: float = ONE,
        tint: Color | None = None,
        flash: float = ZERO,
        layer: float = ZERO,
        depth: float = ZERO,
    ) -> None:
        """Draw an image centred on (x, y), mirrored if `facing_right` is false.

        `image` is a path in the game's folder, or a name given to `add_image`. Keywords:

        - `anchor`: the point of the image that lands on (x, y), and that it turns about. A name
          such as "bottom" or "topleft", or fractions of the size such as (0.5, 0.9).
        - `angle`: degrees clockwise.
        - `scale`: one factor, or one for each axis.
        - `opacity`: 0 is unseen, 1 is solid.
        - `tint`: a colour to multiply by.
        - `flash`: 0 is as drawn, 1 is a white silhouette.
        - `layer`, `depth`: higher is in front.
        """
        code = 0.0
        try:
            if tint is None and facing_right and anchor is CENTER and flash is ZERO:
                code = self._plain_images[image]
            else:
                if flash is not ZERO:
                    palette = self._palettes[image, facing_right, anchor, flash]
                elif facing_right:
                    palette = self._facing_right[image][anchor]
                else:
                    palette = self._facing_left[image][anchor]
                if type(tint) is tuple or tint is None or type(tint) is str:
                    code = palette.get(tint) or self._colored(palette, tint)
                else:
                    code = self._colored(palette, tint := check_color(tint))
            total = 0.0 + x + y
            # Each keyword is spelt out, because a loop or a helper would run for every sprite.
            if layer is not ZERO:
                total += layer
                code += HAS_LAYER
                self._extras.append(layer)
            if depth is not ZERO:
                total += depth
                code += HAS_DEPTH
                self._extras.append(depth)
            if angle is not ZERO:
                total += angle
                code += HAS_ANGLE
                self._extras.append(angle)
            if opacity is not ONE:
                total += opacity
                code += HAS_OPACITY
                self._extras.append(opacity)
            if scale is not ONE:
                if type(scale) is not tuple:
                    total += scale if scale >= 0.0 else nan  # type: ignore[operator]
                    code += HAS_ACROSS
                    self._extras.append(scale)
                else:
                    across, down = scale
                    total += across + down if across >= 0.0 and down >= 0.0 else nan
                    code += HAS_ACROSS + HAS_DOWN
                    self._extras += scale
            if fabs(total) < 1e12:  # It fails for NaN and for an array too.
                rows = self._sprites
                rows.append(code)
                rows.append(x)
                rows.append(y)
                return
        except Exception:  # Whatever it was, the row must be taken back before it is raised again.
            pass
        del self._extras[len(self._extras) - len(layout_of(code)) :]
        numbers = {"layer": layer, "depth": depth, "angle": angle, "opacity": opacity}
        try:
            palette = self._image_palette(image, bool(facing_right), anchor, flash)
            self._draw_carefully(palette, x, y, tint, numbers, scale)
        except Exception:
            self._note_doubtful_sprite()
            raise

    def _draw_carefully(
        self, palette: Palette, x: Any, y: Any, tint: Any, numbers: dict[str, Any], scale: Any
    ) -> None:
        try:
            x, y = check_place(x, "x"), check_place(y, "y")
        except (TypeError, ValueError) as error:
            name = self._looks[int(palette[None])].image
            raise type(error)(f"Can't draw {name!r} at ({x!r}, {y!r}): {error}") from None
        given = {n: check_finite(v, n) for n, v in numbers.items() if v is not DEFAULTS[n]}
        if scale is not ONE:
            scale = check_scale(scale)
            given |= zip(
                ("across", "down"), scale if type(scale) is tuple else [scale], strict=False
            )
        code = palette[None] if tint is None else self._colored(palette, tint)
        self._sprites += code + sum(map(FLAGS.__getitem__, given)), x, y
        self._extras += given.values()

    def _note_doubtful_sprite(self) -> None:
        """`draw` has raised, and the game may catch that, so a re-run must not skip this tick."""

    def _image_palette(self, image: Any, facing_right: bool, anchor: Any, flash: Any) -> Palette:
        name = self._check_image(image)
        if isinstance(anchor, int | float):  # Most likely a fifth argument with no name.
            raise TypeError(
                f"engine.draw got {anchor!r} for its anchor, which is a name or a pair. After "
                "image, x, y and facing_right, every argument needs its name, as in angle=45."
            )
        fields: Any = name, facing_right, check_anchor(anchor), check_finite(flash, "flash")
        # A canvas must be checked in every tick, and `_palettes` lasts longer than that.
        key = ("canvas", *fields) if name in self._canvases else fields
        if (palette := self._palettes.get(key)) is None:
            palette = self._palettes[key] = {None: self._add_look(Look(IMAGE, *fields))}
        if not flash and (key is fields or image is name):
            by_image = self._facing_right if facing_right else self._facing_left
            by_image.setdefault(image, {})[fields[2]] = palette
            if facing_right and fields[2] == CENTER:
                self._plain_images[image] = palette[None]
        return palette

    def draw_many(
        self, image: str, positions: Any, facing_right: bool = True, **style: Unpack[ManyStyle]
    ) -> None:
        """Draw the image at each row of an (N, 2) array, in order, with the keywords of `draw`.

        `angle`, `scale`, `opacity` and `tint` may each be an array with a row for each position.
        """
        from .many import many_call  # Only a game with arrays waits for NumPy.

        if call := many_call(self._check_image(image), positions, facing_right, style):
            self._record(call)

    def draw_panel(
        self,
        image: str,
        box: Numbers,
        border: float | Numbers,
        *,
        scale: float = 1,
        opacity: float = 1,
        tint: Color | None = None,
        layer: float = 0,
        depth: float = 0,
    ) -> None:
        """Fill the box with a nine-slice: the corners keep their size, and the rest stretches.

        `border` is in the image's pixels: one number, or (left, top, right, bottom). `scale`
        enlarges it on the screen.
        """
        name = self._check_image(image)
        sides = tuple(border) if isinstance(border, Iterable) else (border,) * 4
        if len(sides) != 4:
            raise ValueError(f"border is one number or (left, top, right, bottom), not {border!r}.")
        left, top, right, bottom = (round(check_finite(side, "border", 0)) for side in sides)
        width, height = self.image_size(name)
        if left + right >= width or top + bottom >= height:
            raise ValueError(
                f"A border of {border!r} leaves no middle to stretch: {name!r} is {width}x{height}."
            )
        style = {"opacity": opacity, "tint": tint, "layer": layer, "depth": depth}
        x, y, across, down = (check_place(side, "box") for side in to_box(box, "box"))
        place = x, y, across, down, (left, top, right, bottom), check_extent(scale, "scale")
        self._record(PanelCall(name, *place, **check_style(style, ImageStyle)))
