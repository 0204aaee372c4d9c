"""The desktop, through SDL."""

from ... import _pygame  # noqa: F401
