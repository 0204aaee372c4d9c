"""A game may use pygame, although the simulation never imports it."""

import os
import sys

# Whoever imports pygame next, a game or the renderer, its greeting stays out of the output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def is_pygame(value: object, *names: str) -> bool:
    """Whether the value is of one of those classes. None can be until the game has imported pygame."""
    pygame = sys.modules.get("pygame")
    return any(isinstance(value, getattr(pygame, name, ())) for name in names)
