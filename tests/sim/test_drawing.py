import math
import os
from decimal import Decimal

import numpy
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import BADGER, ROOT, drawn, game_of, inked, picture_of, pixels, rgb, solid, write
from tickwright import Game
from tickwright._assets.finding import find_asset
from tickwright._base.color_names import HEX_BY_NAME
from tickwright._base.colors import rgba
from tickwright._render.software.cache import SpriteCache
from tickwright._render.software.renderer import SoftwareRenderer

BADGER_FILE = ROOT / BADGER
RED, BLUE, BLACK = (255, 0, 0), (0, 0, 255), (0, 0, 0)


def flag(engine):
    """20x10: red on the left, blue on the right."""
    surface = solid((20, 10), RED)
    surface.fill(BLUE, (10, 0, 10, 10))
    engine.add_image("flag", surface)


def flag_picture(x=50, y=50, **style):
    return picture_of(lambda engine: engine.draw("flag", x, y, **style), start=flag)


def test_the_frame_holds_calls_in_order_with_their_arguments():
    def update(engine):
        engine.draw(BADGER, 1, 2.5, False)
        engine.draw_circle((1, 2), 3, "red")
        engine.draw(BADGER, 3, 4, angle=30, layer=-1)
        engine.draw(BADGER, 5, 6)

    frame = drawn(update).frame
    assert [(*call[1:4], call.angle) for call in frame.images] == [
        (1, 2.5, False, 0),
        (3, 4, True, 30),
        (5, 6, True, 0),
    ]
    assert [(s.kind, s.center, s.radius, s.color) for s in frame.shapes] == [
        ("circle", (1, 2), 3, "red")
    ]


@pytest.mark.parametrize(
    ("style", "area", "first_color"),
    [
        ({}, (40, 45, 20, 10), RED),
        ({"facing_right": False}, (40, 45, 20, 10), BLUE),
        ({"anchor": "topleft"}, (50, 50, 20, 10), RED),
        ({"anchor": (1, 1)}, (30, 40, 20, 10), RED),
        ({"angle": 90}, (45, 40, 10, 20), RED),
        ({"angle": -90}, (45, 40, 10, 20), BLUE),
        ({"angle": 90, "anchor": "left"}, (45, 50, 10, 20), RED),
        ({"scale": 2}, (30, 40, 40, 20), RED),
        ({"scale": (0.35, 3)}, (46, 35, 7, 30), RED),
        ({"opacity": 0.5}, (40, 45, 20, 10), (128, 0, 0)),
        ({"tint": (128, 255, 255)}, (40, 45, 20, 10), (128, 0, 0)),
        ({"flash": 1}, (40, 45, 20, 10), (255, 255, 255)),
    ],
)
def test_image_keywords(style, area, first_color):
    picture = flag_picture(**style)
    assert inked(picture) == area
    assert rgb(picture, *area[:2]) == first_color


def test_a_turning_image_keeps_its_centre():
    for angle in range(1, 360, 17):
        centre = pygame.mask.from_threshold(flag_picture(angle=angle), BLACK, (60, 60, 60, 255))
        centre.invert()
        assert math.dist(centre.centroid(), (49.5, 49.5)) < 1


@given(st.floats(-30, 130), st.floats(-30, 130), st.booleans())
def test_the_fast_path_gives_the_pixels_of_a_plain_blit(x, y, facing_right):
    x, y = round(x, 3), round(y, 3)
    game = drawn(lambda e: e.draw(BADGER, x, y, facing_right), background="skyblue")
    image = pygame.image.load(BADGER_FILE).premul_alpha()
    expected = pygame.Surface((100, 100), 0, 32)
    expected.fill("skyblue")
    corner = math.floor(x - 32), math.floor(y - 41.5)
    mirrored = pygame.transform.flip(image, not facing_right, False)
    expected.blit(mirrored, corner, special_flags=pygame.BLEND_PREMULTIPLIED)
    assert pixels(game.screenshot()) == pixels(expected)


def test_order_is_layer_then_depth_then_call():
    def update(engine):
        engine.draw_rect((0, 0, 10, 10), RED, layer=1, depth=-5)
        engine.draw_rect((0, 0, 20, 10), BLUE, depth=9)
        engine.fill("white")
        engine.draw("flag", 50, 5)
        engine.draw_rect((40, 0, 5, 5), BLACK)

    picture = picture_of(update, start=flag)
    seen = [rgb(picture, x, 2) for x in (5, 15, 30, 42, 47)]
    assert seen == [RED, BLUE, (255, 255, 255), BLACK, RED]


