"""A game and all that it runs on, as the files of Pyodide's file system."""

import io
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..._assets.decoding import picture_of
from ..._assets.finding import IMAGE_SUFFIXES
from ..._assets.images import read_bitmap
from ..._platform.web.pixels import is_plain_png, twin_name
from ..contents import Contents, copy_in, needed_with
from ..references import with_references
from .imports import packages_needed
from .packs import Files
from .runtime import python_files

_ROOT = "/game"


class GameFiles(NamedTuple):
    files: Files
    folder: str
    """The game's."""
    soon_needed: set[str]
    """Its code, and the assets that this names."""

    @classmethod
    def of(cls, game: Contents) -> "GameFiles":
        files, soon_needed = python_files(packages_needed(game)), set[str]()
        named = set(with_references(needed_with(game.code, game.folder)))
        with tempfile.TemporaryDirectory(prefix="tickwright-") as scratch:
            copies = Path(scratch, "copies")
            home = copy_in(game.files, game.folder, copies).relative_to(copies)
            root = [game.folder, *game.folder.parents][len(home.parts)]
        for file in game.files:
            if file.is_relative_to(root):
                own = {f"{_ROOT}/{file.relative_to(root).as_posix()}": (data := file.read_bytes())}
                if file.suffix.lower() in IMAGE_SUFFIXES:
                    own |= _twin(data, file)
                files |= own
                soon_needed.update(own if file in named else ())
        return cls(files, "/".join((_ROOT, *home.parts)), soon_needed)


def _twin(data: bytes, file: Path) -> Files:
    """The pixels that the desktop would show. A damaged file may be unused, so it is no error here."""
    with suppress(ValueError, OSError):
        bitmap = read_bitmap(data, str(file))
        if not (bitmap.format == "PNG" and is_plain_png(data)):
            picture_of(bitmap).save(png := io.BytesIO(), "PNG", icc_profile=None, exif=b"")
            return {twin_name(data): png.getvalue()}
    return {}
