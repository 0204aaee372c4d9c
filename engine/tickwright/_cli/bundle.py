"""Make an executable of the game, or with --web a site, with its assets and fonts."""

import argparse
import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from .._base.errors import UsageError
from .._project.folders import enclosing_game_folder
from .._project.specs import spec_for
from .._session.session import Session
from .._storage.disks import MemoryDisk, RealDisk
from .options import add_scene_arguments, chosen_scene

if TYPE_CHECKING:
    from .._packaging.contents import Contents


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scene_arguments(parser)
    add = parser.add_argument
    add("--out", default="dist", metavar="DIR", help="where to put it (dist)")
    add("--web", action="store_true", help="for browsers: a site, and its ZIP for itch.io")
    add("--serve", action="store_true", help="make the site, and show it on localhost")


def run(options: argparse.Namespace) -> int:
    from .._packaging.contents import Contents

    if options.scene is None and enclosing_game_folder(Path.cwd()) is None:
        raise UsageError(
            "Stand in a game folder, or name a file: tickwright bundle FILE.py", status=1
        )
    options.is_bare = True
    scene, args, seed, _ = chosen_scene(options)
    spec, out = spec_for(scene, args, 0), Path(os.path.abspath(options.out))
    # Fail now, not when given away.
    session = Session(spec, MemoryDisk(RealDisk()), MemoryDisk()).open()
    session.run(1)
    try:
        game = Contents.of(spec, out, session.root_assets.files)
        if options.web or options.serve:
            titles = (str(scene.title) for scene in session.scenes if scene.title)
            _for_browsers(game, next(titles, game.title), seed, out, options.serve)
        else:
            _for_the_desktop(game, seed, out)
    except OSError as error:
        if error.filename is None:
            raise
        raise UsageError(f"Can't bundle {error.filename}: {error.strerror}.") from None
    return 0


def _for_the_desktop(game: "Contents", seed: int | None, out: Path) -> None:
    from .._packaging.bundling import bundle
    from .._packaging.contents import TRIAL_TICKS

    print("Bundling; this takes a minute or so.", flush=True)
    executable = bundle(game, seed, out)
    print(f"Made {executable} ({executable.stat().st_size / 2**20:.0f} MB).")
    print(f"It was tried with no window, and played {TRIAL_TICKS} ticks.")


def _for_browsers(
    game: "Contents", heading: str, seed: int | None, out: Path, serves: bool
) -> None:
    from .._packaging.web.serving import server_for
    from .._packaging.web.site import export

    print("Exporting; the first time, this takes a minute or so.", flush=True)
    site = export(game, heading, seed, out)
    print(f"Made {site.folder}. A player downloads {site.first_bytes / 1e6:.1f} MB to start.")
    print(f"On itch.io, upload {site.archive} as an HTML project.")
    if not serves:
        print("To play it here, add --serve.")
        return
    with server_for(site.folder) as server, suppress(KeyboardInterrupt):
        print(
            f"Play it at http://localhost:{server.server_port}/ and stop with Ctrl+C.", flush=True
        )
        server.serve_forever()
