"""What a camera follows stands still, and the world holds together. On both renderers."""

import numpy
import pytest

from helpers import game_of, pixels, rgb, solid, with_images
from text.probes import colors
from tickwright import Entity


@pytest.mark.parametrize(
    ("speed", "size", "anchor", "zoom", "window", "angle"),
    [
        (0.37, (7, 5), "center", 1, (100, 100), 0),
        (1.5, (8, 9), "bottom", 2.3, (100, 100), 0),
        (2 / 3, (8, 8), (0.3, 0.9), 0.7, (173, 173), 0),
        (1.1, (9, 6), "center", 1.5, (150, 150), 30),
    ],
)
@pytest.mark.parametrize("lag", [{}, {"smoothing": 0.1}, {"slack": (3, 3)}])
def test_a_followed_sprite_stands_still(shown, speed, size, anchor, zoom, window, angle, lag):
    hero = Entity(3.2, 0.5)

    def update(engine):
        hero.x, hero.y = hero.x + speed, hero.y - speed / 2
        engine.camera.zoom, engine.camera.angle = zoom, angle
        engine.camera.follow(hero, **lag)
        engine.draw("hero", hero.x, hero.y, anchor=anchor)

    game, seen = game_of(update, with_images(hero=solid(size, "red")), size=(100, 100)), set()
    game.step(200 if lag else 2)
    for _ in range(25):
        game.step()
        seen.add(pixels(shown(game, window)))
    assert len(seen) == 1


class Hero(Entity):
    def __init__(self, x, y, speed, draw):
        self.x, self.y, self.speed, self.draw = x, y, speed, draw

    def update(self, engine):
        self.x, self.y = self.x + self.speed[0], self.y + self.speed[1]
        self.draw(engine, self.x, self.y)


def following(hero, *others, zoom=1, angle=0, **lag):
    def start(engine):
        with_images(odd=solid((7, 5), "red"), even=solid((8, 6), "blue"))(engine)
        engine.scene.objects = [*others, hero]
        engine.camera.zoom, engine.camera.angle = zoom, angle
        engine.camera.follow(hero, **lag)

    game = game_of(None, start, size=(100, 100))
    game.step(300 if lag else 2)
    return game


def pictures(shown, game, window=None):
    for _ in range(16):
        game.step()
        yield shown(game, window)


def dressed(engine, x, y):
    engine.draw_rect((x - 12.5, y - 8.2, 25, 16.4), "green")
    engine.draw("odd", x, y, depth=1)
    with engine.blend("add"):
        engine.draw("even", x + 7, y - 11.3)
    with engine.view():
        engine.draw_rect((2, 2, 9, 3), "white")
    engine.draw_text("Al", x, y - 14, size=10, anchor="bottom")
    engine.draw_line((x - 12, y + 12), (x + 9.3, y + 12), "gold", thickness=2)
    engine.draw_ellipse((x - 21.1, y, 7, 5), "pink")
    engine.draw_many("odd", [(x + 20.2, y), (x + 21, y + 9.7)])
    engine.draw_panel("even", (x - 9.3, y + 16, 19, 9), 2)


@pytest.mark.parametrize("crowd", [0, 150])
@pytest.mark.parametrize(
    ("speed", "zoom", "window", "lag"),
    [
        ((2.7, 0), 1, None, {}),
        ((1, 0.5), 1.5, None, {"slack": (3, 3)}),
        ((-0.37, 1.1), 1, (180, 180), {"smoothing": 0.1}),
    ],
)
def test_all_that_a_followed_entity_draws_stands_still(shown, speed, zoom, window, lag, crowd):
    unseen = [Entity(-900, 0, "even") for _ in range(crowd)]
    game = following(Hero(3.2, 0.5, speed, dressed), *unseen, zoom=zoom, **lag)
    assert len(set(map(pixels, pictures(shown, game, window)))) == 1


