"""Shapes against their geometry, on both renderers."""

from itertools import pairwise, product

import numpy
import pygame
import pytest

from helpers import pixels, solid
from tickwright import Camera

SIZE = 330, 170


def errors(picture, is_inside, alpha=255):
    """For each pixel, how far it is from the share of its area that is inside, from 0 to 1."""
    xs, ys = (numpy.mgrid[: SIZE[0] * 6, : SIZE[1] * 6] + 0.5) / 6
    share = is_inside(xs, ys).reshape(SIZE[0], 6, SIZE[1], 6).mean(axis=(1, 3))
    assert share.any()
    return abs(pygame.surfarray.array_red(picture) / alpha - share)


@pytest.mark.parametrize(("thickness", "alpha"), [(0, 255), (0, 90), (1, 255), (3, 90), (50, 255)])
@pytest.mark.parametrize(
    "box", [(9, 5, 301, 301), (-40, 20, 350, 131), (-2900, 60, 6000, 6000), (100, -1e6, 2e6, 2e6)]
)
def test_a_large_ellipse_is_smooth_and_has_no_speck(shown, box, thickness, alpha):
    def is_inside(xs, ys, rim=0):
        x, y, across, down = box[0] + box[2] / 2, box[1] + box[3] / 2, box[2] / 2, box[3] / 2
        return numpy.hypot((xs - x) / (across - rim), (ys - y) / (down - rim)) < 1

    def is_inked(xs, ys):
        return is_inside(xs, ys) & ~is_inside(xs, ys, thickness) if thickness else is_inside(xs, ys)

    color = 255, 0, 0, alpha
    picture = shown(lambda e: e.draw_ellipse(box, color, thickness=thickness), size=SIZE)
    assert errors(picture, is_inked, alpha).max() < 0.15


@pytest.mark.parametrize("others", [0, 100])
@pytest.mark.parametrize("thickness", [5, 12, 40])
def test_a_thick_outline_has_round_joints(shown, thickness, others):
    corners = [(40.3, 30), (290, 45.5), (150, 80), (280, 140), (35, 135)]

    def is_inside(xs, ys):
        at, ends = xs + 1j * ys, [complex(*corner) for corner in corners]
        edges = zip(ends, [*ends[1:], ends[0]], strict=True)
        nearest = (a + (b - a) * ((at - a) / (b - a)).real.clip(0, 1) for a, b in edges)
        return numpy.any([abs(at - each) < thickness / 2 for each in nearest], axis=0)

    def draw(engine):
        for index in range(others):
            engine.draw_polygon([(-99, 0), (-80, 5), (-90, 40)], "red", thickness=index / 5)
        engine.draw_polygon(corners, "red", thickness=thickness)

    found = errors(shown(draw, size=SIZE), is_inside)
    assert found.max() < 0.8 and found.mean() < 0.004


