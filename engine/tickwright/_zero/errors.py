"""Errors that say where in the program they are."""

import os
import sys
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from types import CodeType, FrameType
from typing import NoReturn

_LIBRARY = os.path.dirname(os.path.dirname(__file__)) + os.sep


def place_of(code: CodeType, line: int = 0) -> str:
    return f"{os.path.basename(code.co_filename)}, line {line or code.co_firstlineno}"


def here() -> str:
    """The line of the program that is running."""
    frame: FrameType = sys._getframe()
    while frame.f_back and frame.f_code.co_filename.startswith((_LIBRARY, "<")):
        frame = frame.f_back
    return place_of(frame.f_code, frame.f_lineno)


def unknown(what: str, name: object, choices: Iterable[str], place: str = "") -> str:
    folded = {choice.casefold(): choice for choice in sorted(choices)}
    matches = get_close_matches(str(name)[:200].casefold(), folded, n=1)
    hint = f" Did you mean {folded[matches[0]]!r}?" if matches else ""
    return f"{place or here()}: There is no {what} {name!r}.{hint}"


def unsupported(name: str, advice: str) -> Callable[..., NoReturn]:
    """A function that refuses when it is called, so that importing it does no harm."""

    def refuse(*args: object, **options: object) -> NoReturn:
        raise NotImplementedError(f"{here()}: Tickwright can't run {name}. {advice}")

    return refuse