def test_a_followed_entity_s_sprites_stand_still_under_a_turned_camera(shown):
    def draw(engine, x, y):
        engine.draw("odd", x, y)
        engine.draw("even", x + 7, y - 11.3)

    game = following(Hero(3.2, 0.5, (1.1, -0.3), draw), zoom=1.5, angle=30)
    assert len(set(map(pixels, pictures(shown, game)))) == 1


@pytest.mark.parametrize("zoom", [1, 2, 3])
def test_odd_sized_things_stand_on_the_ground(shown, zoom):
    ground = Hero(0, 60, (0, 0), lambda e, x, y: e.draw_rect((-99, y, 999, 9), "green"))
    walker = Hero(-9, 57.5, (0.7, 0), lambda e, x, y: e.draw("odd", x, y, tint="gray"))
    hero = Hero(0, 57.5, (0.7, 0), lambda e, x, y: e.draw("odd", x, y))
    for picture in pictures(shown, following(hero, ground, walker, zoom=zoom)):
        for x in 50, 50 - 9 * zoom:
            column = [rgb(picture, x, y) for y in range(100)]
            top = column.index((0, 255, 0))
            is_red = [bool(red) for red, _, _ in column[:top]]
            assert is_red[-5 * zoom - 1 :] == [False] + [True] * 5 * zoom


@pytest.mark.parametrize("window", [None, (150, 150)])
def test_what_another_entity_draws_at_its_point_stands_still(shown, window):
    def companion(engine, x, y):
        engine.draw("odd", x, y, anchor="bottom")
        engine.draw("even", x, y, anchor="top")
        engine.draw_light((x, y), 30)

    hero = Hero(3, 0, (1.5, 1.5), dressed)
    game = following(hero, Hero(3, 0, (1.5, 1.5), companion))
    assert len(set(map(pixels, pictures(shown, game, window)))) == 1


@pytest.mark.parametrize(("side", "window"), [(15, None), (14, (150, 150))])
def test_a_followed_rect_that_has_stopped_fills_its_slot(shown, side, window):
    def slot(engine, x, y):
        engine.fill("green")
        engine.draw_rect((x, y, side, side), "black")

    def body(engine, x, y):
        engine.draw_rect((x - side / 2, y - side / 2, side, side), "green")

    hero = Hero(21 + side / 2, 33 + side / 2, (0, 0), body)
    assert len(colors(shown(following(hero, Hero(21, 33, (0, 0), slot)), window))) == 1


def test_a_hero_of_float32_stands_still_in_a_view_of_the_scene_s_own_camera(shown):
    def draw(engine, x, y):
        with engine.view(engine.camera, box=(0, 0, 100, 100)):
            engine.draw("odd", x, y)
            engine.draw_rect((float(x) - 4.3, float(y) - 9.1, 9, 2), "green")

    hero = Hero(*numpy.float32([4000.2, 1500.1]), numpy.float32([1.3, 0.7]), draw)
    assert len(set(map(pixels, pictures(shown, following(hero), (150, 150))))) == 1


def test_nothing_moves_when_the_camera_lets_go(shown):
    def draw(engine, x, y):
        engine.draw("odd", x, y)
        if engine.tick == 9:
            engine.camera.follow(None)

    assert len(set(map(pixels, pictures(shown, following(Hero(3, 4, (0, 0), draw)))))) == 1


def test_the_world_does_not_shimmer_round_a_followed_entity(shown):
    def house(engine, x, y):
        engine.draw_rect((x, y, 12.3, 9), "green")
        engine.draw("odd", x + 3.4, y)

    hero = Hero(0, 30, (0.37, 0.1), lambda e, x, y: e.draw("even", x, y, opacity=0))
    game = following(hero, Hero(1.3, 20.6, (0, 0), house), zoom=1.7)
    seen = set()
    for picture in pictures(shown, game):
        picture.set_colorkey("black")
        seen.add(pixels(picture.subsurface(picture.get_bounding_rect())))
    assert len(seen) == 1
