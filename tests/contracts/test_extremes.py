"""Whatever a draw call accepts, a renderer draws, quickly and with no warning."""

import contextlib
import math
from fractions import Fraction
from random import Random

import numpy
import pytest

from helpers import drawn, rgb
from random_frames import gradient

EXTREME = 0, -1.5, 1e-300, 0.4, 1e5, -1e7, 1e13, -1e299, math.inf, 10**30, True
FOREIGN = Fraction(7, 2), numpy.float32(3.5), numpy.int64(9), numpy.float64(1.5), 1, 2


def calls(engine, n):
    """`n` gives a number, which is sometimes an odd one."""
    return [
        lambda: engine.draw("a", n(), n(), angle=n(), scale=n(), opacity=n(), depth=n()),
        lambda: engine.draw(
            "a", n(), n(), scale=(n(), n()), anchor=(n(), n()), flash=n(), layer=n()
        ),
        lambda: engine.draw_many("a", [(n(), n())] * 50, angle=[n()] * 50, scale=[n()] * 50),
        lambda: engine.draw_rect((n(), n(), n(), n()), "red", thickness=n(), radius=n()),
        lambda: engine.draw_ellipse((n(), n(), n(), n()), "red", thickness=n()),
        lambda: engine.draw_circle((n(), n()), n(), "#ff000080", thickness=n()),
        lambda: engine.draw_line((n(), n()), (n(), n()), "red", thickness=n()),
        lambda: engine.draw_polygon([(n(), n()) for _ in range(4)], "red", thickness=n()),
        lambda: [engine.draw_polygon([(n(), n())] * 2 + [(1, n())], "red") for _ in range(15)],
        lambda: engine.draw_panel("a", (n(), n(), n(), n()), 2, scale=n(), opacity=n()),
        lambda: engine.draw_light((n(), n()), n(), "red", [(n(), n(), n(), n()), [(n(), n())] * 2]),
        lambda: engine.effect("bloom", radius=n(), strength=n(), threshold=n()),
        lambda: engine.draw_text("Hi", n(), n()),
    ]


@pytest.mark.parametrize("crowd", [0, 90])
def test_odd_numbers(renderer, crowd):
    for seed in range(150):
        random = Random(seed)

        def draw(engine, random=random, odd=EXTREME if seed % 3 else FOREIGN):
            def number():
                return random.choice(odd) if random.random() < 0.25 else random.uniform(0, 40)

            if random.random() < 0.3:
                engine.camera.zoom = random.choice([1e-9, 0.3, 1000])
                engine.camera.angle = random.choice([0, 1e-9, 30, 1e18])
            for _ in range(crowd):
                engine.draw("a", -99, 0)
            with contextlib.suppress(ValueError, TypeError):
                random.choice(calls(engine, number))()
            with engine.view():
                engine.draw_rect((0, 0, 2, 2), "lime")

        game = drawn(
            draw, start=lambda engine: engine.add_image("a", gradient(9, 7)), size=(60, 40)
        )
        renderer.draw(game.frame, (90, 60))
        assert rgb(renderer.read_pixels(), 1, 1) == (0, 255, 0), seed
