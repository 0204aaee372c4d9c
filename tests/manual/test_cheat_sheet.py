"""Every name on the cheat sheet exists, and every call there fits its signature."""

import ast
import inspect
import re

import pytest

import tickwright
from helpers import ROOT, game_of
from tickwright import Entity, Game, collide

PAGE = (ROOT / "docs/cheat-sheet.md").read_text("utf-8")
PLACEHOLDERS = {"script"}


@pytest.fixture
def names():
    engines = []
    game = game_of(start=engines.append)
    entity = Entity()
    entity.box = (1, 1)
    modules = ("animation", "collide", "particles", "paths", "physics", "tiled", "widgets")
    return {name: getattr(tickwright, name) for name in modules} | {
        "engine": engines[0],
        "game": game,
        "Game": Game,
        "entity": entity,
        "slide": collide.move_and_slide(entity.box, 0, 0, []),
    }


def test_the_names_and_the_calls(names):
    source = "".join(re.findall(r"^```py\n(.*?)^```", PAGE, re.M | re.S))
    checked = 0
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute):
            eval(ast.unparse(node), names)
        elif isinstance(node, ast.Call) and (name := ast.unparse(node.func)) not in PLACEHOLDERS:
            keywords = {keyword.arg: None for keyword in node.keywords}
            inspect.signature(eval(name, names)).bind(*node.args, **keywords)
            checked += 1
    assert checked > 50
