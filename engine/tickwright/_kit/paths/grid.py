"""A grid of open and blocked cells, and all that can be asked of it."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Sequence
from math import ceil, floor, inf
from typing import Any

import numpy

from ..._base.geometry import (
    Box,
    Numbers,
    Point,
    check_finite,
    check_number,
    near,
    to_box,
    to_point,
)
from ..collide.polygons import Solid, make
from ..collide.solids import OwnTerrain
from ..tiled.cells import Span
from ..tiled.layers import Layer
from .board import Board, Cell, check_size, table_of
from .flow import FlowField
from .places import Places, to_cell
from .search import shortest
from .sight import seen_from, sees


class Grid(OwnTerrain):
    """Cells that are open or blocked. A cell is (column, row), and all outside the grid is blocked.

    `blocked[row][column]` is true for a wall. `costs[row][column]` is what a step into that cell
    costs, by default 1. `cell_size` is a cell's side in the world, or its (width, height).
    """

    def __init__(self, blocked: Any, costs: Any = None, *, cell_size: float | Numbers = 1) -> None:
        sides = cell_size if isinstance(cell_size, Iterable) else (cell_size, cell_size)
        width, height = (check_finite(n, "cell_size", 1e-6) for n in to_point(sides, "cell_size"))
        self._places = Places((width, height))
        prices = None if costs is None else table_of(costs, "costs", float)
        self._built = Board(table_of(blocked, "blocked", bool), prices)
        self._walls: Sequence[Layer] = ()
        self._ground: Layer | None = None
        self._edits = 0
        self._overrides: dict[Cell, bool] = {}
        self._last_field: tuple[Any, FlowField] | None = None

    @classmethod
    def of(cls, *layers: Layer, costs: Layer | None = None) -> Grid:
        """A grid in which a cell is blocked if any of the tile layers has a tile there.

        In the `costs` layer, a tile's property "cost" is its cell's. The grid follows `set_tile`.
        """
        sources = [*layers, *([] if costs is None else [costs])]
        if not sources or not all(isinstance(layer, Layer) for layer in sources):
            raise TypeError("Grid.of takes tile layers, as in Grid.of(level.layer('walls')).")
        document = sources[0]._document
        for layer in sources:
            layer._cell(0, 0)
        if document.orientation in ("staggered", "hexagonal"):
            raise ValueError(
                f"The cells of a {document.orientation} map are not in straight rows and columns."
            )
        grid = cls([[False]])
        layout = None if document.orientation == "orthogonal" else document.layout
        grid._places = Places(document.tile_size, sources[0]._offset, layout)
        grid._walls, grid._ground, grid._edits = layers, costs, -1
        grid._board()
        return grid

    def __repr__(self) -> str:
        return f"<Grid of {self._board().columns}x{self._board().rows} cells>"

    def __checksum__(self) -> Any:
        return numpy.frombuffer(self._board().costs, numpy.uint8)

    def is_blocked(self, cell: Sequence[int]) -> bool:
        """Whether it is a wall, or outside the grid."""
        board = self._board()
        return not board.costs[board.number(to_cell(cell, "cell"))]

    def set_blocked(self, cell: Sequence[int], blocked: bool = True) -> None:
        """Block a cell or open it, whatever a tile layer has there."""
        board, place = self._board(), to_cell(cell, "cell")
        if not board.number(place):
            raise IndexError(f"The cell {place} is outside the grid.")
        if self._walls or self._ground:
            self._overrides[place] = bool(blocked)
        if bool(blocked) != self.is_blocked(place):
            board.set_blocked(place, blocked)
            self._last_field = None

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell at a point of the world, which may be outside the grid."""
        return self._places.cell_at(x, y)

    def center_of(self, cell: Sequence[int]) -> Point:
        """The middle of a cell, in the world."""
        return self._places.center(to_cell(cell, "cell"))

    def boxes_in(self, area: Numbers) -> list[Box]:
        """The boxes of its blocked cells that overlap or touch the area, so that a grid is a solid."""
        box = Box(*map(near, to_box(area, "area")))
        return [Box(*each[:4]) for each in self._solids_in(box.x, box.y, box.right, box.bottom)]

    def _solids_in(self, left: float, top: float, right: float, bottom: float) -> list[Solid]:
        (width, height), (x, y), layout = self._places
        if layout:
            raise ValueError("Only a grid of upright cells is a solid. Use layer.shapes.")
        board = self._board()
        columns = _cells_between(left - x, right - x, width, board.left, board.columns)
        costs, found = board.costs, []
        for row in _cells_between(top - y, bottom - y, height, board.top, board.rows):
            start = (row - board.top + 1) * board.stride + 1 - board.left
            for column in columns:
                if not costs[start + column]:
                    corner = x + column * width, y + row * height
                    found.append(make(Solid, (*corner, width, height, self, (), ())))
        return found

    def find_path(
        self, start: Sequence[int], goal: Sequence[int], diagonal: bool = False
    ) -> list[Cell] | None:
        """The cheapest way, as a list of cells with both ends. None if there is none.

        A diagonal step is 1.41 times as long, and never cuts the corner of a blocked cell.
        """
        board = self._board()
        first, last = board.number(to_cell(start, "start")), board.number(to_cell(goal, "goal"))
        if not (board.costs[first] and board.costs[last]):
            return None
        path = shortest(board, first, last, bool(diagonal))
        return None if path is None else list(map(board.cell, path))

    def flow_field(
        self, goal: Sequence[int] | Iterable[Sequence[int]], diagonal: bool = False
    ) -> FlowField:
        """The way to a cell, or to the nearest of several, from everywhere at once.

        Asking again for the same goal costs nothing until the grid changes.
        """
        items: list[Any] = list(goal) if isinstance(goal, Iterable) else [goal]
        is_one = bool(items) and isinstance(items[0], numbers.Number)
        goals = [to_cell(goal, "goal")] if is_one else sorted(to_cell(c, "a goal") for c in items)
        board, key = self._board(), (goals, bool(diagonal))
        if self._last_field is None or self._last_field[0] != key:
            self._last_field = key, FlowField(board, self._places, goals, bool(diagonal))
        return self._last_field[1]

    def line_of_sight(self, a: Sequence[int], b: Sequence[int]) -> bool:
        """Whether no blocked cell lies between the middles of the two. It is the same both ways."""
        return sees(self._board(), to_cell(a, "a"), to_cell(b, "b"))

    def field_of_view(self, cell: Sequence[int], radius: float = inf) -> set[Cell]:
        """The cells within `radius` cells to which there is a line of sight, walls included."""
        if check_number(radius, "radius") < 0:
            raise ValueError(f"radius must be 0 or more, not {radius!r}.")
        return seen_from(self._board(), to_cell(cell, "cell"), radius)

    def _board(self) -> Board:
        edits = self._ground._edits if self._ground else 0
        for layer in self._walls:
            edits += layer._edits
        if edits != self._edits:
            self._built, self._last_field = _board_of(self._walls, self._ground), None
            self._edits = edits
            for cell, blocked in self._overrides.items():
                self._built.set_blocked(cell, blocked)
        return self._built


