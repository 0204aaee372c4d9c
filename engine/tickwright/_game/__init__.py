"""`Game`: a person's actions over a session."""

from .. import _pygame  # noqa: F401
