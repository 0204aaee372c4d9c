"""Leaving out the sprites of a crowd that later ones hide completely. No pixel changes.

Each counts as solid only where all are, and as large as the largest.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy
import pygame
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from pygame import Rect, Surface

Ints = NDArray[numpy.intp]
Grid = NDArray[Any]
CELL = 2
WORTHWHILE_DEPTH = 4
"""How many times over the solid parts must cover the view before the search pays for itself."""


def unhidden(surfaces: frozenset[Surface], xs: Ints, ys: Ints, bounds: Rect) -> Grid:
    """For each top left corner, whether what is there may show."""
    width, height = map(max, zip(*(surface.size for surface in surfaces), strict=True))
    may_show: Grid = (xs > bounds.left - width) & (xs < bounds.right)
    may_show &= (ys > bounds.top - height) & (ys < bounds.bottom)
    count, enough = numpy.count_nonzero(may_show), WORTHWHILE_DEPTH * bounds.w * bounds.h
    if count * width * height >= 2 * enough and max(width, height, len(surfaces)) <= 256:
        cores = _solid_cells(surfaces)
        if cores and count * cores[0].w * cores[0].h * CELL**2 >= enough:
            may_show[may_show] = _uncovered(
                cores, (width, height), xs[may_show], ys[may_show], bounds
            )
    return may_show


def _uncovered(cores: list[Rect], size: tuple[int, int], xs: Ints, ys: Ints, bounds: Rect) -> Grid:
    width, height = size
    span_x, span_y = width // CELL + 2, height // CELL + 2
    left, top = bounds.x - 2 * span_x * CELL, bounds.y - 2 * span_y * CELL
    columns, rows = (xs - left) // CELL, (ys - top) // CELL
    stride, height_in_cells = bounds.w // CELL + 3 * span_x + 2, bounds.h // CELL + 3 * span_y + 2
    # The grids are flat, of the narrowest type, and made in one go: the passes are bound by memory.
    kind = numpy.uint16 if len(xs) < 2**16 - 1 else numpy.int32
    last_here, covered, *spare = numpy.zeros((4, stride * height_in_cells), kind)
    cells, order = rows * stride + columns, numpy.arange(1, len(xs) + 1, dtype=kind)
    last_here[cells] = order
    # For each cell, the last copy that covers it solidly. What is out of view needs no cover.
    for core in cores:
        latest = _slide(last_here, stride, core.size, numpy.maximum, spare)
        shift = (core.bottom - 1) * stride + core.right - 1
        length = min(len(latest), len(covered) - shift)
        numpy.maximum(
            covered[shift : shift + length], latest[:length], out=covered[shift : shift + length]
        )
    view = Rect(2 * span_x, 2 * span_y, -(-bounds.w // CELL), -(-bounds.h // CELL))
    grid = covered.reshape(height_in_cells, stride)
    grid[: view.top] = grid[view.bottom :] = grid[:, : view.left] = grid[:, view.right :] = (
        len(xs) + 1
    )
    least: Grid = _slide(covered, stride, (span_x, span_y), numpy.minimum, spare)[cells]
    return least <= order


def _slide(
    grid: Grid, stride: int, size: tuple[int, int], pick: numpy.ufunc, spare: list[Grid]
) -> Grid:
    """The pick of the window whose top left is at each cell. The window doubles with each pass."""
    for length, unit in zip(size, (1, stride), strict=True):
        done = 1
        while done < length:
            step = min(done, length - done)
            spare.reverse()
            gap = step * unit
            grid, done = pick(grid[:-gap], grid[gap:], out=spare[0][: len(grid) - gap]), done + step
    return grid


@lru_cache(maxsize=64)
def _solid_cells(surfaces: frozenset[Surface]) -> list[Rect]:
    """Rectangles of cells that are solid wherever in its own cell the sprite's corner lies.

    The largest is first; a wide one and a tall one follow, which suits round things.
    """
    size = tuple(map(min, zip(*(surface.size for surface in surfaces), strict=True)))
    if min(size) < 2 * CELL:
        return []
    parts = (pygame.image.tobytes(each.subsurface(0, 0, *size), "RGBA") for each in surfaces)
    alphas = numpy.frombuffer(b"".join(parts), numpy.uint8)[3::4]
    solid = alphas.reshape(-1, size[1], size[0]).min(axis=0) == 255
    cells: Grid = numpy.asarray(sliding_window_view(solid, (2 * CELL - 1,) * 2).all(axis=(2, 3)))[
        1::CELL, 1::CELL
    ]
    found = []
    for height in range(1, len(cells) + 1):
        rows = numpy.asarray(sliding_window_view(cells, height, axis=0).all(axis=2))
        width, best = 0, None
        while rows.size and rows.any():
            width, best = width + 1, numpy.argwhere(rows)[0]
            rows = rows[:, :-1] & rows[:, 1:]
        if best is not None:
            found.append(Rect(int(best[1]) + 1, int(best[0]) + 1, width, height))
    scores: list[Callable[[Rect], int]] = [
        lambda r: r.w * r.h,
        lambda r: r.w**4 * r.h,
        lambda r: r.w * r.h**4,
    ]
    chosen = [max(found, key=score) for score in scores if found]
    return [rect for index, rect in enumerate(chosen) if rect not in chosen[:index]]
