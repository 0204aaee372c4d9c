"""Finding a game's files, and the images in them."""

from .. import _pygame  # noqa: F401
