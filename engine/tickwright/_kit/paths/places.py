"""Between a grid's cells and the world."""

from operator import index
from typing import Any, NamedTuple

from ..._base.geometry import Point, check_finite
from ..tiled.layouts import Layout
from .board import Cell


class Places(NamedTuple):
    size: Point
    offset: Point = (0, 0)
    layout: Layout | None = None
    """For cells that are not upright rectangles."""

    def cell_at(self, x: float, y: float) -> Cell:
        (width, height), (left, top), layout = self
        x, y = check_finite(x, "x") - left, check_finite(y, "y") - top
        return layout.cell_at(x, y) if layout else (int(x // width), int(y // height))

    def center(self, cell: Cell) -> Point:
        (width, height), (left, top), layout = self
        if layout:
            x, y = layout.cell_box(*cell).center
            return left + x, top + y
        return left + (cell[0] + 0.5) * width, top + (cell[1] + 0.5) * height


def to_cell(value: Any, name: str) -> Cell:
    try:
        column, row = value
        return _whole(column), _whole(row)
    except (TypeError, ValueError):
        raise TypeError(
            f"{name} must be a cell: two whole numbers (column, row), not {value!r}. "
            "For a point of the world, see grid.cell_at(x, y)."
        ) from None


def _whole(number: Any) -> int:
    """`x // 32` is a float if x is."""
    return int(number) if isinstance(number, float) and number.is_integer() else index(number)
