"""A pymunk space that steps with the tick."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set, ValuesView
from math import inf
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

import pymunk

from ..._base.errors import unknown, unknown_keyword
from ..._base.geometry import Numbers, Point, check_finite, to_box, to_point
from ..._base.ticks import TICKS_PER_SECOND
from ..collide.solids import pieces_of
from .contacts import Contact, Contacts
from .debug import draw_space
from .following import Follower
from .statics import Static, corners, shape_of

if TYPE_CHECKING:
    from ..._sim.engine import SimulationEngine

KINDS = {
    "dynamic": pymunk.Body.DYNAMIC,
    "kinematic": pymunk.Body.KINEMATIC,
    "static": pymunk.Body.STATIC,
}
MAX_SUBSTEPS = 100
GRIP = 20_000
"""The most that dragging speeds a body up, in pixels a second, a second."""


class BodyOptions(TypedDict, total=False):
    mass: float
    friction: float
    elasticity: float
    kind: str
    turns: bool
    sensor: bool


class Space:
    """Bodies that fall, collide and turn. Put it in a scene's objects, before their entities.

    Lengths are pixels, times are seconds, and y points down. Each tick is `substeps` steps.
    """

    def __init__(self, gravity: Numbers = (0, 900), *, substeps: int = 3) -> None:
        if not isinstance(substeps, int) or not 1 <= substeps <= MAX_SUBSTEPS:
            raise ValueError(
                f"substeps is a whole number from 1 to {MAX_SUBSTEPS}, not {substeps!r}."
            )
        self.pymunk = pymunk.Space()
        """pymunk's own space, for joints, queries and all else."""
        self.gravity = gravity
        self._substeps = substeps
        self._followers: dict[int, Follower] = {}
        """By the id of the entity."""
        self._entities: dict[pymunk.Body, Any] = {}
        self._statics: list[Static] = []
        self._owners: dict[pymunk.Shape, Any] = {}
        """Of the static shapes."""
        self._contacts = Contacts(self.pymunk, self._owner_of)
        self._grip: pymunk.PivotJoint | None = None
        self._is_dragging = False

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._followers = {id(each.entity): each for each in self._followers.values()}

    @property
    def gravity(self) -> Point:
        """In pixels a second, a second. It can be set at any time."""
        return self.pymunk.gravity

    @gravity.setter
    def gravity(self, gravity: Numbers) -> None:
        self.pymunk.gravity = _finite_point(gravity, "gravity")

    def add_box(self, thing: Any, **options: Unpack[BodyOptions]) -> pymunk.Body:
        """Give an entity a body that fills its `box`, or make one of (x, y, w, h). Keywords:

        - `mass`: by default 1.
        - `friction`: from 0 for ice; by default 0.7.
        - `elasticity`: from 0, the default, to 1 for a perfect bounce.
        - `kind`: "dynamic", the default; "kinematic", which only the game moves; or "static".
        - `turns`: if false, it stays upright.
        - `sensor`: if true, it has contacts, but things pass through it.
        """
        box = to_box(getattr(thing, "box", thing), "A box")
        if not (0 < box.w < inf and 0 < box.h < inf):
            raise ValueError(f"A body's box needs a width and a height above 0, not {box}.")
        body = _body(thing if hasattr(thing, "box") else box.center, options)
        x, y = box.x - body.position.x, box.y - body.position.y
        shapes = [shape_of(body, corners(x, y, x + box.w, y + box.h))]
        return self._add(thing if hasattr(thing, "box") else None, body, shapes, options)

    def add_circle(
        self, thing: Any, radius: float | None = None, **options: Unpack[BodyOptions]
    ) -> pymunk.Body:
        """Give an entity a round body, by default as wide as its box; or make one at (x, y)."""
        if radius is None:
            if not hasattr(thing, "box"):
                raise TypeError("A circle that is not an entity's needs a radius.")
            radius = to_box(thing.box, "A box").w / 2
        body = _body(thing, options)
        shapes = [pymunk.Circle(body, check_finite(radius, "radius", 1e-6))]
        return self._add(_entity_in(thing), body, shapes, options)

    def add_polygon(
        self, thing: Any, points: Sequence[Numbers], **options: Unpack[BodyOptions]
    ) -> pymunk.Body:
        """Give an entity a body of any outline, or make one at (x, y). The points count from there."""
        body, pieces = _body(thing, options), pieces_of(points)
        if not pieces or any(len(piece.points) == 2 for piece in pieces):
            raise ValueError("A body's polygon needs an area, and its sides must not cross.")
        outlines = [points or corners(x, y, x + w, y + h) for x, y, w, h, _, _, points in pieces]
        shapes = [shape_of(body, outline) for outline in outlines]
        return self._add(_entity_in(thing), body, shapes, options)

    def add_static(self, *solids: Any, friction: float = 0.7, elasticity: float = 1) -> None:
        """Add ground: tile layers, layers' `shapes`, boxes, polygons and lines of two points.

        pymunk multiplies the elasticities of two shapes, so at 1 each body bounces as its own says.
        """
        surface = check_finite(friction, "friction", 0), check_finite(elasticity, "elasticity", 0)
        for given in solids:
            given = list(given) if isinstance(given, Iterator | Set | ValuesView) else given
            for solid in _solids_in(given):
                static = Static(solid, given, *surface)
                static.refresh(self.pymunk, self._owners)
                self._statics.append(static)

    def remove(self, thing: Any) -> None:
        """Take out a body, an entity's body or some ground, with its joints. Twice does no harm."""
        self._contacts.forget_answers()
        for static in [
            each for each in self._statics if each.solid is thing or each.given is thing
        ]:
            self._statics.remove(static)
            self.pymunk.remove(*static.shapes.values())
            for shape in static.shapes.values():
                del self._owners[shape]
        follower = self._followers.get(id(thing))
        body = follower.body if follower else thing
        if isinstance(body, pymunk.Body):
            self._followers.pop(id(self._entities.pop(body, None)), None)
            if body.space is self.pymunk:
                joints = [each for each in self.pymunk.constraints if body in (each.a, each.b)]
                shapes = [shape for shape in body.shapes if shape.space is self.pymunk]
                self.pymunk.remove(*joints, *shapes, body)

    def body_of(self, entity: Any) -> pymunk.Body:
        """pymunk's body for an entity."""
        if id(entity) not in self._followers:
            raise ValueError(f"{entity!r} has no body in this space.")
        return self._followers[id(entity)].body

    def contacts(self, thing: Any = None) -> list[Contact]:
        """What touched the thing during the last tick; with no thing, every contact."""
        return [contact for part in self._parts_of(thing) for contact in self._contacts.of(part)]

    def touching(self, a: Any, b: Any) -> bool:
        """Whether the two touched during the last tick."""
        wanted = set(map(id, self._parts_of(b)))
        others = (other for part in self._parts_of(a) for other in self._contacts.others(part))
        return any(id(other) in wanted for other in others)

    def at_point(self, point: Numbers) -> list[Any]:
        """The things at a point, the one that it is deepest inside first."""
        owners = (self._owner_of(shape) for shape in self._shapes_at(point))
        return list({id(owner): owner for owner in owners}.values())

    def drag(self, point: Numbers) -> Any:
        """Take hold of the dynamic body at a point, and pull it there in each tick that this is called.

        It gives what is held, or None. A tick with no call lets go.
        """
        place, self._is_dragging = _finite_point(point, "point"), True
        if self._grip is None or self._grip.b.space is not self.pymunk:
            self._grip = None
            bodies = (shape.body for shape in self._shapes_at(place) if not shape.sensor)
            body = next((b for b in bodies if b and b.body_type == KINDS["dynamic"]), None)
            if body is None:
                return None
            grip = self._grip = pymunk.PivotJoint(self.pymunk.static_body, body, place)
            grip.max_force, grip.error_bias = GRIP * body.mass, 0.7**TICKS_PER_SECOND
            self.pymunk.add(grip)
        self._grip.anchor_a = place
        self._grip.b.activate()
        return self._entities.get(self._grip.b, self._grip.b)

    def update(self, engine: SimulationEngine) -> None:
        """Advance by one tick, and move the entities. One that has left the scene loses its body."""
        space = self.pymunk
        listed = set(map(id, engine.scene.objects))
        for key, follower in list(self._followers.items()):
            if follower.body.space is not space or (follower.was_listed and key not in listed):
                self.remove(follower.body)
            else:
                follower.was_listed = key in listed
                follower.lead(space)
        for static in self._statics:
            static.refresh(space, self._owners)
        if self._grip and not self._is_dragging:
            if self._grip in space.constraints:
                space.remove(self._grip)
            self._grip = None
        self._is_dragging = False
        self._contacts.start_tick()
        # pymunk forgets forces after each step, but the game meant them for the whole tick.
        forces = [(b, b.force, b.torque) for b in space.bodies if b.torque or b.force != (0, 0)]
        for _ in range(self._substeps):
            for body, force, torque in forces:
                body.force, body.torque = force, torque
            space.step(1 / (TICKS_PER_SECOND * self._substeps))
        for follower in self._followers.values():
            follower.follow()

    def draw_debug(self, engine: SimulationEngine, *, layer: float = 100) -> None:
        """Draw every shape, joint and point of contact."""
        draw_space(engine, self.pymunk, (contact.point for contact in self.contacts()), layer)

    def _add(
        self, entity: Any, body: pymunk.Body, shapes: Sequence[pymunk.Shape], options: BodyOptions
    ) -> pymunk.Body:
        if id(entity) in self._followers:
            raise ValueError(f"{entity!r} has a body already. Remove that first.")
        mass, area = check_finite(options.get("mass", 1), "mass", 1e-9), 0.0
        for shape in shapes:
            area += shape.area
        is_dynamic = body.body_type == KINDS["dynamic"]
        for shape in shapes:
            shape.friction = check_finite(options.get("friction", 0.7), "friction", 0)
            shape.elasticity = check_finite(options.get("elasticity", 0), "elasticity", 0)
            shape.sensor = bool(options.get("sensor"))
            if is_dynamic:
                shape.mass = mass * shape.area / area
        if entity is not None:
            self._followers[id(entity)], self._entities[body] = Follower(entity, body), entity
        self.pymunk.add(body, *shapes)
        if is_dynamic and not options.get("turns", True):
            body.moment = inf
        return body

    def _owner_of(self, shape: pymunk.Shape) -> Any:
        if shape in self._owners:
            return self._owners[shape]
        return self._named(shape.body)

    def _named(self, thing: Any) -> Any:
        return self._entities.get(thing, thing) if isinstance(thing, pymunk.Body) else thing

    def _parts_of(self, thing: Any) -> list[Any]:
        """A list of ground stands for each solid that was added with it."""
        if _is_a_list_of_solids(thing):
            parts = [static.solid for static in self._statics if static.given is thing]
            return parts or [self._named(part) for part in thing]
        return [self._named(thing)]

    def _shapes_at(self, point: Numbers) -> list[pymunk.Shape]:
        found = self.pymunk.point_query(_finite_point(point, "point"), 0, pymunk.ShapeFilter())
        return [each.shape for each in sorted(found, key=lambda each: each.distance)]


