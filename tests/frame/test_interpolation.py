import pytest

from desktop import eventually
from helpers import BADGER, game_of, inked, write
from tickwright import Entity
from tickwright._frame.frame import calls_of
from tickwright._frame.interpolation import FrameInterpolator
from tickwright._frame.text_call import TextCall
from tickwright._hosts.clock import Clock
from tickwright.particles import Particles


def halfway(change, *things, update=None):
    game = game_of(update, lambda engine: engine.scene.objects.extend(things))
    game._session.stack.notes_owners = True
    game.step()
    interpolator = FrameInterpolator()
    interpolator.note(game.frame, game._session.stack.paces())
    change(game.scene.objects)
    game.step()
    before = game.checksum()
    interpolator.note(game.frame, game._session.stack.paces())
    frame = interpolator.between(game.frame, 0.5)
    assert game.checksum() == before
    return frame


def test_calls_pair_by_entity_and_a_jump_is_not_smeared():
    def change(objects):
        del objects[0]
        objects[0].x += 10
        objects[1].x = 500
        objects.insert(0, Entity(4, 0, BADGER))

    frame = halfway(change, *(Entity(x, 0, BADGER) for x in (0, 20, 0)))
    assert [call.x for call in frame.images] == [4, 25, 500]


def test_another_image_is_another_thing_unless_one_entity_draws_both():
    def change(objects):
        objects[0].x, objects[0].image_name = 10, "images/starshipRobot.png"

    def update(engine):
        engine.draw(*((BADGER, 0, 0) if engine.tick == 1 else ("images/starshipRobot.png", 10, 0)))

    assert halfway(change, Entity(0, 0, BADGER)).images[0].x == 5
    assert halfway(len, update=update).images[0].x == 10


def test_particles_arrays_lights_and_changing_text_are_drawn_on_the_way():
    sparks = Particles(speed=120, angle=0, life=(0.02, 1))

    def update(engine):
        if engine.tick == 1:
            sparks.burst(engine, 0, 0, 200)
        sparks.update(engine)
        engine.draw_text(engine.tick, 10 * engine.tick, 0)
        engine.draw_light((0, 0), 10 * engine.tick)
        engine.draw_many(
            BADGER, [(0, 0)], angle=[350 + 20 * (engine.tick - 1) - 360 * (engine.tick > 1)]
        )

    frame = halfway(len, update=update)
    *dots, badger = frame.images
    text, light = [call for call in frame._commands() if hasattr(call, "color")]
    assert ({dot.x for dot in dots}, badger.angle, text.x, light.radius) == ({3}, 0, 15, 15)


def test_shapes_and_the_camera():
    def update(engine):
        engine.camera.x = 400 + 10 * engine.tick
        engine.draw_rect((100 + 30 * engine.tick, 0, 5, 5), "red")

    frame = halfway(lambda objects: None, update=update)
    assert (frame.shapes[0].box.x, frame._draw_lists[0].commands[0][1].x) == (145, -15)


def test_a_headless_game_notes_no_owner():
    game = game_of(start=lambda engine: engine.scene.objects.append(Entity(0, 0, BADGER)))
    game.step()
    assert game.frame._draw_lists[0].owners is None


@pytest.mark.parametrize("rate", [50, 75, 144])
def test_shown_time_runs_evenly(rate):
    clock, ticks, shown = Clock(0, snaps=False), 0, []
    for frame in range(rate):
        ticks += clock.ticks_due(frame / rate)
        shown.append(ticks - 1 + clock.fraction)
    assert shown == pytest.approx([frame * 60 / rate for frame in range(rate)])


def test_a_real_window_draws_between_ticks(desktop, tmp_path):
    source = """
        from tickwright import Scene
        class Hop(Scene):
            size = 100, 20
            def update(self, engine): engine.draw_rect((engine.tick % 2 * 50, 0, 9, 9), "red")
    """
    desktop.env["TICKWRIGHT_REFRESH_RATE"] = "144"
    desktop.play("play", write(tmp_path / "hop.py", source))
    assert eventually(lambda: 5 < inked(desktop.screenshot())[0] < 45)


def test_the_point_that_map_parallax_goes_by_is_blended_too():
    def update(engine):
        engine.camera.x = 8 * engine.tick

    (_, view), *_ = halfway(lambda things: None, update=update)._draw_lists[0].commands
    assert (view.x, view.focus) == (400 - 12, (12, 300))


@pytest.mark.parametrize(("move", "shown"), [(10, 5), (500, 500)])
def test_a_polygon_moves_by_its_corners_whatever_was_drawn_before_it(move, shown):
    def update(engine):
        engine.draw_polygon([(0, n) for n in range(3 * engine.tick)], "tan")
        x = move * (engine.tick - 1)
        engine.draw_polygon([(x, 0), (x + 9, 0), (x, 9)], "red")

    grown, moved = halfway(len, update=update).shapes
    assert grown.points == tuple((0, n) for n in range(6))
    assert moved.points == ((shown, 0), (shown + 9, 0), (shown, 9))


