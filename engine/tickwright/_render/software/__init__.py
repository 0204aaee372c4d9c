"""The renderer that draws with pygame's surfaces. It needs no window."""

from ... import _pygame  # noqa: F401
