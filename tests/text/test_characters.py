import random
from collections import defaultdict

import regex

from tickwright._base.characters import traits
from tickwright._base.strings import graphemes


def test_graphemes_are_those_of_the_regex_package():
    by_part = defaultdict(list)
    for code in (
        *range(0x1200),
        *range(0x1C00, 0x2100),
        *range(0xAC00, 0xAC40),
        *range(0x1F1E0, 0x1F480),
    ):
        by_part[traits(chr(code)).clustering].append(chr(code))
    assert len(by_part) == 19
    chance, groups = random.Random(1), list(by_part.values())
    for _ in range(5000):
        few = chance.sample(groups, 4)
        text = "".join(chance.choice(chance.choice(few)) for _ in range(8))
        assert graphemes(text) == regex.findall(r"\X", text), ascii(text)


def test_the_table_reaches_both_ends_of_unicode():
    assert traits("\0").is_unprintable
    assert traits("א")[:2] == ("Hebr", "R")
    assert traits("😀").is_emoji
    assert traits("\U0010ffff").script == ""
