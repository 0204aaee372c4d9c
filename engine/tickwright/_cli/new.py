"""Start a game folder, which plays and has a passing test."""

import argparse
import os
from pathlib import Path

from .._base.errors import UsageError, unknown
from .._base.shell import command_line
from .._project.folders import scenes_of, showcase_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR")
    parser.add_argument(
        "--from", dest="source", metavar="SCENE", help="copy a scene of the showcase"
    )


def run(options: argparse.Namespace) -> int:
    from .._packaging.scaffold import arguments_of, new_game

    if options.source is not None and options.source not in (
        scenes := scenes_of(showcase_folder())
    ):
        raise UsageError(unknown("scene", options.source, scenes))
    folder = Path(options.folder)
    files = new_game(folder.resolve().name or "game", options.source)
    if os.path.lexists(folder / ".gitignore"):
        del files[".gitignore"]
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        raise UsageError(
            f"{folder / taken[0]} exists already, so nothing was written. Name a new folder."
        )
    try:
        for name in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            with open(folder / name, "xb") as file:
                file.write(data)
    except OSError as error:
        raise UsageError(f"Can't write {error.filename or folder}: {error.strerror}.") from None
    args = arguments_of(options.source) if options.source else ()
    play = f"tickwright play {options.source} {' '.join(args)}" if args else "tickwright"
    print(
        f"Made {folder}. To play it and to test it:\n  {command_line('cd', folder)}\n  {play}\n  pytest"
    )
    return 0
