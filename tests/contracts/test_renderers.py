"""What every renderer must draw. Each test runs on the software renderer and on the GPU's."""

import itertools

import numpy
import pygame
import pytest

from helpers import game_of, inked, near, pixels, rgb, scene_class, solid, with_images
from random_frames import gradient, write_map
from tickwright import Camera, Entity
from tickwright.particles import Particles
from tickwright.tiled import TileMap

BLACK, WHITE, RED, BLUE = (0, 0, 0), (255, 255, 255), (255, 0, 0), (0, 0, 255)


@pytest.mark.parametrize("size", [(1, 1), (7, 5), (20, 31)])
@pytest.mark.parametrize("angle", [30, 45, 90, 200.5])
@pytest.mark.parametrize("pixel_art", [False, True])
def test_a_turned_solid_image_has_nothing_round_it(shown, size, angle, pixel_art):
    def draw(engine):
        engine.camera.pixel_art = pixel_art
        engine.draw("solid", 50, 50, angle=angle, scale=2)

    picture = shown(draw, start=with_images(solid=solid(size, "red")))
    red = pygame.surfarray.array_red(picture)
    assert red.sum() / 255 == pytest.approx(4 * size[0] * size[1], rel=0.06, abs=1.5)
    x, y = numpy.argwhere(red).T - 49.5
    turn = numpy.radians(angle)
    along, across = (
        x * numpy.cos(turn) + y * numpy.sin(turn),
        y * numpy.cos(turn) - x * numpy.sin(turn),
    )
    assert abs(along).max() < size[0] + 1.5 and abs(across).max() < size[1] + 1.5


DRAWS = {
    "image": lambda e, color: e.draw("white", 50, 50, tint=color),
    "turned": lambda e, color: e.draw("white", 50, 50, tint=color, angle=20),
    "large": lambda e, color: e.draw("white", 50, 50, tint=color, scale=40),
    "many": lambda e, color: e.draw_many("white", [(50, 50)] + [(-99, 0)] * 600, tint=color),
    "rect": lambda e, color: e.draw_rect((40, 40, 20, 20), color),
    "huge rect": lambda e, color: e.draw_rect((-1e6, -1e6, 1e7, 1e7), color),
    "circle": lambda e, color: e.draw_circle((50, 50), 400, color),
    "line": lambda e, color: e.draw_line((0, 0), (100, 100), color, thickness=4),
    "polygon": lambda e, color: e.draw_polygon([(0, 0), (99, 20), (50, 90)], color),
    "fill": lambda e, color: e.fill(color),
    "text": lambda e, color: e.draw_text("I", 50, 50, size=150, anchor="center", color=color),
    "panel": lambda e, color: e.draw_panel("white", (9, 9, 80, 80), 3, tint=color),
}


@pytest.mark.parametrize("kind", DRAWS)
def test_every_call_blends_in_every_mode(shown, kind):
    under, over = numpy.array([200, 100, 0]), numpy.array([100, 200, 60])
    for (mode, full), alpha in itertools.product(
        {
            "normal": over,
            "add": under + over,
            "multiply": under * over / 255,
            "screen": 255 - (255 - under) * (255 - over) / 255,
        }.items(),
        (255, 102),
    ):

        def draw(engine, mode=mode, alpha=alpha):
            with engine.blend(mode):
                DRAWS[kind](engine, (*over.tolist(), alpha))

        start = with_images(white=solid((20, 20), "white"))
        picture = shown(draw, start=start, background=tuple(under.tolist()))
        expected = (under + (full - under) * alpha / 255).clip(0, 255)
        assert rgb(picture, 50, 50) == near(expected.tolist(), 3), (mode, alpha)


def test_a_dense_crowd_and_particles_add_up(shown):
    def draw(engine):
        with engine.blend("add"):
            engine.draw_many("dim", [(20, 20)] * 100 + [(80, 80)] * 3000)
        sparks = Particles(color=(0, 20, 0), speed=0, size=20, fade=False, blend="add")
        sparks.burst(engine, 80, 20, 5)
        sparks.update(engine)

    picture = shown(draw, start=with_images(dim=solid((30, 30), (2, 0, 0))))
    assert [rgb(picture, *at) for at in ((20, 20), (80, 80), (80, 20))] == [
        (200, 0, 0),
        RED,
        near((0, 100, 0), 5),
    ]


