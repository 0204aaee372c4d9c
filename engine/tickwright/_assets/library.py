"""A game's assets: what the core asks about, and what the renderer draws from."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pygame import Surface

from .._frame.calls import SoundFile
from .._text.fonts import Fonts
from .._text.layout import Layout
from .images import DOT, IMAGE_SUFFIXES, Image, dot, find_asset, load_image, split_part_name

SOUND_SUFFIXES = (".wav", ".ogg", ".mp3", ".flac", ".opus")
_SOUND_MARKS = (b"RIFF", b"OggS", b"ID3", b"\xff", b"fLaC")


class Library:
    """What names stood for when a picture was drawn, so that an old frame stays true."""

    def __init__(
        self, folder: Path, fonts: Fonts, loaded: dict[str, Image], added: dict[str, Image]
    ) -> None:
        self.folder, self.fonts, self.loaded, self.added = folder, fonts, loaded, added

    def image(self, name: str) -> Image:
        image = self.added.get(name) or self.loaded.get(name)
        if image is None:
            image = self.loaded[name] = self._load(name)
        return image

    def _load(self, name: str) -> Image:
        if name == DOT:
            return dot()
        if part := split_part_name(name):
            return self.image(part[0]).part(name, part[1])
        return load_image(
            find_asset(self.folder, name, "image", IMAGE_SUFFIXES, tuple(self.added)), name
        )


class FolderAssets:
    """The assets of one folder in one game."""

    def __init__(self, game: GameAssets, folder: Path) -> None:
        self._game = game
        self.folder = folder
        self.library = Library(folder, Fonts(folder), {}, game.added)
        self.image_sizes: dict[str, tuple[int, int]] = {}
        self.other_files: set[Path] = set()
        self._sounds: dict[str, SoundFile] = {}

    def image_size(self, name: str) -> tuple[int, int]:
        if name not in self.image_sizes:
            self.image_sizes[name] = self.library.image(name).size
        return self.image_sizes[name]

    def find(self, name: str, what: str, suffixes: tuple[str, ...]) -> Path:
        path = find_asset(self.folder, os.fspath(name), what, suffixes)
        self.note_file(path)
        return path

    def note_file(self, path: Path) -> None:
        self.other_files.add(Path(os.path.abspath(path)))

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

    def check_font(self, font: str | None) -> None:
        self.library.fonts.chain(font)

    def lay_out(
        self,
        text: str,
        size: float,
        width: float | None,
        bold: bool,
        font: str | None,
        pitch: float | None = None,
    ) -> Layout:
        return self.library.fonts.lay_out(text, size, width, bold, font, pitch)

    def missing_glyphs(self, text: str) -> str:
        return self.library.fonts.missing(text)

    def add_image(self, name: str, surface: Any) -> None:
        if not isinstance(name, str) or not isinstance(surface, Surface):
            raise TypeError(f"add_image takes a name and a Surface, not {name!r} and {surface!r}.")
        if 0 in surface.size:
            raise ValueError(f"The surface for {name!r} has no pixels: it is {surface.size}.")
        self._game.add(name, Image(surface))

    def __reduce__(self) -> tuple[Any, ...]:
        # A copied or pickled entity leaves its game's pixels behind, and finds them again in play.
        return type(None), ()


class GameAssets:
    def __init__(self) -> None:
        self.added: dict[str, Image] = {}
        self._folders: dict[Path, FolderAssets] = {}

    def of(self, folder: Path) -> FolderAssets:
        if folder not in self._folders:
            self._folders[folder] = FolderAssets(self, folder)
        return self._folders[folder]

    def files(self) -> Iterator[Path]:
        """Those that have been used."""
        for assets in self._folders.values():
            yield from filter(None, (image.path for image in assets.library.loaded.values()))
            yield from assets.library.fonts.files() | assets.other_files

    def add(self, name: str, image: Image) -> None:
        self.added = {**self.added, name: image}
        for assets in self._folders.values():
            old = assets.library
            assets.library = Library(old.folder, old.fonts, old.loaded, self.added)
            assets.image_sizes[name] = image.size