def halfway_commands(update):
    return list(halfway(len, update=lambda engine: update(engine, engine.tick - 1))._commands())


def test_a_lights_blockers_move_with_it_and_walls_stay():
    def update(engine, step):
        x, wall = 8 * step, (40, 0, 8, 8)
        blockers = [wall, (x - 4, -4, 8, 8), [(x, 20), (x + 9, 20), (x, 29)]]
        engine.draw_light((x, 0), 90, blockers=blockers + [(-40, 70, 8, 8)] * step)

    (light,) = (call for call in halfway_commands(update) if hasattr(call, "boxes"))
    assert (light.x, light.boxes) == (4, ((40, 0, 8, 8), (0, -4, 8, 8), (-40, 70, 8, 8)))
    assert light.polygons == (((4, 20), (13, 20), (4, 29)),)


def test_the_keywords_of_every_kind_of_call_are_smoothed():
    def update(engine, step):
        opacity = 1 - step / 2
        engine.draw_many(
            BADGER, [(0, 0)], angle=20 * step, scale=(1, 1 + step / 2), opacity=opacity
        )
        engine.draw_text("Hi", 0, 0, size=20 + 4 * step, opacity=opacity)
        engine.draw_panel(BADGER, (0, 0, 50, 50), 3, scale=1 + step / 2, opacity=opacity)
        with engine.clip((10 * step, 0, 30, 30 + 2 * step)):
            engine.draw(BADGER, 0, 0)

    many, text, panel, view, _ = halfway_commands(update)
    assert (many.each.angle, many.each.scale, many.each.opacity) == (10, (1, 1.25), 0.75)
    assert (text.size, text.opacity, panel.scale, panel.opacity) == (22, 0.75, 1.25, 0.75)
    assert view.clip == (5, 0, 30, 31)


def test_a_wall_does_not_slide_across_a_small_light():
    walls = [(x, 6, 4, 4) for x in range(-40, 40, 4)]
    calls = halfway_commands(lambda e, step: e.draw_light((4 * step, 0), 12, blockers=walls))
    assert {box for call in calls for box in getattr(call, "boxes", ())} < set(walls)


def test_calls_that_come_and_go_leave_the_other_kinds_smooth():
    def update(engine):
        x = engine.camera.x = 10 * engine.tick
        for index in range(engine.tick):
            with engine.blend("add"):
                engine.draw_circle((x + 20 * index, 0), 5, "red")
        engine.draw(BADGER, x, 0)
        engine.draw_text("Hi", x, 0)

    frame = halfway(lambda objects: None, update=update)
    assert [call.x for call in frame.images] == [15]
    assert [call.center[0] for call in frame.shapes] == [20, 40]
    calls = list(frame._commands())
    assert [call.x for call in calls if hasattr(call, "text")] == [15]
    assert {call.focus[0] for call in calls if hasattr(call, "focus")} == {15}


def test_still_things_that_shift_along_their_list_do_not_slide():
    def update(engine):
        for index in range(3):
            engine.draw(BADGER, 40 * (index + engine.tick), 0)
        if engine.tick > 1:
            engine.draw_circle((0, 0), 5, "red")

    assert [call.x for call in halfway(lambda _: None, update=update).images] == [80, 120, 160]


def test_a_parallax_layer_keeps_its_place_when_another_goes():
    def update(engine):
        engine.camera.x = 600 + 10 * engine.tick
        for factor in (0.2, 0.4)[engine.tick - 1 :]:
            with engine.parallax(factor):
                engine.draw(BADGER, 0, 0)

    calls = halfway(lambda _: None, update=update)._commands()
    assert [call.x for call in calls] == pytest.approx([-215, -86, -215])


def test_a_glsl_effect_s_time_runs_on_between_ticks(tmp_path):
    file = write(tmp_path / "fx.glsl", "vec4 effect(vec2 uv) { return vec4(time); }")
    frame = halfway(lambda objects: None, update=lambda engine: engine.effect(file))
    (effect,) = calls_of(frame)
    assert effect.seconds == pytest.approx(1.5 / 60)


def test_a_growing_trail_does_not_make_a_line_of_another_colour_jump():
    def update(engine):
        engine.draw_line((10 * engine.tick, 0), (10 * engine.tick, 9), "red")
        for step in range(engine.tick):
            engine.draw_line((step, 50), (step + 1, 51), "blue")

    shapes = halfway(lambda objects: None, update=update).shapes
    assert [each.points[0] for each in shapes] == [(15, 0), (0, 50), (1, 50)]


def test_a_counter_that_fades_glides_but_another_text_in_its_turn_does_not():
    def update(engine):
        tick = engine.tick
        engine.draw_text(tick, 10 * tick, 0, opacity=1 / tick, size=20 + tick)
        engine.draw_text(tick, 10 * tick, 0, color=["red", "blue"][tick % 2])

    texts = [call for call in calls_of(halfway(len, update=update)) if type(call) is TextCall]
    assert [call.x for call in texts] == [15, 20]
