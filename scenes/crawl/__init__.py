"""The Crawl: a dungeon that reads and writes the map files of the original Java game."""

from .cartographer import Cartographer
from .scene import Crawl

__all__ = ["Cartographer", "Crawl"]
