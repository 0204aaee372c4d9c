"""Animations from grids of cells and from the sheets of Aseprite and TexturePacker."""

from ._kit.animation import Animation

__all__ = ["Animation"]
