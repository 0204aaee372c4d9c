"""Hunting for crashes from Python, on any executor."""

from ._testing.monkey.findings import Finding
from ._testing.monkey.search import Hunt, hunt

__all__ = ["Finding", "Hunt", "hunt"]
