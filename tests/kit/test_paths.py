"""Paths and sight, against brute force."""

import math
from fractions import Fraction
from itertools import pairwise, product

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import game_of
from tickwright import Box
from tickwright.collide import move_and_slide
from tickwright.paths import Grid


@st.composite
def worlds(draw, side=7):
    """Walls, costs or None, and two cells."""
    columns, rows = draw(st.integers(1, side)), draw(st.integers(1, side))
    random = numpy.random.default_rng(draw(st.integers(0, 10**6)))
    blocked = random.random((rows, columns)) < draw(st.sampled_from([0.1, 0.25, 0.4]))
    costs = random.choice([0.3, 1, 1, 2, 7.5], (rows, columns)) if draw(st.booleans()) else None
    cells = st.tuples(st.integers(0, columns - 1), st.integers(0, rows - 1))
    return blocked, costs, draw(cells), draw(cells)


def price(blocked, costs, a, b, diagonal):
    """Of one step, or infinity if it is not allowed."""
    length = math.dist(a, b)
    if not 0 < length < (1.5 if diagonal else 1.1) or any(
        blocked[y, x] for x in (a[0], b[0]) for y in (a[1], b[1])
    ):
        return math.inf
    return length * (1 if costs is None else costs[b[1], b[0]])


def cells_of(blocked):
    return list(product(*map(range, blocked.shape[::-1])))


def distances(blocked, costs, goals, diagonal):
    cells = cells_of(blocked)
    steps = numpy.array([[price(blocked, costs, a, b, diagonal) for b in cells] for a in cells])
    best = numpy.array([0 if c in goals and not blocked[c[::-1]] else math.inf for c in cells])
    for _ in cells:
        best = numpy.minimum(best, (steps + best).min(axis=1))
    return dict(zip(cells, best.tolist(), strict=True))


@given(worlds(), st.booleans())
def test_a_path_is_the_cheapest(world, diagonal):
    blocked, costs, start, goal = world
    best = distances(blocked, costs, [goal], diagonal)[start]
    path = Grid(blocked, costs).find_path(start, goal, diagonal)
    assert (path is None) == (best == math.inf)
    if path:
        assert (path[0], path[-1]) == (start, goal)
        total = sum(price(blocked, costs, a, b, diagonal) for a, b in pairwise(path))
        assert total == pytest.approx(best)


@settings(max_examples=60)
@given(worlds(), st.booleans())
def test_a_flow_field_leads_to_the_nearest_goal_whatever_was_asked_first(world, diagonal):
    blocked, costs, *goals = world
    best = distances(blocked, costs, goals, diagonal)
    field, again = (Grid(blocked, costs).flow_field(goals, diagonal) for _ in range(2))
    steps = {cell: again.next_cell(cell) for cell in reversed(best)}
    for cell, distance in best.items():
        assert field.distance(cell) == (None if distance == math.inf else pytest.approx(distance))
        assert (step := field.next_cell(cell)) == steps[cell]
        if 0 < distance < math.inf:
            assert price(blocked, costs, cell, step, diagonal) + best[step] == pytest.approx(
                distance
            )
        else:
            assert step is None


def is_clear(blocked, a, b):
    """Whether the line, moved a hair to its left or else to its right, misses every wall between."""
    walls = [c for c in cells_of(blocked) if blocked[c[::-1]] and c not in (a, b)]
    walls = [c for c in walls if all(min(a[n], b[n]) <= c[n] <= max(a[n], b[n]) for n in (0, 1))]
    dx, dy = b[0] - a[0], b[1] - a[1]
    offsets = [(x - a[0]) * dy - (y - a[1]) * dx for x, y in walls]
    half = Fraction(abs(dx) + abs(dy), 2)
    return any(all(abs(n + hair) > half for n in offsets) for hair in (-0.25, 0.25))


@given(worlds(11), st.sampled_from([0, 2.5, 4, math.inf]))
def test_sight(world, radius):
    blocked, _, eye, _ = world
    grid, cells = Grid(blocked), cells_of(blocked)
    seen = {cell for cell in cells if grid.line_of_sight(eye, cell)}
    assert seen == {cell for cell in cells if grid.line_of_sight(cell, eye)}
    assert grid.field_of_view(eye, radius) == {c for c in seen if math.dist(c, eye) <= radius}
    for cell in cells:
        if blocked[cell[::-1]] == blocked[eye[::-1]]:
            assert (cell in seen) == is_clear(blocked, eye, cell)