@pytest.mark.parametrize("far", [2**32 + 50, -(2**32) + 50, 2**70, 10**400, 1e308, math.inf])
def test_far_away_is_simply_not_seen(far):
    def update(engine):
        engine.draw(BADGER, far, 50)
        engine.draw(BADGER, 50, far, angle=3)
        engine.draw_rect((far, 0, 50, 50), RED, radius=5)
        engine.draw_circle((far, far), 20, RED)
        engine.draw_line((far, 0), (far, 50), RED)
        engine.draw_polygon([(far, 0), (far, 9), (far, far)], RED, thickness=3)

    assert inked(picture_of(update))[2:] == (0, 0)


@pytest.mark.parametrize(
    "draw",
    [
        lambda e: e.draw("flag", 2000, 50, scale=1e6),
        lambda e: e.draw("flag", 900, 50, scale=400, angle=10),
        lambda e: e.draw_circle((50, 50), 1e8, RED),
        lambda e: e.draw_rect((-1e7, -1e7, 1e8, 1e8), RED, radius=1e6),
        lambda e: e.draw_line((-1e8, -1e8), (1e8, 1e8), RED, thickness=9),
        lambda e: e.draw_polygon([(-1e8, -1e8), (1e8, 0), (0, 1e8)], RED),
    ],
)
def test_huge_things_show_their_visible_part(draw):
    assert rgb(picture_of(draw, start=flag), 50, 50) == pytest.approx(RED, abs=60)


@pytest.mark.parametrize("scale", [1, 6])
@pytest.mark.parametrize("alpha", [255, 128])
@pytest.mark.parametrize(
    ("draw", "area"),
    [
        (lambda e, k, c: e.draw_rect((10, 10, 60 * k, 40 * k), c), 2400),
        (lambda e, k, c: e.draw_rect((10, 10, 60 * k, 40 * k), c, thickness=5 * k), 900),
        (lambda e, k, c: e.draw_rect((10, 10, 60 * k, 40 * k), c, radius=10 * k), 2314),
        (
            lambda e, k, c: e.draw_rect((9, 9, 60 * k, 40 * k), c, radius=10 * k, thickness=5 * k),
            836,
        ),
        (lambda e, k, c: e.draw_circle((300, 300), 30 * k, c), 2827),
        (lambda e, k, c: e.draw_circle((300, 300), 30 * k, c, thickness=10 * k), 1571),
        (lambda e, k, c: e.draw_ellipse((10, 10, 60 * k, 40 * k), c), 1885),
        (lambda e, k, c: e.draw_line((50, 50), (50 + 60 * k, 50), c, thickness=10 * k), 600),
        (
            lambda e, k, c: e.draw_line((50, 50), (50 + 30 * k, 50 + 40 * k), c, thickness=10 * k),
            500,
        ),
        (lambda e, k, c: e.draw_polygon([(0, 0), (60 * k, 0), (0, 40 * k)], c), 1200),
    ],
)
def test_a_shape_covers_its_area(draw, area, alpha, scale):
    picture = picture_of(lambda e: draw(e, scale, (255, 0, 0, alpha)), size=(600, 600))
    assert sum(pixels(picture)) / alpha / scale**2 == pytest.approx(area, rel=0.04)


def test_clips_nest():
    def update(engine):
        with engine.clip((10, 10, 50, 50)), engine.clip((40, 0, 90, 30)):
            engine.fill(RED, layer=2)
            engine.draw(BADGER, 50, 50)

    assert inked(picture_of(update)) == (40, 10, 20, 20)


def test_an_unchanged_frame_is_no_work_but_a_replaced_image_is():
    def update(engine):
        if engine.tick == 3:
            engine.add_image("flag", solid((5, 5), "white"))
        engine.draw("flag", 50, 50)

    game, renderer, surface = game_of(update, flag), SoftwareRenderer(), pygame.Surface((800, 600))
    worked = []
    for _ in range(4):
        game.step()
        worked.append(renderer.draw_on(surface, game.frame))
    assert worked == [True, False, True, False]


def test_the_sprite_cache_is_bounded():
    game = game_of(lambda e: e.draw(BADGER, 50, 50, angle=e.tick), size=(100, 100))
    renderer = SoftwareRenderer(SpriteCache(200_000))
    for _ in range(40):
        game.step()
        for _ in range(2):  # It keeps what is wanted again.
            renderer.screenshot(game.frame)
    kept = [*renderer.cache.styled.young.values(), *renderer.cache.styled.old.values()]
    assert 50_000 < sum(4 * pixels.width * pixels.height for pixels, _, _ in kept) <= 200_000


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda e: e.draw("images/dancingBadgr.png", 0, 0), f"Did you mean '{BADGER}'"),
        (lambda e: e.draw("dancingBadger", 0, 0), f"Did you mean '{BADGER}'"),
        (lambda e: e.draw("images\\dancingBadger.png", 0, 0), f"Did you mean '{BADGER}'"),
        (lambda e: e.draw(BADGER.lower(), 0, 0), f"'{BADGER}'\\? Letter case matters"),
        (lambda e: e.draw(BADGER, math.nan, 0), "dancingBadger.*x is NaN"),
        (lambda e: e.draw(BADGER, 0, "3"), "y must be a number"),
        (lambda e: e.draw(BADGER, 0, 0, angel=3), "Did you mean 'angle'"),
        (lambda e: e.draw(BADGER, 0, 0, anchor="centre"), "Did you mean 'center'"),
        (lambda e: e.draw(solid((1, 1), RED), 0, 0), "add_image"),
        (lambda e: e.draw_circle((0, math.nan), 1, RED), "center is NaN"),
        (lambda e: e.draw_polygon(None, RED), "a list of pairs, not None"),
        (lambda e: e.fill("skyblu"), "Did you mean 'skyblue'"),
        (lambda e: e.fill((300, 0, 0)), "from 0 to 255"),
        (lambda e: e.fill("#12345"), "#rrggbb"),
        (lambda e: setattr(e.scene, "background", "blakc"), "Did you mean 'black'"),
    ],
)
def test_a_mistake_fails_without_any_pixel(draw, message):
    with pytest.raises((ValueError, TypeError), match=message):
        drawn(draw)


