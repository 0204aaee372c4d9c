"""Finding and opening the files that make up one map."""

import base64
import hashlib
import json
import os
import re
import struct
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..._assets.images import read_bitmap
from ..._base.colors import RGBA
from ..._frame.images import Bitmap
from ..._storage.files import decode_exactly
from .nodes import MapError, Node
from .tmx import declared_encoding, parse_xml

MAX_FILE_BYTES = 2**28
MAX_IMAGE_PIXELS = 2**27
_MAX_CROSS_SIDE = 128
_SCRIPT_START = re.compile(r'",\s*(?=\{)')
"""Where the JSON starts in a map that was saved as JavaScript."""


class Art(NamedTuple):
    """An image. If it can't be used, `problem` is the complaint for whoever needs its pixels."""

    bitmap: Bitmap | None
    transparent: RGBA | None = None
    problem: str = ""
    name: str = ""
    """What `engine.draw` calls it."""
    is_made: bool = False
    """Whether that is no file's name: it is embedded, or has a transparent colour."""

    @property
    def size(self) -> tuple[int, int]:
        return self.bitmap.size if self.bitmap else (0, 0)


class Files:
    """Remembers what was read: the paths for a replay, and a digest to tell maps apart."""

    def __init__(self, home: Path, game_folder: Path, is_strict: bool) -> None:
        self.home, self._game_folder, self.is_strict = home, game_folder, is_strict
        self.forgiven: dict[str, None] = {}
        """A remark on each file that the map does without."""
        self.paths: list[Path] = []
        self.digest = hashlib.blake2b(digest_size=8)
        self.in_json: set[Path] = set()
        self._documents: dict[Path, Node] = {}
        self._images: dict[Path, Bitmap] = {}
        self._crosses: dict[tuple[int, int], Art] = {}

    @property
    def nbytes(self) -> int:
        """Of the images."""
        return sum(bitmap.nbytes for bitmap in self._images.values())

    def named(self) -> list[Path]:
        """The files that properties name, if they exist."""
        paths = (path for node in self._documents.values() for path in node.named_files())
        return [path for path in dict.fromkeys(paths) if os.path.isfile(path)]

    def forgive(self, problem: object, outcome: str) -> None:
        """For a file that can't be used, but that Tiled would do without."""
        if self.is_strict:
            raise MapError(str(problem)) from None
        self.forgiven[f"{problem} {outcome}"] = None

    def stand_in(self, problem: object, size: tuple[int, int]) -> Art:
        """For a tile's picture: a red cross, as Tiled shows it."""
        import numpy

        self.forgive(problem, "A cross stands in for it.")
        if size not in self._crosses:
            width, height = (min(side or 16, _MAX_CROSS_SIDE) for side in size)
            pixels = numpy.full((height, width, 4), (255, 0, 0, 255), numpy.uint8)
            pixels[1:-1, 1:-1] = 0, 0, 0, 128
            xs, ys = (
                numpy.linspace(0.5, side - 0.5, max(width, height), dtype=int)
                for side in (width, height)
            )
            pixels[ys, xs] = pixels[ys, xs[::-1]] = pixels[0, 0]
            bitmap = Bitmap("", (width, height), pixels.tobytes())
            self._crosses[size] = _made(bitmap, None)
        return self._crosses[size]

    def document(self, path: Path, kind: str) -> Node:
        if path not in self._documents:
            text = _decoded(self._read(path), path).lstrip()
            # An editor that changes the line ends has not changed the map.
            self.digest.update("".join(text.split("\r")).encode())
            self._documents[path] = _parsed(text, path, kind)
            if not text.startswith("<"):
                self.in_json.add(path)
        node = self._documents[path]
        if (found := node.text("type", kind)) != kind:
            raise node.error(f"It is not a Tiled {kind}: it holds a {found[:40]!r}.")
        return node

    def find(self, node: Node, key: str, what: str) -> Path:
        name = node.text(key).replace("\\", "/")
        for form in (name, *(unicodedata.normalize(form, name) for form in ("NFC", "NFD"))):
            path = Path(os.path.normpath(node.file.parent / form))
            if os.path.isfile(path):
                return path
        raise node.error(f"The {what} {name!r} is missing: there is no file {path}.")

    def art(self, node: Node) -> Art:
        transparent = node.color("transparentcolor")
        try:
            if node.text("imagedata"):
                return _made(_image(_embedded(node), "", node), transparent)
            if not node.text("image"):
                return Art(None)
            path = self.find(node, "image", "image")
            if path not in self._images:
                data = self._read(path)
                self.digest.update(data)
                self._images[path] = _image(data, path.name, node)
            if transparent:
                return _made(self._images[path], transparent)
            return Art(self._images[path], name=self._name(path))
        except MapError as error:
            return Art(None, None, str(error))

    def _name(self, path: Path) -> str:
        """From the game's folder."""
        name = path.as_posix()
        with suppress(ValueError):  # On another drive, there is no way from there.
            name = Path(os.path.relpath(path, self._game_folder)).as_posix()
        return name

    def _read(self, path: Path) -> bytes:
        try:
            if path.exists() and not path.is_file():
                raise MapError(f"{path}: It is not a file.")
            if path.stat().st_size > MAX_FILE_BYTES:
                raise MapError(f"{path}: It is larger than {MAX_FILE_BYTES >> 20} MB.")
            self.paths.append(path)
            return path.read_bytes()
        except OSError as error:
            raise MapError(f"{path}: It can't be read: {error.strerror}.") from None


def _made(bitmap: Bitmap, transparent: RGBA | None) -> Art:
    without = f" without {bytes(transparent[:3]).hex()}" if transparent else ""
    return Art(bitmap, transparent, "", f"<tiles {bitmap.content_key}{without}>", True)


def _decoded(data: bytes, path: Path) -> str:
    try:
        return decode_exactly(data, declared_encoding(data)).lstrip("\ufeff")
    except OSError as error:
        raise MapError(f"{path}: {error.strerror}.") from None


def _parsed(text: str, path: Path, kind: str) -> Node:
    if text.startswith("<"):
        return Node(parse_xml(text, path), path)
    if text.startswith("(function") and (start := _SCRIPT_START.search(text)):
        text = text[start.end() :].rstrip().removesuffix(";").removesuffix(")")
    if not text.startswith("{"):
        found = "neither XML nor a JSON object" if text else "empty"
        raise MapError(f"{path}: It is not a Tiled {kind}: it is {found}.")
    try:
        values = json.loads(text)
    except ValueError as error:
        raise MapError(f"{path}: Its JSON is damaged: {error}.") from None
    return Node(values, path)


def _embedded(node: Node) -> bytes:
    try:
        return base64.b64decode(node.text("imagedata"))
    except ValueError:
        raise node.error("The base64 of its embedded image is damaged.") from None


def _image(data: bytes, name: str, node: Node) -> Bitmap:
    if data.startswith(b"\x89PNG") and len(data) >= 24:
        width, height = struct.unpack_from(">II", data, 16)
        if width * height > MAX_IMAGE_PIXELS:
            raise node.error(f"The image {name!r} is too large: {width}x{height} pixels.")
    try:
        return read_bitmap(data, name)
    except ValueError as error:
        raise node.error(f"The image {name!r} is damaged, or is not a picture: {error}") from None