def test_all_the_walls_of_a_room_are_seen_and_nothing_behind_them():
    blocked = numpy.ones((9, 30), bool)
    blocked[2:5, 2:27] = False
    assert Grid(blocked).field_of_view((3, 2)) == set(product(range(1, 28), range(1, 6)))


def test_of_equal_paths_it_is_always_the_same_one():
    grid = Grid(numpy.zeros((3, 3)))
    assert grid.find_path((0, 0), (2, 2)) == [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]


@settings(max_examples=40)
@given(worlds())
def test_an_edited_grid_is_as_one_made_that_way(world):
    blocked, costs, a, b = world
    grid = Grid(blocked, costs)
    old = grid.flow_field(b, True)
    assert grid.flow_field(b, True) is old
    before = Grid(blocked, costs).flow_field(b, True)
    blocked[a[::-1]] ^= True
    grid.set_blocked(a, blocked[a[::-1]])
    fresh = Grid(blocked, costs).flow_field(b, True)
    for cell in cells_of(blocked):
        assert grid.flow_field(b, True).distance(cell) == fresh.distance(cell)
        assert old.distance(cell) == before.distance(cell)


def test_a_crowd_that_steers_by_a_field_gets_round_the_walls():
    rows = "......", "####..", "......", ".#####", "......"
    grid = Grid([[c == "#" for c in row] for row in rows], cell_size=16)
    field = grid.flow_field((5, 4), diagonal=True)
    for box in (Box(1, 1, 12, 12), Box(40, 3.5, 12, 12), Box(83, 20, 12, 12)):
        for _ in range(200):
            dx, dy = field.direction(*box.center)
            box = move_and_slide(box, 2 * dx, 2 * dy, grid).box
        assert grid.cell_at(*box.center) == (5, 4)
    assert (grid.center_of((5, 4)), field.direction(-50, 0)) == ((88, 72), (0, 0))


def test_a_checksum_sees_a_grid():
    game = game_of(start=lambda engine: setattr(engine.scene, "grid", Grid([[0, 0]])))
    game.step()
    before = game.checksum()
    game.scene.grid.set_blocked((1, 0))
    assert game.checksum() != before


def test_outside_is_blocked():
    grid = Grid([[0, 0]])
    assert grid.find_path((0, 0), (2, 0)) is grid.find_path((-1, 0), (0, 0)) is None
    assert grid.is_blocked((0, -1))
    assert not grid.line_of_sight((0, 0), (5, 0))
    assert grid.field_of_view((9, 9)) == set()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Grid(["..#"]), "holds text"),
        (lambda: Grid([[".", "#"]]), "holds text"),
        (lambda: Grid([[0, 0], [0]]), "same length"),
        (lambda: Grid([]), "rows of cells"),
        (lambda: Grid([[0, 0]], [[1, 0]]), "column 1, row 0 is 0"),
        (lambda: Grid([[0, 0]], [[1]]), "costs has 1x1 cells, and blocked has 2x1"),
        (lambda: Grid(numpy.zeros((5000, 5000), bool)), "5000x5000 is more"),
        (lambda: Grid([[0]]).find_path((0.5, 0), (0, 0)), "see grid.cell_at"),
        (lambda: Grid([[0]]).set_blocked((3, 0)), "outside the grid"),
        (lambda: Grid.of([[0]]), "takes tile layers"),
    ],
)
def test_mistakes(call, message):
    with pytest.raises((TypeError, ValueError, IndexError), match=message):
        call()


def test_a_cell_can_be_whole_floats_as_floor_division_gives():
    grid = Grid([[0, 0], [1, 0]])
    assert repr(grid.find_path((3.5 // 32, 0), (40.5 // 32, 1.0))) == "[(0, 0), (1, 0), (1, 1)]"
    with pytest.raises(TypeError, match="cell_at"):
        grid.find_path((0.5, 0), (1, 1))
