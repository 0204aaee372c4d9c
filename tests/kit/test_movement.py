"""Slopes, polygons, platforms and long lists, in `move_and_slide`."""

import math
import pickle
import random
from dataclasses import astuple

import numpy
import pygame
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from benchmarks.sides import released_sliding
from helpers import BADGER, drawn
from tickwright import Box, Entity
from tickwright._kit.collide.polygons import convex_pieces
from tickwright.collide import Slide, move_and_slide

whole = st.integers(-12, 12)
places = st.integers(-30, 30) | st.floats(-30, 30).map(lambda x: round(x, 2))
moves = places | st.sampled_from([0, 1e-9, 0.23, -500, 500, 1e5])
whole_boxes = st.builds(Box, whole, whole, st.integers(1, 8), st.integers(1, 8))
triangles = st.tuples(*[st.tuples(whole, whole)] * 3).filter(lambda points: area(points) > 0)
FLOOR = (-100, 100, 400, 16)
RAMP = ((0, 100), (64, 68), (64, 100))


def area(points):
    pairs = zip(points, [*points[1:], points[0]], strict=True)
    return abs(sum(x * to_y - to_x * y for (x, y), (to_x, to_y) in pairs)) / 2


def corners(box):
    x, y, w, h = box
    return [(x, y), (x + w, y), (x + w, y + h), (x, y + h)]


def depth_in(box, solid):
    """How far they overlap, by separating axes. It is 0 or less if they don't."""
    ours, theirs = corners(box), corners(solid) if len(solid) == 4 else solid
    sides = [(b[1] - a[1], a[0] - b[0]) for a in theirs for b in theirs if a < b]
    depths = []
    for nx, ny in [(1, 0), (0, 1), *sides]:
        a, b = (
            [(x * nx + y * ny) / math.hypot(nx, ny) for x, y in each] for each in (ours, theirs)
        )
        depths.append(min(max(a) - min(b), max(b) - min(a)))
    return min(depths)


@settings(max_examples=300)
@given(
    st.lists(whole_boxes, max_size=8),
    st.lists(whole_boxes, max_size=3),
    whole,
    places,
    moves,
    moves,
)
def test_among_boxes_every_digit_is_as_released(solids, ledges, x, y, dx, dy):
    start = Box(x, y, 3, 5)
    solids = [
        each for each in solids if not (each.overlaps(start) and start.bottom - each.y <= 4.1)
    ]
    old = released_sliding.move_and_slide(start, dx, dy, solids, one_way=ledges)
    assert repr(move_and_slide(start, dx, dy, solids, one_way=ledges)) == repr(old)


@settings(max_examples=150)
@given(
    st.lists(triangles | whole_boxes, max_size=6),
    places,
    places,
    st.lists(st.tuples(moves, moves), min_size=1, max_size=5),
    st.sampled_from([0, 30, 50, 80]),
    st.sampled_from([0, 5]),
)
def test_it_never_ends_inside_a_solid(solids, x, y, steps, max_slope, snap):
    box = Box(x / 2, y / 2, 3, 2.5)
    solids = [solid for solid in solids if depth_in(box, solid) <= 0]
    for dx, dy in steps:
        slide = move_and_slide(box, dx, dy, solids, max_slope=max_slope, snap=snap)
        if not (slide.on_floor or slide.on_wall or slide.on_ceiling):
            assert slide.box[:2] == pytest.approx((box.x + dx, box.y + dy), abs=1e-6)
        box = slide.box
        assert all(depth_in(box, solid) < 1e-6 for solid in solids)


@given(
    st.lists(st.floats(12, 40), min_size=5, max_size=9),
    st.lists(st.tuples(moves, moves), min_size=1, max_size=6),
    st.sampled_from([0, 50]),
)
def test_it_never_tunnels_out_of_a_pen_of_thin_lines(radii, steps, max_slope):
    turns = [math.tau * n / len(radii) for n in range(len(radii))]
    posts = [(r * math.cos(t), r * math.sin(t)) for r, t in zip(radii, turns, strict=True)]
    fence, box = [(posts[n - 1], posts[n]) for n in range(len(posts))], Box(-1, -1, 2, 2)
    for dx, dy in steps:
        box = move_and_slide(box, dx, dy, fence, max_slope=max_slope).box
        x, y = box.center
        crossed = [
            a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) > x
            for a, b in fence
            if (a[1] > y) != (b[1] > y)
        ]
        assert sum(crossed) % 2 == 1


