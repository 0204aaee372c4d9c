"""A game's assets, as the simulation asks about them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextvars import ContextVar
from functools import cached_property
from math import prod
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .._base.cache import LruCache
from .._base.optional import is_pygame
from .._frame.effects import SoundFile
from .._frame.filters import SHADER_SUFFIXES
from .._frame.images import Bitmap, FontChain, Image
from .._storage.files import decode, with_newlines
from .finding import IMAGE_SUFFIXES, SOUND_SUFFIXES, find_asset
from .images import DOT, dot, load_bitmap, part_of, split_part_name

if TYPE_CHECKING:
    from .._text.fonts import Fonts
    from .._text.layout import Layout

CACHE_BYTES = 128 * 2**20
MAX_SIZES_KEPT = 65536
_SHORT_TEXT = 200
_GLSL_COMMENT = r"(?s)//[^\n]*|/\*.*?\*/"
_SOUND_MARKS = (b"RIFF", b"OggS", b"ID3", b"\xff", b"fLaC")


class FolderAssets:
    """The assets of one folder in one game."""

    def __init__(self, game: GameAssets, folder: Path) -> None:
        self.game, self.folder = game, folder
        self.font_chains: dict[str | None, FontChain] = {}
        self.files: set[Path] = set()
        """Those that have been used."""
        self.image_sizes: dict[str, tuple[int, int]] = {}
        self.canvas_sizes: dict[str, tuple[int, int]] = {}
        """As each was last drawn, for boxes and for measuring."""
        self._sounds: dict[str, SoundFile] = {}
        self._shaders: dict[str, str] = {}

    @cached_property
    def fonts(self) -> Fonts:
        """A game with no text starts sooner without them."""
        from .._text.fonts import Fonts
        from .._text.typefaces import FONT_SUFFIXES

        fonts = Fonts(self.folder, lambda name: self.find(name, "font", FONT_SUFFIXES))
        self.font_chains = fonts.chains
        return fonts

    def image(self, name: str) -> Image:
        """Raises an error that explains a missing or damaged one."""
        image: Image | None = self.game.added.get(name) or self.game.cache.get((self, name))
        if image:
            return image
        if name == DOT:
            return Image.of(dot())
        if part := split_part_name(name):
            whole, numbers, is_turned = self.image(part[0]), *part[1:]
            return (self._turned_part if is_turned else part_of)(whole, name, numbers)
        path = find_asset(self.folder, name, "image", IMAGE_SUFFIXES, self.game.added)
        self.note_file(path)
        bitmap = load_bitmap(path, name)
        self.game.cache.store((self, name), image := Image.of(bitmap), bitmap.nbytes)
        return image

    def _turned_part(self, whole: Image, name: str, numbers: list[int]) -> Image:
        from .decoding import picture_of, turned_back

        cache, bitmap = self.game.cache, whole.bitmap
        if (upright := cache.get((bitmap.token, name))) is None:
            if (sheet := cache.get(bitmap.token)) is None:
                sheet = cache.store(bitmap.token, picture_of(bitmap), 4 * prod(bitmap.size))
            upright = turned_back(
                part_of(whole, name, numbers[:4]), sheet, f"{bitmap.source} {name}"
            )
            cache.store((bitmap.token, name), upright, upright.nbytes)
        return part_of(Image.of(upright), name, [0, 0, *upright.size, *numbers[4:]])

    def image_size(self, name: str) -> tuple[int, int]:
        sizes = self.image_sizes
        if name not in sizes:
            if len(sizes) >= MAX_SIZES_KEPT:
                sizes.clear()
            sizes[name] = self.canvas_sizes.get(name) or self.image(name).size
        return sizes[name]

    def add_image(self, name: str, surface: Any) -> None:
        if not isinstance(name, str) or not is_pygame(surface, "Surface"):
            raise TypeError(f"add_image takes a name and a Surface, not {name!r} and {surface!r}.")
        if 0 in surface.size:
            raise ValueError(f"The surface for {name!r} has no pixels: it is {surface.size}.")
        from .sdl_images import with_alpha

        # In the renderers' own order, since a game may replace it in every tick.
        data = with_alpha(surface).get_buffer().raw
        self.game.add(name, Image.of(Bitmap(name, surface.size, data, "BGRA")))

    def find(self, name: str, what: str, suffixes: tuple[str, ...]) -> Path:
        """A file of the game's, which a replay's fingerprint then covers."""
        path = find_asset(self.folder, os.fspath(name), what, suffixes)
        self.note_file(path)
        return path

    def note_file(self, path: Path) -> None:
        self.files.add(Path(os.path.abspath(path)))

    def check_sound(self, name: str) -> SoundFile:
        if name not in self._sounds:
            path = self.find(name, "sound", SOUND_SUFFIXES)
            with open(path, "rb") as file:
                if not file.read(4).startswith(_SOUND_MARKS):
                    raise ValueError(
                        f"The sound {name!r} is damaged, or is not WAV, OGG, MP3 or FLAC."
                    )
            self._sounds[name] = SoundFile(path)
        return self._sounds[name]

    def shader(self, name: str) -> str:
        """Without its comments, which could pass for declarations. Each line keeps its number."""
        if name not in self._shaders:
            path = self.find(name, "GLSL file", SHADER_SUFFIXES)
            source = with_newlines(decode(path.read_bytes()))
            self._shaders[name] = re.sub(
                _GLSL_COMMENT, lambda found: " " + "\n" * found[0].count("\n"), source
            )
        return self._shaders[name]

    def lay_out(
        self,
        text: str,
        size: float,
        width: float | None,
        bold: bool,
        font: str | None,
        pitch: float | None = None,
    ) -> Layout:
        lay_out = self.fonts.lay_out_short if len(text) <= _SHORT_TEXT else self.fonts.lay_out
        return lay_out(text, size, width, bold, font, pitch)

    def __reduce__(self) -> tuple[Any, ...]:
        # A copied or pickled entity leaves its game's pixels behind, and finds them again in play.
        return type(None), ()


class GameAssets:
    def __init__(self) -> None:
        self.added: dict[str, Image] = {}
        self.version = 0
        """It rises whenever a name may have come to stand for another image."""
        self.cache: LruCache[Any] = LruCache(CACHE_BYTES)
        self._folders: dict[Path, FolderAssets] = {}

    def of(self, folder: Path) -> FolderAssets:
        if folder not in self._folders:
            self._folders[folder] = FolderAssets(self, folder)
        return self._folders[folder]

    def files(self) -> Iterator[Path]:
        """Those that have been used."""
        for assets in self._folders.values():
            yield from assets.files | assets.fonts.files()

    def add(self, name: str, image: Image) -> None:
        self.added[name] = image
        self.version += 1
        for assets in self._folders.values():
            assets.image_sizes.pop(name, None)


active_assets: ContextVar[FolderAssets | None] = ContextVar("active_assets", default=None)
"""Set only while a scene's code runs, so that `Entity.box` can learn an image's size."""
