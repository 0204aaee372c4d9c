"""The games, and the bugs that are planted in the release's own.

Both monkeys play the same files, so the examples and the Crawl are those of the release.
"""

import re
import shutil
from pathlib import Path

GAMES = {
    "keep": ("keep/keep.py",),
    "bazaar": ("bazaar/bazaar.py",),
    "foxtrot": ("foxtrot/platformer.py",),
    "starbloom": ("starbloom/shooter.py",),
    "crawl": ("crawl/pyproject.toml:crawl", "demo"),
}
_PLANTS = {
    "foxtrot/platformer.py": {
        "play.score += 500 *": '"the flag at the end of the level"',
        "play.dust.burst(engine, *self.box.center, 24": (
            '"the third enemy stomped", sum(isinstance(o, Beetle) for o in play.objects) '
            '== len(play.map.objects(type="enemy")) - 2'
        ),
        "play.spray.burst(": (
            '"the last life lost in the last pit", self.lives == 1, self.x > play.map.box.w * 0.7'
        ),
    },
    "starbloom/shooter.py": {
        "self.bombs -= 1": '"the last bomb used on the boss", self.bombs == 1, play.boss',
        "return self.petals.image": '"the boss at a quarter of its health", self.health < 105',
    },
    "crawl/scenes/crawl/rules.py": {
        "self.dungeon.inventory.remove(thing)": (
            '"the last treasure dropped in the first room", thing.value == 50, '
            "not self.dungeon.position"
        ),
        "self.dungeon.inventory.append(thing)": ('"a full pack", len(self.dungeon.inventory) == 7'),
    },
}
"""By file: the start of a line, and the arguments of the `planted` call that goes before it."""


def plant(release: Path, folder: Path) -> None:
    """Put every game in a folder of its own."""
    for file in Path(__file__).with_name("games").glob("*.py"):
        (folder / file.stem).mkdir(parents=True)
        shutil.copy(file, folder / file.stem)
    shutil.copytree(release / "examples/platformer", folder / "foxtrot")
    shutil.copytree(release / "examples/shooter", folder / "starbloom")
    for part in ("scenes", "sprites", "images", "sounds", "maps"):
        shutil.copytree(release / part, folder / "crawl" / part)
    shutil.copy(release / "pyproject.toml", folder / "crawl")
    for name, plants in _PLANTS.items():
        source = (folder / name).read_text(encoding="utf-8")
        for line, arguments in plants.items():
            pattern = f"(?m)^( +){re.escape(line)}"
            source, count = re.subn(pattern, rf"\1planted({arguments})\n\g<0>", source)
            assert count == 1, line
        source = source.replace("\n", "\nfrom planted import planted\n", 1)
        (folder / name).write_text(source, encoding="utf-8")


def bugs_in(folder: Path) -> list[str]:
    sources = (file.read_text(encoding="utf-8") for file in sorted(folder.rglob("*.py")))
    return [name for source in sources for name in re.findall(r'planted\(\s*"(.*?)"', source)]
