"""The files of a new game folder, by their names within it."""

import ast
import json
from pathlib import Path

from .._project.folders import scenes_of, showcase_folder
from .sources import files_in, imported_names, module_file, named_assets, parsed

# For each scene: its arguments, and the body of a first test.
_FIRST_TESTS = {
    "meadow": (
        (),
        'game.hold("right", 45)\nassert game.scene.score == 1\nassert "Score 1" in game.frame.texts',
    ),
    "carnival": ((), "game.step(32)\nassert game.scene.objects[4].x == 304 - 64"),
    "crawl": (("demo",), 'game.click("East")\nassert "You enter the hall" in game.frame.texts'),
    "plotter": ((), 'game.type(".")\ngame.press("enter")\nassert "." * 60 in game.frame.texts'),
    "ouija": ((), 'game.press("space")\nassert len(game.scene.model.characters) == 1'),
    "wizards": (
        (),
        'game.type("1")\ngame.press("enter")\ngame.step_until(lambda: "Ta-da!" in game.frame.texts)',
    ),
    "menu": ((), 'game.click("Wizards")\nassert game.frame.title == "Wizards"'),
}


def arguments_of(scene: str) -> tuple[str, ...]:
    return _FIRST_TESTS[scene][0]


def new_game(name: str, source: str | None) -> dict[str, bytes]:
    scene = source or "meadow"
    target = scenes_of(showcase_folder())[scene] if source else "scenes.meadow:Meadow"
    module, _, class_name = target.partition(":")
    args, body = _FIRST_TESTS[scene]
    test = [
        f"game = make_game({', '.join([class_name, *map(json.dumps, args)])})",
        *body.split("\n"),
    ]
    texts = {
        "pyproject.toml": (
            f"[tool.tickwright]\n# Names the folder of its saves, and its executable.\n"
            f"name = {json.dumps(name, ensure_ascii=False)}\n\n"
            f'[tool.tickwright.scenes]\n{scene} = "{target}"\n\n'
            '[tool.pytest.ini_options]\npythonpath = ["."]\n'
        ),
        f"tests/test_{scene}.py": f"from {module} import {class_name}\n\n\n"
        f"def test_it_plays(make_game):\n" + "".join(f"    {line}\n" for line in test),
        "scenes/__init__.py": "",
        ".gitignore": "__pycache__/\ndist/\n",
    }
    return {file: text.encode() for file, text in texts.items()} | (
        _copied(module) if source else _starter()
    )


def _starter() -> dict[str, bytes]:
    """The meadow, and the art and sounds that the tutorial uses."""
    home = Path(__file__).with_name("starter")
    files = (file for kind in ("txt", "png", "wav") for file in sorted(home.rglob(f"*.{kind}")))
    return {f.relative_to(home).as_posix().removesuffix(".txt"): f.read_bytes() for f in files}


def _copied(module: str) -> dict[str, bytes]:
    """A scene of the showcase, with only the sprites and the art that it reaches."""
    folder = showcase_folder()
    index = folder / "sprites" / "__init__.py"
    homes = {
        f"sprites.{alias.name}": f"sprites.{node.module}"
        for node in parsed(index).body
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    modules, files = [module], set[Path]()
    for name in modules:
        file = module_file(name, folder)
        if file is not None and file != index and file not in files and "." in name:
            files.add(file)
            modules += (homes.get(used, used) for used in imported_names(file, folder))
    for file in files.copy():
        files.update(named_assets(file, folder))
        if file.name == "__init__.py":
            files.update(files_in(file.parent))
    copies = {file.relative_to(folder).as_posix(): file.read_bytes() for file in sorted(files)}
    kept = sorted((home[8:], name[8:]) for name, home in homes.items() if home in modules)
    if kept:
        lines = [f"from .{home} import {name}\n" for home, name in kept]
        listed = json.dumps(sorted(name for _, name in kept))
        copies["sprites/__init__.py"] = f"{''.join(lines)}\n__all__ = {listed}\n".encode()
    return copies