def test_a_canvas_is_an_image_with_its_own_coordinates_and_is_clear_in_each_tick(shown):
    def update(engine):
        engine.camera.x = 60
        with engine.canvas("note", (20, 10)):
            engine.draw_rect((engine.tick * 5, 0, 5, 50), "red", layer=3)
            engine.draw_rect((0, 5, 99, 5), (255, 255, 255, 128))
        engine.draw("note", 10, 0, anchor="topleft")
        engine.draw("note#10,0,5,5", 60, 50, scale=4, tint="gray50")
        assert engine.image_size("note") == (20, 10)

    game = game_of(update, size=(100, 100), background="blue")
    game.step()
    assert rgb(shown(game), 7, 2) == RED
    game.step()
    picture = shown(game)
    assert [rgb(picture, *at) for at in ((7, 2), (12, 2), (12, 12))] == [BLUE, RED, BLUE]
    assert rgb(picture, 2, 7) == near((128, 128, 255)) and rgb(picture, 50, 50) == near((127, 0, 0))
    game.rewind(1)
    assert rgb(shown(game), 7, 2) == RED


def test_light_views_and_effects_inside_a_canvas_stay_there(shown):
    def draw(engine):
        with engine.canvas("room", (40, 40)):
            with engine.view(Camera(100, 100, zoom=2)):
                engine.draw_rect((90, 90, 10, 20), "white")
                with engine.lighting("red"):
                    pass
            engine.effect("palette", colors=["#c00000", "cyan"])
        engine.draw("room", 20, 20)

    picture = shown(draw, background="white")
    assert [rgb(picture, x, 20) for x in (10, 30, 70)] == [(192, 0, 0), WHITE, WHITE]


def test_a_panel_keeps_its_corners_and_has_no_seam(shown):
    art = solid((9, 9), (255, 0, 0, 128))
    art.fill((0, 0, 255, 128), (2, 3, 4, 4))

    def draw(engine):
        engine.draw_panel("art", (10.3, 20, 70, 50), (2, 3, 3, 2), scale=2)

    picture = shown(draw, (170, 170), start=with_images(art=art))
    assert inked(picture) == (17, 34, 119, 85)
    levels = pygame.surfarray.array3d(picture.subsurface(inked(picture))).astype(int)
    assert abs(levels.sum(axis=2) - 128).max() <= 2
    assert inked(pygame.surfarray.make_surface(levels * (0, 0, 1))) == (7, 10, 102, 68)


@pytest.mark.parametrize("angle", [90, 33, -160])
@pytest.mark.parametrize("kind", ["image", "many", "rect", "line", "polygon", "text", "panel"])
def test_a_turned_camera_shows_things_where_to_screen_says(shown, kind, angle):
    camera = Camera(40, 75, zoom=0.5, angle=angle)

    def draw(engine):
        with engine.view(camera):
            DRAWS[kind](engine, "red")

    picture = shown(draw, start=with_images(white=solid((20, 20), "white")))
    x, y = camera.to_screen(50, 50)
    assert rgb(picture, int(x), int(y))[0] > 100
    assert camera.to_world(x, y) == pytest.approx((50, 50))
    assert rgb(picture, 100 - int(x) + (50 - int(x)) * 2, 100 - int(y) + (50 - int(y)) * 2) == BLACK


def test_a_camera_turns_clockwise_and_a_turned_map_fills_the_corners(shown, tmp_path):
    def draw(engine, angle):
        engine.camera.x, engine.camera.y, engine.camera.angle = 600, 600, angle
        TileMap.load(engine, write_map(tmp_path, 0)).draw(engine)
        engine.draw_rect((620, 590, 20, 9), "white")

    upright = shown(lambda engine: draw(engine, 0))
    assert pixels(shown(lambda e: draw(e, 90))) == pixels(pygame.transform.rotate(upright, 90))
    assert not pygame.mask.from_threshold(
        shown(lambda e: draw(e, 45)), "black", (1, 1, 1, 255)
    ).count()


