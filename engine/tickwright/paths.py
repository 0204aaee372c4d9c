"""Shortest paths, flow fields and sight on a grid of cells."""

from ._kit.paths.flow import FlowField
from ._kit.paths.grid import Grid

__all__ = ["FlowField", "Grid"]
