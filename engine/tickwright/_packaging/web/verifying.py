"""Checking a browser's replay on the Python that recorded it."""

from pathlib import Path

from ..._project.addresses import file_within
from ..._session.playback import Record
from ..contents import Contents
from .game_files import GameFiles
from .node import run_with_files

_VERIFIER = """
import os
from tickwright._cli.main import main
os.chdir({folder!r})
raise SystemExit(main(["replay", "/given/run.replay", "--verify"]))
"""


def verify_under_node(record: Record, replay: Path) -> tuple[int, str]:
    """The status of `replay --verify` there, and what it said."""
    folder = record.spec.origin.folder
    used = filter(None, (file_within(folder, name) for name in record.files))
    files, home, _ = GameFiles.of(Contents.of(record.spec, folder / "dist", used))
    files["/given/run.replay"] = replay.read_bytes()
    done = run_with_files(files, _VERIFIER.format(folder=home)).done
    return done.returncode, done.stdout + done.stderr
