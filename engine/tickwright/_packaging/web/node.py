"""Running Python as a browser would, on Pyodide under Node."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from ..._base.errors import UsageError
from ..._base.game_code import LIBRARY
from .fetching import node_program, pyodide_folder, run_tool, said
from .packs import Files, first_pack

PAGE = LIBRARY / "_platform" / "web" / "page"


class NodeRun(NamedTuple):
    done: subprocess.CompletedProcess[str]
    read: set[str]
    """The files that Python read."""


def run_with_files(files: Files, code: str, timeout: float | None = None) -> NodeRun:
    """The files must include the standard library."""
    with tempfile.TemporaryDirectory(prefix="tickwright-") as scratch:
        Path(scratch, "files.pack").write_bytes(first_pack(files))
        done, read = _run(Path(scratch), code, timeout), Path(scratch, "read.json")
        return NodeRun(done, set(json.loads(read.read_bytes()) if read.exists() else ()))


def run_in_folder(folder: Path, code: str) -> None:
    """With Pyodide's own files, and that folder as /host."""
    if (done := _run(folder, code, None)).returncode:
        raise UsageError(f"Node could not run Pyodide; it takes Node 20 or later.\n{said(done)}", 1)


def _run(folder: Path, code: str, timeout: float | None) -> subprocess.CompletedProcess[str]:
    (folder / "main.py").write_text(code, encoding="utf-8")
    paths = PAGE / "node.js", pyodide_folder(), folder
    return run_tool([node_program("node"), *map(str, paths)], timeout=timeout)
