"""A drawing of what the physics sees."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import pymunk

from ..._base.geometry import Point

if TYPE_CHECKING:
    from ..._sim.engine import SimulationEngine

_COLORS = {
    pymunk.Body.DYNAMIC: (255, 184, 76),
    pymunk.Body.KINEMATIC: (110, 190, 255),
    pymunk.Body.STATIC: (120, 214, 150),
}
_SENSOR, _ASLEEP, _JOINT, _CONTACT = (205, 140, 255), (150, 150, 160), "white", (255, 80, 100)


def draw_space(
    engine: SimulationEngine, space: pymunk.Space, points: Iterable[Point], layer: float
) -> None:
    for shape in space.shapes:
        body = shape.body
        assert body is not None
        color = (
            _SENSOR if shape.sensor else _ASLEEP if body.is_sleeping else _COLORS[body.body_type]
        )
        fill, to_world = (*color, 60), body.local_to_world
        if isinstance(shape, pymunk.Circle):
            center, rim = to_world(shape.offset), to_world(shape.offset + (shape.radius, 0))  # noqa: RUF005
            engine.draw_circle(center, shape.radius, fill, layer=layer)
            engine.draw_circle(center, shape.radius, color, thickness=1, layer=layer)
            engine.draw_line(center, rim, color, layer=layer)
        elif isinstance(shape, pymunk.Segment):
            ends, thickness = (to_world(shape.a), to_world(shape.b)), max(1, 2 * shape.radius)
            engine.draw_line(*ends, color, thickness=thickness, layer=layer)
        elif isinstance(shape, pymunk.Poly) and len(outline := shape.get_vertices()) > 2:
            outline = list(map(to_world, outline))
            engine.draw_polygon(outline, fill, layer=layer)
            engine.draw_polygon(outline, color, thickness=max(1, 2 * shape.radius), layer=layer)
    for joint in space.constraints:
        if hasattr(joint, "anchor_b"):
            is_groove = isinstance(joint, pymunk.GrooveJoint)
            start = joint.a.local_to_world(joint.groove_a if is_groove else joint.anchor_a)
            end = joint.b.local_to_world(joint.anchor_b)
            engine.draw_line(start, end, _JOINT, layer=layer)
            for point in start, end:
                engine.draw_circle(point, 2.5, _JOINT, layer=layer)
    for place in points:
        engine.draw_circle(place, 2, _CONTACT, layer=layer)
