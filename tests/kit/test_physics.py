import copy
import math

import numpy
import pymunk
import pytest

from helpers import BADGER, game_of, python, rgb, tickwright, write
from tickwright import Entity
from tickwright.physics import PhysicsEntity, Space

FLOOR = (-500, 100, 1000, 50)


def world(**options):
    def start(engine):
        engine.scene.space = Space(**options)
        engine.scene.space.add_static(FLOOR)
        engine.scene.objects.append(engine.scene.space)

    game = game_of(start=start, size=(200, 200))
    game.step()
    return game, game.scene.space


def crate(game, x, y, kind=PhysicsEntity):
    entity = kind(x, y)
    entity.box = 20, 20
    game.scene.objects.append(entity)
    return entity


def test_an_entity_falls_lands_and_says_so_once():
    game, space = world()
    space.add_box(box := crate(game, 0, 0, Entity))
    game.step(15)
    assert box.y == pytest.approx(900 * 0.25**2 / 2, abs=1)
    hits = []
    for _ in range(60):
        game.step()
        hits += [contact for contact in space.contacts(box) if contact.is_new]
    [hit], [rest] = hits, space.contacts()
    assert hit.speed == pytest.approx(math.sqrt(2 * 900 * 90), rel=0.02)
    assert (rest.thing, rest.other, rest.normal, rest.is_new) == (box, FLOOR, (0, -1), False)
    assert rest.point == pytest.approx((0, 100), abs=0.5)
    assert space.contacts(FLOOR)[0].normal == (0, 1)
    assert space.touching(FLOOR, space.body_of(box))
    assert not hasattr(box, "angle")


def test_a_bounce_within_one_tick_is_a_contact():
    game, space = world(gravity=(0, 0), substeps=10)
    ball = space.add_circle((0, 93), 5, elasticity=1)
    ball.velocity = 0, 600
    game.step()
    assert [(each.thing, each.is_new) for each in space.contacts(ball)] == [(ball, True)]
    assert ball.velocity.y == pytest.approx(-600)
    game.step()
    assert space.contacts(ball) == []


def test_a_ball_rolls_down_a_ramp_and_is_drawn_turned():
    game, space = world()
    space.add_static([[(-100, 0), (100, 100), (-100, 100)], (300, 0, 10, 100)])
    ball, upright = crate(game, -50, 0), crate(game, -80, -20)
    ball.image_name = BADGER
    space.add_circle(ball)
    space.add_circle(upright, turns=False)
    game.step(30)
    assert (ball.x > -30, ball.angle > 45, upright.angle) == (True, True, 0)
    assert game.frame.images[0].angle % 360 == pytest.approx(ball.angle % 360)


def test_a_force_lasts_the_whole_tick_and_no_longer():
    game, space = world(gravity=(0, 0))
    body = space.add_box((0, 0, 10, 10), mass=2)
    body.force = 120, 0
    game.step(2)
    assert body.velocity.x == pytest.approx(1)


def test_a_concave_body_has_its_mass_where_its_area_is():
    _, space = world()
    body = space.add_polygon(
        (0, 0), [(0, 0), (20, 0), (20, 10), (10, 10), (10, 20), (0, 20)], mass=3
    )
    assert (body.mass, *body.center_of_gravity) == pytest.approx((3, 25 / 3, 25 / 3))
    assert (space.at_point((5, 15)), space.at_point((15, 15))) == ([body], [])


def test_moving_an_entity_moves_its_body_and_a_kinematic_one_carries():
    game, space = world()
    lift, box = crate(game, 0, 50), crate(game, 0, -500)
    space.add_box(lift, kind="kinematic", friction=2)
    space.add_box(box)
    box.y = 30
    for _ in range(60):
        lift.x += 0.5
        game.step()
    assert (lift.x, box.x, box.y) == pytest.approx((30, 30, 30), abs=1)
    game.step(10)
    assert lift.x == pytest.approx(30)


def test_a_sensor_is_passed_through():
    game, space = world()
    zone, ball = (
        space.add_box((-20, 20, 40, 20), kind="static", sensor=True),
        space.add_circle((0, 0), 5),
    )
    seen = []
    for _ in range(60):
        game.step()
        seen.append(space.touching(zone, ball))
    assert (any(seen), seen[-1], round(ball.position.y)) == (True, False, 95)


def test_leaving_the_scene_takes_the_body_and_its_joints():
    game, space = world()
    body = space.add_box(box := crate(game, 0, 90))
    space.pymunk.add(pymunk.PinJoint(space.pymunk.static_body, body))
    game.step(2)
    game.scene.objects.remove(box)
    game.step()
    space.remove(box)
    space.remove(FLOOR)
    parts = space.pymunk.bodies, space.pymunk.shapes, space.pymunk.constraints, space.contacts()
    assert [len(part) for part in parts] == [0, 0, 0, 0]


def test_dragging():
    game, space = world()
    space.add_box(box := crate(game, 0, 90))
    assert space.drag((50, 0)) is None
    for step in range(60):
        assert space.drag((min(step, 30), 90 - 2 * min(step, 30))) is box
        game.step()
    assert (box.x, box.y) == pytest.approx((30, 30), abs=1)
    game.step(60)
    assert box.y == pytest.approx(90, abs=1)


def test_a_game_s_own_collision_handler_runs_too():
    game, space = world()
    ball, met = space.add_circle((0, 90), 5), []
    next(iter(ball.shapes)).collision_type = 1
    space.pymunk.on_collision(1, None, begin=lambda *_: met.append(1))
    game.step(30)
    assert (met, space.touching(ball, FLOOR)) == ([1], True)


