"""Maps made in the Tiled editor."""

from ._kit.tiled.layers import Layer
from ._kit.tiled.nodes import MapError
from ._kit.tiled.objects import MapObject
from ._kit.tiled.terrain import Shapes
from ._kit.tiled.tilemap import TileMap
from ._kit.tiled.tilesets import Tile

__all__ = ["Layer", "MapError", "MapObject", "Shapes", "Tile", "TileMap"]