@given(
    st.lists(st.sampled_from([-16, -8, 0, 8, 16]), min_size=2, max_size=8),
    st.sampled_from([1, 1.7, 4, 16]),
    st.sampled_from([0.2, 6, 100]),
    st.booleans(),
)
@example([-16, -16, 16, 16], 4, 0.2, False)
def test_a_walker_keeps_its_pace_and_its_footing_over_the_seams_of_hills(rises, pace, fall, back):
    solids, level = [], 0
    for column, rise in enumerate([0, 0, *rises, 0, 0]):
        x, low = 16 * column, max(level, level + rise)
        if rise:
            solids.append(((x, level), (x + 16, level + rise), (x + 16 * (rise < 0), low)))
        solids += [(x, low + 16 * row, 16, 16) for row in range(3)]
        level += rise
    box, dx = (Box(x, level - 12, 10, 12), -pace) if back else (Box(0, -12, 10, 12), pace)
    for _ in range(int(x / pace)):
        slide = move_and_slide(box, dx, fall, solids, snap=pace)
        assert (slide.on_floor, slide.on_wall) == (True, False)
        assert slide.box.x == pytest.approx(box.x + dx)
        box = slide.box


def test_what_it_stands_on():
    slide = move_and_slide((20, 0, 8, 8), 0, 500, [FLOOR, RAMP])
    assert slide.floor is RAMP
    assert slide.normal == pytest.approx((-1 / 5**0.5, -2 / 5**0.5))
    assert slide.box == pytest.approx((20, 78, 8, 8))
    assert move_and_slide(slide.box, 0, 5, [FLOOR, RAMP]).box == slide.box
    flat = move_and_slide((-50, 0, 8, 8), 0, 500, [RAMP, FLOOR])
    assert (flat.floor, flat.normal) == (FLOOR, (0, -1))
    assert astuple(flat) == astuple(Slide(flat.box, True, False, False))
    assert pickle.loads(pickle.dumps(flat)) == flat
    airborne = move_and_slide((0, 0, 8, 8), 0, 1, [FLOOR])
    assert (airborne.floor, airborne.normal) == (None, None)
    pair = (0, 8, 6, 4), (6, 8, 20, 4)
    assert move_and_slide((4, 0, 8, 8), 0, 1, pair).floor is pair[1]


def test_snap_holds_neither_a_jump_nor_a_fall_nor_a_leap_off_a_cliff():
    on_ramp = Box(20, 78, 8, 8)
    assert not move_and_slide(on_ramp, -4, 0.2, [RAMP]).on_floor
    assert move_and_slide(on_ramp, -4, 0, [RAMP], snap=4).box == pytest.approx((16, 80, 8, 8))
    assert move_and_slide(on_ramp, -4, -1, [RAMP], snap=4).box.y == 77
    assert not move_and_slide((0, 89, 8, 8), 0, 1, [FLOOR], snap=4).on_floor
    assert move_and_slide((64.5, 60, 8, 8), 1, 0, [RAMP, FLOOR], snap=4).box.y == 60


def test_a_steep_slope_is_not_climbed_and_is_slid_down():
    cliff = [FLOOR, ((0, 100), (10, 70), (10, 100)), ((10, 70), (20, 40), (20, 70)), (10, 70, 9, 9)]
    pushed = move_and_slide((-20, 92, 8, 8), 50, 0.2, cliff)
    assert pushed == Slide(Box(-8, 92, 8, 8), True, False, True)
    slide = move_and_slide((7, 0, 8, 8), 0, 1, cliff)
    for _ in range(100):
        slide = move_and_slide(slide.box, 0, 1, cliff)
        assert slide.on_floor == (slide.box.bottom == 100)
    assert slide.box == pytest.approx((-8, 92, 8, 8))
    assert move_and_slide(pushed.box, 5, 0.2, cliff, max_slope=75).box.y == pytest.approx(77)


