"""The files that Python has in a browser, apart from the game's."""

import hashlib
import json
import re
import zipfile
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path, PurePosixPath

from ..._base.game_code import LIBRARY
from .fetching import PYTHON, cached, package_folder, pyodide_folder
from .node import run_in_folder
from .packs import Files, first_pack

STANDARD_LIBRARY = f"/lib/python{PYTHON}"
PACKAGES = f"{STANDARD_LIBRARY}/site-packages"
_PINNED = {"numpy": "2.6.0rc1", "uharfbuzz": "0.57.0"}
"""These have native code, and few of their versions have a build for browsers."""
_PURE = "chardet", "fontpkg-jetbrains-mono", "manimgx-fonts", "platformdirs", "tinytag", "uniseg"
_ONLY_DOCSTRINGS = [f"{PACKAGES}/numpy/_core/_add_newdocs{end}.py" for end in ("", "_scalars")]
_NEVER_RUN = re.compile(
    r"^bin/|(^|/)(tests|docs|__pycache__|f2py|_pyinstaller|_core/include|web/page)/"
    r"|_tests\.[^/]*so$|\.(pyi|pxd|pyx|h|c|a)$|\.dist-info/(RECORD|direct_url\.json)$"
)
_COMPILER = """
import importlib.util, marshal, zipfile
with zipfile.ZipFile("/host/in.zip") as old, zipfile.ZipFile("/host/out.zip", "w") as new:
    for name in old.namelist():
        try:
            code = compile(old.read(name), "/" + name, "exec", dont_inherit=True, optimize=LEVEL)
        except SyntaxError:
            continue
        # The flag says that it is not to be checked against its source.
        new.writestr(name, importlib.util.MAGIC_NUMBER + b"\\1" + bytes(11) + marshal.dumps(code))
"""
_LISTER = """
import json, pathlib, pkgutil, sys
names = [*sys.builtin_module_names, *(each.name for each in pkgutil.iter_modules())]
pathlib.Path("/host/names.json").write_text(json.dumps(names))
"""


def python_files(distributions: Iterable[str] = ()) -> Files:
    """The standard library, the engine, its packages and those distributions, all compiled."""
    with zipfile.ZipFile(pyodide_folder() / "python_stdlib.zip") as archive:
        names = (name for name in archive.namelist() if not name.endswith("/"))
        files = _compiled({f"{STANDARD_LIBRARY}/{name}": archive.read(name) for name in names}, 2)
    for name in sorted(distributions):
        files |= _compiled(files_of(installed(name), PACKAGES))
    usual = files_of(installed(*_PINNED, *_PURE), PACKAGES)
    files |= _compiled(usual | dict.fromkeys(_ONLY_DOCSTRINGS, b""), 2)
    # Its sources stay, since a replay names the engine by their checksum.
    engine = files_of(LIBRARY, f"{PACKAGES}/tickwright").items()
    portable = {path: data for path, data in engine if not path.endswith((".so", ".pyd"))}
    return files | _compiled(portable, keeps_sources=True) | _compiled(_stand_ins())


def standard_modules() -> set[str]:
    """Those that Pyodide has."""
    folder = cached("modules", lambda folder: run_in_folder(folder, _LISTER))
    return set(json.loads((folder / "names.json").read_bytes()))


def installed(*names: str) -> Path:
    """In the versions that the game was made with, so that it plays alike."""

    def pinned(name: str) -> str:
        try:
            return f"{name}=={_PINNED.get(name) or metadata.version(name)}"
        except metadata.PackageNotFoundError:
            return name

    return package_folder(*map(pinned, names))


def files_of(folder: Path, place: str) -> Files:
    names = (file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file())
    kept = sorted(name for name in names if not _NEVER_RUN.search(name))
    return {f"{place}/{name}": (folder / name).read_bytes() for name in kept}


def _stand_ins() -> Files:
    import pygame.colordict
    import pygame.constants

    files, home = files_of(LIBRARY / "_platform/web/stand_ins", PACKAGES), f"{PACKAGES}/pygame"
    del files[f"{PACKAGES}/__init__.py"]
    constants = (item for item in vars(pygame.constants).items() if type(item[1]) is int)
    added = {
        "constants.py": "".join(f"{name} = {value}\n" for name, value in constants),
        "locals.py": "from . import Color, FRect, Rect\nfrom .constants import *\n",
        "colordict.py": f"THECOLORS = {pygame.colordict.THECOLORS!r}\n",
    }
    files[f"{home}/__init__.py"] += b"from .constants import *\n"
    font = Path(pygame.__file__).with_name("freesansbold.ttf")
    files[f"{home}/{font.name}"] = font.read_bytes()
    return files | {f"{home}/{name}": text.encode() for name, text in added.items()}


def _compiled(files: Files, level: int = 0, *, keeps_sources: bool = False) -> Files:
    """Compiling would be most of a page's start. Only Pyodide can write its own bytecode.

    At `level` 2, docstrings are left out, as under `python -OO`.
    """
    sources = {path: data for path, data in files.items() if path.endswith(".py")}

    def compile_into(folder: Path) -> None:
        with zipfile.ZipFile(folder / "in.zip", "w") as archive:
            for path, data in sources.items():
                archive.writestr(path[1:], data)
        run_in_folder(folder, f"LEVEL = {level}{_COMPILER}")
        (folder / "in.zip").unlink()

    digest = hashlib.sha256(first_pack(sources)).hexdigest()[:20]
    found = dict(files)
    with zipfile.ZipFile(cached(f"compiled-{level}-{digest}", compile_into) / "out.zip") as archive:
        for name in archive.namelist():
            path = PurePosixPath("/", name)
            if keeps_sources:
                tag = f"cpython-{PYTHON.replace('.', '')}"
                found[f"{path.parent}/__pycache__/{path.stem}.{tag}.pyc"] = archive.read(name)
            else:
                del found[str(path)]
                found[f"{path}c"] = archive.read(name)
    return found
