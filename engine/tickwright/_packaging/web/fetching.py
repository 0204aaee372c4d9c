"""Fetching Pyodide through npm, and wheels for it through pip. Each is kept in the user's cache."""

import importlib.util
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

from ..._base.errors import UsageError

PYODIDE = "314.0.8"
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
_OFFLINE = re.compile(r"Retrying \(|Connection\w*Error|ProxyError|SSLError|Could not fetch URL")
_NEEDS_NETWORK = "The first export needs the network; later ones use what it fetched."


class NoBrowserBuildError(UsageError):
    """A package, or one that it needs, has no wheel that Pyodide can load."""


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """A folder of the cache, which `make` fills if it is not there. It is there whole, or not at all."""
    home = platformdirs.user_cache_path("tickwright", appauthor=False) / f"web-{PYODIDE}"
    if not (folder := home / re.sub(r"[^\w.-]+", "-", name)).is_dir():
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".making-", dir=home) as scratch:
            (made := Path(scratch, "made")).mkdir()
            make(made)
            with suppress(OSError):  # Another export has made it meanwhile.
                made.rename(folder)
    return folder


def pyodide_folder() -> Path:
    def fetch(folder: Path) -> None:
        flags = "--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"
        (folder / "package.json").write_text("{}", encoding="utf-8")
        done = run_tool([node_program("npm"), "install", f"pyodide@{PYODIDE}", *flags], folder)
        if done.returncode:
            raise UsageError(f"npm could not fetch Pyodide. {_NEEDS_NETWORK}\n{said(done)}", 1)

    return cached("pyodide", fetch) / "node_modules" / "pyodide"


def package_folder(*requirements: str) -> Path:
    """Where they are installed for Pyodide, with all that they need."""

    def fetch(folder: Path) -> None:
        done = run_tool(
            [
                *(*_pip(), "install", *requirements, f"--target={folder}", "--no-compile"),
                *(f"--platform={PLATFORM}", f"--python-version={PYTHON}", "--only-binary=:all:"),
                *("--no-user", "--no-input", "--disable-pip-version-check", "--retries=2"),
                "--ignore-requires-python",  # An old pip checks that against its own Python.
            ]
        )
        names, words = ", ".join(requirements), said(done)
        is_lacking = "No matching distribution" in words or "ResolutionImpossible" in words
        if done.returncode and is_lacking and not _OFFLINE.search(done.stderr):
            raise NoBrowserBuildError(f"pip found no build of {names} for browsers:\n{words}", 1)
        if done.returncode:
            raise UsageError(f"pip could not fetch {names}. {_NEEDS_NETWORK}\n{words}", 1)

    return cached("+".join(requirements), fetch)


def node_program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise UsageError(
        f"This needs {name}, which comes with Node.js. Install Node.js 20 or later, and try again.",
        1,
    )


def _pip() -> list[str]:
    """Any pip will do, since it installs for another Python. uv's environments have none."""
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if uv := shutil.which("uv"):
        return [uv, "tool", "run", "--quiet", "pip"]
    if pip := shutil.which("pip3") or shutil.which("pip"):
        return [pip]
    raise UsageError("This needs pip, and there is none. Add it with: python -m ensurepip", 1)


def run_tool(
    command: list[str], folder: Path | None = None, timeout: float | None = None
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=timeout,
        check=False,
    )


def said(done: subprocess.CompletedProcess[str]) -> str:
    """The end of what it printed."""
    return (done.stderr or done.stdout)[-3000:].strip() or f"Its status was {done.returncode}."
