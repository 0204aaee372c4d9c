"""Arcade: one SpriteList. Its y runs up."""

from collections.abc import Callable
from typing import Any

import arcade
from common import BACKGROUND, BALL, HEIGHT, WIDTH, Step, movers, style_of, turn_of

_drawn: list[bool] = []


def picture() -> bytes:
    return bytes(arcade.get_image().convert("RGB").tobytes()) if _drawn else b"-"


def _loop(count: int, update: Callable[[Any], None]) -> Step:
    window = arcade.Window(WIDTH, HEIGHT, antialiasing=False)
    window.background_color = BACKGROUND
    _drawn.append(True)
    texture, sprites = arcade.load_texture(BALL), arcade.SpriteList()
    for index, (x, y, dx, dy) in enumerate(movers(count)):
        sprite = arcade.Sprite(texture, center_x=x, center_y=HEIGHT - y)
        sprite.velocity, sprite.change_angle = (dx, -dy), turn_of(index)
        sprites.append(sprite)

    def step() -> None:
        window.flip()
        update(sprites)
        window.clear()
        sprites.draw()
        window.ctx.finish()

    return step


def entities(count: int) -> Step:
    def update(sprites: Any) -> None:
        for sprite in sprites:
            (x, y), (dx, dy) = sprite.position, sprite.velocity
            sprite.position = (x + dx) % WIDTH, (y + dy) % HEIGHT

    return _loop(count, update)


def turning(count: int) -> Step:
    def update(sprites: Any) -> None:
        for sprite in sprites:
            sprite.angle += sprite.change_angle

    return _loop(count, update)


def _submitting(count: int, is_styled: bool) -> Step:
    """Everything but the draw call itself, in which a software driver would rasterise."""
    arcade.Window(WIDTH, HEIGHT, antialiasing=False)
    arcade.gl.backends.opengl.vertex_array.OpenGLVertexArray.render = lambda *args, **named: None
    texture, sprites = arcade.load_texture(BALL), arcade.SpriteList()
    for index, (x, y, dx, dy) in enumerate(movers(count)):
        sprite = arcade.Sprite(texture, center_x=x, center_y=HEIGHT - y)
        sprite.velocity = dx, -dy
        if is_styled:
            sprite.change_angle, sprite.scale, sprite.color = turn_of(index), *style_of(index)
        sprites.append(sprite)

    def step() -> None:
        for sprite in sprites:
            (x, y), (dx, dy) = sprite.position, sprite.velocity
            sprite.position = (x + dx) % WIDTH, (y + dy) % HEIGHT
            if is_styled:
                sprite.angle += sprite.change_angle
        sprites.draw()

    return step


def submitted(count: int) -> Step:
    return _submitting(count, False)


def submitted_styled(count: int) -> Step:
    return _submitting(count, True)
