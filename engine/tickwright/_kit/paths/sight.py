"""Who sees what.

A line of sight joins the middles of two cells, and crosses no blocked cell between them. It may
brush corners on its left or on its right but not on both, so it can't slip between two walls
that meet at a corner. A wall is also seen if an open cell in front of it is.
"""

from .board import Board, Cell


def sees(board: Board, a: Cell, b: Cell) -> bool:
    start, end = board.number(a), board.number(b)
    if not (start and end):
        return False
    if _is_clear(board, a, b):
        return True
    if board.costs[end]:
        a, b, start, end = b, a, end, start
    if board.costs[end] or not board.costs[start]:
        return False
    fronts = (cell for cell in _in_front_of(b, a) if board.costs[board.number(cell)])
    return any(_is_clear(board, a, cell) for cell in fronts)


def _in_front_of(wall: Cell, eye: Cell) -> list[Cell]:
    (x, y), (eye_x, eye_y) = wall, eye
    near_x, near_y = x + (eye_x > x) - (eye_x < x), y + (eye_y > y) - (eye_y < y)
    return [(near_x, y), (x, near_y), (near_x, near_y)]


def _is_clear(board: Board, a: Cell, b: Cell) -> bool:
    costs, here, end = board.costs, board.number(a), board.number(b)
    across, down = abs(b[0] - a[0]), abs(b[1] - a[1])
    step_x, step_y = 1 if b[0] > a[0] else -1, board.stride if b[1] > a[1] else -board.stride
    error, one_side, other_side = down - across, False, False
    while here != end:
        if error < 0:
            here, error = here + step_x, error + 2 * down
        elif error > 0:
            here, error = here + step_y, error - 2 * across
        else:
            one_side |= not costs[here + step_x]
            other_side |= not costs[here + step_y]
            if one_side and other_side:
                return False
            here, error = here + step_x + step_y, 2 * (down - across)
        if not costs[here] and here != end:
            return False
    return True


def seen_from(board: Board, eye: Cell, radius: float) -> set[Cell]:
    """The cells within the radius for which `sees` is true, by casting shadows."""
    start, costs, (x, y) = board.number(eye), board.costs, eye
    if not start:
        return set()
    reach = int(min(radius, max(board.columns, board.rows)))
    column, row, numbers = x - board.left, y - board.top, {start}
    for sign_x, columns in (1, board.columns - 1 - column), (-1, column):
        for sign_y, rows in (1, board.rows - 1 - row), (-1, row):
            across, down = min(reach, columns), min(reach, rows)
            numbers.update(_octant(board, start, sign_x, sign_y * board.stride, across, down))
            numbers.update(_octant(board, start, sign_y * board.stride, sign_x, down, across))
    seen = set(map(board.cell, numbers))
    if costs[start]:
        for column, row in [board.cell(number) for number in numbers if costs[number]]:
            # These are the cells that it is in front of.
            for dx in (0, 1) if column > x else (0, -1) if column < x else (0, 1, -1):
                for dy in (0, 1) if row > y else (0, -1) if row < y else (0, 1, -1):
                    number = board.number(wall := (column + dx, row + dy))
                    if number and not costs[number]:
                        seen.add(wall)
    else:
        # From inside a wall, it sees whoever could see that wall.
        for front in {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}:
            if costs[board.number(front)]:
                found = seen_from(board, front, radius + 2)
                found = {cell for cell in found if costs[board.number(cell)]}
                seen |= {cell for cell in found if front in _in_front_of(eye, cell)}
    limit = min(radius, 1e9) ** 2
    return {cell for cell in sorted(seen) if (cell[0] - x) ** 2 + (cell[1] - y) ** 2 <= limit}


def _octant(board: Board, start: int, ahead: int, aside: int, far: int, wide: int) -> list[int]:
    costs, seen = board.costs, []
    # Ranges of slopes. Floats will do, since equal fractions divide to the same one.
    lit = [(0.0, 1.0)]
    for depth in range(1, far + 1):
        row, still_lit = start + depth * ahead, []
        for low, high in lit:
            first, last = int(low * (depth - 0.5)), min(depth, wide, int(high * (depth + 0.5)) + 1)
            lowest = low
            for side in range(first, last + 1):
                number = row + side * aside
                # Within a row, only the diagonal comes near another cell: it brushes a corner.
                if lowest <= side / depth <= high and (side < depth or costs[number - aside]):
                    seen.append(number)
                if not costs[number]:
                    shadow = min((2 * side - 1) / (2 * depth + 1), high)
                    if low < shadow:
                        still_lit.append((low, shadow))
                    low = max(low, (2 * side + 1) / (2 * depth - 1))
            if low < high:
                still_lit.append((low, high))
        if not (lit := still_lit):
            break
    return seen
