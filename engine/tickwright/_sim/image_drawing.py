"""Drawing images. A call checks its arguments and records them; no pixel is made here.

These are the engine's hottest functions. Each looks its style up among those that have passed their
checks, tests its numbers by one comparison of their sum, and leaves all else to a careful twin.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, Unpack

from .._base.colors import Color, check_color
from .._base.geometry import Numbers, check_anchor, check_finite, check_place, to_box
from .._frame.calls import PanelCall
from .._frame.looks import IMAGE, ONE, ZERO, Look
from .recording import Recorder
from .styles import ImageStyle, ManyStyle, check_extent, check_style

CENTER = "center"
F = TypeVar("F", bound=Callable[..., None])


def _with_quick_defaults(method: F) -> F:
    """CPython looks each keyword-only default up in a dict, which is a quarter of a plain draw."""
    code, named = method.__code__, method.__kwdefaults__ or {}
    method.__signature__ = inspect.signature(method)  # type: ignore[attr-defined]
    method.__code__ = code.replace(co_argcount=code.co_argcount + len(named), co_kwonlyargcount=0)
    method.__defaults__ = *(method.__defaults__ or ()), *named.values()
    return method


class ImageRecorder(Recorder):
    @_with_quick_defaults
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
        try:
            if tint is not None and type(tint) is not tuple and not isinstance(tint, str):
                tint = tuple(tint)  # A list or a pygame.Color can't be a key.
            if layer is ZERO and anchor is CENTER and flash is ZERO:
                look = (self._facing_right if facing_right else self._facing_left)[image][tint]
            else:
                look = self._known_looks[image, facing_right, anchor, tint, flash, layer]
            rows = self._sprites
            if depth is ZERO and angle is ZERO and scale is ONE and opacity is ONE:
                if (total := depth + x + y) > -1e12 and total < 1e12:  # It fails for NaN too.
                    rows.append(look)
                    rows.append(x)
                    rows.append(y)
                    return
            elif scale is ONE or (type(scale) is float and scale >= 0.0 and scale < 1e12):
                if (total := angle + opacity + depth + x + y) > -1e12 and total < 1e12:
                    rows.append(-look)
                    rows.append(x)
                    rows.append(y)
                    self._extras.extend((depth, angle, opacity, scale, scale))
                    return
            else:
                if type(scale) is tuple:
                    across, down = scale
                    look = self._known_looks[image, facing_right, anchor, tint, flash, layer, True]
                else:
                    across = down = scale + 0  # type: ignore[operator]
                total = 0.0 + x + y + depth + angle + opacity + across + down
                if type(total) is float and -1e12 < total < 1e12 and across >= 0 and down >= 0:
                    rows.extend((-look, x, y))
                    self._extras.extend((depth, angle, opacity, across, down))
                    return
        except (KeyError, TypeError, ValueError, OverflowError):
            pass
        style = image, facing_right, anchor, tint, flash, layer
        self._draw_carefully(style, x, y, depth, angle, opacity, scale)

    def _draw_carefully(
        self,
        style: tuple[Any, ...],
        x: Any,
        y: Any,
        depth: Any,
        angle: Any,
        opacity: Any,
        scale: Any,
    ) -> None:
        is_stretched = scale is not ONE and hasattr(scale, "__iter__")
        try:
            look = self._image_look(style, is_stretched)
        except Exception:
            self._note_doubtful_sprite()
            raise
        try:
            across, down = scale if is_stretched else (scale, scale)
            is_usual = -1e12 < 0.0 + x + y + depth + angle + opacity + across + down < 1e12
            is_usual = is_usual and across >= 0 and down >= 0
        except (TypeError, ValueError, OverflowError):
            is_usual = False
        if not is_usual:
            self._note_doubtful_sprite()
            try:
                x, y = check_place(x, "x"), check_place(y, "y")
            except (TypeError, ValueError) as error:
                name = self._looks[int(look)].image
                raise type(error)(f"Can't draw {name!r} at ({x!r}, {y!r}): {error}") from None
            numbers = {"depth": depth, "angle": angle, "opacity": opacity, "scale": scale}
            scale = check_style(numbers, ImageStyle)["scale"]
            across, down = scale if is_stretched else (scale, scale)
        if is_stretched or (depth, angle, opacity, scale) != (0, 0, 1, 1):
            self._sprites += -look, x, y
            self._extras += depth, angle, opacity, across, down
        else:
            self._sprites += look, x, y

    def _note_doubtful_sprite(self) -> None:
        """`draw` may raise, and the game may catch that, so a re-run must not skip this tick."""

    def _image_look(self, style: tuple[Any, ...], is_stretched: bool) -> float:
        image, facing_right, anchor, tint, flash, layer = style
        name, facing_right = self._check_image(image), bool(facing_right)
        if isinstance(anchor, int | float):  # Most likely a fifth argument with no name.
            raise TypeError(
                f"engine.draw got {anchor!r} for its anchor, which is a name or a pair. After "
                "image, x, y and facing_right, every argument needs its name, as in angle=45."
            )
        fixed: Any = (
            name,
            facing_right,
            anchor if anchor is CENTER else check_anchor(anchor),
            None if tint is None else check_color(tint),
            flash if flash is ZERO else check_finite(flash, "flash"),
            layer if layer is ZERO else check_finite(layer, "layer"),
        )
        key = (*fixed, True) if is_stretched else fixed
        if name in self._canvases:  # It must be checked in every tick, so no quick way may know it.
            key = "canvas", *key
        look = self._learn(key, tuple.__new__(Look, (IMAGE, *fixed, 0, 0, is_stretched)))
        if is_stretched:
            self._image_look(style, False)  # The quick way finds that one first.
        elif key is fixed and fixed[2] == CENTER and not (flash or layer):
            by_image = self._facing_right if facing_right else self._facing_left
            by_image.setdefault(image, {})[fixed[3]] = look
        return look

    def draw_many(
        self, image: str, positions: Any, facing_right: bool = True, **style: Unpack[ManyStyle]
    ) -> None:
        """Draw the image at each row of an (N, 2) array, in order, with the keywords of `draw`.

        `angle`, `scale`, `opacity` and `tint` may each be an array with a row for each position.
        """
        from .many import many_call  # Only a game with arrays waits for NumPy.

        if call := many_call(self._check_image(image), positions, bool(facing_right), style):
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
