"""The light of the hero's torch, which the walls stop and the doors let through."""

from collections.abc import Iterator, Sequence

from tickwright import Box, SimulationEngine

from .dungeon import DIRECTIONS, Cell

DARK, DAYLIGHT, DEATHLY = "#74729e", "#e6dcd6", "#7a4456"
DOOR = 0.26
"""Its width, in rooms."""


def draw_torchlight(
    engine: SimulationEngine,
    place: tuple[float, float],
    room: Box,
    doors: Sequence[Cell],
    ambient: str,
    waver: float,
) -> None:
    side = room.w * (1 + round(2 * waver) / 40)  # In a few steps, since each size is kept.
    with engine.lighting(ambient):
        engine.draw_light(place, side * 1.3, "#7a4810")
        engine.draw_light(place, side * 1.9, "#e08c30", blockers=list(_walls(room, doors)))
    engine.draw_light(place, side * 0.8, "#ff8c2848")


def _walls(room: Box, doors: Sequence[Cell]) -> Iterator[Box]:
    """Just outside the room, so that its own stones are lit."""
    (x, y), half = room.center, room.w / 2
    for dx, dy in DIRECTIONS.values():
        gap = room.w * DOOR / 2
        for start, end in [(-half, -gap), (gap, half)] if (dx, dy) in doors else [(-half, half)]:
            if dx:
                yield Box(x + dx * (half + 1) - 1, y + start, 2, end - start)
            else:
                yield Box(x + start, y + dy * (half + 1) - 1, end - start, 2)
