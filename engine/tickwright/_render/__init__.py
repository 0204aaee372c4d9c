"""From a frame to pixels: images, shapes and text. It needs no window."""

from .. import _pygame  # noqa: F401
