"""Text as a person sees it."""

import re

_LINE_END = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
_WINDOW = 128


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(text)


def graphemes(text: str) -> list[str]:
    """The text as the characters that a person sees: a letter with its accents, a flag."""
    if text.isascii() and "\r\n" not in text:
        return list(text)
    import regex  # Plain English never pays for this import.

    # A window at a time, because the pattern takes quadratic time over a long row of flags.
    found: list[str] = []
    start, window = 0, _WINDOW
    while start + window < len(text):
        *whole, maybe_cut = regex.findall(r"\X", text[start : start + window])
        found += whole
        start, window = start + window - len(maybe_cut), _WINDOW if whole else window * 2
    return found + regex.findall(r"\X", text[start:])
