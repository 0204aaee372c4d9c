"""Numbers as the original game reads and prints them."""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal

_INTEGER = re.compile(r"([+-]?)(\d+)")
_DECIMAL = re.compile(r"([+-]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?)[fFdD]?")
_HEX = re.compile(
    r"([+-]?0x(?:[0-9a-f]+(?:\.[0-9a-f]*)?|\.[0-9a-f]+)p[+-]?[0-9]+)[fd]?", re.I | re.A
)
_WORD = re.compile(r"[+-]?(?:NaN|Infinity)")
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")
_PADDING = "".join(map(chr, range(33))) + "\xa0"
_WIDE_ENOUGH = Context(prec=400, rounding=ROUND_HALF_UP)


def parse_integer(text: str) -> int:
    """Raises ValueError with the words that follow the text in a message."""
    match = _INTEGER.fullmatch(text.strip())
    if match is None:
        raise ValueError("is not a whole number")
    digits = match[2].lstrip("0") or "0"
    if len(digits) > 100 or not -(2**31) <= (number := int(match[1] + digits)) < 2**31:
        raise ValueError("does not fit in 32 bits")
    return number


def parse_value(text: str) -> float:
    """What `Double.parseDouble` reads, and a decimal comma."""
    text = text.strip(_PADDING)
    if _MAYBE_THOUSANDS.fullmatch(text):
        raise ValueError(f"could be {text.replace(',', '')} or {text.replace(',', '.')}; write one")
    if match := _DECIMAL.fullmatch(text):
        return float(match[1].replace(",", "."))
    if match := _HEX.fullmatch(text):
        try:
            return float.fromhex(match[1])
        except OverflowError:
            return -math.inf if text.startswith("-") else math.inf
    if _WORD.fullmatch(text):
        return float(text)
    raise ValueError("is not a number")


def format_value(value: float, decimals: int | None = None) -> str:
    """Rounded half up from the shortest decimal form; with no `decimals`, that form itself."""
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    if decimals is None:
        return repr(value)
    return f"{Decimal(repr(value)).quantize(Decimal(f'1e-{decimals}'), context=_WIDE_ENOUGH):f}"
