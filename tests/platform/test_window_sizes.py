"""How large a window opens on a desktop whose points are several pixels."""

import pygame
import pytest

from tickwright._platform.sdl import display


@pytest.mark.parametrize(
    ("scale", "points"), [(1, (2240, 1260)), (1.5, (1494, 840)), (2, (1120, 630))]
)
def test_pixel_art_opens_at_the_same_whole_multiple_at_any_scale(monkeypatch, scale, points):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(2560, 1440)])
    monkeypatch.setattr(display, "_desktop_scale", lambda: scale)
    assert display._fitted((320, 180), True) == points
    width, height = display._fitted((3840, 2160), False)
    assert 2300 < width * scale < 2560 and 1300 < height * scale < 1440
