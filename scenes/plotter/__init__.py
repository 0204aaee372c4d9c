"""The Plotter: place characters on a board."""

from .board import HEIGHT, WIDTH, BoardToken
from .scene import Plotter

__all__ = ["HEIGHT", "WIDTH", "BoardToken", "Plotter"]