def _body(thing: Any, options: BodyOptions) -> pymunk.Body:
    for name in options:
        if name not in BodyOptions.__annotations__:
            raise TypeError(unknown_keyword(name, BodyOptions.__annotations__))
    if (kind := options.get("kind", "dynamic")) not in KINDS:
        raise ValueError(unknown("kind", kind, KINDS))
    body = pymunk.Body(body_type=KINDS[kind])
    place = thing if _entity_in(thing) is None else (thing.x, thing.y)
    body.position = _finite_point(place, "A body's place")
    return body


def _entity_in(thing: Any) -> Any:
    """None for a point, though pymunk's and pygame's vectors have an x too."""
    return thing if hasattr(thing, "x") and not hasattr(thing, "__getitem__") else None


def _solids_in(value: Any) -> Iterator[Any]:
    if not _is_a_list_of_solids(value):
        yield value
        return
    for each in value:
        yield from _solids_in(each)


def _is_a_list_of_solids(value: Any) -> bool:
    """A box is a sequence of numbers, and a polygon one of pairs of numbers."""
    if not (isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0):
        return False
    first = value[0] if len(value) else ()
    if not isinstance(first, Iterable):
        return not hasattr(first, "__float__")
    parts = list(first)
    return len(parts) != 2 or isinstance(parts[0], Iterable)


def _finite_point(value: Numbers, name: str) -> Point:
    x, y = to_point(value, name)
    return check_finite(x, name), check_finite(y, name)
