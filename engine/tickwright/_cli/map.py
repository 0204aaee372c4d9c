"""View a Tiled map, or save a picture of all of it."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from .._base.errors import UsageError
from .._base.geometry import Point
from .._hosts.loop import Loop
from .._hosts.window import drive, window_for
from .._project.specs import spec_for
from .._session.session import Session
from .._sim.engine import SimulationEngine
from .._sim.scene import Scene
from .._storage.disks import MemoryDisk
from .options import check_output, write_picture

if TYPE_CHECKING:
    from .._kit.tiled.document import Document
    from .._kit.tiled.tilemap import TileMap

PAN_SPEED = 10
ZOOM_STEP = 2**0.25
MIN_ZOOM, MAX_ZOOM = 1 / 16, 32


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a .tmx, .tmj or .json map")
    parser.add_argument("--screenshot", metavar="PNG", help="save all of it, and open no window")
    parser.epilog = "Arrows or a drag pan, the wheel zooms, and Escape leaves."


def run(options: argparse.Namespace) -> int:
    # These bring in NumPy, which the other commands should not wait for.
    from .._kit.tiled.nodes import MapError
    from .._kit.tiled.tilemap import open_for_viewing
    from .._render.software.tiles.picture import whole_picture

    check_output(options.screenshot, "picture")
    try:
        try:
            level, stack, problems = open_for_viewing(Path(options.file))
            status = 0
        except MapError:  # A game would refuse it, but Tiled may show it.
            level, stack, problems = open_for_viewing(Path(options.file), is_strict=False)
            status = 2
        for problem in problems:
            print(problem, file=sys.stderr)
        if options.screenshot is not None:
            write_picture(options.screenshot, whole_picture(stack))
            return status
    except MapError as error:
        raise UsageError(str(error)) from None
    session = Session(spec_for(viewer_of(level, stack.document)), MemoryDisk(), MemoryDisk()).open()
    with window_for(session) as platform:
        drive(Loop(session, platform).pump)
    return status


def viewer_of(level: TileMap, document: Document) -> type[Scene]:
    class MapViewer(Scene):
        title = document.path.name
        size, resizable = (1024, 720), True
        background = level.background or "gray20"
        _grabbed: Point | None = None

        def start(self, engine: SimulationEngine) -> None:
            box, camera = document.picture_box(), engine.camera
            camera.x, camera.y = box.center
            fit = min(engine.width / max(1, box.w), engine.height / max(1, box.h))
            camera.zoom = min(int(fit), 4) if fit >= 1 else max(fit, 1 / 4)

        def update(self, engine: SimulationEngine) -> None:
            camera, held, mouse = engine.camera, engine.keys.held, engine.mouse
            if engine.keys.pressed("escape"):
                engine.pop()
            camera.x += (held("right") - held("left")) * PAN_SPEED / camera.zoom
            camera.y += (held("down") - held("up")) * PAN_SPEED / camera.zoom
            # Dragging and zooming both keep a point of the map under the pointer.
            pinned = self._grabbed or camera.to_world(mouse.x, mouse.y)
            self._grabbed = pinned if mouse.held() else None
            if mouse.wheel:
                zoom = camera.zoom * ZOOM_STEP ** min(max(mouse.wheel, -40), 40)
                camera.zoom = min(max(zoom, MIN_ZOOM), MAX_ZOOM)
            x, y = camera.to_world(mouse.x, mouse.y)
            camera.x, camera.y = camera.x + pinned[0] - x, camera.y + pinned[1] - y
            camera.pixel_art = camera.zoom >= 1
            level.draw(engine)

    return MapViewer
