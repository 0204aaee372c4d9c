"""The machine's fonts: looked for only when the others lack a glyph, and indexed on disk."""

import contextlib
import json
import os
import re
import sys
from bisect import bisect_right
from functools import lru_cache
from pathlib import Path
from typing import Any

from .._storage.atomic import write_atomically
from .typeface import FontFace, Typeface, best_for
from .typefaces import OUTLINE_SUFFIXES, open_typeface

_STYLED = re.compile("bold|italic|oblique|light|thin|black|condensed|medium|mono|serif")
# These draw a placeholder, or a private meaning, for code points that they don't really have.
_PRETENDERS = re.compile("lastresort|unifont_sample|unifont_csur")


class SystemFont(FontFace):
    def __init__(self, path: Path, bounds: list[int]) -> None:
        """`bounds` are those of its ranges of code points: start, end, start, end..."""
        self.path, self._bounds = path, bounds

    def has(self, character: str) -> bool:
        return bisect_right(self._bounds, ord(character)) % 2 == 1


def font_folders() -> tuple[Path, ...]:
    if (chosen := os.environ.get("TICKWRIGHT_FONT_PATH")) is not None:
        return tuple(Path(folder) for folder in chosen.split(os.pathsep) if folder)
    home = Path.home()
    if sys.platform == "win32":
        local = Path(os.environ.get("LOCALAPPDATA", home / "AppData/Local"))
        return Path(
            os.environ.get("WINDIR", "C:/Windows"), "Fonts"
        ), local / "Microsoft/Windows/Fonts"
    if sys.platform == "darwin":
        return Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"
    shared = os.environ.get("XDG_DATA_DIRS", "").split(":") + ["/usr/local/share", "/usr/share"]  # noqa: RUF005
    roots = [os.environ.get("XDG_DATA_HOME") or home / ".local/share", *filter(None, shared)]
    return (*dict.fromkeys(Path(root, "fonts") for root in roots), home / ".fonts")


def system_fonts() -> list[list[SystemFont]]:
    """In tiers: regular faces, then styled ones, then Unifont, whose glyphs are the coarsest."""
    return _index(font_folders())


def system_typeface_for(characters: str) -> Typeface | None:
    font = _font_for(characters, font_folders())
    return _opened(font) if font else None


@lru_cache(maxsize=4096)
def _font_for(characters: str, folders: tuple[Path, ...]) -> SystemFont | None:
    for tier in _index(folders):
        while font := best_for(characters, tier):
            if _opened(font):
                return font
            tier = [other for other in tier if other is not font]
    return None


@lru_cache(maxsize=32)
def _opened(font: SystemFont) -> Typeface | None:
    from uharfbuzz import HarfBuzzError

    from .outline_fonts import OutlineTypeface

    with contextlib.suppress(ValueError, OSError, HarfBuzzError):
        mapped = OutlineTypeface(font.path)  # Some are too large to read whole.
        return mapped if mapped.is_drawable() else open_typeface(font.path)
    return None


@lru_cache(maxsize=2)
def _index(folders: tuple[Path, ...]) -> list[list[SystemFont]]:
    import platformdirs

    cache_file = platformdirs.user_cache_path("tickwright", appauthor=False) / "fonts-1.json"
    known = _read_cache(cache_file)
    found: dict[str, list[int]] = {}
    tiers: list[list[SystemFont]] = [[], [], []]
    for path in sorted(_font_files(folders), key=lambda p: ("NotoSans" not in p.name, p.name)):
        with contextlib.suppress(OSError):
            status = path.stat()
            key = f"{path}|{status.st_size}|{status.st_mtime_ns}"
            found[key] = known[key] if key in known else _bounds(path)
            name = path.name.lower()
            tier = 2 if "unifont" in name else 1 if _STYLED.search(name) else 0
            tiers[tier].append(SystemFont(path, found[key]))
    if found and found.keys() != known.keys():
        with contextlib.suppress(OSError):  # With no cache, the next start is only slower.
            cache_file.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(cache_file, json.dumps(found, separators=(",", ":")).encode())
    return tiers


def _font_files(folders: tuple[Path, ...]) -> set[Path]:
    return {
        Path(root, name)
        for folder in folders
        for root, _, names in os.walk(folder)
        for name in names
        if name.lower().endswith(OUTLINE_SUFFIXES) and not _PRETENDERS.search(name.lower())
    }


def _bounds(path: Path) -> list[int]:
    from uharfbuzz import HarfBuzzError

    from .outline_fonts import OutlineTypeface

    try:
        codes = set(OutlineTypeface(path).code_points())
    except (ValueError, HarfBuzzError):
        return []
    return sorted(codes ^ {code + 1 for code in codes})


def _read_cache(file: Path) -> dict[str, Any]:
    try:
        entries = json.loads(file.read_bytes()).items()
        return {key: bounds for key, bounds in entries if all(type(b) is int for b in bounds)}
    except (OSError, ValueError, AttributeError, TypeError):
        return {}
