"""Refusing what can't go on the scene stack, with the mend for it."""

from .hooks import check_hooks, is_typo, not_a_scene
from .scene import Scene


def check_instance(scene: object, verb: str) -> None:
    kind = scene if isinstance(scene, type) else type(scene)
    if kind.__bases__ == (object,) and kind.__module__ != "builtins" and kind is not Scene:
        raise TypeError(f"{verb} takes a Scene. {not_a_scene(kind)}")
    if isinstance(scene, type):
        raise TypeError(f"{verb} takes a scene, not its class. Did you mean {scene.__name__}()?")
    if not isinstance(scene, Scene):
        raise TypeError(f"{verb} takes a Scene, not {scene!r}.")


def twice_error(scene: Scene) -> ValueError:
    return ValueError(f"This {type(scene).__name__} is on the stack already. Push a new one.")


def check_scene(scene: Scene) -> None:
    check_hooks(scene, "start", "update")
    for setting in ("background", "resizable", "title", "size"):
        for name in vars(type(scene)):
            # Too many real words are one letter from the short ones: "tile", "side".
            is_close = len(setting) > 5 or sorted(name) == sorted(setting)
            if is_close and is_typo(name, setting) and name.islower() and name != f"{setting}s":
                raise TypeError(f"{type(scene).__name__}.{name}: did you mean {setting!r}?")
