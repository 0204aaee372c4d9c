"""A snapshot test fails if the picture changes. `pytest --update-pictures` accepts a new one."""

from collections.abc import Callable

from shapes import Shapes

from tickwright import Game


def test_the_windmill(assert_picture: Callable[[Game], None]) -> None:
    game = Game(Shapes)
    game.step(30)
    assert_picture(game)  # It is compared with pictures/test_snapshot/test_the_windmill.png.
