"""A game may use pygame, although the simulation never imports it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_QUIET = "PYGAME_HIDE_SUPPORT_PROMPT"


@contextmanager
def without_pygames_greeting() -> Iterator[None]:
    was_set = _QUIET in os.environ
    os.environ.setdefault(_QUIET, "1")
    try:
        yield
    finally:
        if not was_set:
            os.environ.pop(_QUIET, None)


def is_pygame(value: object, *names: str) -> bool:
    """Whether the value is of one of those classes. None can be until the game has imported pygame."""
    pygame = sys.modules.get("pygame")
    return any(isinstance(value, getattr(pygame, name, ())) for name in names)


os.environ.setdefault(_QUIET, "1")
