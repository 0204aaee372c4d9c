"""Laying text out: fonts, directions and line breaks."""

from .. import _pygame  # noqa: F401
