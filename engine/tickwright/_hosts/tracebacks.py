"""Showing an error from the game's first line on: the engine's loop is the same every time."""

import dis
import importlib
import traceback
from types import TracebackType
from typing import TypeVar

from .._project.folders import is_library_file

E = TypeVar("E", bound=BaseException)
_IMPORTLIB = importlib.__file__


def is_game_file(file: str) -> bool:
    return not is_library_file(file) and not file.startswith(("<", _IMPORTLIB))


def trimmed(error: E) -> E:
    """An error that the engine raised on purpose keeps none of its frames, and a bug in it all."""
    links: list[TracebackType] = []
    link = error.__traceback__
    while link:
        links.append(link)
        link = link.tb_next
    own = next((link for link in links if is_game_file(link.tb_frame.f_code.co_filename)), None)
    if own or isinstance(error, SyntaxError) or (links and _is_raise(links[-1])):
        error.__traceback__ = own
    return error


def print_game_error(error: BaseException) -> None:
    traceback.print_exception(trimmed(error))


def _is_raise(link: TracebackType) -> bool:
    return dis.opname[link.tb_frame.f_code.co_code[link.tb_lasti]] == "RAISE_VARARGS"
