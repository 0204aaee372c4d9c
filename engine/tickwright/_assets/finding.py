"""Finding a game's files by name."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path, PurePosixPath

from .._base.cache import LruCache
from .._base.errors import closest

IMAGE_SUFFIXES = (
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".bmp",
    ".webp",
    ".avif",
    ".tif",
    ".tiff",
    ".svg",
    ".tga",
    ".qoi",
)
SOUND_SUFFIXES = (".wav", ".ogg", ".mp3", ".flac", ".opus")


_listings: LruCache[dict[str, str]] = LruCache(16 * 2**20)


def _spelling(folder: Path, name: str) -> str:
    """As the folder has it, or else KeyError. A folder is read again only for a name that it lacked."""
    # macOS and people spell accented names in different normal forms.
    name, listing = unicodedata.normalize("NFC", name), _listings.get(folder)
    if listing is None or name not in listing:
        listing = {unicodedata.normalize("NFC", entry): entry for entry in os.listdir(folder)}
        _listings.store(folder, listing, 120 * len(listing))
    return listing[name]


def find_asset(
    folder: Path,
    name: str,
    what: str,
    suffixes: tuple[str, ...],
    others: Iterable[str] = (),
) -> Path:
    """The file of exactly that name, letter case included, so that a game works on any system."""
    if os.path.isabs(name) and os.path.isfile(name):
        return Path(name)
    path = _exact_file(folder, name)
    if path is not None:
        return path
    choices = [*others, *islice(_files_under(folder, suffixes), 5000)]
    message = f"There is no {what} {name!r} in {folder}."
    stem = PurePosixPath(name.replace("\\", "/")).stem.casefold()
    namesakes = [choice for choice in choices if PurePosixPath(choice).stem.casefold() == stem]
    # An SVG is more often the source of a picture than the picture.
    namesakes = [choice for choice in namesakes if not choice.endswith(".svg")] or namesakes
    if match := closest(name, namesakes, 0) or closest(name, choices):
        message += f" Did you mean {match!r}?"
        if match.casefold() == name.casefold():
            message += " Letter case matters."
    raise ValueError(message)


def _exact_file(folder: Path, name: str) -> Path | None:
    path = folder
    for part in PurePosixPath(name).parts:
        try:
            path /= part if part == ".." else _spelling(path, part)
        except (OSError, KeyError):
            return None
    return path if path.is_file() else None


def _files_under(folder: Path, suffixes: tuple[str, ...]) -> Iterator[str]:
    """The nearest first, so that a deep tree of something else can't use up the search."""
    folders = [folder]
    for each in islice(folders, 500):  # It grows meanwhile.
        _, inner, files = next(os.walk(each), ("", [], []))
        if "pyvenv.cfg" in files and each != folder:
            continue
        folders += [each / name for name in sorted(inner) if not name.startswith((".", "_"))]
        for file in files:
            if file.lower().endswith(suffixes) and "@2x" not in file:
                yield (each / file).relative_to(folder).as_posix()
