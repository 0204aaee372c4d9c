"""A map's objects, as a game sees and changes them."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..._base.attributes import assignable
from ..._base.geometry import Box, Point, check_finite, near
from .cells import mark
from .shapes import ObjectData

if TYPE_CHECKING:
    from .layers import Layer


@assignable("opacity")
class MapObject:
    """An object placed in Tiled. Its coordinates are the world's, with its layer's offset.

    `move_to` and `visible` change the picture. The other attributes only describe it.
    """

    def __init__(self, layer: Layer, data: ObjectData, number: int) -> None:
        (x, y), box = layer._offset, data.box()
        self.id = data.id
        """The number that a property of type object refers to it by."""
        self.name = data.name
        """Its name in Tiled."""
        self.type = data.type
        """Its type or class; failing that, its template's, then its tile's."""
        self.shape = data.shape
        """One of "rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "tile"
        and "text".
        """
        self.x = data.position[0] + x
        """The x that it turns about: a rectangle's top left, and usually a tile's bottom left."""
        self.y = data.position[1] + y
        """The y that it turns about."""
        self.box = Box(box.x + x, box.y + y, box.w, box.h)
        """The upright box around `points`."""
        self.points = tuple((point[0] + x, point[1] + y) for point in data.points)
        """A polygon's or a line's points, or else the corners; already turned."""
        self.rotation = data.rotation
        """Degrees clockwise."""
        self.properties: dict[str, Any] = deepcopy(data.properties)
        """Its custom properties, over its template's, over its tile's."""
        self.tile = layer._document.tilesets.tile(data.gid) if data.gid else None
        """The tile that it shows, if any."""
        self.text = data.text.text if data.text else ""
        """What a text object says."""
        self._layer, self._data, self._number = layer, data, number
        self._shift: Point = 0, 0
        """From where it was saved."""

    def __repr__(self) -> str:
        return f"<MapObject {self.id} {self.name!r} of type {self.type!r}>"

    @property
    def opacity(self) -> float:
        """As set in Tiled: 0 is unseen, 1 is solid."""
        return self._data.opacity

    def move_to(self, x: float, y: float) -> None:
        """Put its `x` and `y` there. Its picture, box, points and collision shapes go with them."""
        x, y = float(near(check_finite(x, "x"))), float(near(check_finite(y, "y")))
        layer, data, old = self._layer, self._data, self._shift
        (left, top), box = layer._offset, data.box()
        dx, dy = self._shift = x - left - data.position[0], y - top - data.position[1]
        self.x, self.y = x, y
        self.box = Box(box.x + left + dx, box.y + top + dy, box.w, box.h)
        self.points = tuple((px + left + dx, py + top + dy) for px, py in data.points)
        if self._shift == old:
            return
        layer._edits += 1
        if layer._shapes:
            layer._shapes._note_move(self._number)
        if data.gid or data.text:
            for shift in filter(any, (old, self._shift)):
                layer._toggles ^= mark(self._number, *shift)
            place = data.placement
            layer._moved[data] = replace(
                data,
                saved_y=data.saved_y + layer._document.layout.saved_down(dx, dy),
                points=[(px + dx, py + dy) for px, py in data.points],
                placement=place._replace(x=place.x + dx, y=place.y + dy),
            )
            layer._last_snapshot = None

    @property
    def visible(self) -> bool:
        """Whether the map draws it. Only tiles and text are ever drawn."""
        return self._data.visible != (self._data in self._layer._toggled)

    @visible.setter
    def visible(self, visible: bool) -> None:
        if bool(visible) != self.visible:
            self._layer._toggled ^= {self._data}
            if self._data.gid or self._data.text:
                self._layer._toggles ^= mark(self._number)
                self._layer._last_snapshot = None
