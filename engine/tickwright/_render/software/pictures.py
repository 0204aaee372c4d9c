"""Finished pictures: as bytes, as files, and compared with one another."""

import io
from pathlib import Path

import pygame
from pygame import Surface

from ..._frame.frame import Frame
from .renderer import SoftwareRenderer


def rgb_bytes(picture: Surface) -> bytes:
    return pygame.image.tobytes(picture, "RGB")


def encoded(picture: Surface, kind: str = "png") -> bytes:
    pygame.image.save(picture, data := io.BytesIO(), kind)
    return data.getvalue()


def png_of(frame: Frame) -> bytes:
    return encoded(SoftwareRenderer().screenshot(frame))


def differing(expected: Surface, actual: Surface, tolerance: int) -> pygame.Mask:
    """The pixels in which some channel differs by more than the tolerance."""
    a, b = (
        pygame.image.frombytes(pygame.image.tobytes(s, "RGB"), s.size, "RGB")
        for s in (expected, actual)
    )
    a, b = (s.convert(Surface((1, 1), 0, 32)) for s in (a, b))
    gap = a.copy()
    gap.blit(b, (0, 0), special_flags=pygame.BLEND_RGB_SUB)
    b.blit(a, (0, 0), special_flags=pygame.BLEND_RGB_SUB)
    gap.blit(b, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    gap.fill((tolerance,) * 3, special_flags=pygame.BLEND_RGB_SUB)
    mask = pygame.mask.from_threshold(gap, "black", (1, 1, 1, 255))
    mask.invert()
    return mask


def mismatch(
    file: Path, actual: Surface, tolerance: int, pixels: int
) -> tuple[str, Surface] | None:
    """What is wrong, and the kept picture, the new one and their difference side by side."""
    try:
        expected = pygame.image.load(file)
    except pygame.error as error:
        return f"it can't be read ({error})", actual
    panels = [expected, actual]
    if expected.size != actual.size:
        problem = f"it is {actual.width}x{actual.height}, not {expected.width}x{expected.height}"
    else:
        mask = differing(expected, actual, tolerance)
        if mask.count() <= pixels:
            return None
        problem = f"{mask.count()} pixels differ by more than {tolerance}"
        panels.append(mask.to_surface(setcolor="magenta", unsetcolor="black"))
    sheet = Surface((sum(p.width + 8 for p in panels) - 8, max(p.height for p in panels)), 0, 32)
    sheet.fill("gray50")
    for index, panel in enumerate(panels):
        sheet.blit(panel, (sum(p.width + 8 for p in panels[:index]), 0))
    return problem, sheet
