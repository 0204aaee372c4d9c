"""Making one executable of a game, with PyInstaller."""

import importlib.util
import subprocess
import sys
import tempfile
from pathlib import Path

from .._base.errors import UsageError
from .._base.game_code import LIBRARY
from .._base.speedups import built_speedups
from .contents import TRIAL_TICKS, Contents, copy_in
from .sources import imported_names, module_file

_TRIAL_SECONDS = 180
_LAUNCHER = """\
import os, sys
from tickwright._cli import play
from tickwright._cli.executable import play_bundled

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


def bundle(game: Contents, seed: int | None, out: Path) -> Path:
    if importlib.util.find_spec("PyInstaller") is None:
        raise UsageError("bundle needs PyInstaller: pip install pyinstaller")
    folder, name = game.folder, game.name
    code = (file for file in game.files if file.suffix == ".py" and file.is_relative_to(folder))
    imports = {module for file in code for module in imported_names(file, folder)}
    outside = sorted(m for m in imports if m and module_file(m.partition(".")[0], folder) is None)
    out.mkdir(parents=True, exist_ok=True)
    # The trial is made in `out`, since some systems run nothing from their temporary folder.
    with (
        tempfile.TemporaryDirectory(prefix="tickwright-") as scratch,
        tempfile.TemporaryDirectory(prefix=".trial-", dir=out, ignore_cleanup_errors=True) as trial,
    ):
        work = Path(scratch)
        home = copy_in(game.files, folder, work / "game")
        # It is unpacked somewhere new for each run, so its saves can't go by its place.
        (home / ".name").write_text(game.title, encoding="utf-8")
        launcher = _LAUNCHER.format(
            home=home.relative_to(work).parts,
            target=game.target,
            args=game.args,
            seed=seed,
        )
        (work / "launcher.py").write_text(launcher, encoding="utf-8")
        _run_pyinstaller(work, name, outside, Path(trial))
        made = Path(trial, f"{name}.exe" if sys.platform == "win32" else name)
        _try_out([str(made)], Path(trial))
        return made.replace(out / made.name)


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


def _run_pyinstaller(work: Path, name: str, imports: list[str], out: Path) -> None:
    used = {module.partition(".")[0] for module in imports}
    has_physics = "pymunk" in used or "tickwright.physics" in imports
    # These load parts of themselves by name, which PyInstaller can't follow.
    whole = [package for package in _LOADED_BY_NAME if importlib.util.find_spec(package)]
    engine = [
        "tickwright._game.game",
        "tickwright._hosts.launch",
        "tickwright._platform.sdl.platform",
        *built_speedups(),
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
