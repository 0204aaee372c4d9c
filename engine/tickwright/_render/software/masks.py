"""Rects and ellipses as white sprites with smooth edges."""

from collections.abc import Callable

import pygame
from pygame import Surface

from .surfaces import WHITE, clear_surface, resized

SAMPLES = 4
MAX_SAMPLED_SIDE = 256
Edges = tuple[int, int, int, int]


def ellipse(width: int, height: int, thickness: float) -> Surface:
    large = clear_surface(width * SAMPLES, height * SAMPLES)
    pygame.draw.ellipse(large, "white", large.get_rect())
    if 0 < 2 * thickness < min(width, height):
        rim = round(thickness * SAMPLES)
        pygame.draw.ellipse(large, 0, large.get_rect().inflate(-2 * rim, -2 * rim))
    return resized(large, width, height)


def rounded_square(half: int, radius: int, rim: int) -> Surface:
    large = clear_surface(2 * half * SAMPLES, 2 * half * SAMPLES)
    pygame.draw.rect(large, "white", large.get_rect(), border_radius=radius * SAMPLES)
    if rim:
        hole = large.get_rect().inflate(-2 * rim * SAMPLES, -2 * rim * SAMPLES)
        pygame.draw.rect(large, 0, hole, border_radius=max(0, radius - rim) * SAMPLES)
    return resized(large, 2 * half, 2 * half)


def rect_parts(
    edges: Edges, thickness: int, radius: int, square: Callable[[int, int, int], Surface]
) -> tuple[list[tuple[Surface, int, int]], list[Edges]]:
    """Four corners cut from a `rounded_square`, and the plain bars between them."""
    left, top, right, bottom = edges
    half = min(right - left, bottom - top) // 2
    radius = min(radius, half, MAX_SAMPLED_SIDE)
    thickness = thickness if thickness < half else 0
    corner = max(radius, thickness) if radius else 0
    if corner > MAX_SAMPLED_SIDE:
        radius = corner = 0
    corners = []
    if corner:
        whole = square(corner, radius, thickness)
        for x, from_x in ((left, 0), (right - corner, corner)):
            for y, from_y in ((top, 0), (bottom - corner, corner)):
                corners.append((whole.subsurface(from_x, from_y, corner, corner), x, y))
    rim, gap = thickness or corner, corner or thickness
    bars = [
        (left + corner, top, right - corner, top + rim),
        (left + corner, bottom - rim, right - corner, bottom),
    ]
    if thickness:
        bars += [(x, top + gap, x + rim, bottom - gap) for x in (left, right - rim)]
    else:
        bars.append((left, top + corner, right, bottom - corner))
    return corners, [bar for bar in bars if bar[0] < bar[2] and bar[1] < bar[3]]


def rect(
    width: int, height: int, thickness: int, radius: int, square: Callable[[int, int, int], Surface]
) -> Surface:
    mask = clear_surface(width, height)
    corners, bars = rect_parts((0, 0, width, height), thickness, radius, square)
    mask.fblits([(corner, (x, y)) for corner, x, y in corners], pygame.BLEND_RGBA_ADD)
    for left, top, right, bottom in bars:
        # A plain fill goes past the processor's cache, which is slow for a small area.
        mask.fill(WHITE, (left, top, right - left, bottom - top), pygame.BLEND_RGBA_MAX)
    return mask
