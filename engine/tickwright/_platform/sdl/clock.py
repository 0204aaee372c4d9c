"""pygame's own clock, which a game must not read."""

from collections.abc import Callable

import pygame


def replace_clock(milliseconds: Callable[[], int]) -> None:
    pygame.time.get_ticks = milliseconds
