"""Where cells are on the screen, in each of the four orientations."""

from math import floor
from typing import Any

import numpy

from ..._base.geometry import Box, Point
from .cells import Span
from .nodes import Node

MAX_TILE_SIDE = 16384


class Layout:
    """The orthogonal one. `corner` and `order` take arrays of cells as well."""

    def __init__(self, node: Node) -> None:
        self.width = node.whole("tilewidth", None, 1, MAX_TILE_SIDE)
        self.height = node.whole("tileheight", None, 1, MAX_TILE_SIDE)
        orders = "right-down", "right-up", "left-down", "left-up"
        self._order = node.choice("renderorder", orders, orders[0])

    def corner(self, column: Any, row: Any) -> tuple[Any, Any]:
        """The top left of the box around a cell."""
        return column * self.width, row * self.height

    def order(self, columns: Any, rows: Any) -> Any:
        across = -columns if self._order.startswith("left") else columns
        return numpy.lexsort((across, -rows if self._order.endswith("up") else rows))

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        return floor(x / self.width), floor(y / self.height)

    def cells_in(self, area: Span) -> Span:
        """At least those whose boxes touch these pixels."""
        left, top = self.cell_at(area.left, area.top)
        right, bottom = self.cell_at(area.right - 1, area.bottom - 1)
        return Span(left, top, right + 1, bottom + 1)

    def box(self, cells: Span) -> Box:
        left, top, right, bottom = cells
        return Box(*self.corner(left, top), *self.corner(right - left, bottom - top))

    def project(self, x: float, y: float) -> Point:
        """From the coordinates that objects are saved in."""
        return x, y


class Isometric(Layout):
    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self._top_x = node.whole("height") * self.width // 2

    def corner(self, column: Any, row: Any) -> tuple[Any, Any]:
        x = self._top_x + (column - row - 1) * self.width // 2
        return x, (column + row) * self.height // 2 + self.height % 2

    def order(self, columns: Any, rows: Any) -> Any:
        return numpy.lexsort((columns, columns + rows))

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        across, down = (x - self._top_x) / self.width, y / self.height
        return floor(down + across), floor(down - across)

    def cells_in(self, area: Span) -> Span:
        left, top, right, bottom = area
        first = self.cell_at(left, top)[0], self.cell_at(right, top)[1]
        last = self.cell_at(right, bottom)[0], self.cell_at(left, bottom)[1]
        return Span(first[0] - 1, first[1] - 1, last[0] + 2, last[1] + 2)

    def box(self, cells: Span) -> Box:
        left, top, right, bottom = cells
        side = right - left + bottom - top
        x, y = int((left - bottom) * self.width / 2), int((left + top) * self.height / 2)
        return Box(self._top_x + x, y, side * self.width // 2, side * self.height // 2)

    def project(self, x: float, y: float) -> Point:
        return self._top_x + (x - y) * self.width / (2 * self.height), (x + y) / 2


class Staggered(Layout):
    """Hexagons too: a staggered map's diamonds are hexagons whose flat sides have no length."""

    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self.width, self.height = max(2, self.width & ~1), max(2, self.height & ~1)
        self._by_column = node.choice("staggeraxis", ("x", "y"), "y") == "x"
        self._even = int(node.choice("staggerindex", ("odd", "even"), "odd") == "even")
        self._is_hexagonal = node.text("orientation") == "hexagonal"
        side = node.whole("hexsidelength", most=MAX_TILE_SIDE) if self._is_hexagonal else 0
        self._slant = int(((self.width if self._by_column else self.height) - side) / 2)
        self._pitch = max(1, self._slant + side)

    def corner(self, column: Any, row: Any) -> tuple[Any, Any]:
        if self._by_column:
            shift = (column + self._even) % 2 * (self.height // 2)
            return column * self._pitch, row * self.height + shift
        return column * self.width + (row + self._even) % 2 * (self.width // 2), row * self._pitch

    def order(self, columns: Any, rows: Any) -> Any:
        return numpy.lexsort(self.corner(columns, rows))

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        def distance(cell: tuple[int, int]) -> float:
            """1 on the cell's outline."""
            left, top = self.corner(*cell)
            across, down = (
                abs(2 * (x - left) / self.width - 1),
                abs(2 * (y - top) / self.height - 1),
            )
            along, aside = (across, down) if self._by_column else (down, across)
            taper = 2 * self._slant / (self.width if self._by_column else self.height)
            return float(max(aside, along + aside * taper))

        near = self.cells_in(Span(floor(x), floor(y), floor(x) + 1, floor(y) + 1))
        columns, rows = range(near.left, near.right), range(near.top, near.bottom)
        return min(((column, row) for row in rows for column in columns), key=distance)

    def cells_in(self, area: Span) -> Span:
        x, y = (self._pitch, self.height) if self._by_column else (self.width, self._pitch)
        return Span(
            area.left // x - 1, area.top // y - 1, area.right // x + 1, area.bottom // y + 1
        )

    def box(self, cells: Span) -> Box:
        columns, rows = cells.right - cells.left, cells.bottom - cells.top
        if self._by_column:
            height = rows * self.height + (self.height // 2 if columns > 1 else 0)
            width = columns * self._pitch + self._slant
            return Box(cells.left * self._pitch, cells.top * self.height, width, height)
        width = columns * self.width + (self.width // 2 if rows > 1 else 0)
        height = rows * self._pitch + self._slant
        return Box(cells.left * self.width, cells.top * self._pitch, width, height)


LAYOUTS: dict[str, type[Layout]] = {
    "orthogonal": Layout,
    "isometric": Isometric,
    "staggered": Staggered,
    "hexagonal": Staggered,
}
