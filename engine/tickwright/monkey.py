"""Hunting for crashes from Python, on any executor."""

from ._tools.findings import Finding
from ._tools.monkey import Hunt, hunt

__all__ = ["Finding", "Hunt", "hunt"]
