from fractions import Fraction
from itertools import combinations

import numpy
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import drawn
from tickwright import Box, Entity, collide

places = st.integers(-40, 40) | st.floats(-40, 40).map(lambda x: round(x, 2))
sizes = st.integers(0, 20) | st.sampled_from([0.01, 0.3, 7.7, 500, 1e6])
boxes = st.builds(Box, places, places, sizes, sizes)
whole = st.integers(-12, 12)
whole_boxes = st.builds(Box, whole, whole, st.integers(1, 8), st.integers(1, 8))


@given(st.lists(boxes, max_size=40))
def test_pairs_against_brute_force(rows):
    expected = [[i, j] for i, j in combinations(range(len(rows)), 2) if rows[i].overlaps(rows[j])]
    assert sorted(collide.pairs(rows).tolist()) == expected


def test_pairs_of_many_mixed_sizes_against_pygame():
    random = numpy.random.default_rng(1)
    rows = numpy.hstack(
        [random.integers(0, 2000, (3000, 2)), 2 ** random.integers(0, 10, (3000, 2))]
    )
    rects = [pygame.Rect(row) for row in rows.tolist()]
    expected = [[i, j] for i, rect in enumerate(rects) for j in rect.collidelistall(rects) if i < j]
    assert sorted(collide.pairs(rows).tolist()) == expected


@given(st.lists(boxes, max_size=10), boxes, st.integers(0, 30))
def test_queries_against_brute_force(rows, area, radius):
    def where(test):
        return [index for index, box in enumerate(rows) if test(box)]

    def near(box):
        dx, dy = (
            max(box.x - area.x, 0, area.x - box.right),
            max(box.y - area.y, 0, area.y - box.bottom),
        )
        return box.w * box.h > 0 and dx * dx + dy * dy < radius**2

    assert collide.in_box(rows, area) == where(area.overlaps)
    assert collide.at_point(rows, area[:2]) == where(lambda box: box.contains(*area[:2]))
    assert collide.in_circle(rows, area[:2], radius) == where(near)


@given(st.lists(whole_boxes, max_size=6), whole, whole, whole, whole)
def test_a_ray_against_small_steps(rows, x, y, dx, dy):
    """Whole numbers cross edges only at multiples of 1 / (dx * dy), so the steps miss nothing."""
    steps = max(1, abs(dx)) * max(1, abs(dy))
    shares = [Fraction(2 * step + 1, 2 * steps) for step in range(steps)]
    inside = [
        (s, i) for s in shares for i, box in enumerate(rows) if box.contains(x + dx * s, y + dy * s)
    ]
    hit = collide.raycast(rows, (x, y), (x + dx, y + dy))
    assert (hit is None) == (not inside)
    if hit:
        assert (hit.share, hit.index) == (pytest.approx(inside[0][0] - shares[0]), inside[0][1])


def test_a_ray_tells_the_side():
    assert collide.raycast([(10, 0, 5, 5)], (0, 1), (20, 3)) == collide.Hit(
        0, (10, 2), (-1, 0), 0.5
    )


@given(st.lists(whole_boxes, max_size=8), places, places, places, places)
def test_sliding_never_passes_through_a_solid(solids, x, y, dx, dy):
    start = Box(x, y, 3.3, 2.1)
    solids = [solid for solid in solids if not solid.overlaps(start)]
    slide = collide.move_and_slide(start, dx, dy, solids)
    low_x, high_x = sorted((x, slide.box.x))
    low_y, high_y = sorted((y, slide.box.y))
    for step in range(201):  # Its path is the straight one, with each axis stopping where it did.
        at = (
            min(max(x + dx * step / 200, low_x), high_x),
            min(max(y + dy * step / 200, low_y), high_y),
        )
        assert not any(Box(*at, 3.3, 2.1).inset(1e-6).overlaps(solid) for solid in solids)
    assert slide.on_wall or slide.box.x == pytest.approx(x + dx, abs=1e-6)
    assert slide.on_floor or slide.on_ceiling or slide.box.y == pytest.approx(y + dy, abs=1e-6)


@pytest.mark.parametrize("speed", [0.1, 1, 16, 1000])
def test_no_snag_on_the_seams_of_a_floor_or_a_wall(speed):
    tiles = [(16 * n, 0, 16, 16) for n in range(5)] + [(0, 16 * n, 16, 16) for n in range(5)]
    walked = collide.move_and_slide((6, -10, 10, 10), speed, 5, tiles[::-1])
    fell = collide.move_and_slide((-10, 6, 10, 10), 5, speed, tiles[::-1])
    assert walked == collide.Slide((6 + speed, -10, 10, 10), True, False, False)
    assert fell == collide.Slide((-10, 6 + speed, 10, 10), False, False, True)


def test_a_one_way_platform_only_catches_a_fall():
    def move(x, y, dx, dy):
        return collide.move_and_slide((x, y, 4, 4), dx, dy, [], one_way=[(0, 0, 20, 1)]).box[:2]

    assert [move(5, -99, 0, 1e6), move(5, 9, 0, -50), move(-9, -2, 50, 0)] == [
        (5, -4),
        (5, -41),
        (41, -2),
    ]
    assert move(5, -3, 0, 9) == (5, 6)


def test_pixels_overlap():
    corner, seen = pygame.Surface((10, 10), pygame.SRCALPHA), []
    corner.fill("red", (0, 0, 2, 2))

    def update(engine):
        others = ("c", 1, 1), ("c", 2, 0), ("c", -8, 0, False), ("c", 1, 1, False), ("c", 1e99, 0)
        seen.extend(collide.pixels_overlap(engine, ("c", 0, 0), other) for other in others)

    drawn(update, start=lambda engine: engine.add_image("c", corner))
    assert seen == [True, False, True, False, False]


def test_boxes_that_cannot_be_used():
    with pytest.raises(ValueError, match="Box 1 is not finite"):
        collide.pairs([(0, 0, 1, 1), (0, float("nan"), 1, 1)])
    with pytest.raises(ValueError, match=r"shape \(N, 4\)"):
        collide.pairs([(0, 0, 1)])


def test_points():
    points = [(0, 0), (3, 4), (10, 0)]
    assert collide.in_circle(points, (0, 0), 5.1) == collide.in_box(points, (0, 0, 10, 9)) == [0, 1]


def test_entities_are_boxes_and_a_hit_on_the_first_is_true():
    things = [Entity(0, 0), Entity(5, 0), Entity(50, 0)]
    for thing in things:
        thing.box = 8, 8
    assert collide.pairs(things).tolist() == [[0, 1]]
    assert [bool(collide.at_point(things, (x, 0))) for x in (-3, 20)] == [True, False]


@given(st.lists(st.tuples(st.integers(0, 60), st.integers(0, 60)), unique=True, max_size=20))
def test_separation_is_the_sum_of_each_neighbour_s_push(points):
    expected = []
    for here in map(numpy.array, points):
        gaps = [(here - there, numpy.linalg.norm(here - there)) for there in points]
        push = sum(
            (way / far * (1 - far / 12) for way, far in gaps if 0 < far < 12), numpy.zeros(2)
        )
        expected.append(push / max(1, numpy.linalg.norm(push)))
    assert numpy.allclose(collide.separation(points, 12), expected)


def test_separation_spreads_a_heap_both_ways():
    heap = numpy.zeros((30, 2))
    for _ in range(100):
        heap += collide.separation(heap, 10)
    assert len(collide.pairs([(x, y, 5, 5) for x, y in heap])) == 0
    assert min(numpy.ptp(heap, axis=0)) > 30
