"""Looking over the scenes that are running, each class once."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from types import FunctionType

from ..engine import SimulationEngine
from ..entity import Entity
from ..hints import give_hint, remembered_for
from ..scene import Scene
from . import fields, methods, objects
from .source import GameCode, methods_of, place
from .suspect import Hint, Suspect
from .values import member_of, objects_of, peek

_SAMPLE = 200
_OF_EACH_LINE = (
    methods.missing_call,
    methods.either_key,
    methods.unstarted_script,
    methods.block_without_with,
    methods.terminal_input,
)
_WHY_UNSEEN = (
    methods.misindented_hook,
    methods.uncalled_hook,
    objects.objects_not_updated,
    fields.unread_field,
    objects.entity_not_drawn,
    objects.entity_not_listed,
)
"""One mistake may look like several of these, so only the first counts."""


def review(engine: SimulationEngine, first_scene: type) -> None:
    with suppress(Exception):  # No game, however odd, may be ended by the search for advice.
        for hint in hints_for(engine, first_scene):
            give_hint(type(engine.scene), place(hint.node), hint.text)


def hints_for(engine: SimulationEngine, first_scene: type) -> Iterator[Hint]:
    """The game's code is all that its first scene imports, and all that this one does."""
    scene = engine.scene
    reviewed, listed = remembered_for(type(scene)).reviewed, objects_of(scene)
    kept = (value[0] if type(value) is list and value else value for value in vars(scene).values())
    held = [each for each in kept if type(member_of(type(each), "update")) is FunctionType]
    held = [each for each in held if not issubclass(type(each), Scene)]
    samples = {
        f"{type(each).__qualname__} {peek(each, 'image_name') is None}": each
        for each in [*held, *listed[:_SAMPLE], *listed[-_SAMPLE:]]
    }
    things = {f"scene {bool(listed)} {bool(held)}": scene, **samples}
    code = GameCode([first_scene, *map(type, things.values())])
    for key, thing in things.items():
        if key in reviewed or not (
            methods_of(type(thing)) or isinstance(thing, Entity) or thing is scene
        ):
            continue
        reviewed.add(key)
        suspect = Suspect(thing, engine, code)
        for rule in _OF_EACH_LINE:
            yield from rule(suspect)
        for causes in (_WHY_UNSEEN, [methods.drawing_in_start]):
            if hint := next(chain.from_iterable(rule(suspect) for rule in causes), None):
                yield hint
