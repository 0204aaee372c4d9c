"""What the Plotter asks, and which answers it takes."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from tickwright import graphemes

from .board import HEIGHT, WIDTH

INTRODUCTION = f"This program plots a series of characters on a {WIDTH}x{HEIGHT} grid."


class Prompt(NamedTuple):
    text: str
    validate: Callable[[str], str | None]


def check_character(answer: str) -> str | None:
    categories = {unicodedata.category(code) for code in answer}
    # A joiner may be part of an emoji, but is nothing to see by itself.
    is_control = categories & {"Cc", "Cs", "Zl", "Zp"} or categories == {"Cf"}
    if is_control or len(graphemes(answer)) != 1:
        return "Error: input was not a single character.  Please try again."
    return None


def number_in(answer: str) -> int:
    return int(Decimal(answer.strip()))  # int() alone refuses thousands of leading zeros.


def _position(axis: str, most: int) -> Prompt:
    def check(answer: str) -> str | None:
        if not re.fullmatch(r"[+-]?\d+", answer.strip()):
            return "Error: input was not an integer. Please try again."
        if not 1 <= Decimal(answer.strip()) <= most:
            return f"Error: input was not between 1 and {most}. Please try again."
        return None

    return Prompt(f"Enter the {axis} position for this character (1 - {most}): ", check)


BACKGROUND = Prompt("Enter the board's background character: ", check_character)
CHARACTER = Prompt(
    "Enter a character to display (or nothing to stop): ",
    lambda answer: check_character(answer) if answer else None,
)
X, Y = _position("x", WIDTH), _position("y", HEIGHT)