def file_game(folder):
    source = """
        from tickwright import Scene
        class Show(Scene):
            size = (4, 4)
            def update(self, engine):
                engine.draw("a.png", 2, 2)
    """
    return Game(write(folder / "show.py", source))


def test_a_damaged_image(tmp_path):
    (tmp_path / "a.png").write_bytes(BADGER_FILE.read_bytes()[:300])
    with pytest.raises(ValueError, match=r"'a\.png' is damaged"):
        file_game(tmp_path).step()


@pytest.mark.parametrize("depth", [8, 24])
def test_images_without_alpha_and_their_detailed_twins(tmp_path, depth):
    for name, side, color in (("a.png", 4, RED), ("a@2x.png", 8, BLUE)):
        surface = pygame.Surface((side, side), 0, depth)
        surface.fill(color)
        pygame.image.save(surface, tmp_path / name)
    game = file_game(tmp_path)
    game.step()
    assert rgb(game.screenshot(), 0, 0) == RED
    assert rgb(SoftwareRenderer().screenshot(game.frame, (7, 7)), 6, 6) == BLUE


def test_a_suggestion_is_found_beside_a_large_tree(tmp_path):
    for number in range(600):
        (tmp_path / "build" / str(number)).mkdir(parents=True)
    (tmp_path / "images").mkdir()
    (tmp_path / "images/hero.png").touch()
    with pytest.raises(ValueError, match=r"Did you mean 'images/hero\.png'"):
        find_asset(tmp_path, "images/herp.png", "image", (".png",))


def test_a_folder_is_listed_once_for_all_its_images(tmp_path, monkeypatch):
    listed, listdir = [], os.listdir
    monkeypatch.setattr(os, "listdir", lambda path: listed.append(path) or listdir(path))
    files = [write(tmp_path / f"{n}.png", "") for n in range(20)]
    assert [find_asset(tmp_path, file.name, "image", ()) for file in files] == files
    assert listed == [tmp_path]
    late = write(tmp_path / "late.png", "")
    assert find_asset(tmp_path, "late.png", "image", ()) == late


def test_the_colour_names_are_pygame_s():
    assert {name: rgba(name) for name in HEX_BY_NAME} == pygame.colordict.THECOLORS


NUMBER_USES = [
    lambda e, n: e.draw(BADGER, n, 10),
    lambda e, n: e.draw(BADGER, 5, 10, angle=n, depth=n, opacity=n),
    lambda e, n: e.draw_rect((n, 1, 9, n), RED),
    lambda e, n: e.draw_rect((1, 1, 30, 30), RED, thickness=n, radius=n, layer=n),
    lambda e, n: e.draw_circle((n, n), n, RED),
    lambda e, n: e.draw_line((0, 0), (9, n), RED),
    lambda e, n: e.draw_polygon([(0, 0), (9, n), (n, 20)], RED),
    lambda e, n: e.draw_text("Hi", 5, 5, size=n),
]


@pytest.mark.parametrize("use", NUMBER_USES)
@pytest.mark.parametrize("number", [Decimal(8), numpy.array(8), numpy.array([8.0])])
def test_an_odd_kind_of_number_is_drawn_or_else_refused_at_the_call(use, number):
    def draw(engine, number):
        use(engine, 8)  # The second call finds its look, and takes the quick way.
        try:
            use(engine, number)
        except (TypeError, DeprecationWarning):
            assert numpy.ndim(number)
            use(engine, 8)

    expected = picture_of(lambda engine: draw(engine, 8))
    assert pixels(picture_of(lambda engine: draw(engine, number))) == pixels(expected)


def test_the_handle_has_few_enough_fields_for_cpython_s_quick_method_calls():
    names = []
    drawn(lambda engine: names.extend(vars(engine)))
    assert "tick" in names and len(names) < 28
