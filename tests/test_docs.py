"""Every Python sample of the manual runs: its scenes are played, and its tests are called."""

import ast
import inspect
import re
import sys
from types import ModuleType

import pytest

from helpers import ROOT, python, write
from tickwright import Game, Scene
from tickwright._project.importing import capturing_runs
from tickwright._zero.recognition import is_zero_program

SAMPLE = re.compile(r'^```python(?: title="(.*)")?\n((?s:.*?))^```', re.M)
PAGES = [
    page
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
    if SAMPLE.search(page.read_text("utf-8"))
    and page.name != "tutorial.md"  # It is followed step by step, in manual/test_tutorial.py.
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_samples(page, tmp_path, monkeypatch, make_game):
    monkeypatch.chdir(tmp_path)
    fixtures = {"make_game": make_game, "assert_picture": lambda game, **options: game.screenshot()}
    for title, source in SAMPLE.findall(page.read_text("utf-8")):
        if title:
            write(tmp_path / title, source)
        if title.startswith("test_"):
            done = python("-m", "pytest", title, cwd=tmp_path)
            assert re.search(r"= \d+ passed in", done.stdout), done.stdout
            continue
        if is_zero_program(ast.parse(source)):
            game = Game(title)
            game.click(400, 300)
            assert game.screenshot().size == game.frame.size
            continue
        module = ModuleType("sample")
        module.__file__ = str(ROOT / "examples/gallery/sample.py")  # So that it finds that art.
        monkeypatch.setitem(sys.modules, "sample", module)
        with capturing_runs():
            exec(compile(source, page.name, "exec"), vars(module))
        for name, value in list(vars(module).items()):
            if name.startswith("test_"):
                value(*(fixtures[wanted] for wanted in inspect.signature(value).parameters))
            elif (
                isinstance(value, type)
                and issubclass(value, Scene)
                and value.__module__ == "sample"
            ):
                game = Game(value)
                game.click(400, 300)
                game.step(30)
                assert game.screenshot().size == game.frame.size
