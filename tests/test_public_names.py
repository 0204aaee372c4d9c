"""Whatever is public is promised for ever, so a change to this list must be meant."""

import importlib
import inspect
import pkgutil
import re

import tickwright
from helpers import ROOT, game_of


def members(kind):
    names = set()
    for ancestor in kind.__mro__:
        if ancestor.__module__.startswith("tickwright"):
            names.update(vars(ancestor), inspect.get_annotations(ancestor))
            if "__init__" in vars(ancestor) and not hasattr(ancestor, "__dataclass_fields__"):
                source = inspect.getsource(ancestor)
                names.update(re.findall(r"self\.(\w+)(?=[^\n()=]* = )", source))
    return " ".join(sorted(name for name in names if not name.startswith("_")))


def listing():
    submodules = [m.name for m in pkgutil.iter_modules(tickwright.__path__) if m.name[0] != "_"]
    for module in ["tickwright", *(f"tickwright.{name}" for name in submodules)]:
        for name in importlib.import_module(module).__all__:
            value = getattr(importlib.import_module(module), name)
            yield f"{module}.{name} {members(value) if inspect.isclass(value) else ''}".strip()
    engine = game_of()._session.stack.entries[0].engine
    for name in ("keys", "mouse", "actions", "audio", "storage"):
        yield f"engine.{name} {members(type(getattr(engine, name)))}"


def test_the_public_names():
    files = ROOT.glob("tests/public_names/*.txt")
    promised = [line for file in files for line in file.read_text().splitlines()]
    assert sorted(listing()) == sorted(promised)
