"""Commands that are printed for a person to type."""

import re
import shlex
import sys


def command_line(*words: object) -> str:
    """Quoted for this system's shells. Both of those on Windows know double quotes."""
    if sys.platform != "win32":
        return shlex.join(map(str, words))
    return " ".join(w if re.fullmatch(r"[\w./\\:-]+", w) else f'"{w}"' for w in map(str, words))
