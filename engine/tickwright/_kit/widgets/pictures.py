"""An image among widgets."""

from collections.abc import Iterator
from typing import Unpack

from ..._base.geometry import Box, Point, check_finite
from ..._frame.calls import WidgetState
from ..._sim.engine import SimulationEngine
from .base import Placement, Widget


class Picture(Widget):
    """An image, centred in its box and shrunk to fit. Change `image` at any time; None is blank.

    Its natural size is the image's times `scale`. Given a size, a box or `grow`, it is enlarged too.
    """

    _shrinks = True, True

    def __init__(
        self, image: str | None, *, scale: float = 1, **placement: Unpack[Placement]
    ) -> None:
        super().__init__(**placement)
        self.image = image
        """The name of the image."""
        self._scale = check_finite(scale, "scale", 0)

    def _recorded_states(self) -> Iterator[WidgetState]:
        yield WidgetState("picture", "", self.image and str(self.image))

    def _natural_size(self, engine: SimulationEngine, room: float) -> Point:
        if self.image is None:
            return 0, 0
        width, height = engine.image_size(self.image)
        scale = self._height / height if self._height else self._scale
        scale = room / width if self._width else min(scale, room / width)
        return width * scale, height * scale

    def _draw(self, engine: SimulationEngine) -> None:
        if self.image is not None:
            is_sized = self._pinned or self._width or self._height or self.grow
            draw_fitted(engine, self.image, self._box, float("inf") if is_sized else self._scale)


def draw_fitted(engine: SimulationEngine, image: str, box: Box, most: float) -> None:
    """As large as fits the box, up to a scale of `most`."""
    width, height = engine.image_size(image)
    engine.draw(image, *box.center, scale=min(most, box.w / width, box.h / height))
