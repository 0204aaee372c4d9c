"""Fields that a game sets for the engine, under names that the engine doesn't read."""

import ast
from collections.abc import Iterator

from ..entity import Entity
from .source import parent
from .suspect import Hint, Suspect
from .values import UNKNOWN, member_of, peek


def _by_name(table: dict[str, str]) -> dict[str, str]:
    return {name: advice for names, advice in table.items() for name in names.split()}


_BACKGROUND = "background_color background_colour backgroundColor bg bg_color bg_colour bgcolor"
_OF_SCENES = _by_name(
    {
        f"{_BACKGROUND} Background BACKGROUND": "A scene's colour is its `background`.",
        "background_image": "Draw that picture first in `update`, with engine.draw(...).",
        "caption window_title Title TITLE": "A scene's name is its `title`.",
        "width WIDTH window_size screen_size resolution Size": "Write size = (width, height).",
        "entities sprites actors object": "What a scene updates and draws is in self.objects.",
    }
)
_OF_THE_ENGINE = {
    name: f"It is a setting of the scene: self.{name}." for name in ("background", "title", "size")
} | _by_name({_BACKGROUND: "It is a setting of the scene: self.background."})
_IMAGES = _by_name(
    {
        "image img sprite picture texture costume imagename imageName image_path image_file "
        "filename": "An entity draws the image that its `image_name` names."
    }
)
_OF_ENTITIES = _by_name(
    {
        "facing_right facing_left is_facing_left flip flip_x flipped": (
            "To mirror an entity, set is_facing_right = False."
        ),
        "pos position center": "An entity's place is its `x` and its `y`.",
        "visible hidden": "To hide an entity, set image_name = None, or use engine.remove(...).",
    }
) | {
    name: f"Draw it in its own `update`: engine.draw(self.image_name, self.x, self.y, {keyword}=...)."
    for keyword, names in {
        "angle": "angle rotation",
        "scale": "scale",
        "opacity": "opacity alpha",
    }.items()
    for name in names.split()
}


def unread_field(suspect: Suspect) -> Iterator[Hint]:
    thing = suspect.thing
    if suspect.is_scene:
        yield from _unread(suspect, thing, _OF_SCENES)
        for name in (name for name in _OF_THE_ENGINE if hasattr(suspect.engine, name)):
            for node in suspect.code.stores(name):
                if getattr(getattr(node, "value", None), "id", "") == "engine":
                    yield Hint(node, f"Setting engine.{name} does nothing. {_OF_THE_ENGINE[name]}")
    elif isinstance(thing, Entity):
        yield from _unread(suspect, thing, _IMAGES)
        has_own_look = member_of(suspect.kind, "update") is not Entity.update and (
            not suspect.own("update")
        )
        if peek(thing, "image_name") and not has_own_look:
            yield from _unread(suspect, thing, _OF_ENTITIES)


def _unread(suspect: Suspect, thing: object, advice: dict[str, str]) -> Iterator[Hint]:
    for name in advice:
        if peek(thing, name) is UNKNOWN or suspect.code.reads(name):
            continue
        variables = (use for use in suspect.code.mentions(name) if isinstance(use, ast.Name))
        if suspect.is_scene and any(isinstance(use.ctx, ast.Load) for use in variables):
            continue  # The body of its class reads it.
        if name == "angle" and suspect.code.mentions("Space"):
            continue  # Physics turns a body by it.
        usual = _as_it_is(thing, name)
        for store in suspect.code.stores(name):
            given = getattr(parent(store), "value", None)
            is_constant = (
                isinstance(given, ast.Constant) and type(parent(store)) is not ast.AugAssign
            )
            if not (is_constant and getattr(given, "value", None) == usual):
                yield Hint(
                    store, f"Nothing reads `{name}`, so setting it does nothing. {advice[name]}"
                )


def _as_it_is(thing: object, name: str) -> object:
    """The value that asks for no change, so that nothing is amiss if no one reads it."""
    if name in _IMAGES:
        return peek(thing, "image_name")
    if name.lower() == "width":
        return peek(thing, "size")[0]
    return name in ("facing_right", "visible", "scale", "opacity")
