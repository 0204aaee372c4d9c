"""Where cells are on the screen, in each orientation."""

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
        self._order = node.one_of("renderorder", orders)

    def corner(self, column: Any, row: Any) -> tuple[Any, Any]:
        """The top left of the box around a cell."""
        return column * self.width, row * self.height

    def outline(self) -> list[Point]:
        """A cell's, from its `corner`."""
        return [(0, 0), (self.width, 0), (self.width, self.height), (0, self.height)]

    def cell_box(self, column: int, row: int) -> Box:
        x, y = self.corner(column, row)
        return Box(x, y, self.width, self.height)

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

    def saved_down(self, dx: float, dy: float) -> float:
        """How much a move on the screen adds to the y that an object is saved with."""
        return dy


class Oblique(Layout):
    """Each row is shifted sideways from the last, and each column downwards. Tiles stay upright."""

    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self._skew = [
            node.whole(key, 0, -MAX_TILE_SIDE, MAX_TILE_SIDE) for key in ("skewx", "skewy")
        ]
        self._area = self.width * self.height - self._skew[0] * self._skew[1]
        if not self._area:
            raise node.error("Its skewx and skewy flatten every cell into a line.")

    def corner(self, column: Any, row: Any) -> tuple[Any, Any]:
        """Where a tile's image starts, which stands on the cell's bottom left corner."""
        across, down = self._skew
        return column * self.width + (row + 1) * across, row * self.height + column * down

    def outline(self) -> list[Point]:
        corners = (self.project(*point) for point in super().outline())
        return [(x - self._skew[0], y) for x, y in corners]

    def cell_box(self, column: int, row: int) -> Box:
        return self.box(Span(column, row, column + 1, row + 1))

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        across, down = self._skew
        column, row = x * self.height - y * across, y * self.width - x * down
        return floor(column / self._area), floor(row / self._area)

    def cells_in(self, area: Span) -> Span:
        xs = area.left - self.width - self._skew[0], area.right - self._skew[0]
        cells = (self.cell_at(x, y) for x in xs for y in (area.top - self.height, area.bottom))
        columns, rows = zip(*cells, strict=True)
        return Span(min(columns), min(rows), max(columns) + 1, max(rows) + 1)

    def box(self, cells: Span) -> Box:
        (across, down), columns, rows = self._skew, cells[::2], cells[1::2]
        xs = [column * self.width + row * across for column in columns for row in rows]
        ys = [row * self.height + column * down for column in columns for row in rows]
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def project(self, x: float, y: float) -> Point:
        return x + y * self._skew[0] / self.height, y + x * self._skew[1] / self.width

    def saved_down(self, dx: float, dy: float) -> float:
        return (dy * self.width - dx * self._skew[1]) * self.height / self._area


class Isometric(Layout):
    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self._top_x = node.whole("height") * self.width // 2

    def corner(self, column: Any, row: Any) -> tuple[Any, Any]:
        x = self._top_x + (column - row - 1) * self.width // 2
        return x, (column + row) * self.height // 2 + self.height % 2

    def outline(self) -> list[Point]:
        width, height = self.width, self.height
        return [(width / 2, 0), (width, height / 2), (width / 2, height), (0, height / 2)]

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

    def saved_down(self, dx: float, dy: float) -> float:
        return dy - dx * self.height / self.width


class Staggered(Layout):
    """Hexagons too: a staggered map's diamonds are hexagons whose flat sides have no length."""

    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self.width, self.height = max(2, self.width & ~1), max(2, self.height & ~1)
        self._by_column = node.one_of("staggeraxis", ("y", "x")) == "x"
        self._even = int(node.one_of("staggerindex", ("odd", "even")) == "even")
        self._is_hexagonal = node.text("orientation") == "hexagonal"
        side = node.whole("hexsidelength", most=MAX_TILE_SIDE) if self._is_hexagonal else 0
        self._slant = int(((self.width if self._by_column else self.height) - side) / 2)
        self._pitch = max(1, self._slant + side)

    def corner(self, column: Any, row: Any) -> tuple[Any, Any]:
        if self._by_column:
            shift = (column + self._even) % 2 * (self.height // 2)
            return column * self._pitch, row * self.height + shift
        return column * self.width + (row + self._even) % 2 * (self.width // 2), row * self._pitch

    def outline(self) -> list[Point]:
        length, side = (self.width, self.height) if self._by_column else (self.height, self.width)
        near, far = self._slant, length - self._slant
        points = [(0, side / 2), (near, 0), (far, 0), (length, side / 2), (far, side), (near, side)]
        return [(along, aside) if self._by_column else (aside, along) for along, aside in points]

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
    "oblique": Oblique,
}
