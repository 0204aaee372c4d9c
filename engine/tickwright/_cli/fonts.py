"""Say which fonts can draw each character of a text."""

import argparse
import io
import sys
import unicodedata
from pathlib import Path

from .._base.strings import graphemes
from .._project.folders import enclosing_game_folder
from .._text.fonts import Fonts, typefaces_of
from .._text.pieces import typeface_for
from .._text.properties import visible_part
from .._text.system import system_fonts, system_typeface_for
from .._text.typeface import FontFace
from .._text.typefaces import engine_typefaces

MAX_LISTED = 4
_WHERE_FROM = {
    "win32": "on Windows: add the language in Settings, or double-click a font's file",
    "darwin": "on macOS: download it in Font Book, or double-click a font's file",
}
_FROM_PACKAGES = "on Debian and Ubuntu: fonts-noto-core, fonts-noto-cjk, fonts-unifont"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="+", metavar="TEXT")


def run(options: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    fonts = Fonts(enclosing_game_folder(Path.cwd()) or Path.cwd())
    text = " ".join(options.text)
    for cluster in dict.fromkeys(graphemes(text)):
        codes = " ".join(f"U+{ord(code):04X}" for code in cluster)
        shown = cluster if cluster.isprintable() else " "
        print(f"{shown}  {codes} {unicodedata.name(cluster[0], '')}".rstrip())
        print(f"   {_verdict(cluster, fonts)}")
    if fonts.missing(text):
        print("Put a font that has what is missing in the game's fonts/ folder, or install one")
        print(f"({_WHERE_FROM.get(sys.platform, _FROM_PACKAGES)}).")
        return 1
    return 0


def _verdict(cluster: str, fonts: Fonts) -> str:
    if fonts.missing(cluster):
        return "no font has it: it is drawn as a box with its code point"
    own, needed = typefaces_of(fonts.chain(None)), visible_part(cluster)
    chosen = typeface_for(cluster, own) or (system_typeface_for(needed) if needed else None)
    if chosen is None:
        return "there is nothing to draw"

    def name(face: FontFace) -> str:
        source = "game" if face in own else "engine" if face in engine_typefaces() else "system"
        return f"{face.path.name} ({source})"

    faces = [*own, *engine_typefaces(), *(face for tier in system_fonts() for face in tier)]
    others = [name(face) for face in faces if face.path != chosen.path and face.covers(needed)]
    if len(others) > MAX_LISTED:
        others[MAX_LISTED:] = [f"and {len(others) - MAX_LISTED} more"]
    return f"drawn with {name(chosen)}" + (f"; also in {', '.join(others)}" if others else "")
