"""Pixels that only pygame can give: those of a Surface, and of a file that is no PNG or photo."""

import io

from .. import _pygame  # noqa: F401

# isort: split
import pygame


def with_alpha(surface: pygame.Surface) -> pygame.Surface:
    """A BGRA copy with straight alpha, from any depth, palette or colour key."""
    copy = surface.convert(pygame.Surface((1, 1), pygame.SRCALPHA, 32))
    copy.set_colorkey(None)
    copy.set_alpha(255)
    if (opacity := surface.get_alpha()) is not None and opacity < 255:
        copy.fill((255, 255, 255, opacity), special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def decode(data: bytes, name: str) -> tuple[tuple[int, int], bytes]:
    """A file's size and pixels. Some formats are known only by the suffix of `name`."""
    try:
        surface = pygame.image.load(io.BytesIO(data), name)
    except pygame.error as error:
        raise ValueError(str(error)) from None
    return surface.size, pygame.image.tobytes(with_alpha(surface), "RGBA")
