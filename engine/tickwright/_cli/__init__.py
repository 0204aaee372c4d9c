"""The command line."""

from .. import _pygame  # noqa: F401
