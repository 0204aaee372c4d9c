"""Making one executable of a game, with PyInstaller."""

import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from .._base.errors import UsageError
from .._base.game_code import LIBRARY
from .._project.addresses import name_of
from .._project.folders import file_of, folder_of, settings_of
from .._session.spec import GameSpec
from .references import needed_by, with_references
from .sources import ASSET_FOLDERS, files_in, imported_names, module_file, named_assets

MAX_BYTES = 2**30
TRIAL_TICKS = 120
_TRIAL_SECONDS = 180
_LAUNCHER = """\
import os, sys
from tickwright._cli import play
from tickwright._cli.main import play_bundled

sys.exit(play_bundled(os.path.join(sys._MEIPASS, *{home!r}, {target!r}), {args!r}, {seed!r}))
"""
_LOADED_BY_NAME = ("glcontext", "moderngl")
_FOR_DEVELOPERS = (
    "pytest",
    "gymnasium",
    "anywidget",
    "IPython",
    "PyInstaller",
    "tkinter",
    "pkg_resources",
    "setuptools",
)


def bundle(spec: GameSpec, seed: int | None, out: Path, used: Iterable[Path] = ()) -> Path:
    """The game's files go in as they are, and are opened as any other game folder's.

    `used` are files that the game was seen to open.
    """
    if importlib.util.find_spec("PyInstaller") is None:
        raise UsageError("bundle needs PyInstaller: pip install pyinstaller")
    folder, scene = folder_of(spec.scene), name_of(spec.scene)
    settings, main_file = settings_of(folder), file_of(spec.scene)
    assert main_file
    title = str(
        (settings or {}).get("name") or (main_file.stem if settings is None else folder.name)
    )
    name = re.sub(r"[^\w-]+", "-", title).strip("-") or "game"
    own = _of_one_file(main_file) if settings is None else _of_folder(folder, out)
    files = with_references([*own, *(file for file in used if file.is_relative_to(folder.parent))])
    if sum(file.stat().st_size for file in files) > MAX_BYTES:
        raise UsageError(f"{folder} holds over 1 GB. Give the game a folder of its own.")
    code = (file for file in own if file.suffix == ".py" and file.is_relative_to(folder))
    imports = {module for file in code for module in imported_names(file, folder)}
    outside = sorted(m for m in imports if m and module_file(m.partition(".")[0], folder) is None)
    out.mkdir(parents=True, exist_ok=True)
    # The trial is made in `out`, since some systems run nothing from their temporary folder.
    with (
        tempfile.TemporaryDirectory(prefix="tickwright-") as scratch,
        tempfile.TemporaryDirectory(prefix=".trial-", dir=out, ignore_cleanup_errors=True) as trial,
    ):
        work = Path(scratch)
        home = _copy_in(files, folder, work / "game")
        # It is unpacked somewhere new for each run, so its saves can't go by its place.
        (home / ".name").write_text(title, encoding="utf-8")
        target = scene if ":" in scene else f"pyproject.toml:{scene}"
        launcher = _LAUNCHER.format(
            home=home.relative_to(work).parts,
            target=target,
            args=json.loads(spec.args_json),
            seed=seed,
        )
        (work / "launcher.py").write_text(launcher, encoding="utf-8")
        _run_pyinstaller(work, name, outside, Path(trial))
        made = Path(trial, f"{name}.exe" if sys.platform == "win32" else name)
        _try_out([str(made)], Path(trial))
        return made.replace(out / made.name)


def _copy_in(files: list[Path], folder: Path, copies: Path) -> Path:
    """Each keeps its place relative to the others, so "../art" still works. Gives the game's folder."""
    files = [file for file in files if file.anchor == folder.anchor]
    root = Path(os.path.commonpath([folder, *(file.parent for file in files)]))
    for file in files:
        (copy := copies / file.relative_to(root)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    for file in files:
        for needed in needed_by(copies / file.relative_to(root)):
            if not Path(os.path.normpath(needed)).is_relative_to(copies):
                raise UsageError(
                    f"{file} names {needed} by its whole path, which a player's machine won't have. "
                    "Move that into the game's folder, and name it from there."
                )
    return copies / folder.relative_to(root)


def _try_out(command: list[str], folder: Path) -> None:
    """Play it with no window, and draw its last frame."""
    flags = "--headless", "--ticks", str(TRIAL_TICKS), "--screenshot", "trial.png"
    try:
        done = subprocess.run(
            [*command, *flags],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_TRIAL_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        problem = f"It had not played {TRIAL_TICKS} ticks after {_TRIAL_SECONDS} seconds."
    else:
        if not done.returncode:
            return
        problem = (done.stdout + done.stderr)[
            -3000:
        ].strip() or f"Its status was {done.returncode}."
    raise UsageError(f"The executable failed when it was tried, so it was not kept:\n{problem}", 1)


def _of_folder(folder: Path, out: Path) -> list[Path]:
    files = [file for file in files_in(folder) if out not in file.parents]
    named = (asset for f in files if f.suffix == ".py" for asset in named_assets(f, folder))
    return [*files, *(asset for asset in named if not asset.is_relative_to(folder))]


def _of_one_file(main: Path) -> list[Path]:
    """It may share its folder with anything, so take only what it imports or names."""
    folder, code = main.parent, [main]
    for file in code:
        found = (module_file(name, folder) for name in imported_names(file, folder))
        code += [module for module in dict.fromkeys(found) if module and module not in code]
    usual = (file for name in ASSET_FOLDERS for file in files_in(folder / name))
    return sorted(
        {*code, *usual, *(asset for file in code for asset in named_assets(file, folder))}
    )


def _run_pyinstaller(work: Path, name: str, imports: list[str], out: Path) -> None:
    used = {module.partition(".")[0] for module in imports}
    has_physics = "pymunk" in used or "tickwright.physics" in imports
    # These load parts of themselves by name, which PyInstaller can't follow.
    whole = [package for package in _LOADED_BY_NAME if importlib.util.find_spec(package)]
    engine = [
        "tickwright._game.game",
        "tickwright._hosts.launch",
        "tickwright._platform.sdl.platform",
    ]
    command = [
        *(sys.executable, "-m", "PyInstaller", "launcher.py", "--onefile", "--noconfirm"),
        *(f"--name={name}", f"--distpath={out}", f"--paths={LIBRARY.parent}", "--log-level=WARN"),
        *(
            "--add-data=game:game",
            f"--add-data={LIBRARY / '_zero/tone.wav'}:tickwright/_zero",
            f"--add-data={LIBRARY / '_base/characters.json'}:tickwright/_base",
            f"--add-data={LIBRARY / '_render/gpu/shaders'}:tickwright/_render/gpu/shaders",
            "--collect-data=manimgx_fonts",
            "--collect-data=fontpkg_jetbrains_mono",
            "--collect-submodules=chardet",
            "--collect-data=chardet",
        ),
        *(f"--hidden-import={module}" for module in (*engine, *imports)),
        *(f"--collect-all={package}" for package in whole),
        "--hidden-import=_cffi_backend" if has_physics else "--exclude-module=pymunk",
        *(f"--exclude-module={module}" for module in _FOR_DEVELOPERS if module not in used),
        *(["--noconsole"] if sys.platform == "win32" else []),
    ]
    done = subprocess.run(
        command, cwd=work, capture_output=True, text=True, errors="replace", check=False
    )
    if done.returncode:
        raise UsageError(f"PyInstaller failed:\n{(done.stdout + done.stderr)[-3000:]}")
