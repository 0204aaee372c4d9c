"""Hunting for crashes, or for a way to a goal, from Python and on any executor."""

from ._testing.coverage.reach import Reach
from ._testing.monkey.findings import Finding, Route
from ._testing.monkey.search import Hunt, hunt

__all__ = ["Finding", "Hunt", "Reach", "Route", "hunt"]
