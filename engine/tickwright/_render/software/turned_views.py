"""Painting a pass through a turned camera.

What has a place and an angle of its own is moved and turned. The rest is drawn upright, a call at a
time, and then its pixels are turned. So are tiles, all together, or cracks would open between them.
"""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import numpy
import pygame
from pygame import Rect

from ..._base.geometry import near, turned_point
from ..._frame.arrays import RowArrays
from ..._frame.calls import PanelCall, TileLayerCall
from ..._frame.looks import CIRCLE, ELLIPSE, IMAGE, RECT
from ..._frame.rows import Row
from ..._frame.text_call import TextCall
from .calls import PassPainter
from .painter import Collector, Remembered
from .surfaces import Blit, Sprite, clear_surface, fblits
from .tables import Table
from .turning import turned_whole


class TurnedPassPainter(PassPainter):
    @cached_property
    def _upright(self) -> Collector:
        painter = self._painter
        return Collector(painter.cache, painter.view, painter.lens.unturned())

    def paint(self, before: dict[object, Remembered], now: dict[object, Remembered]) -> None:
        _, _, rows, others = self._pass
        if (
            type(rows) is list
            and len(rows) == 1
            and not others
            and self._paint_alone(Row(*rows[0]))
        ):
            return
        if len(rows):
            self.paint_table(Table.of_rows(self.styles(), RowArrays.joined([rows])), others)
        else:
            for _, call in others:
                self.paint_other(call)

    def _paint_alone(self, row: Row) -> bool:
        """Whether it could. Things that alternate between two blend modes are a pass each."""
        lens = self._painter.lens
        if can := self.styles()[row.look].kind in (IMAGE, CIRCLE):
            x, y = near(row.x), near(row.y)
            to_x, to_y = turned_point(x, y, lens.angle, lens.pivot)
            x, y = x + round(to_x - x, 6), y + round(to_y - y, 6)
            self._paint_rows([row._replace(x=x, y=y, angle=row.angle + lens.angle)])
        return can

    def paint_table(self, table: Table, others: list[tuple[int, Any]]) -> None:
        """Tiles, rects and ellipses are taken out of its rows, and go among the others."""
        upright, is_tile = (
            PassPainter(self._upright, self._pass, self._fast_paths),
            table.touching(),
        )
        kind = numpy.broadcast_to(table.each([style.kind for style in table.used]), len(is_tile))
        is_out = is_tile | numpy.isin(kind, (RECT, ELLIPSE))
        is_joined = numpy.concatenate(([False], is_tile[:-1] & is_tile[1:], [False]))
        is_joined[[at for at, _ in others]] = False
        starts, lasts = (
            numpy.flatnonzero(is_out & ~e).tolist() for e in (is_joined[:-1], is_joined[1:])
        )
        steps = [(at, 0, call) for at, call in others]
        for start, last in zip(starts, lasts, strict=True):
            draw = partial(upright.paint_table, table.part(slice(start, last + 1)), [])
            steps.append((start, 1, partial(self._paint_upright, draw)))
        rows_before, lens = [0, *(~is_out).cumsum().tolist()], self._painter.lens
        others = [(rows_before[at], step) for at, _, step in sorted(steps, key=lambda s: s[:2])]
        super().paint_table(table.part(~is_out).turned(lens.angle, lens.pivot), others)

    def paint_other(self, call: Any) -> None:
        if callable(call):
            call()
        elif isinstance(call, TextCall | PanelCall | TileLayerCall):
            upright = PassPainter(self._upright, self._pass, self._fast_paths)
            self._paint_upright(partial(upright.paint_other, call))
        else:
            super().paint_other(call)

    def _paint_upright(self, draw: Callable[[], None]) -> None:
        painter, lens = self._painter, self._painter.lens
        draw()
        blits, self._upright.batch = self._upright.batch, []
        is_seen = Rect(self._upright.lens.bounds).colliderect
        blits = [(each, at) for each, at in blits if is_seen(at, each.size)]
        areas = [Rect(at, each.size) for each, at in blits]
        if not areas or not (area := areas[0].unionall(areas)).colliderect(
            self._upright.lens.bounds
        ):
            return
        is_large = area.w * area.h > lens.bounds.w * lens.bounds.h // 2
        area = area.clip(self._upright.lens.bounds) if is_large else area
        middle = area.x + area.w / 2, area.y + area.h / 2
        x, y = turned_point(*middle, lens.angle, lens.pivot_pixel)
        local = tuple((each, (left - area.x, top - area.y)) for each, (left, top) in blits)
        view = painter.bounds_from(x, y) if is_large else None
        key = local, area.size, lens.angle, lens.smooth, view and tuple(view)
        make = partial(_turned, local, area.size, lens.angle, lens.smooth, view)
        painter.add(painter.cache.recent(key, make), x, y)


def _turned(
    blits: tuple[Blit, ...], size: tuple[int, int], angle: float, smooth: bool, view: Rect | None
) -> Sprite:
    pixels = clear_surface(*size)
    fblits(pixels, blits, pygame.BLEND_PREMULTIPLIED)
    return turned_whole(pixels, angle, smooth, view)
