"""`Game`, which puts the parts together, and the finding of games to play."""

from .. import _pygame  # noqa: F401
