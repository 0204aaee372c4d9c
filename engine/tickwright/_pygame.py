"""Importing pygame without its greeting, which would land in a text game's output."""

import os

_QUIET = "PYGAME_HIDE_SUPPORT_PROMPT"
_was_set = _QUIET in os.environ
os.environ.setdefault(_QUIET, "1")
try:
    import pygame  # noqa: F401
finally:
    if not _was_set:
        del os.environ[_QUIET]
