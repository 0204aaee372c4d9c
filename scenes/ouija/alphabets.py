"""Ranges of visible characters, from a table that tools/make_unicode_table.py pins."""

import difflib
import json
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any

from tickwright import UsageError


@cache
def _table() -> Any:
    return json.loads(Path(__file__).with_name("unicode.json").read_bytes())


class Alphabet:
    """The assigned, visible characters between two code points, both included, in order."""

    def __init__(self, first: int, last: int, name: str = "") -> None:
        self.first, self.last = sorted((first, last))
        self.name = name or f"U+{self.first:04X} to U+{self.last:04X}"
        self._runs = [
            range(max(start, self.first), min(end, self.last + 1))
            for start, end in _table()["visible"]
            if start <= self.last and end > self.first
        ]
        self._before = list(accumulate(map(len, self._runs), initial=0))

    def __len__(self) -> int:
        return self._before[-1]

    def __getitem__(self, index: int) -> str:
        run = bisect_right(self._before, index) - 1
        return chr(self._runs[run][index - self._before[run]])

    def __str__(self) -> str:
        return self.name

    def index(self, character: str) -> int | None:
        run = bisect_right(self._runs, ord(character), key=lambda run: run.start) - 1
        if run < 0 or ord(character) not in self._runs[run]:
            return None
        return self._before[run] + ord(character) - self._runs[run].start

    def sample(self, count: int) -> list[str]:
        """Up to that many, evenly spread."""
        count = min(count, len(self))
        return [self[(2 * place + 1) * len(self) // (2 * count)] for place in range(count)]


@cache
def blocks() -> tuple[Alphabet, ...]:
    return tuple(Alphabet(first, last, name) for name, first, last in _table()["blocks"])


def alphabet_for(words: Sequence[str]) -> Alphabet:
    """From a block's name, or from two characters or code points."""
    codes = [code for word in words if (code := _code_point(word)) is not None]
    alphabet = Alphabet(codes[0], codes[1]) if len(words) == len(codes) == 2 else _block(words)
    if not alphabet:
        raise UsageError(f"{alphabet.name} has no visible character.")
    return alphabet


def _code_point(word: str) -> int | None:
    # A keyboard may spell one character as a letter and its accent, or with an emoji's selector.
    for spelling in (word, unicodedata.normalize("NFC", word).rstrip("\ufe0e\ufe0f")):
        if len(spelling) == 1:
            return ord(spelling)
    if not (match := re.fullmatch(r"(?:U\+|0x)?([0-9A-F]+)", word, re.I)):
        return None
    return code if (code := int(match[1], 16)) <= 0x10FFFF else None


def _block(words: Sequence[str]) -> Alphabet:
    def plain(name: str) -> str:
        return " ".join(re.split(r"[\s_-]+", name.strip().lower()))

    wanted = plain(" ".join(words))
    by_name = {plain(block.name): block for block in blocks()}
    starting = [name for name in by_name if name.startswith(f"{wanted} ")]
    if wanted in by_name or starting:
        return by_name[wanted if wanted in by_name else starting[0]]
    names = [*by_name, *(name.split()[0] for name in by_name)]
    close = difflib.get_close_matches(wanted[:100], names, n=1, cutoff=0.75)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    raise UsageError(
        f"There is no Unicode block {' '.join(words)!r}.{hint} Give a block's name, or two "
        "characters, or two hex code points up to U+10FFFF."
    )
