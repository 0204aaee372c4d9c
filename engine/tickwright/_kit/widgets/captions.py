"""The layout that settings share: a label at the left, and the working part beside it."""

from ..._base.geometry import Box, Point
from ..._sim.engine import SimulationEngine
from .base import draw_themed, elided, row_height, themed_layout

_LABEL_SHARE = 0.4
"""Of the width, so that the settings in a column line up."""


def captioned_size(engine: SimulationEngine, label: str, part: float) -> Point:
    gap = engine.theme.gap
    caption = themed_layout(engine, label).width + 2 * gap if label else 0
    return caption + part + gap, row_height(engine) + 1.5 * gap


def part_box(engine: SimulationEngine, label: str, box: Box, least: float) -> Box:
    """What the label leaves. A long label gives way, so that the part is `least` wide."""
    needed = themed_layout(engine, label).width + 2 * engine.theme.gap
    caption = round(max(0, min(max(needed, box.w * _LABEL_SHARE), box.w - least))) if label else 0
    return Box(box.x + caption, box.y, box.w - caption, box.h)


def draw_caption(engine: SimulationEngine, label: str, box: Box, part: Box, enabled: bool) -> None:
    theme = engine.theme
    if label and part.x - box.x > 2 * theme.gap:
        text = elided(engine, label, part.x - box.x - 1.5 * theme.gap)
        ink = theme.text if enabled else theme.muted
        draw_themed(engine, text, box.x + theme.gap, box.center[1], anchor="left", color=ink)
