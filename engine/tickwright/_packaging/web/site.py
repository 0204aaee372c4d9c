"""Writing a game as a site that needs no other host, and as its ZIP."""

import gzip
import html
import json
import re
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from ..._base.errors import UsageError
from ..._storage.atomic import write_atomically
from ..contents import TRIAL_TICKS, Contents
from .fetching import PYODIDE, pyodide_folder, said
from .game_files import GameFiles
from .node import PAGE, run_with_files
from .packs import Files, first_pack, later_packs, name_for
from .runtime import PACKAGES

_TRIAL_SECONDS = 180
_IN_ANY_GAME = re.compile(
    rf"{PACKAGES}/(pygame/.*\.pyc|manimgx_fonts/NotoSans\[wght\]\.ttf|uharfbuzz/.*"
    r"|tickwright/(?!_cli|_packaging|_testing|_platform/sdl|_session/format1).*(\.pyc|\.json|\.frag))"
)
"""These come first even if the trial did not read them, so that play does not wait for them."""
_LICENCE = re.compile(r"/(licen[cs]e|copying|ofl)[^/]*$", re.IGNORECASE)
_MARK = "licences.txt"


class Site(NamedTuple):
    folder: Path
    archive: Path
    first_bytes: int
    """What a player downloads before the first frame."""


def export(game: Contents, heading: str, seed: int | None, out: Path) -> Site:
    """The page shows `heading` while it loads."""
    folder = out / f"{game.name}-web"
    if folder.exists() and not (folder / _MARK).is_file():
        raise UsageError(f"{folder} exists, and is no earlier export. Move it, or use --out.")
    files, home, soon_needed = GameFiles.of(game)
    settings: dict[str, Any] = {
        "name": game.title,
        "folder": home,
        "target": game.target,
        "args": game.args,
    }
    settings["seed"] = None if seed is None else str(seed)  # JavaScript would round a long one.
    wanted = soon_needed | _read_in_trial(files, settings)
    first = {
        path: data for path, data in files.items() if path in wanted or _IN_ANY_GAME.match(path)
    }
    later = later_packs({path: data for path, data in files.items() if path not in first})
    site = _page(heading, settings, first_pack(first, later))
    first_bytes = sum(map(len, site.values()))
    site |= {name: b"".join(pack.values()) for name, pack in later.items()}
    site[_MARK] = _licences(files)
    _write(site, folder)
    return Site(folder, folder.with_name(f"{folder.name}.zip"), first_bytes)


def _read_in_trial(files: Files, settings: dict[str, Any]) -> set[str]:
    text = json.dumps(settings | {"seed": settings["seed"] or 0})
    code = f"from tickwright._hosts.browser import try_out\ntry_out({text!r}, {TRIAL_TICKS})"
    try:
        done, read = run_with_files(files, code, _TRIAL_SECONDS)
    except subprocess.TimeoutExpired:
        problem = f"It had not played {TRIAL_TICKS} ticks after {_TRIAL_SECONDS} seconds."
    else:
        if not done.returncode:
            return read
        problem = said(done)
    raise UsageError(f"The game failed when it was tried as a browser runs it:\n{problem}", 1)


def _page(title: str, settings: dict[str, Any], pack: bytes) -> Files:
    runtime = pyodide_folder()
    large = (
        gzip.compress(data, 6, mtime=0)
        for data in ((runtime / "pyodide.asm.wasm").read_bytes(), pack)
    )
    site = {name_for(data): data for data in large}
    lock = json.loads((runtime / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    settings = settings | {
        "downloads": [(name, len(data)) for name, data in site.items()],
        "lock": lock,
    }
    page = Template((PAGE / "index.html").read_text("utf-8")).substitute(
        title=html.escape(title), settings=json.dumps(settings).replace("<", "\\u003c")
    )
    site["index.html"] = page.encode(errors="replace")
    site |= {file.name: file.read_bytes() for file in PAGE.glob("*.js") if file.name != "node.js"}
    # Not every server knows that .mjs is JavaScript.
    return site | {
        f"{n}.js": (runtime / f"{n}.mjs").read_bytes() for n in ("pyodide", "pyodide.asm")
    }


def _licences(files: Files) -> bytes:
    head = (
        f"This game runs on Tickwright (MIT licence) and Pyodide {PYODIDE} (MPL 2.0,\n"
        "with its source at github.com/pyodide/pyodide), which holds Python (PSF License).\n"
        "FreeSansBold is from GNU FreeFont (GPL, with the font exception), as pygame-ce supplies it.\n"
    )
    texts = (
        f"\n\n==== {path.removeprefix(f'{PACKAGES}/')} ====\n\n".encode() + data
        for path, data in sorted(files.items())
        if path.startswith(PACKAGES) and _LICENCE.search(path) and not path.endswith(".pyc")
    )
    return head.encode() + b"".join(texts)


def _write(site: Files, folder: Path) -> None:
    """An earlier export stays until this one is whole."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".making-", dir=folder.parent) as scratch:
        made, archive = Path(scratch, "site"), Path(scratch, "site.zip")
        with zipfile.ZipFile(archive, "w") as zipped:
            for name, data in sorted(site.items()):
                (made / name).parent.mkdir(parents=True, exist_ok=True)
                (made / name).write_bytes(data)
                zipped.writestr(entry := zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
                entry.external_attr = 0o644 << 16
        write_atomically(folder.with_name(f"{folder.name}.zip"), archive.read_bytes())
        if folder.exists():
            shutil.rmtree(folder)
        made.rename(folder)
