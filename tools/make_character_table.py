"""Write the engine's table of Unicode properties, from the `regex` package's.

Layout reaches replays, so a character that a release has measured must keep its properties.
"""

import json
import sys
from importlib.metadata import version
from itertools import groupby
from pathlib import Path

import regex

TABLE = Path(__file__).resolve().parents[1] / "engine" / "tickwright" / "_base" / "characters.json"
EVERY_CHARACTER = "".join(map(chr, range(sys.maxunicode + 1)))
# The scripts that have shaping rules of their own, and those that a run of Latin must end at.
SCRIPTS = """Latn Grek Cyrl Arab Hebr Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Thai Laoo Tibt
Mymr Khmr Hang Ethi Armn Geor Syrc Thaa Nkoo Mong Mand Samr Adlm Rohg Phag Mani Sogd Bali Java Sund
Batk Bugi Cham Lana Tavt Tale Talu Lepc Limb Mtei Saur Sylo Cakm Brah Khar Kthi Shrd Takr Gran Tirh
Newa Sidd Modi Khoj Sind Ahom Tglg Hano Buhd Tagb Rjng Kali Plrd Bhks Marc Gonm Gong Dogr Soyo Zanb"""
BIDI_CLASSES = "R AL EN AN ES ET CS NSM BN WS S L"
CLUSTERING = {
    "r": r"\r",
    "n": r"\n",
    "c": r"\p{GCB=Control}",
    "z": r"\p{GCB=ZWJ}",
    "k": r"[\p{InCB=Linker}&&\p{GCB=Extend}]",
    "j": r"\p{InCB=Linker}",
    "e": r"\p{InCB=Extend}",
    "x": r"\p{GCB=Extend}",
    "m": r"\p{GCB=SpacingMark}",
    "p": r"\p{GCB=Prepend}",
    "f": r"\p{GCB=Regional_Indicator}",
    "L": r"\p{GCB=L}",
    "V": r"\p{GCB=V}",
    "T": r"\p{GCB=T}",
    "A": r"\p{GCB=LV}",
    "B": r"\p{GCB=LVT}",
    "C": r"\p{InCB=Consonant}",
    "P": r"\p{Extended_Pictographic}",
}
"""The letters that `_base/strings.py` finds graphemes by."""
FLAGS = (
    r"[\p{Zs}\t]",
    r"\p{Default_Ignorable_Code_Point}",
    r"[\p{Cc}\p{Cs}]",
    r"[\p{East_Asian_Width=W}\p{East_Asian_Width=F}]",
    r"[\p{Joining_Type=D}\p{Joining_Type=R}\p{Joining_Type=C}]",
    r"\p{Emoji_Presentation}",
)


def column(patterns: dict[object, str], default: object) -> list[object]:
    """For each character, the first value whose pattern it matches."""
    values = [default] * len(EVERY_CHARACTER)
    for value, pattern in reversed(patterns.items()):
        for run in regex.finditer(f"(?V1){pattern}+", EVERY_CHARACTER):
            values[run.start() : run.end()] = [value] * len(run[0])
    return values


def main() -> None:
    columns = [
        column({name: rf"\p{{Script={name}}}" for name in SCRIPTS.split()}, ""),
        column({name: rf"\p{{Bidi_Class={name}}}" for name in BIDI_CLASSES.split()}, "ON"),
        *(column({True: pattern}, False) for pattern in FLAGS),
        column(dict(CLUSTERING.items()), "o"),
    ]
    runs = [(traits, len(list(run))) for traits, run in groupby(zip(*columns, strict=True))]
    numbers = {traits: n for n, traits in enumerate(dict.fromkeys(traits for traits, _ in runs))}
    table = {
        "source": "Derived from the Unicode Character Database, © Unicode, Inc., "
        f"as regex {version('regex')} has it",
        "traits": list(numbers),
        "lengths": [length for _, length in runs],
        "runs": [numbers[traits] for traits, _ in runs],
    }
    TABLE.write_text(json.dumps(table, separators=(",", ":")) + "\n", newline="\n")


if __name__ == "__main__":
    main()
