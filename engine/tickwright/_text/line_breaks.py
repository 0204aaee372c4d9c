"""Where a line may end, by Unicode's line breaking algorithm.

uniseg takes 0.1 ms a character. So it is asked only about the few graphemes round one place, each
replaced by a stand-in of its class so that answers can be kept, and never about plain ASCII.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

_BEFORE, _AFTER = 3, 2
_ASCII_BREAK = re.compile(r".*[^([{] \0(?:[^]!),./:;?}]|[.,:;][0-9]).*|.*\S[-/]\0[A-Za-z].*")
"""After spaces, a hyphen or a slash. The place in question is marked with a zero."""
_stand_ins: dict[tuple[object, ...], str] = {}
"""One for each class of character, of which there are a few hundred."""


def may_break(clusters: Sequence[str], index: int) -> bool:
    """Whether a line may start with the grapheme at that index."""
    if clusters[index] == " " or clusters[index - 1] == "\xad":  # No hyphen would be drawn.
        return False
    end = index
    while end and clusters[end - 1] == " ":
        end -= 1
    before = [*clusters[max(0, end - _BEFORE) : end], *([" "] if end < index else [])]
    after = clusters[index : index + _AFTER]
    if (context := "".join((*before, "\0", *after))).isascii():
        return bool(_ASCII_BREAK.fullmatch(context.replace("\t", " ")))
    return _breaks_at("".join(_stand_in(each[0]) for each in (*before, *after)), len(before))


def cannot_start_line(cluster: str) -> bool:
    """For a word too long for a line, which has to be cut somewhere."""
    return cluster[0] in ".,:;!?…。、，．：；！？،؛؟।" or unicodedata.category(cluster[0]) in (
        "Pe",
        "Pf",
    )


@lru_cache(maxsize=8192)
def _stand_in(character: str) -> str:
    from uniseg.linebreak import LB, line_break  # type: ignore[import-untyped]

    kind = line_break(character)
    if kind is LB.RI:  # A whole flag, which breaks as an ideograph does.
        return "一"
    key = kind, unicodedata.category(character), unicodedata.east_asian_width(character)
    return _stand_ins.setdefault((*key, character in "\u2010\u25cc"), character)


@lru_cache(maxsize=16384)
def _breaks_at(text: str, index: int) -> bool:
    from uniseg.linebreak import line_break_boundaries

    return index in line_break_boundaries(text)
