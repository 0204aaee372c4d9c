"""Rigid bodies, through pymunk. It needs the `physics` extra."""

try:
    import pymunk  # noqa: F401
except ModuleNotFoundError as _error:
    raise ModuleNotFoundError(
        'tickwright.physics needs pymunk. Install it with: pip install "tickwright[physics]"',
        name=_error.name,
    ) from None

from ._kit.physics.contacts import Contact
from ._kit.physics.following import PhysicsEntity
from ._kit.physics.space import Space

__all__ = ["Contact", "PhysicsEntity", "Space"]
