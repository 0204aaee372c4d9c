"""Keeping the replay of a game that crashed in a window."""

import shlex
import time
from pathlib import Path

from .._session.replay_writer import save_replay
from .._session.session import Session


def save_crash(session: Session, folder: Path, error: BaseException) -> None:
    """The message goes on the error as a note, so that it follows the traceback."""
    path = folder / "crashes" / f"crash-{time.strftime('%Y%m%d-%H%M%S')}.replay"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        save_replay(session, path)
    except OSError as problem:
        error.add_note(f"\nA replay of this crash could not be saved: {problem}")
        return
    error.add_note(
        f"\nA replay of this crash is in {path}\n"
        "It holds everything that was typed and every file that the game read, so share it with "
        "care.\nTo make a test of it, run this in the game's folder:\n"
        f"  tickwright replay {shlex.quote(str(path))} --out test_crash.py"
    )
