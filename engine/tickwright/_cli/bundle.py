"""Make an executable of the game, with its assets and fonts."""

import argparse
import os
from pathlib import Path

from .._base.errors import UsageError
from .._project.folders import enclosing_game_folder
from .._project.specs import spec_for
from .._session.session import Session
from .._storage.disks import MemoryDisk, RealDisk
from .options import add_scene_arguments, chosen_scene


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scene_arguments(parser)
    parser.add_argument("--out", default="dist", metavar="DIR", help="where to put it (dist)")


def run(options: argparse.Namespace) -> int:
    from .._packaging.bundling import TRIAL_TICKS, bundle

    if options.scene is None and enclosing_game_folder(Path.cwd()) is None:
        raise UsageError(
            "Stand in a game folder, or name a file: tickwright bundle FILE.py", status=1
        )
    options.is_bare = True
    scene, args, seed, _ = chosen_scene(options)
    spec = spec_for(scene, args, 0)
    # Fail now, not when given away.
    session = Session(spec, MemoryDisk(RealDisk()), MemoryDisk()).open()
    session.run(1)
    print("Bundling; this takes a minute or so.", flush=True)
    try:
        executable = bundle(
            spec, seed, Path(os.path.abspath(options.out)), session.root_assets.files
        )
    except OSError as error:
        raise UsageError(f"Can't bundle {error.filename}: {error.strerror}.") from None
    megabytes = executable.stat().st_size / 2**20
    print(f"Made {executable} ({megabytes:.0f} MB).")
    print(f"It was tried with no window, and played {TRIAL_TICKS} ticks.")
    return 0
