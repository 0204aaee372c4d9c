"""The files that maps, sprite sheets and fonts name in their turn."""

import html
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from .._assets.finding import IMAGE_SUFFIXES
from .._kit.sheets.frames import SHEET_ERRORS, SheetFile
from .._kit.tiled.document import Document
from .._storage.files import decode, read_bytes
from .._text.bmfont import BMFont
from .._text.typefaces import open_typeface

TILED_SUFFIXES = (".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".world")
DATA_SUFFIXES = (".json", ".xml")
_TILED_MARKS = re.compile(r'"tilewidth"|\btilewidth=|"template"|<template')
_QUOTED = re.compile(r'"((?:[^"\\\n]|\\.)*)"')


def with_references(files: Iterable[Path]) -> list[Path]:
    """The files, and all that they lead to."""
    found = list(dict.fromkeys(files))
    known = set(found)
    for file in found:  # It grows meanwhile.
        sharper = (
            [file.with_stem(f"{file.stem}@2x")] if file.suffix.lower() in IMAGE_SUFFIXES else []
        )
        for other in (*needed_by(file), *_mentioned_in(file), *sharper):
            if (other := Path(os.path.normpath(other))) not in known and other.is_file():
                known.add(other)
                found.append(other)
    return sorted(found)


def needed_by(file: Path) -> Sequence[Path]:
    """What the engine opens along with it. A damaged file may be unused, so it is no error here."""
    suffix = file.suffix.lower()
    if suffix == ".fnt":
        with suppress(ValueError, OSError):
            return font.pages if isinstance(font := open_typeface(file), BMFont) else []
    if suffix == ".json":
        with suppress(*SHEET_ERRORS):
            return SheetFile(file).files()
    if suffix in (".tmx", ".tmj") or (suffix in DATA_SUFFIXES and _tiled_text(file)):
        with suppress(ValueError, OSError):
            return Document(file).paths
    return []


def _tiled_text(file: Path) -> str:
    suffix = file.suffix.lower()
    if suffix in TILED_SUFFIXES + DATA_SUFFIXES:
        with suppress(OSError, ValueError):
            text = decode(read_bytes(file))
            return text if suffix in TILED_SUFFIXES or _TILED_MARKS.search(text) else ""
    return ""


def _mentioned_in(file: Path) -> Iterator[Path]:
    """Each value in one of Tiled's files that is a file's name, as a door's next map or a tune is."""
    text = _tiled_text(file)
    is_xml = text.lstrip().startswith("<")
    for value in dict.fromkeys(_QUOTED.findall(text)):
        if "." in value and len(value) < 1000:
            with suppress(ValueError):
                name = html.unescape(value) if is_xml else json.loads(f'"{value}"')
                path = file.parent / name.replace("\\", "/")
                if not os.path.isabs(name) and os.path.isfile(path):
                    yield path
