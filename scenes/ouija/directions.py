"""Which way the characters of a row run."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby

_IS_RIGHT_TO_LEFT = {"L": False, "R": True, "AL": True}


def columns_for(row: Sequence[str], width: int, script: Sequence[str]) -> list[int]:
    """Each character's column. Marks and signs follow their neighbours, or else the `script`."""
    own = [_IS_RIGHT_TO_LEFT.get(unicodedata.bidirectional(c)) for c in (*row, *script)]
    row_is_rtl = is_rtl = next((way for way in own if way is not None), False)
    ways = [is_rtl := is_rtl if way is None else way for way in own[: len(row)]]
    places: list[int] = []
    for way, run in groupby(ways):
        span = range(len(places), len(places) + len(list(run)))
        places += span if way == row_is_rtl else reversed(span)
    return [width - 1 - place if row_is_rtl else place for place in places]