def test_the_debug_drawing():
    space = Space()
    space.add_static(FLOOR, [(0, 0), (50, 20)])
    ball = space.add_circle((100, 50), 20)
    space.pymunk.add(pymunk.GrooveJoint(space.pymunk.static_body, ball, (0, 0), (9, 0), (0, 0)))
    game = game_of(space.draw_debug, size=(200, 200))
    game.step()
    inked = [
        rgb(game.screenshot(), *at) != (0, 0, 0) for at in ((100, 60), (9, 120), (25, 10), (9, 80))
    ]
    assert inked == [True, True, True, False]


def test_the_debug_drawing_takes_joints_at_the_middles_of_bodies():
    space = Space()
    a, b = space.add_circle((20, 50), 5), space.add_circle((180, 50), 5)
    space.pymunk.add(pymunk.PinJoint(a, b), pymunk.DampedSpring(a, b, (0, 0), (0, 0), 9, 9, 1))
    game = game_of(space.draw_debug, size=(200, 200))
    game.step()
    assert rgb(game.screenshot(), 100, 50) != (0, 0, 0)


def test_gravity_can_be_changed():
    game, space = world()
    ball = space.add_circle((0, 0), 5)
    space.gravity = -60, 0
    game.step(60)
    assert space.gravity == (-60, 0) and ball.velocity == pytest.approx((-60, 0))


@pytest.mark.parametrize("kind", [list, tuple, numpy.array])
def test_a_list_of_ground_can_be_asked_about_and_removed_as_it_was_given(kind):
    game, space = world()
    shelves = kind([(-50, 20, 100, 10), (200, 20, 100, 10)])
    space.add_static(shelves)
    ball = space.add_circle((0, 14), 5)
    game.step(10)
    assert space.touching(ball, shelves) and space.touching(shelves, ball)
    assert [contact.other for contact in space.contacts(shelves)] == [ball]
    space.remove(shelves)
    game.step(50)
    assert space.touching(ball, FLOOR) and not space.touching(ball, shelves)


def test_ground_can_come_from_a_generator():
    space = Space()
    space.add_static((x, 0, 10, 10) for x in (0, 50))
    assert space.at_point((55, 5)) == [(50, 0, 10, 10)]


TOY = """
    import random
    from tickwright import Scene
    from tickwright.physics import Space

    class Toy(Scene):
        def start(self, engine):
            self.space = Space()
            self.space.add_static((0, 200, 300, 20))
            for n in range(12):
                self.space.add_box((100 + engine.random.random() * 30, 180 - 25 * n, 20, 20))
            self.objects.append(self.space)
            self.hits = 0

        def update(self, engine):
            super().update(engine)
            self.hits += sum(contact.is_new for contact in self.space.contacts())
            if engine.mouse.held():
                self.space.drag((engine.mouse.x, engine.mouse.y))
"""


def test_it_rewinds_exactly_and_a_checksum_sees_each_body(make_game, tmp_path):
    game = make_game(write(tmp_path / "heap_of_crates.py", TOY))
    game.step(50)
    game.click(120, 190)
    tick, checksum = game.tick, game.checksum()
    game.step(20)
    game.rewind(game.tick - tick)
    assert game.checksum() == checksum
    next(iter(game.scene.space.pymunk.bodies)).angular_velocity += 1e-9
    assert game.checksum() != checksum


def test_check_names_the_body_that_chance_has_moved(tmp_path):
    write(tmp_path / "heap_of_crates.py", TOY.replace("engine.random", "random.SystemRandom()"))
    done = tickwright("check", "heap_of_crates.py", "--seconds", 0.1, cwd=tmp_path)
    assert (done.returncode, "bodies[0].position" in done.stdout) == (1, True), done.stdout


def test_without_pymunk_it_says_what_to_install():
    done = python("-c", "import sys; sys.modules['pymunk'] = None; import tickwright.physics")
    assert 'pip install "tickwright[physics]"' in done.stderr


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda space: space.add_box((0, 0, 0, 5)), "above 0"),
        (lambda space: space.add_box((0, 0, 5, 5), mass=0), "mass must be"),
        (lambda space: space.add_box((0, 0, 5, 5), fiction=1), "Did you mean 'friction'"),
        (lambda space: space.add_box((0, 0, 5, 5), kind="dinamic"), "Did you mean 'dynamic'"),
        (lambda space: space.add_circle((0, math.nan), 5), "NaN"),
        (lambda space: space.add_circle((0, 0)), "needs a radius"),
        (lambda space: space.add_polygon((0, 0), [(0, 0), (1, 1), (2, 2)]), "needs an area"),
        (lambda space: space.body_of(Entity()), "has no body"),
        (lambda space: Space(substeps=0), "from 1 to 100"),
    ],
)
def test_mistakes(call, message):
    space = Space()
    with pytest.raises((TypeError, ValueError), match=message):
        call(space)
    assert not space.pymunk.bodies


def test_a_copy_moves_its_own_entities():
    game, space = world()
    space.add_box(box := crate(game, 0, 0))
    game.step(40)
    twin, twin_box = copy.deepcopy((space, box))
    game.scene.objects = [twin, twin_box]
    twin.body_of(twin_box).velocity = 0, -300
    game.step(5)
    assert twin_box.y < box.y - 10
