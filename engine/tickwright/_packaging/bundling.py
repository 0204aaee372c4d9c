"""Making one executable of a game, with PyInstaller."""

import importlib.util
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from .._base.errors import UsageError
from .._project.addresses import name_of
from .._project.folders import LIBRARY, file_of, folder_of, settings_of
from .._session.spec import GameSpec
from .sources import ASSET_FOLDERS, files_in, imported_names, module_file, named_assets

MAX_BYTES = 2**30
_LAUNCHER = """\
import os, sys
from tickwright._cli import play
from tickwright._cli.main import play_bundled

sys.exit(play_bundled(os.path.join(sys._MEIPASS, "game", {target!r}), {args!r}, {seed!r}))
"""
_FOR_DEVELOPERS = (
    "pytest",
    "gymnasium",
    "PyInstaller",
    "tkinter",
    "pkg_resources",
    "setuptools",
)


def bundle(spec: GameSpec, seed: int | None, out: Path) -> Path:
    """The game's files go in as they are, and are opened as any other game folder's."""
    if importlib.util.find_spec("PyInstaller") is None:
        raise UsageError("bundle needs PyInstaller: pip install pyinstaller")
    folder, scene = folder_of(spec.scene), name_of(spec.scene)
    settings, main_file = settings_of(folder), file_of(spec.scene)
    assert main_file
    title = str(
        (settings or {}).get("name") or (main_file.stem if settings is None else folder.name)
    )
    name = re.sub(r"[^\w-]+", "-", title).strip("-") or "game"
    files = (
        _of_one_file(main_file)
        if settings is None
        else [f for f in files_in(folder) if out not in f.parents]
    )
    if sum(file.stat().st_size for file in files) > MAX_BYTES:
        raise UsageError(f"{folder} holds over 1 GB. Give the game a folder of its own.")
    imports = {
        module for file in files if file.suffix == ".py" for module in imported_names(file, folder)
    }
    outside = sorted(m for m in imports if m and module_file(m.partition(".")[0], folder) is None)
    with tempfile.TemporaryDirectory(prefix="tickwright-") as scratch:
        work = Path(scratch)
        for file in files:
            (copy := work / "game" / file.relative_to(folder)).parent.mkdir(
                parents=True, exist_ok=True
            )
            shutil.copyfile(file, copy)
        # It is unpacked somewhere new for each run, so its saves can't go by its place.
        (work / "game" / ".name").write_text(title, encoding="utf-8")
        target = scene if ":" in scene else f"pyproject.toml:{scene}"
        launcher = _LAUNCHER.format(target=target, args=json.loads(spec.args_json), seed=seed)
        (work / "launcher.py").write_text(launcher, encoding="utf-8")
        _run_pyinstaller(work, name, outside, out)
    return out / (f"{name}.exe" if sys.platform == "win32" else name)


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
            "--collect-data=manimgx_fonts",
            "--collect-data=fontpkg_jetbrains_mono",
            "--collect-submodules=chardet",
            "--collect-data=chardet",
        ),
        *(f"--hidden-import={module}" for module in (*engine, *imports)),
        *(f"--exclude-module={module}" for module in _FOR_DEVELOPERS if module not in used),
        *["--noconsole"] * (sys.platform == "win32"),
    ]
    done = subprocess.run(
        command, cwd=work, capture_output=True, text=True, errors="replace", check=False
    )
    if done.returncode:
        raise UsageError(f"PyInstaller failed:\n{(done.stdout + done.stderr)[-3000:]}")
