"""Leaving out the copies of a sprite that later copies hide completely. No pixel changes."""

from collections.abc import Callable
from functools import lru_cache, reduce

import numpy
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

Ints = NDArray[numpy.intp]
Grid = NDArray[numpy.int32]
CELL = 2
WORTHWHILE_DEPTH = 6
"""How many times over the solid parts must cover the view before the search pays for itself."""


def unhidden(surface: Surface, xs: Ints, ys: Ints, bounds: Rect) -> tuple[Ints, Ints]:
    """Of top left corners that are all in view, those whose copies may show."""
    width, height = surface.size
    if (
        len(xs) * width * height < 2 * WORTHWHILE_DEPTH * bounds.w * bounds.h
        or max(width, height) > 256
    ):
        return xs, ys
    cores = _solid_cells(surface)
    if (
        not cores
        or len(xs) * cores[0].w * cores[0].h * CELL**2 < WORTHWHILE_DEPTH * bounds.w * bounds.h
    ):
        return xs, ys
    span_x, span_y = width // CELL + 2, height // CELL + 2
    left, top = bounds.x - 2 * span_x * CELL, bounds.y - 2 * span_y * CELL
    columns, rows = (xs - left) // CELL, (ys - top) // CELL
    shape = bounds.h // CELL + 3 * span_y + 2, bounds.w // CELL + 3 * span_x + 2
    order = numpy.arange(len(xs), dtype=numpy.int32)
    last_here = numpy.full(shape, -1, numpy.int32)
    last_here[rows, columns] = order
    # For each cell of the view, the last copy that covers it solidly.
    view = Rect(2 * span_x, 2 * span_y, -(-bounds.w // CELL), -(-bounds.h // CELL))
    covers = (
        _slide(last_here, core.w, core.h, numpy.maximum)[
            view.y - core.bottom + 1 :, view.x - core.right + 1 :
        ][: view.h, : view.w]
        for core in cores
    )
    covered = numpy.full(shape, len(xs), numpy.int32)
    covered[view.top : view.bottom, view.left : view.right] = reduce(numpy.maximum, covers)
    may_show = _slide(covered, span_x, span_y, numpy.minimum)[rows, columns] <= order
    return xs[may_show], ys[may_show]


def _slide(grid: Grid, width: int, height: int, pick: Callable[[Grid, Grid], Grid]) -> Grid:
    """The pick of the window whose top left is at each cell. The window doubles with each pass."""
    for length in (height, width):
        done = 1
        while done < length:
            step = min(done, length - done)
            grid, done = pick(grid[:-step], grid[step:]), done + step
        grid = grid.T
    return grid


@lru_cache(maxsize=64)
def _solid_cells(surface: Surface) -> list[Rect]:
    """Rectangles of cells that are solid wherever in its own cell the sprite's corner lies.

    The largest is first; a wide one and a tall one follow, which suits round things.
    """
    alpha = numpy.frombuffer(pygame.image.tobytes(surface, "RGBA"), numpy.uint8)[3::4]
    solid = (alpha.reshape(surface.height, surface.width) == 255).astype(numpy.int32)
    if min(solid.shape) < 2 * CELL:
        return []
    cells = _slide(solid, 2 * CELL - 1, 2 * CELL - 1, numpy.minimum)[1::CELL, 1::CELL]
    found = []
    for height in range(1, len(cells) + 1):
        rows = _slide(cells, 1, height, numpy.minimum)
        width, best = 0, None
        while rows.size and rows.any():
            width, best = width + 1, numpy.argwhere(rows)[0]
            rows = numpy.minimum(rows[:, :-1], rows[:, 1:])
        if best is not None:
            found.append(Rect(int(best[1]) + 1, int(best[0]) + 1, width, height))
    scores: list[Callable[[Rect], int]] = [
        lambda r: r.w * r.h,
        lambda r: r.w**4 * r.h,
        lambda r: r.w * r.h**4,
    ]
    chosen = [max(found, key=score) for score in scores if found]
    return [rect for index, rect in enumerate(chosen) if rect not in chosen[:index]]
