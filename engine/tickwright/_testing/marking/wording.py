"""Why a test failed, in words for the student."""

import os
import re
import reprlib
import traceback
from pathlib import Path

import pytest

from ..._base.errors import UsageError
from ..._base.game_code import is_game_file, is_library_file

MAX_LENGTH = 1500
_OPPOSITES = {
    "==": "is not equal to",
    "!=": "is equal to",
    "in": "is not in",
    "not in": "is in",
    "is": "is not",
    "is not": "is",
    "<": "is not less than",
    "<=": "is more than",
    ">": "is not more than",
    ">=": "is less than",
}


def comparison(operator: str, left: object, right: object) -> str:
    shown = reprlib.Repr()
    shown.maxstring = shown.maxother = 200
    shown.maxlist = shown.maxtuple = shown.maxset = shown.maxdict = 12
    return f"{shown.repr(left)} {_OPPOSITES.get(operator, 'fails')} {shown.repr(right)}."


def is_loading(error: BaseException) -> bool:
    """Whether it came from reading or importing the student's file."""
    frames = traceback.extract_tb(error.__traceback__)
    return any(f.name in ("find_scene", "spec_for") and is_library_file(f.filename) for f in frames)


def explain(error: BaseException, root: Path, compared: str = "") -> str:
    """`root` is the student's folder, and `compared` tells of the comparison that failed last."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if Path(frame.filename).is_relative_to(root)]
    if isinstance(error, SyntaxError):
        where = _line(error.filename, error.lineno, error.text)
        return f"Python can't read {where}\n{type(error).__name__}: {error.msg}"
    if isinstance(error, UsageError):
        if not (missing := re.match(r"There is no file '(.*?)'\.", str(error))):
            return f"The game could not be loaded. {error}"
        others = ", ".join(sorted(file.name for file in root.glob("*.py"))) or "no Python file"
        return f"{os.path.basename(missing[1])} is missing. The folder holds {others}."
    if isinstance(error, pytest.FixtureLookupError):
        return f"The test asks for a fixture {error.argname!r}, and there is none."
    told = "".join(traceback.format_exception_only(error)).strip()
    told = told.removeprefix(f"{type(error).__module__}.")
    if theirs:
        where = _line(theirs[-1].filename, theirs[-1].lineno, theirs[-1].line)
        if isinstance(error, SystemExit):
            return f"The game ended itself, at {where}"
        if isinstance(error, RuntimeError) and "never ends" in str(error):
            return f"Timed out: the game did not finish a tick. It was stuck at {where}\n{error}"
        return f"The game crashed {'while loading ' if is_loading(error) else ''}at {where}\n{told}"
    check = next((frame.line for frame in reversed(frames) if is_game_file(frame.filename)), "")
    if isinstance(error, AssertionError):
        message, *details = re.split(r"(?:^|\n)assert ", str(error), maxsplit=1)
        found = compared or "".join(details)
        lines = [
            message or f"This check failed:\n    {check}",
            f"It found: {found}" if found else "",
        ]
        return "\n".join(filter(None, lines))
    if not isinstance(error, Exception):  # As from pytest.fail. A picture's paths are gone by now.
        return re.sub(r"(?s)^\S*[/\\](\S+\.png): (.*?)\nSee .*", r"The picture \1: \2", str(error))
    if is_loading(error):
        return f"The game could not be loaded.\n{told}"
    return f"It failed at this line of the test:\n    {check}\n{told}" if check else told


def _line(file: str | None, number: int | None, text: str | None) -> str:
    return f"{file}, line {number}:\n    {(text or '').strip()}"


def tidied(text: str, root: str) -> str:
    """Without the path of the copy, which is gone, and of a length that a page can hold."""
    text = text.replace(root + os.sep, "").replace(root, "your folder")
    text = re.sub(r"_tickwright_game_\w+\.| at 0x[0-9a-fA-F]+", "", text)  # They differ by the run.
    text = text.encode(errors="replace").decode().replace("\0", "")
    return text if len(text) <= MAX_LENGTH else f"{text[:MAX_LENGTH]}…"
