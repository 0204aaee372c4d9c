"""The public surface as data: each name, and how each function may be called."""

import argparse
import importlib
import inspect
import pkgutil
import re

import tickwright
from tickwright import Game, Scene

COMMANDS = ("play", "replay", "check", "monkey", "map", "fonts", "new", "bundle")
OURS = ("tickwright", "scenes", "sprites")


def members(kind):
    names = set(getattr(kind, "_fields", ()))
    for ancestor in kind.__mro__:
        if ancestor.__module__.startswith(OURS):
            names.update(vars(ancestor), inspect.get_annotations(ancestor))
            if "__init__" in vars(ancestor) and not hasattr(ancestor, "__dataclass_fields__"):
                names.update(
                    re.findall(r"self\.(\w+)(?=[^\n()=]* = )", inspect.getsource(ancestor))
                )
    return sorted(name for name in names if not name.startswith("_"))


def parameters(function):
    """Each as [name, kind, whether it is optional]. Typed keywords count one by one."""
    found = []
    for each in inspect.signature(function).parameters.values():
        typed = re.search(r"Unpack\[(?:[\w.]+\.)?(\w+)\]", str(each.annotation))
        if typed and isinstance(each.annotation, str):
            init = function.__init__ if inspect.isclass(function) else function
            keys = init.__globals__[typed[1]].__optional_keys__
            found += [[key, "KEYWORD_ONLY", True] for key in sorted(keys)]
        else:
            found.append([each.name, each.kind.name, each.default is not each.empty])
    return found


def public_values():
    names = [m.name for m in pkgutil.iter_modules(tickwright.__path__) if m.name[0] != "_"]
    for name in ["tickwright", *(f"tickwright.{name}" for name in names)]:
        module = importlib.import_module(name)
        yield from ((f"{name}.{each}", getattr(module, each)) for each in module.__all__)


def showcase_values():
    for package in map(importlib.import_module, OURS[1:]):
        inner = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for module in [package, *(importlib.import_module(each.name) for each in inner)]:
            for name, value in vars(module).items():
                is_own = getattr(value, "__module__", None) == module.__name__
                if name in getattr(module, "__all__", ()) or (is_own and name[0] != "_"):
                    yield f"{module.__name__}.{name}", value


def handed_out():
    """The types that a game is given, and never imports."""
    from tickwright.widgets import Button

    class Probe(Scene):
        def start(self, engine):
            self.engine, self.objects = engine, [Button("OK")]

        def update(self, engine):
            self.objects[0].update(engine)
            engine.draw("tests/compatibility/games/gem.png", 0, 0)
            engine.audio.play("tests/compatibility/games/beep.wav")

    game = Game(Probe)
    game.step()
    for name in ("keys", "mouse", "actions", "audio", "storage"):
        yield f"engine.{name}", type(getattr(game.scene.engine, name))
    for name in ("images", "shapes", "controls", "sounds"):
        yield f"frame.{name}", type(getattr(game.frame, name)[0])


def flags(command):
    parser = argparse.ArgumentParser()
    importlib.import_module(f"tickwright._cli.{command}").add_arguments(parser)
    return sorted(set(re.findall(r"--[a-z-]+", parser.format_usage())))


def surface():
    found = {f"tickwright {name} {flag}": None for name in COMMANDS for flag in flags(name)}
    for name, value in [*public_values(), *showcase_values(), *handed_out()]:
        is_made = not name.startswith("engine.") and not name.endswith(_MADE_BY_THE_ENGINE)
        found[name] = _call_form(value) if is_made else None
        for member in members(value) if inspect.isclass(value) else ():
            found[f"{name}.{member}"] = _call_form(getattr(value, member, None))
    return found


_MADE_BY_THE_ENGINE = (
    *(".SimulationEngine", ".Script", ".Frame", ".Hunt", ".Animation"),
    *(".TileMap", ".Layer", ".MapObject"),
)


def _call_form(value):
    try:
        return parameters(value) if inspect.isclass(value) or inspect.isroutine(value) else None
    except ValueError:  # A built-in with no signature.
        return None
