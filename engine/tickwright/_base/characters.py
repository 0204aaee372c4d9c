"""What Unicode says of a character, from a table that is the same on every Python and platform.

tools/make_character_table.py writes it.
"""

import json
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple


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
    clustering: str
    """A letter for its part in a grapheme."""


@cache
def _runs() -> tuple[list[int], list[Traits]]:
    """Where each run of like characters ends, and what they are like."""
    table = json.loads(Path(__file__).with_suffix(".json").read_bytes())
    kinds = [Traits(*each) for each in table["traits"]]
    return list(accumulate(table["lengths"])), [kinds[number] for number in table["runs"]]


@lru_cache(maxsize=8192)
def traits(character: str) -> Traits:
    ends, kinds = _runs()
    return kinds[bisect_right(ends, ord(character))]
