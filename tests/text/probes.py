import pygame

from helpers import drawn, picture_of


def measure(text, **style):
    sizes = []
    drawn(lambda engine: sizes.append(engine.measure_text(text, **style)))
    return sizes[0]


def picture(text, **style):
    return picture_of(lambda e: e.draw_text(text, 20, 20, **style), size=(400, 200))


def colors(surface):
    data = pygame.image.tobytes(surface, "RGBX")
    return {tuple(pixel.to_bytes(4, "little")[:3]) for pixel in set(memoryview(data).cast("I"))}
