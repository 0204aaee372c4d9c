"""Painting a pass: its rows, and every other kind of call."""

from collections.abc import Callable
from functools import cache
from typing import Any

from ..._frame.calls import ManyCall, ShapeCall, TileLayerCall
from ..._frame.looks import IMAGE, Look
from ..._frame.passes import MANY_ROWS, Pass
from ..._frame.text_call import TextCall
from .painter import FastPath, Painter, Remembered
from .rows import paint_row
from .shapes import paint_shape
from .styles import Styles


class PassPainter:
    def __init__(self, painter: Painter, drawn: Pass, fast_paths: FastPath) -> None:
        painter.look_through(drawn.view)
        self._painter, self._pass, self._fast_paths = painter, drawn, fast_paths
        self._before: Remembered = {}
        self._now: Remembered = {}

    def paint(self, before: dict[object, Remembered], now: dict[object, Remembered]) -> None:
        """A text that the last frame remembered through the same lens is simply blitted again."""
        painter, (draw_list, _, rows, others) = self._painter, self._pass
        if not painter.lens.bounds.w:
            return
        if others:
            self._before = before.get(painter.lens, self._before)
            self._now = now.setdefault(painter.lens, self._now)
        if type(rows) is not list:
            from ..._frame.arrays import as_list
            from .crowds import Crowd

            if rows.shape[1] >= MANY_ROWS // 2:
                crowd = Crowd.of_rows(
                    painter, Styles.of(painter.cache, draw_list, painter.lens), rows
                )
                crowd.paint(others, self._paint_other, FastPath.OCCLUSION in self._fast_paths)
                return
            rows = as_list(rows)
        done, known, remembered = 0, self._before, self._now
        for at, call in others:
            if at > done:
                self._paint_rows(rows[done:at])
                done = at
            if (key := id(call)) in known:
                remembered[key] = found = known[key]
                painter.batch.append(found[0])
            else:
                self._paint_other(call)
        if done < len(rows):
            self._paint_rows(rows[done:])

    def _paint_rows(self, rows: list[tuple[Any, ...]]) -> None:
        painter = self._painter
        styles = Styles.of(painter.cache, self._pass.draw_list, painter.lens)
        for row in rows:
            paint_row(painter, styles, styles[row[0]], row)

    def _paint_other(self, call: Any) -> None:
        kind = type(call)
        if kind is ShapeCall:
            paint_shape(self._painter, call)
        elif kind is TextCall:
            self._paint_text(call)
        elif kind is ManyCall:
            self._paint_many(call)
        else:
            _map_painter()(self._painter, call)

    def _paint_text(self, call: TextCall) -> None:
        painter, draw_list, key = self._painter, self._pass.draw_list, id(call)
        if found := self._before.get(key):
            self._now[key] = found
            painter.batch.append(found[0])
            return
        lens = painter.lens
        x, y = lens.anchor(call.x, call.y)
        if -1e8 < x < 1e8 and -1e8 < y < 1e8:
            text_sprites, pen = _text_painter()
            pen = pen(painter.cache, lens.zoom, lens.smooth, draw_list.images)
            parts = text_sprites(pen, draw_list.fonts[call.font], call, painter.bounds_from(x, y))
            for part in parts:
                painter.add(part, x, y)
            if len(parts) == 1:
                self._now[key] = painter.batch[-1], call

    def _paint_many(self, call: ManyCall) -> None:
        import numpy

        from .crowds import Crowd

        painter, each = self._painter, call.each
        styles = Styles.of(painter.cache, self._pass.draw_list, painter.lens)
        style = styles.style_of(
            Look(IMAGE, each.image, each.facing_right, each.anchor, each.tint, each.flash)
        )
        scale = each.scale if isinstance(each.scale, tuple) else (each.scale, each.scale)
        xs, ys = numpy.frombuffer(call.packed).reshape(-1, 2).T
        rest = [float(number) for number in (each.angle, each.opacity, *scale)]
        if FastPath.ARRAYS in self._fast_paths and len(xs) >= MANY_ROWS // 2:
            crowd = Crowd(
                painter, styles, [style], numpy.zeros(len(xs), numpy.intp), [xs, ys, *rest]
            )
            crowd.paint([], self._paint_other, FastPath.OCCLUSION in self._fast_paths)
        else:
            for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
                paint_row(painter, styles, style, (0, x, y, 0, *rest))


# Only a game with text or a map waits for these imports.


@cache
def _text_painter() -> tuple[Any, Any]:
    from .text.paint import text_sprites
    from .text.pen import Pen

    return text_sprites, Pen


@cache
def _map_painter() -> Callable[[Painter, TileLayerCall], None]:
    from .tiles.chunks import paint_layers

    return paint_layers
