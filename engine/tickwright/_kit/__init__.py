"""The kit: what games build with, made only of what the core and the renderer offer."""

from .. import _pygame  # noqa: F401
