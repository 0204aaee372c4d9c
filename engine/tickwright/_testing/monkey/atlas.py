"""The roads of every room of every scene, learnt by following the player through traces."""

from collections import defaultdict
from collections.abc import Mapping
from operator import mul

from .observing import Room, Value
from .roads import Roads, Visit
from .runs import Step
from .variables import Variables

_MOST_ROOMS = 30


class Atlas:
    def __init__(self, variables: Variables) -> None:
        self.rooms: dict[str, dict[Room, Roads]] = defaultdict(dict)
        """By scene. The last used is last."""
        self._variables = variables
        self._visit: Visit | None = None
        self._scenes: tuple[str, ...] = ()

    def follow(self, step: Step, values: Mapping[str, Value], *, is_landmark: bool) -> Visit | None:
        """Where the player now is. Under an overlay, such as a shop, it is still where it was."""
        last = (
            self._visit if step.move and self._visit and self._visit.scene in step.scenes else None
        )
        has_walked, self._scenes = self._scenes == step.scenes, step.scenes
        self._visit = self._note(step, values, last if has_walked else None, is_landmark) or last
        return self._visit

    def _note(
        self, step: Step, values: Mapping[str, Value], last: Visit | None, is_landmark: bool
    ) -> Visit | None:
        avatar = self._variables.avatars.get(scene := step.scenes[-1])
        if avatar is None or (point := avatar.point(values)) is None:
            return None
        rooms, room = self.rooms[scene], avatar.room(values)
        if (roads := rooms.pop(room, None)) is None or roads.cell != avatar.cell:
            roads = Roads(avatar.cell)
        rooms[room] = roads
        if len(rooms) > _MOST_ROOMS:
            del rooms[next(iter(rooms))]
        if last and last.room == room:
            roads.add(last.point, point)
        elif last and last.room in rooms:
            across, down = map(mul, step.heading, avatar.signs)
            rooms[last.room].add_way_out(room, last.point, (across, down))
            if last.room not in roads.ways_out:
                roads.add_way_out(last.room, point, (-across, -down))
        if is_landmark:
            roads.add_landmark(point)
        return Visit(scene, room, point)
