"""A grid's cells in one flat sequence, with a blocked border so that no step needs a range check."""

from __future__ import annotations

from array import array
from typing import Any, TypeAlias

import numpy

Cell: TypeAlias = tuple[int, int]
MAX_CELLS = 4096 * 4096
MAX_COST = 1e9
STRAIGHT, DIAGONAL = 13860.0, 19601.0
"""Their ratio is the root of 2 to nine digits. Sums of whole numbers are exact, so equal paths tie."""
_WAYS = (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)


class Board:
    """A cell's number is its place in `costs`, where 0 means blocked."""

    def __init__(self, blocked: Any, costs: Any, left: int = 0, top: int = 0) -> None:
        self.rows: int = blocked.shape[0]
        self.columns: int = blocked.shape[1]
        self.left, self.top = left, top
        self.stride: int = self.columns + 2
        self.open_costs = None if costs is None else _checked(costs, blocked)
        """What each cell costs when it is not blocked."""
        self.cheapest = 1.0
        self.costs: Any
        if self.open_costs is None:
            self.costs = bytearray(numpy.pad(~blocked, 1).tobytes())
        else:
            self.cheapest = float(self.open_costs.min())
            is_open = ~blocked & numpy.isfinite(self.open_costs)
            self.costs = array(
                "d", numpy.pad(numpy.where(is_open, self.open_costs, 0), 1).tobytes()
            )
        self.exits = bytearray(len(self.costs))
        """For each cell, a bit for each of the eight steps that can be taken from it."""
        self._find_exits(0, 0, self.columns, self.rows)
        self._steps: dict[bool, list[tuple[tuple[int, float], ...]]] = {}

    def steps(self, diagonal: bool) -> list[tuple[tuple[int, float], ...]]:
        """For each value of `exits`, its steps: the change of number, and the length."""
        if diagonal not in self._steps:
            table: list[tuple[tuple[int, float], ...]] = [()]
            for x, y in _WAYS:
                step = x + y * self.stride, DIAGONAL if x and y else STRAIGHT
                table += [(*each, step) for each in table] if diagonal or not (x and y) else table
            self._steps[diagonal] = table
        return self._steps[diagonal]

    def _find_exits(self, left: int, top: int, right: int, bottom: int) -> None:
        left, top = max(left, 0), max(top, 0)
        width, height = min(right, self.columns) - left, min(bottom, self.rows) - top
        costs, exits = (numpy.asarray(e).reshape(-1, self.stride) for e in (self.costs, self.exits))
        is_open = costs[top : top + height + 2, left : left + width + 2] != 0

        def towards(x: int, y: int) -> Any:
            return is_open[1 + y : 1 + y + height, 1 + x : 1 + x + width]

        bits = numpy.zeros((height, width), numpy.uint8)
        for bit, (x, y) in enumerate(_WAYS):
            bits |= (towards(x, y) & towards(x, 0) & towards(0, y)).view(numpy.uint8) << bit
        exits[top + 1 : top + 1 + height, left + 1 : left + 1 + width] = bits

    def number(self, cell: Cell) -> int:
        """0, which is blocked, for any cell outside."""
        column, row = cell[0] - self.left, cell[1] - self.top
        if 0 <= column < self.columns and 0 <= row < self.rows:
            return (row + 1) * self.stride + column + 1
        return 0

    def cell(self, number: int) -> Cell:
        row, column = divmod(number, self.stride)
        return column - 1 + self.left, row - 1 + self.top

    def set_blocked(self, cell: Cell, blocked: bool) -> None:
        cost: float = 1
        if self.open_costs is not None:
            cost = float(self.open_costs[cell[1] - self.top, cell[0] - self.left])
            cost = cost if cost <= MAX_COST else 1
            self.cheapest = min(self.cheapest, cost)
        self.costs[self.number(cell)] = 0 if blocked else cost
        column, row = cell[0] - self.left, cell[1] - self.top
        self._find_exits(column - 1, row - 1, column + 2, row + 2)


def table_of(rows: Any, name: str, kind: type) -> Any:
    if isinstance(rows, str) or (
        isinstance(rows, list | tuple) and any(isinstance(row, str) for row in rows)
    ):
        raise TypeError(
            f'{name} holds text. Turn it into values, as in [[c == "#" for c in row] for row in rows].'
        )
    try:
        table = numpy.asarray(rows)
    except ValueError:
        raise ValueError(f"The rows of {name} must all have the same length.") from None
    if table.ndim != 2 or not table.size:
        hint = " For a tile layer, write Grid.of(layer)." if hasattr(rows, "tile_at") else ""
        raise ValueError(f"{name} must be rows of cells, as in {name}[row][column].{hint}")
    check_size(*table.shape[::-1])
    if table.dtype.kind in "US":
        raise TypeError(f"{name} holds text, such as {table.flat[0].item()!r}, and not values.")
    try:
        return table.astype(kind)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must hold numbers.") from None


def check_size(columns: int, rows: int) -> None:
    if columns * rows > MAX_CELLS:
        raise ValueError(f"A grid can have {MAX_CELLS:,} cells, and {columns}x{rows} is more.")


def _checked(costs: Any, blocked: Any) -> Any:
    if costs.shape != blocked.shape:
        sizes = ("x".join(map(str, each.shape[::-1])) for each in (costs, blocked))
        raise ValueError("costs has {} cells, and blocked has {}.".format(*sizes))
    is_sound = (costs > 0) & ((costs <= MAX_COST) | (costs == numpy.inf))
    if len(wrong := numpy.argwhere(~is_sound & ~blocked)):
        row, column = wrong[0].tolist()
        raise ValueError(
            f"A cost is above 0 and at most {MAX_COST:,.0f}, but that of column {column}, "
            f"row {row} is {costs[row, column]}."
        )
    return numpy.where(is_sound, costs, numpy.inf)
