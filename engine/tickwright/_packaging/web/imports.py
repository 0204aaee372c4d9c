"""What a game's code uses, and whether a browser has it."""

import ast
import sys
from collections.abc import Iterator
from functools import cache
from importlib import metadata
from pathlib import Path

from ..._base.errors import UsageError
from ..._zero.recognition import is_zero_program
from ..contents import Contents
from ..sources import parsed
from .fetching import NoBrowserBuildError
from .runtime import installed, standard_modules

_STOOD_IN = {
    *("Vector2", "math.Vector2", "Color", "color.Color", "locals.Color"),
    *("Rect", "FRect", "rect.Rect", "rect.FRect", "locals.Rect", "locals.FRect"),
}
_FOR_ZERO = {
    *("init", "quit", "get_init", "error", "locals", "constants", "Sound", "Clock", "mixer_music"),
    *("display", "event", "key", "mouse", "joystick", "mixer", "time"),
}
"""What the engine itself does for a Pygame Zero program."""
_ALWAYS_THERE = {"tickwright", "numpy", "pgzero", "pgzrun"}
_EXTRAS = {"tickwright.physics": "pymunk", "tickwright.gym": "gymnasium"}
_MAX_LISTED = 20


def packages_needed(game: Contents) -> set[str]:
    """The distributions to add. If anything can't be had, the error lists each file and line."""
    trees = {file: parsed(file) for file in game.code}
    is_zero = any(map(is_zero_program, trees.values()))
    own = {
        part.removesuffix(".py")
        for f in game.files
        for part in f.parts[len(game.folder.parts) :]
        if f.suffix == ".py"
    }
    there = _ALWAYS_THERE | own | standard_modules()
    needed, problems = set[str](), list[str]()
    for file, tree in trees.items():
        found = dict(_pygame_problems(tree, is_zero))
        for line, name in _imports(tree):
            top = _EXTRAS.get(".".join(name.split(".")[:2])) or name.partition(".")[0]
            if top not in there and top != "pygame":
                if distribution := _distribution_of(top):
                    needed.add(distribution)
                else:
                    found[line] = (
                        f"{top} has no build for browsers, or needs a package that has none."
                    )
        problems += (f"{_shown(file)}, line {line}: {why}" for line, why in sorted(found.items()))
    if problems:
        more = [f"And {len(problems) - _MAX_LISTED} more."] if len(problems) > _MAX_LISTED else []
        lines = ["This game can't run in a browser:", *problems[:_MAX_LISTED], *more]
        raise UsageError("\n  ".join(lines), 1)
    return needed


def _shown(file: Path) -> Path:
    return file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file


@cache
def _distribution_of(module: str) -> str | None:
    """Only one that is installed here, so that a misspelt name fetches no stranger's package."""
    names = () if module in sys.stdlib_module_names else _distributions().get(module, ())
    for name in names:
        try:
            installed(name)
        except NoBrowserBuildError:
            continue
        return name
    return None


_distributions = cache(metadata.packages_distributions)


def _that_run(node: ast.AST, skips_optional: bool = False) -> Iterator[ast.AST]:
    """Parents first, without annotations, or what only a type checker reads."""
    yield node
    skipped: list[object] = [getattr(node, "annotation", None), getattr(node, "returns", None)]
    if isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
        skipped += node.body
    if isinstance(node, ast.Try) and skips_optional:
        caught = " ".join(ast.unparse(each.type) for each in node.handlers if each.type)
        skipped += node.body if "ImportError" in caught or "ModuleNotFound" in caught else ()
    for child in ast.iter_child_nodes(node):
        if child not in skipped:
            yield from _that_run(child, skips_optional)


def _imports(tree: ast.Module) -> Iterator[tuple[int, str]]:
    for node in _that_run(tree, skips_optional=True):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from ((node.lineno, f"{node.module}.{alias.name}") for alias in node.names)


def _pygame_problems(tree: ast.Module, is_zero: bool) -> Iterator[tuple[int, str]]:
    for line, name in _pygame_uses(tree):
        first = name.partition(".")[0]
        is_there = ".".join(name.split(".")[:2]) in _STOOD_IN or first in _STOOD_IN
        is_module = name in ("", "math", "rect", "color", "locals")
        is_the_engine_s = is_zero and (first in _FOR_ZERO or first.isupper() or first[:2] == "K_")
        if not (is_there or is_module or is_the_engine_s):
            yield line, f"of pygame, a browser has Vector2, Rect, FRect and Color, but not {name}."
    for node in _that_run(tree) if is_zero else ():
        match node:
            case ast.Attribute(ast.Name("screen"), "surface"):
                yield node.lineno, "a browser has no Surface, and so no screen.surface."


def _pygame_uses(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """Each by its dotted name within pygame."""
    import pygame.locals

    nodes, bound, inner = list(_that_run(tree)), dict[str, str](), set[ast.AST]()
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
            home = getattr(node, "module", None)
            for alias in node.names:
                name = f"{home}.{alias.name}" if home else alias.name
                if name == "pygame.locals.*":
                    bound |= {each: f"{home}.{each}" for each in vars(pygame.locals)["__all__"]}
                elif name.partition(".")[0] == "pygame":
                    is_renamed = home or alias.asname
                    bound[alias.asname or alias.name if is_renamed else "pygame"] = (
                        name if is_renamed else "pygame"
                    )
                    yield node.lineno, name.partition(".")[2]
    for node in nodes:
        if isinstance(node, ast.Attribute):
            inner.add(node.value)
        if isinstance(node, ast.Attribute | ast.Name) and node not in inner:
            root, dot, rest = ast.unparse(node).partition(".")
            if root in bound:
                yield node.lineno, f"{bound[root]}{dot}{rest}".partition(".")[2]
