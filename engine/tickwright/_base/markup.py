"""The tags of `draw_text(..., markup=True)`."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from .cache import LruCache
from .colors import RGBA, rgba
from .strings import graphemes

IMAGE_MARK = "\ufffc"
"""The character that holds an image's place in a text."""
_TAG = r"\[\[|\[(/?(?:b|i)|/color|(?:color|image)=[^][\n]+)\]"


class Look(NamedTuple):
    bold: bool = False
    italic: bool = False
    color: RGBA | None = None
    image: str | None = None
    aspect: float = 0
    """The image's width over its height, once that is known."""


class Span(NamedTuple):
    start: int
    end: int
    look: Look


class Markup(NamedTuple):
    text: str
    """Without the tags."""
    spans: tuple[Span, ...]
    """They cover the text, in order."""
    images: tuple[str, ...]

    def letters(self, length: int) -> str:
        """The start of the text, without the marks of images."""
        spans = (span for span in self.spans if not span.look.image)
        return "".join(self.text[start : min(end, length)] for start, end, _ in spans)


def escape_markup(text: object) -> str:
    """The text in a form that `markup=True` shows as it is, whatever brackets it holds."""
    return str(text).replace("[", "[[")


def parse_markup(source: str) -> Markup:
    """Raises ValueError for an unknown colour. Anything else in brackets is plain text."""
    if found := _parsed.get(source):
        return found
    runs = [run for run in _runs(source) if run[0]]
    text, spans = "".join(part for part, _ in runs), list[Span]()
    for end, look in _ends(text, runs):
        start = spans[-1].end if spans else 0
        if end > start:
            joins = spans and spans[-1].look == look and not look.image
            spans.append(Span(spans.pop().start if joins else start, end, look))
    images = tuple(dict.fromkeys(span.look.image for span in spans if span.look.image))
    markup = Markup(text, tuple(spans), images)
    return _parsed.store(source, markup, 8 * len(source) + 300 * len(spans))


_parsed: LruCache[Markup] = LruCache(4 * 2**20)


def _ends(text: str, runs: list[tuple[str, Look]]) -> Iterator[tuple[int, Look]]:
    """A grapheme can't be drawn in parts, so all of it takes the look that it starts in."""
    may_cut = len(runs) > 1 and not text.isascii()
    bounds, end = list(accumulate(map(len, graphemes(text)))) if may_cut else [], 0
    for part, look in runs:
        end += len(part)
        is_free = not may_cut or IMAGE_MARK in text[end - 1 : end + 1]
        yield end if is_free else bounds[bisect_left(bounds, end)], look


def _runs(source: str) -> Iterator[tuple[str, Look]]:
    opened: dict[str, list[str]] = {"b": [], "i": [], "color": []}
    look, done = Look(), 0
    for match in re.finditer(_TAG, source):
        yield source[done : match.start()], look
        done = match.end()
        name, _, value = (match[1] or "").partition("=")
        if not name:
            yield "[", look
        elif name == "image":
            yield IMAGE_MARK, Look(image=value.strip())
        elif name in opened:
            opened[name].append(value.strip())
        elif opened[name[1:]]:
            opened[name[1:]].pop()
        else:
            yield match[0], look
        color = _color(opened["color"][-1]) if opened["color"] else None
        look = Look(bool(opened["b"]), bool(opened["i"]), color)
    yield source[done:], look


def _color(name: str) -> RGBA:
    try:
        return rgba(name)
    except ValueError as error:
        raise ValueError(f"In the tag [color={name}]: {error}") from None