@pytest.mark.parametrize("others", [0, 100])
@pytest.mark.parametrize("thickness", [0, 5, 8])
def test_a_slanted_edge_has_no_crack_inside_it(shown, thickness, others):
    def draw(engine):
        for _ in range(others):
            engine.draw_polygon([(-99, 0), (-80, 5), (-90, 40)], "red")
        for index in range(32):
            middle, way = (
                complex(20.3 + index % 8 * 41, 20.6 + index // 8 * 42),
                15 * 1j ** (index / 7.3),
            )
            start, end, side = (
                (z.real, z.imag) for z in (middle - way, middle + way, middle + way * 1j)
            )
            if thickness:
                engine.draw_line(start, end, "red", thickness=thickness)
            else:
                engine.draw_polygon([start, end, side], "red")

    red = pygame.surfarray.array_red(shown(draw, size=SIZE)).astype(int)
    for rows in red, red.T:
        assert (numpy.minimum(rows[:-2], rows[2:]) - rows[1:-1]).max() < 48


@pytest.mark.parametrize("thickness", [0, 1, 3, 9])
@pytest.mark.parametrize("kind", [numpy.float32, numpy.float16, numpy.int16, numpy.uint8])
def test_a_polygon_s_corners_may_be_any_kind_of_array(shown, kind, thickness):
    def picture(corners):
        return pixels(shown(lambda e: e.draw_polygon(corners, "red", thickness=thickness)))

    corners = [(10, 20), (250, 9), (90, 200)]
    assert picture(numpy.array(corners, kind)) == picture(corners)


@pytest.mark.parametrize("thickness", [2, 3, 4, 9])
def test_a_path_of_short_lines_is_solid_and_even(shown, thickness):
    def draw(engine):
        points = [(10 + 4.3 * step, 20 + 1.7 * step) for step in range(70)]
        for start, end in pairwise(points):
            engine.draw_line(start, end, "red", thickness=thickness)

    red = pygame.surfarray.array_red(shown(draw, size=SIZE))[20:290].astype(int)
    assert red.max(axis=1).min() > 245
    assert numpy.ptp(red.sum(axis=1)) < 0.5 * 255


@pytest.mark.parametrize("thickness", [2, 3, 4])
def test_a_thin_outline_with_many_corners_is_a_clean_ring(shown, thickness):
    def is_inside(xs, ys):
        return abs(abs(xs + 1j * ys - (100 + 80j)) - 60) < thickness / 2

    ring = [(z.real, z.imag) for z in (100 + 80j + 60 * 1j ** (n / 25) for n in range(100))]
    picture = shown(lambda e: e.draw_polygon(ring, "red", thickness=thickness), size=SIZE)
    assert errors(picture, is_inside).max() < 0.25


def test_a_polygon_of_very_many_corners_has_no_pinhole_under_a_turned_camera(shown):
    def draw(engine):
        engine.camera.angle = angle
        disc = (165 + 85j + 82 * 1j ** (n / 150) for n in range(600))
        engine.draw_polygon([(z.real, z.imag) for z in disc], "red")

    for angle in range(3, 90, 8):
        assert pygame.surfarray.array_red(shown(draw, size=SIZE))[110:220, 30:140].min() > 250, (
            angle
        )


@pytest.mark.parametrize(
    ("blend", "angle", "slope", "low", "high"),
    [("multiply", 0, 0.4, 120, 145), ("normal", 20, 0, 125, 135), ("normal", 20, 0.4, 125, 135)],
)
def test_a_path_s_joints_do_not_show_however_it_is_blended_or_turned(
    shown, blend, angle, slope, low, high
):
    def draw(engine):
        engine.camera.angle = angle
        points = [(165 + 6.3 * step, 85 + 6.3 * slope * step) for step in range(-14, 15)]
        with engine.blend(blend):
            for start, end in pairwise(points):
                engine.draw_line(start, end, (128, 128, 128), thickness=9)

    darkest = pygame.surfarray.array_red(shown(draw, size=SIZE, background="white")).min(axis=1)
    assert low < darkest[100:230].min() and darkest[100:230].max() < high


def test_a_line_with_almost_no_length_is_almost_unseen(shown):
    picture = shown(lambda e: e.draw_line((50, 50), (50.001, 50.001), "red", thickness=12))
    assert pygame.surfarray.array_red(picture).max() < 140


def test_a_panel_has_smooth_edges_and_no_crack_under_a_turned_camera(shown):
    def draw(engine):
        engine.add_image("plain", solid((9, 9), "red"))
        engine.camera.angle = 6
        engine.draw_panel("plain", (65, 45, 200, 80), 3)

    def is_inside(xs, ys):
        at = (xs - 165 + 1j * (ys - 85)) * 1j ** (6 / 90)
        return (abs(at.real) < 100) & (abs(at.imag) < 40)

    picture = shown(draw, size=SIZE)
    assert errors(picture, is_inside).mean() < 0.006
    red = pygame.surfarray.array_red(picture)
    assert red[80:250, 60:110].min() > 250 and ((red > 40) & (red < 215)).sum() > 250


@pytest.mark.parametrize("side", [16, 160])
def test_rects_fill_a_minimap_that_they_fit_exactly(shown, side):
    def draw(engine):
        with engine.view(Camera(240, 160, zoom=0.15), box=(20, 20, 72, 48)):
            for x, y in product(range(0, 480, side), range(0, 320, side)):
                engine.draw_rect((x, y, side, side), "red")

    assert pygame.surfarray.array_red(shown(draw, size=SIZE))[20:92, 20:68].min() == 255