def test_arrays_in_draw_many_equal_a_call_for_each(shown):
    random = numpy.random.default_rng(1)
    places, angles = random.uniform(0, 100, (60, 2)), random.uniform(0, 360, 60)
    style = {
        "angle": angles,
        "scale": random.uniform(0, 2, (60, 2)),
        "opacity": random.random(60),
        "tint": random.integers(0, 256, (60, 3)),
    }

    def singly(engine):
        for n, (x, y) in enumerate(places):
            engine.draw("art", x, y, **{name: values[n] for name, values in style.items()})

    start = with_images(art=gradient(12, 9))
    together = shown(lambda engine: engine.draw_many("art", places, **style), start=start)
    assert pixels(together) == pixels(shown(singly, start=start))


def with_effect(name, **settings):
    def draw(engine):
        engine.draw_rect((40, 0, 20, 100), "white", layer=5)
        engine.effect(name, **settings)
        engine.draw_rect((0, 90, 10, 10), "red", layer=-5)

    return draw


@pytest.mark.parametrize("radius", [2, 4, 11])
def test_a_blur_spreads_evenly_and_leaves_later_calls_sharp(shown, radius):
    picture = shown(with_effect("blur", radius=radius))
    row = pygame.surfarray.array_green(picture)[:, 50].astype(int)
    assert row.sum() == pytest.approx(20 * 255, rel=0.02) and 20 < row[39] < 130
    assert (row * numpy.arange(100)).sum() / row.sum() == pytest.approx(49.5, abs=0.1)
    assert (rgb(picture, 9, 95), rgb(picture, 10, 95)) == (RED, BLACK)


def test_bloom_spreads_only_what_is_bright(shown):
    picture = shown(with_effect("bloom"), background=(100, 0, 0))
    assert rgb(picture, 50, 50) == WHITE and rgb(picture, 5, 50) == (100, 0, 0)
    assert 40 < rgb(picture, 37, 50)[1] < 120


def test_a_strong_bloom_of_a_small_light_is_round_and_has_no_steps(shown):
    def draw(engine):
        engine.draw_circle((128, 128), 6, "white")
        engine.effect("bloom", radius=50, strength=16)

    reds = pygame.surfarray.array_red(shown(draw, size=(256, 256))).astype(int)
    level, slanted = reds[140:230, 128], reds.diagonal()[137:200]
    assert abs(numpy.diff(level)).max() <= 5 and level[0] > 70 and level[-1] < 3
    for distance in range(20, 70, 5):
        assert level[distance - 12] == near(slanted[round(distance / 2**0.5) - 9], 8)


def test_bloom_on_a_clear_canvas_is_a_round_halo_that_covers(shown):
    def draw(engine):
        with engine.canvas("lamp", (100, 100)):
            engine.draw_circle((50, 50), 20, "red")
            engine.effect("bloom", strength=2)
        engine.draw("lamp", 50, 50)

    picture = shown(draw, background="blue")
    red, _, blue = rgb(picture, 73, 50)
    assert red > 60 and red + blue == near(255) and rgb(picture, 5, 5) == BLUE
    assert rgb(picture, 50, 26) == near((red, 0, blue), 12)


def test_a_palette_leaves_only_its_colours(shown):
    def draw(engine):
        engine.draw("art", 50, 50)
        with engine.clip((0, 0, 100, 60)):
            engine.effect("palette", colors=["red", "lime", (1, 2, 3), "white"])

    picture = shown(draw, start=with_images(art=(art := gradient(100, 100))))
    seen = {rgb(picture, x, y) for x in range(100) for y in range(60)}
    assert seen == {RED, (0, 255, 0), (1, 2, 3), WHITE} and rgb(picture, 9, 60) == rgb(art, 9, 60)


def test_crt_darkens_every_other_line_and_the_corners(shown):
    picture = shown(with_effect("crt", mask=0), background="white")
    assert [rgb(picture, 50, y)[0] for y in (50, 51, 52)] == near([255, 166, 255])
    assert rgb(picture, 0, 0)[0] == near(169, 3)


def test_pixels_scaling_enlarges_by_a_whole_number_in_every_scene(shown):
    def update(engine):
        engine.draw_circle((20, 15), 9.5, "gold")
        engine.draw_text("a", 3, 3)

    def start(engine):
        engine.window.scaling = "pixels"
        engine.replace(scene_class(update, size=(40, 30), background="navy")(), transition="fade")

    game = game_of(start=start, size=(40, 30))
    for _ in range(2):
        game.step(12)
        large, small = shown(game, (150, 101)), shown(game)
        assert inked(large) == (15, 5, 120, 90)
        assert pixels(large.subsurface(inked(large))) == pixels(pygame.transform.scale_by(small, 3))
    assert inked(shown(game, (20, 20))) == (0, 2, 20, 15)


