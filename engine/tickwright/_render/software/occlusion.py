"""Leaving out the sprites of a crowd that later ones hide completely. No pixel changes.

Each counts as solid only where all are, and as large as the largest.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy
import pygame
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from pygame import Rect, Surface

from ..._base.geometry import Area

Ints = NDArray[numpy.intp]
Grid = NDArray[Any]
CELL = 2
MAX_KINDS = 64
MAX_BANDS = 12
WORTHWHILE_DEPTH = 6
"""How many times over the solid parts must cover the view before the search pays for itself."""


def unhidden(surfaces: Sequence[Surface], xs: Ints, ys: Ints, view: Area) -> Any:
    """For each top left corner, whether what is there may show."""
    if len(surfaces) > MAX_KINDS:
        return slice(None)
    bounds, seen = Rect(view), frozenset(surface for surface in surfaces if surface.width)
    width, height = map(max, zip((0, 0), *(surface.size for surface in seen), strict=True))
    if len(xs) * width * height < WORTHWHILE_DEPTH * bounds.w * bounds.h and _seem_in_view(
        xs, ys, bounds
    ):
        return slice(None)
    may_show: Grid = (xs > bounds.left - width) & (xs < bounds.right)
    may_show &= (ys > bounds.top - height) & (ys < bounds.bottom)
    count, enough = numpy.count_nonzero(may_show), WORTHWHILE_DEPTH * bounds.w * bounds.h
    is_alike = len(seen) == len(set(surfaces)) and 0 < width * height * len(seen) <= 2**18
    if is_alike and count * width * height >= enough > 0:
        cores = _solid_cells(seen)
        if cores and count * sum(core.w * core.h for core in cores) * CELL**2 >= enough:
            may_show[may_show] = _uncovered(
                cores, (width, height), xs[may_show], ys[may_show], bounds
            )
    return may_show


def _seem_in_view(xs: Ints, ys: Ints, bounds: Rect) -> bool:
    """By a sample. If so, picking out the few that are not would cost more than it saves."""
    step, room = len(xs) // 8 + 1, bounds.inflate(64, 64)
    return all(map(room.collidepoint, xs[::step].tolist(), ys[::step].tolist()))


def _uncovered(cores: list[Rect], size: tuple[int, int], xs: Ints, ys: Ints, bounds: Rect) -> Grid:
    span_x, span_y = ((side - 2) // CELL + 2 for side in size)
    left, top = bounds.x - 2 * span_x * CELL, bounds.y - 2 * span_y * CELL
    columns, rows = (xs - left) // CELL, (ys - top) // CELL
    stride, height_in_cells = bounds.w // CELL + 3 * span_x + 2, bounds.h // CELL + 3 * span_y + 2
    # The grids are flat, of the narrowest type, and made in one go: the passes are bound by memory.
    kind = numpy.uint16 if len(xs) < 2**16 - 1 else numpy.int32
    last_here, covered, *spare = numpy.zeros((4, stride * height_in_cells), kind)
    cells, order = rows * stride + columns, numpy.arange(1, len(xs) + 1, dtype=kind)
    last_here[cells] = order
    # For each cell, the last copy that covers it solidly. What is out of view needs no cover.
    latest, width = _grow(last_here, stride, 1, cores[0].h, numpy.maximum, spare), 1
    for core in cores:
        latest, width = _grow(latest, 1, width, core.w, numpy.maximum, spare), core.w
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
    across = _grow(covered, 1, 1, span_x, numpy.minimum, spare)
    least: Grid = _grow(across, stride, 1, span_y, numpy.minimum, spare)[cells]
    return least <= order


def _grow(
    grid: Grid, unit: int, length: int, wanted: int, pick: numpy.ufunc, spare: list[Grid]
) -> Grid:
    """Each cell holds the pick of a window that starts there. A pass at most doubles its length."""
    while length < wanted:
        step = min(length, wanted - length)
        spare.reverse()
        gap = step * unit
        grid, length = pick(grid[:-gap], grid[gap:], out=spare[0][: len(grid) - gap]), length + step
    return grid


@lru_cache(maxsize=8)
def _solid_cells(surfaces: frozenset[Surface]) -> list[Rect]:
    """Rectangles of cells that are solid wherever in its own cell the sprite's corner lies.

    They are bands of one height, the narrowest first, so that each can grow from the last.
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
    used = numpy.flatnonzero(cells.any(axis=1)).tolist()
    if not used:
        return []
    height, bands = (used[-1] - used[0]) // MAX_BANDS + 1, []
    for top in range(used[0], used[-1] - height + 2, height):
        row = numpy.concatenate(([0], cells[top : top + height].all(axis=0), [0]))
        runs = numpy.flatnonzero(numpy.diff(row)).reshape(-1, 2).tolist()
        if runs:
            left, right = max(runs, key=lambda run: run[1] - run[0])
            bands.append(Rect(left + 1, top + 1, right - left, height))
    return sorted(bands, key=lambda band: band.w)