@pytest.mark.parametrize(("dx", "dy"), [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_seen_from_above_it_slides_alike_along_every_slanted_wall(dx, dy):
    diamond = [(0, -50), (50, 0), (0, 50), (-50, 0)]
    x, y = -44 * dx + 10 * dy, -44 * dy + 10 * dx
    box = move_and_slide((x - 2, y - 2, 4, 4), 10 * dx, 10 * dy, [diamond], max_slope=0).box
    assert box.center == pytest.approx((x + 5 * dx + 5 * dy, y + 5 * dy + 5 * dx))


def test_a_one_way_slope():
    def end(x, y, dx, dy):
        return move_and_slide((x, y, 8, 8), dx, dy, [], one_way=[RAMP]).box[:2]

    assert end(20, 0, 0, 500) == pytest.approx((20, 78))
    assert end(20, 120, 0, -100) == pytest.approx((20, 20))
    assert end(80, 85, -100, 0) == pytest.approx((-20, 85))


@given(st.lists(st.integers(1, 30), min_size=4, max_size=14), st.booleans())
def test_a_concave_polygon_is_cut_into_convex_pieces_that_fill_it(radii, is_reversed):
    turns = [math.tau * n / len(radii) for n in range(len(radii))]
    star = [
        (round(9 * r * math.cos(t)), round(9 * r * math.sin(t)))
        for r, t in zip(radii, turns, strict=True)
    ]
    pieces = convex_pieces(star[::-1] if is_reversed else star)
    assert sum(map(area, pieces)) == area(star)
    assert all(convex_pieces(piece) == [piece] for piece in pieces)


def test_it_falls_into_a_cup():
    cup = [(0, 0), (5, 0), (5, 30), (25, 30), (25, 0), (30, 0), (30, 35), (0, 35)]
    assert move_and_slide((10, -20, 8, 8), 0, 99, [cup]).box.bottom == 30


@pytest.mark.parametrize(("depth", "bottom"), [(0.5, 100), (4, 100), (5, 106)])
def test_a_platform_a_little_way_into_its_feet_lifts_it(depth, bottom):
    assert move_and_slide((0, 90 + depth, 8, 10), 0, 1, [FLOOR]).box.bottom == bottom


def test_a_lift_does_not_push_it_into_a_ceiling():
    slide = move_and_slide((0, 93, 8, 10), 0, 1, [FLOOR, (-9, 80, 40, 12)])
    assert slide == Slide(Box(0, 92, 8, 10), True, True, False)


@pytest.mark.parametrize("is_one_way", [False, True])
@pytest.mark.parametrize(("vx", "vy"), [(0, -0.5), (2, 0), (-3, 9), (1, -9)])
def test_a_moving_platform_carries_its_rider(vx, vy, is_one_way):
    lift = Entity(0, 104)
    lift.box = 40, 8
    solids, ledges = ([], [lift]) if is_one_way else ([lift], [])
    slide = move_and_slide((0, 90, 8, 10), 0, 0.2, solids, one_way=ledges)
    for _ in range(30):
        lift.x, lift.y = lift.x + vx, lift.y + vy
        slide = move_and_slide(slide.box, 0, 0.2, solids, one_way=ledges, previous=slide)
        assert slide.floor is lift
    assert slide.box == pytest.approx((30 * vx, 90 + 30 * vy, 8, 10))


def test_a_rider_is_stopped_by_a_wall_and_is_not_carried_once_it_is_put_elsewhere():
    lift, wall = pygame.Rect(0, 100, 60, 8), (20, 0, 5, 99)
    slide = move_and_slide((10, 90, 8, 10), 0, 1, [lift, wall])
    lift.x += 5
    assert move_and_slide(slide.box, 0, 1, [lift, wall], previous=slide).box.x == 12
    assert move_and_slide((0, 0, 8, 10), 0, 0, [lift, wall], previous=slide).box.x == 0


def test_a_rising_one_way_platform_catches_a_fall_but_not_a_jump_that_falls_short():
    above = move_and_slide((0, 89, 8, 10), 0, 0.5, [], one_way=[FLOOR])
    risen = [(-100, 98, 400, 16)]
    assert move_and_slide(above.box, 0, 0.7, [], one_way=risen, previous=above).box.bottom == 98
    short = move_and_slide((0, 93, 8, 10), 0, -1, [], one_way=[FLOOR])
    assert move_and_slide(short.box, 0, 1, [], one_way=[FLOOR], previous=short).box.bottom == 103


@pytest.mark.parametrize(
    "kind", [tuple, list, pygame.Rect, pygame.FRect, numpy.array, "array", "polygon"]
)
def test_a_long_list_gives_the_same_answers_however_it_is_changed(kind):
    pick = random.Random(1)

    def make():
        box = pick.randrange(200), pick.randrange(200), pick.choice((5, 9, 300)), 7
        return (
            [list(p) for p in corners(box)]
            if kind == "polygon"
            else box
            if kind == "array"
            else kind(box)
        )

    solids = [make() for _ in range(40)]
    solids = numpy.array(solids) if kind == "array" else solids
    for turn in range(120):
        at = pick.randrange(40)
        if turn % 5 == 0:
            solids[at] = make()
        elif turn % 5 == 1 and kind == "polygon":
            solids[at][0][0] = solids[at][3][0] = solids[at][0][0] - 40
        elif turn % 5 == 1 and kind is not tuple:
            solids[at][0] = pick.randrange(200)
        move = (
            (pick.randrange(200), pick.randrange(200), 8, 8),
            pick.randint(-40, 40),
            pick.randint(-40, 40),
        )
        plain = (
            [(p[0][0], p[0][1], p[1][0] - p[0][0], 7) for p in solids]
            if kind == "polygon"
            else solids
        )
        if not any(Box(*move[0]).overlaps(solid) for solid in plain):
            old = released_sliding.move_and_slide(*move, plain)
            assert astuple(move_and_slide(*move, solids)) == astuple(old)


@pytest.mark.parametrize("boxes", [0, 30])
def test_entities_are_met_where_they_are_now_and_at_their_present_size(boxes):
    class Post(Entity):
        box = (6, 30)

    class Odd(Entity):
        box = property(lambda self: Box(self.x + 90, self.y, 9, 9))

    class Terrain(Post):
        def boxes_in(self, area):
            return [(self.x - 90, self.y, 9, 9)]

    def place():
        return pick.uniform(0, 400), pick.uniform(0, 400)

    def update(engine):
        for turn in range(300):
            wall = pick.choice(walls[:40])
            wall.x, wall.y = place()
            if turn % 3 == 0:
                wall.image_name = f"{BADGER}#0,0,{pick.randint(1, 40)},{pick.randint(1, 40)}"
            elif turn % 9 == 1 and not isinstance(wall, Odd):
                wall.box = pick.randint(1, 60), pick.randint(1, 60)
            move = (*place(), 8, 8), pick.randint(-40, 40), pick.randint(-40, 40)
            plain = [
                w.boxes_in(None)[0] if type(w) is Terrain else getattr(w, "box", w) for w in walls
            ]
            if not any(map(Box(*move[0]).overlaps, plain)):
                old = released_sliding.move_and_slide(*move, plain)
                assert astuple(move_and_slide(*move, walls)) == astuple(old)

    pick = random.Random(2)
    walls = [kind(*place(), BADGER) for kind in (Entity, Post, Odd, Terrain) * 10]
    walls += [(*place(), 9, 9) for _ in range(boxes)]
    drawn(update)


@pytest.mark.parametrize(
    ("solids", "options", "message"),
    [
        ([((0, 0), (5, math.inf), (0, 5))], {}, "polygon's point must be finite"),
        ([[(0, 0)]], {}, "needs three points"),
        ([(0, 0, 5)], {}, r"a solid must be \(x, y, width, height\)"),
        ([(0, math.nan, 5, 5)], {}, "a solid is NaN"),
        ([[(n, n % 2) for n in range(2000)]], {}, "can have 1,000 points"),
        ([], {"max_slope": 90}, "from 0 to under 90"),
        ([], {"snap": -1}, "snap must be 0 or more"),
        ([], {"previous": (0, 0, 1, 1)}, "last move's Slide"),
    ],
)
def test_mistakes(solids, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        move_and_slide((0, 0, 1, 1), 1, 1, solids, **options)
