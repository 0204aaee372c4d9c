"""Play a scene or a file, in a window or without one."""

import argparse
import os
from functools import partial
from pathlib import Path

from .._base.errors import UsageError
from .._hosts.launch import data_folder, finish, fresh_seed, open_for_player, play_in_window
from .._platform.protocol import RENDERERS
from .._project.folders import enclosing_game_folder, folder_of
from .._project.importing import run_ending
from .._project.specs import spec_for
from .._session.session import Session
from .._session.spec import GameSpec
from .._storage.disks import FolderDisk, MemoryDisk, RealDisk
from .options import add_scene_arguments, check_output, chosen_scene, count, write_picture


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scene_arguments(parser)
    add = parser.add_argument
    add("--seed", type=int, metavar="N", help="by default 0 when headless, else a new one")
    add("--headless", action="store_true", help="no window, at full speed; needs --ticks")
    add("--ticks", type=count, metavar="N", help="stop after this many ticks (60 a second)")
    add("--text", action="store_true", help="play the scene's text mode in the terminal")
    add("--watch", action="store_true", help="on each save, reload and come back to this moment")
    add("--record", metavar="FILE", help="write a replay")
    add("--screenshot", metavar="PNG", help="save the last frame")
    add("--renderer", choices=RENDERERS, help="by default TICKWRIGHT_RENDERER, or else auto")


def run(options: argparse.Namespace) -> int:
    if options.headless and options.ticks is None:
        raise UsageError("--headless needs --ticks N, to know when to stop.", status=1)
    if options.text and (
        options.headless or options.screenshot or options.record or options.ticks is not None
    ):
        raise UsageError("--text can't go with --headless, --ticks, --record or --screenshot.")
    if options.renderer == "gpu" and (options.headless or options.text):
        raise UsageError("--renderer gpu needs a window, so it can't go with --headless or --text.")
    check_output(options.screenshot, "picture")
    check_output(options.record, "replay")
    if options.watch:
        return _watch(options)
    spec = _spec(options, 0 if options.headless else fresh_seed())
    if options.text:
        from .._hosts.terminal import play_in_terminal

        play_in_terminal(spec, RealDisk(), FolderDisk(data_folder(spec.scene)))
        run_ending(spec.scene)
        return 0
    if options.headless:
        session = Session(spec, RealDisk(), MemoryDisk()).coached().open()
    else:
        session = open_for_player(spec, options.record)
    recorder = None
    if options.record:
        from .._session.recorder import Recorder

        recorder = Recorder(options.record, session)

    def follow(new: Session) -> None:
        nonlocal session
        session = new
        if recorder:
            recorder.follow(new)

    has_exited = False
    try:
        if options.headless:
            session.run(options.ticks)
        else:
            keep = partial(write_picture, options.screenshot) if options.screenshot else None
            play_in_window(
                session, options.ticks, follow, renderer=options.renderer, on_picture=keep
            )
    except SystemExit as error:
        if error.code:
            raise
        has_exited = True
    finally:
        if recorder:
            recorder.close()
        finish(session)
    if options.screenshot and options.headless:
        from .._render.software.renderer import SoftwareRenderer

        write_picture(options.screenshot, SoftwareRenderer().screenshot(session.frame))
    if not has_exited:
        run_ending(spec.scene)
    return 0


def _spec(options: argparse.Namespace, default_seed: int) -> GameSpec:
    launch = chosen_scene(options)
    seed = next(seed for seed in (options.seed, launch.seed, default_seed) if seed is not None)
    return spec_for(launch.scene, launch.args, seed)


def _watch(options: argparse.Namespace) -> int:
    from .._hosts.watching import watch

    if options.headless or options.text or options.record or options.screenshot:
        raise UsageError("--watch can't go with --headless, --text, --record or --screenshot.")
    seed = fresh_seed()
    try:
        folder = folder_of(_spec(options, seed).scene)
    except UsageError:
        raise
    except Exception:  # The window will show it. Watch where the name leads.
        named = Path(os.path.abspath((options.scene or ".").partition(".py:")[0]))
        start = named if named.is_dir() else named.parent
        folder = enclosing_game_folder(start) or start
    watch(lambda: _spec(options, seed), folder, options.ticks, options.renderer)
    return 0
