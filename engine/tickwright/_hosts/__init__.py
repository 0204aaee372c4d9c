"""The hosts. Only they know the wall clock, SDL's events, the clipboard and the display."""

from .. import _pygame  # noqa: F401
