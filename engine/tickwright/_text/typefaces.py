"""Opening font files, and the engine's own set of them."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from .typeface import Typeface

OUTLINE_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
FONT_SUFFIXES = (
    *OUTLINE_SUFFIXES,
    *(".fnt", ".woff", ".woff2", ".pfb", ".pfa", ".t1", ".bdf", ".pcf", ".pcf.gz", ".fon", ".otb"),
)
FORMATS = (
    "TrueType and OpenType (TTF, OTF, TTC), WOFF and WOFF2, BMFont as text or XML, "
    "Type 1, BDF, PCF and FON"
)
_BMFONT = re.compile(rb"\W*(?:info\s|common\s|\?xml|font[\s>]|--)")


def open_typeface(path: Path) -> Typeface:
    """By its content. Raises ValueError if it can't be used."""
    from .outline_fonts import OutlineTypeface

    try:
        data = path.read_bytes()
        if data.startswith(b"BMF"):
            raise ValueError("it is a binary BMFont file, so export it again as text or XML")
        if _BMFONT.match(data[:200].replace(b"\0", b"")):
            from .bmfont import BMFont

            return BMFont(path, data)
        if (face := OutlineTypeface(path, data)).is_drawable():
            face.read_style()
            return face
        from .sdl_fonts import SdlTypeface

        return SdlTypeface(path, data)
    except ImportError:
        why = "it would need pygame-ce, which can't be imported"
    except (OSError, ValueError) as error:
        why = str(error).rstrip(".")
    problem = f"can't be used: {why}" if why else "is damaged, or is not a font"
    raise ValueError(f"The font {path} {problem}. These formats can be read: {FORMATS}.")


def noto_files() -> list[Path]:
    """Noto Sans first, and the emoji last."""
    import manimgx_fonts

    files = Path(manimgx_fonts.__file__).parent.glob("*.ttf")
    upright = (file for file in files if "Italic" not in file.name)
    return sorted(upright, key=lambda f: ("Emoji" in f.name, "Sans[" not in f.name, f.name))


@cache
def engine_typefaces() -> list[Typeface]:
    from .outline_fonts import OutlineTypeface

    return [OutlineTypeface(file) for file in noto_files()]


@cache
def mono_typeface() -> Typeface:
    import fontpkg_jetbrains_mono

    return _packaged(fontpkg_jetbrains_mono.ROOT / "files/JetBrainsMono[wght].ttf")


@cache
def _packaged(path: Path) -> Typeface:
    from .outline_fonts import OutlineTypeface

    # JetBrains Mono would draw -> and != as single signs.
    face = OutlineTypeface(path, features={"calt": False} if "Mono" in path.name else None)
    face.is_italic = "Italic" in path.name
    return face


@lru_cache(maxsize=256)
def styles_of(
    face: Typeface, own: tuple[Typeface, ...], bold: bool, italic: bool
) -> Sequence[Typeface]:
    """The face in that style: from another file of its family if there is one, then from itself."""
    if not (bold or italic):
        return [face]
    sources = [face]
    if relative := _relative(face, own, bold, italic):
        sources.insert(0, relative)
    styles = []
    for source in sources:
        add_bold = bold and source.is_bold == face.is_bold
        add_slant = italic and not source.is_italic
        styles.append(source.styled(add_bold, add_slant) if add_bold or add_slant else source)
    return styles


def _relative(
    face: Typeface, own: tuple[Typeface, ...], bold: bool, italic: bool
) -> Typeface | None:
    if not face.family:
        file = face.path.with_name(face.path.name.replace("[wght]", "-Italic[wght]"))
        return _packaged(file) if italic and file != face.path and file.is_file() else None
    bold, italic = bold or face.is_bold, italic or face.is_italic
    family = {(o.is_bold, o.is_italic): o for o in (*own[::-1], face) if o.family == face.family}
    # A true italic made bolder looks better than a true bold made to slant.
    choices = (bold, italic), (face.is_bold, italic), (bold, face.is_italic)
    found = (family.get(style) for style in choices)
    return next((other for other in found if other and other is not face), None)
