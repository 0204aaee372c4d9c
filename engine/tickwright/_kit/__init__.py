"""What games build with: widgets, animation, particles, collisions and maps."""

from .. import _pygame  # noqa: F401
