"""Geometry, colours, ticks, easing and errors."""

from .. import _pygame  # noqa: F401
