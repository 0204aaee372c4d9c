"""What Unicode says of a character. From `regex`, whose tables are newer than Python's."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

# The scripts that have shaping rules of their own, and those that a run of Latin must end at.
_SCRIPTS = """Latn Grek Cyrl Arab Hebr Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Thai Laoo Tibt
Mymr Khmr Hang Ethi Armn Geor Syrc Thaa Nkoo Mong Mand Samr Adlm Rohg Phag Mani Sogd Bali Java Sund
Batk Bugi Cham Lana Tavt Tale Talu Lepc Limb Mtei Saur Sylo Cakm Brah Khar Kthi Shrd Takr Gran Tirh
Newa Sidd Modi Khoj Sind Ahom Tglg Hano Buhd Tagb Rjng Kali Plrd Bhks Marc Gonm Gong Dogr Soyo Zanb"""
_BIDI_CLASSES = "R AL EN AN ES ET CS NSM BN WS S L"


class Traits(NamedTuple):
    script: str
    """An ISO 15924 tag; empty for what belongs to its neighbours' script, and for simple scripts."""
    bidi: str
    is_space: bool
    is_ignorable: bool
    is_unprintable: bool
    is_wide: bool
    is_cursive: bool
    is_emoji: bool


@cache
def _patterns() -> list[Any]:
    import regex

    def named(property: str, values: str) -> str:
        return "|".join(rf"(?P<{value}>\p{{{property}={value}}})" for value in values.split())

    sources = (
        named("Script", _SCRIPTS),
        named("Bidi_Class", _BIDI_CLASSES),
        r"[\p{Zs}\t]",
        r"\p{Default_Ignorable_Code_Point}",
        r"[\p{Cc}\p{Cs}]",
        r"[\p{East_Asian_Width=W}\p{East_Asian_Width=F}]",
        r"[\p{Joining_Type=D}\p{Joining_Type=R}\p{Joining_Type=C}]",
        r"\p{Emoji_Presentation}",
    )
    return [regex.compile(source) for source in sources]


@lru_cache(maxsize=8192)
def traits(character: str) -> Traits:
    script, bidi, *flags = (pattern.match(character) for pattern in _patterns())
    return Traits(
        script.lastgroup if script else "", bidi.lastgroup if bidi else "ON", *map(bool, flags)
    )


def visible_part(cluster: str) -> str:
    """The code points that need a glyph."""
    return "".join(character for character in cluster if not traits(character).is_ignorable)


def cell_width(character: str) -> float:
    """In ems, for a glyph from a system font, whose own width must not move anything."""
    code = ord(character)
    if 0x12000 <= code < 0x12550:  # Cuneiform signs are long.
        return 1.6
    if traits(character).is_cursive:
        return 0.65
    return 1.0 if traits(character).is_wide or code > 0xFFFF else 0.8
