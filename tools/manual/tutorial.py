"""Follow docs/tutorial.md as a reader does, so that its tests and pictures use the page's own code."""

import re
from pathlib import Path

from tickwright._packaging.scaffold import new_game

PAGE = Path(__file__).resolve().parents[2] / "docs" / "tutorial.md"
GAME = "catch.py"
BLOCK = re.compile(r'^```(diff|python)(?: title="(.*)")?\n((?s:.*?))^```', re.M)


def patched(source: str, diff: str) -> str:
    lines = [line or " " for line in diff.splitlines()]
    old, new = ("".join(f"{s[1:]}\n" for s in lines if s[0] != mark) for mark in "+-")
    if (count := f"\n{source}".count(f"\n{old}")) != 1:
        raise ValueError(f"This change fits in {count} places:\n{diff}")
    return f"\n{source}".replace(f"\n{old}", f"\n{new}")[1:]


def steps() -> dict[int, dict[str, bytes]]:
    """The reader's files after each numbered step. A later listing of a file must match it."""
    files = new_game("starfall", None)
    found = {}
    for section in PAGE.read_text("utf-8").split("\n## "):
        for kind, title, text in BLOCK.findall(section):
            name = title or GAME
            if kind == "diff":
                files[name] = patched(files[name].decode(), text).encode()
            elif files.setdefault(name, text.encode()) != text.encode():
                raise ValueError(f"A listing of {name} should read:\n{files[name].decode()}")
        if number := re.match(r"\d+", section):
            found[int(number[0])] = dict(files)
    return found


def write_folder(files: dict[str, bytes], folder: Path) -> Path:
    """Gives the game's file. The starter's own code is left out: its modules are the showcase's too."""
    for name, data in files.items():
        if not name.startswith(("scenes/", "sprites/")):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
    return folder / GAME