def _cells_between(low: float, high: float, side: float, first: int, count: int) -> range:
    low, high, end = low / side, high / side, first + count
    if low > end or high < first:
        return range(0)
    return range(first if low <= first else ceil(low) - 1, end if high >= end else floor(high) + 1)


def _board_of(walls: Sequence[Layer], ground: Layer | None) -> Board:
    span: Span = (ground or walls[0])._document.cells
    check_size(span.right - span.left, span.bottom - span.top)
    blocked = numpy.zeros((span.bottom - span.top, span.right - span.left), bool)
    for layer in walls:
        blocked |= layer._cells.table(span) != 0
    costs = None
    if ground:
        gids, places = numpy.unique(ground._cells.table(span), return_inverse=True)
        prices = numpy.array([_cost_of(ground, gid) for gid in gids.tolist()], float)
        costs = prices[places].reshape(blocked.shape)
    return Board(blocked, costs, span.left, span.top)


def _cost_of(layer: Layer, gid: int) -> float:
    if not gid:
        return 1
    tile = layer._document.tilesets.tile(gid)
    cost = tile.properties.get("cost", 1)
    if not isinstance(cost, int | float):
        raise TypeError(f"The cost of {tile!r} is {cost!r}. In Tiled, make it an int or a float.")
    return cost
