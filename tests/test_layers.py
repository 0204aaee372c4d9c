"""What import-linter can't see: private names across packages, and pygame at run time."""

import ast
from collections import defaultdict

from helpers import ROOT, python

LIBRARY = ROOT / "engine/tickwright"
NAMED_TUPLES_OWN = {"_replace", "_asdict", "_make", "_fields", "_field_defaults"}
OTHER_LIBRARIES = {
    "_exit",
    "_getframe",
    "_current_frames",
    "_repr_mimebundle_",
    "_setupstate",
    "_sdl2",
}


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def trespasses(sources):
    """Each use of a `_name` that the user's own package does not define."""
    trees = {path: ast.parse(text) for path, text in sources.items()}
    defined = defaultdict(set)
    for path, tree in trees.items():
        names = defined[path.split("/")[0]]
        for node in ast.walk(tree):
            match node:
                case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
                    names.add(name)
                case ast.Attribute(ast.Name("self" | "cls"), name, ast.Store()):
                    names.add(name)
    for path, tree in trees.items():
        allowed = defined[path.split("/")[0]] | NAMED_TUPLES_OWN | OTHER_LIBRARIES
        for node in ast.walk(tree):
            names = [node.attr] if isinstance(node, ast.Attribute) else []
            if isinstance(node, ast.ImportFrom) and node.module:
                names = [alias.name for alias in node.names]
            for name in names:
                if is_private(name) and name not in allowed:
                    yield f"{path}:{node.lineno} {name}"


def test_no_package_touches_the_private_names_of_another():
    files = LIBRARY.rglob("*.py")
    sources = {file.relative_to(LIBRARY).as_posix(): file.read_text("utf-8") for file in files}
    assert list(trespasses(sources)) == []


def test_the_check_sees_a_trespass():
    owner = "class A:\n    def __init__(self): self._secret = 1"
    sources = {"a/x.py": owner, "a/y.py": "A()._secret", "b/z.py": "A()._secret = 2"}
    assert list(trespasses(sources)) == ["b/z.py:1 _secret"]


def test_the_carnival_steps_rewinds_and_replays_with_pygame_blocked(tmp_path):
    code = """if True:
        import sys
        sys.modules["pygame"] = None
        from tickwright import Game
        from tickwright._cli.main import main
        game = Game("carnival")
        game.step(130)
        game.rewind(5)
        game.save_replay("run")
        print(len(game.frame.images), game.clone().checksum() == game.checksum())
        main(["replay", "run", "--verify"])
    """
    done = python("-c", code, cwd=tmp_path)
    assert done.stdout == "8 True\nVerified: 125 ticks and 3 checkpoints.\n", done.stderr
