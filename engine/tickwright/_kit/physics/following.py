"""Entities that follow their bodies."""

from __future__ import annotations

from math import degrees, radians
from typing import TYPE_CHECKING, Any

import pymunk

from ..._base.geometry import check_finite
from ..._base.ticks import TICKS_PER_SECOND
from ..._sim.entity import Entity
from ..tiled.objects import MapObject

if TYPE_CHECKING:
    from ..._sim.engine import SimulationEngine


class PhysicsEntity(Entity):
    """An entity that is drawn turned, as its body is."""

    angle: float = 0
    """Degrees clockwise."""

    def update(self, engine: SimulationEngine) -> None:
        """Draw the image."""
        if self.image_name is not None:
            engine.draw(self.image_name, self.x, self.y, self.is_facing_right, angle=self.angle)


class Follower:
    """Keeps an entity and its body in the same place, whichever of them is moved."""

    def __init__(self, entity: Any, body: pymunk.Body) -> None:
        self.entity, self.body = entity, body
        self.was_listed = False
        """Whether the scene's objects have held it."""
        self.turns = hasattr(entity, "angle")
        self._pose = entity.x, entity.y, entity.angle if self.turns else 0
        self._is_led = False
        body.angle = radians(check_finite(self._pose[2], "An entity's angle"))

    def lead(self, space: pymunk.Space) -> None:
        """Before a step: if the game has moved the entity, the body goes there."""
        entity, body = self.entity, self.body
        pose = entity.x, entity.y, entity.angle if self.turns else 0
        if pose == self._pose:
            return
        x, y, angle = (check_finite(n, f"The place of {type(entity).__name__}") for n in pose)
        turn = radians(angle) - body.angle if angle != self._pose[2] else 0
        if body.body_type == pymunk.Body.KINEMATIC:
            # It travels there, so that it pushes and carries what is in its way.
            body.velocity = ((x, y) - body.position) * TICKS_PER_SECOND
            body.angular_velocity, self._is_led = turn * TICKS_PER_SECOND, True
        else:
            body.angle += turn
            body.position = x, y
            space.reindex_shapes_for_body(body)
        self._pose = pose

    def follow(self) -> None:
        """After a step."""
        entity, body = self.entity, self.body
        if self._is_led:
            body.velocity, body.angular_velocity, self._is_led = (0, 0), 0, False
            return
        x, y = body.position
        if isinstance(entity, MapObject):
            entity.move_to(x, y)
        else:
            entity.x, entity.y = x, y
        angle: float = 0
        if self.turns:
            angle = entity.angle = degrees(body.angle)
        self._pose = x, y, angle
