"""Animations from grids of cells and from Aseprite's sheets."""

from ._kit.animation import Animation

__all__ = ["Animation"]