@pytest.mark.parametrize(
    ("kind", "left", "right"), [("fade", (128, 0, 127), (128, 0, 127)), ("slide", RED, BLUE)]
)
def test_a_transition_half_way(shown, kind, left, right):
    game = game_of(
        lambda engine: engine.push(
            scene_class(size=(100, 100), background="blue")(), transition=kind
        ),
        size=(100, 100),
        background="red",
    )
    game.step(11)
    picture = shown(game)
    assert (rgb(picture, 45, 5), rgb(picture, 55, 5)) == (near(left), near(right))


@pytest.mark.parametrize("size", [(48, 27), (80, 60), (200, 150)])
@pytest.mark.parametrize("kind", ["fade", "slide"])
def test_a_transition_leaves_pixel_art_of_another_size_as_large_as_it_was(shown, kind, size):
    def start(engine):
        engine.window.scaling = "pixels"

    def update(engine):
        engine.replace(scene_class(size=size, background="blue")(), transition=kind)

    game = game_of(update, start, size=(32, 18), background="red")
    game.step(3)
    picture = shown(game, (96, 54))
    assert all(rgb(picture, x, y)[0] > 230 for x in (0, 90) for y in (0, 53))
    for _ in range(30):
        game.step()
        picture = shown(game, (96, 54))
    assert pixels(picture) == pixels(shown(game.clone(), (96, 54)))
    assert not pygame.surfarray.array_red(picture).any() and rgb(picture, 48, 27) == near(BLUE)


@pytest.mark.parametrize("pixel_art", [False, True])
def test_a_turned_image_is_enlarged_from_its_2x_file(shown, tmp_path, pixel_art):
    pygame.image.save(solid((8, 8), "red"), tmp_path / "a.png")
    pygame.image.save(solid((16, 16), "blue"), tmp_path / "a@2x.png")

    def draw(engine):
        engine.camera.pixel_art = pixel_art
        for x, scale in (10, 1), (60, 4):
            engine.draw(str(tmp_path / "a.png"), x, 50, scale=scale, angle=30)

    picture = shown(draw)
    assert (rgb(picture, 10, 50), rgb(picture, 60, 50)) == (near(RED), near(BLUE))


def test_a_canvas_can_be_a_panel_a_letter_an_entity_or_huge(shown):
    def draw(engine):
        with engine.canvas("c", (9, 9)):
            engine.fill("white")
            with engine.lighting("red"):
                pass
        engine.draw_panel("c", (0, 0, 30, 30), 2)
        engine.draw_text("[image=c]", 40, 0, markup=True, size=30)
        with engine.clip((0, 70, 30, 30)):
            engine.draw("c#1,1,8,8", 0, 0, scale=(500, 1e4))
        assert Entity(0, 0, "c").box.w == 9 < engine.measure_text("[image=c]", markup=True)[0]

    picture = shown(draw)
    assert [rgb(picture, *at) for at in ((15, 15), (52, 22), (15, 85))] == [near(RED, 3)] * 3


@pytest.mark.parametrize("kind", ["image", "many", "rect"])
@pytest.mark.parametrize(("zoom", "pixel_art"), [(1, False), (1.37, False), (2, True)])
def test_tiles_under_a_turned_camera_show_no_crack(shown, kind, zoom, pixel_art):
    corners = list(itertools.product(range(-64, 170, 16), repeat=2))

    def draw(engine):
        camera = engine.camera
        camera.x, camera.angle, camera.zoom, camera.pixel_art = 50.3, 20, zoom, pixel_art
        if kind == "many":
            engine.draw_many("tile", corners)
        for x, y in corners if kind != "many" else ():
            engine.draw("tile", x, y) if kind == "image" else engine.draw_rect(
                (x, y, 16, 16), "red"
            )

    picture = shown(draw, start=with_images(tile=solid((16, 16), "red")))
    assert pygame.surfarray.array_red(picture).min() >= 250
