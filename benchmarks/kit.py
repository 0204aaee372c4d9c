"""Movement against release 0.1's, and paths against two libraries: `uv run python benchmarks/kit.py`.

Each time is the best of several, in processor time. Each library runs in an environment of its own.
"""

import json
import math
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

SIDE, TILE = 256, 16
TIMEOUT = 3
"""Seconds for one path."""
LIBRARIES = {"pathfinding": "pathfinding==1.0.22", "arcade": "arcade==3.3.3"}


def best_of(count: int, *jobs: Callable[[], object]) -> list[float]:
    """Milliseconds for each. They take turns, so that a busy moment slows them all."""
    best = [math.inf] * len(jobs)
    for _ in range(count):
        for number, job in enumerate(jobs):
            start = time.process_time()
            job()
            best[number] = min(best[number], 1000 * (time.process_time() - start))
    return best


def movement() -> None:
    from pygame import Rect
    from sides import released_sliding

    from tickwright import Entity
    from tickwright._kit.tiled.tilemap import open_for_viewing
    from tickwright.collide import move_and_slide

    class Wall(Entity):
        box = TILE, TILE  # type: ignore[assignment]

    # Ten floors of 100 tiles, and 500 actors that walk on them under gravity.
    rows = [[int(row % 4 == 3)] * 100 for row in range(40)]
    tileset = {"firstgid": 1, "tilewidth": TILE, "tileheight": TILE, "tiles": [{"id": 0}]}
    data = [gid for row in rows for gid in row]
    size = {"width": 100, "height": 40, "tilewidth": TILE, "tileheight": TILE}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "floors.tmj")
        layers = [{**size, "name": "floors", "data": data}]
        path.write_text(json.dumps({**size, "tilesets": [tileset], "layers": layers}))
        layer = open_for_viewing(path)[0].layer("floors")
    boxes = layer.boxes_in((0, 0, 1600, 640))

    def crowd(move: Callable[..., Any], solids: Any) -> Callable[[], None]:
        pick = random.Random(1)
        actors = [
            [(pick.uniform(100, 1500), 64 * pick.randrange(10) + 36, 10, 12), pick.uniform(-2, 2)]
            for _ in range(500)
        ]

        def tick() -> None:
            for actor in actors:
                actor[0] = move(actor[0], actor[1], 0.3, solids).box

        return tick

    old = released_sliding.move_and_slide
    others = {
        "its shapes": layer.shapes,
        "1,000 Rects": [Rect(box) for box in boxes],
        "1,000 lists": [list(box) for box in boxes],
        "1,000 entities": [Wall(*box.center) for box in boxes],
    }
    old_layer, new_layer, new_boxes, *rest = best_of(
        30,
        crowd(old, released_sliding.ReleasedLayer(layer)),
        *(crowd(move_and_slide, solids) for solids in (layer, boxes, *others.values())),
    )
    [old_boxes] = best_of(3, crowd(old, boxes))
    print("500 actors, a tick")
    print(
        f"  tile layer   {new_layer:6.1f} ms  {old_layer / new_layer:.1f}x 0.1's {old_layer:.1f} ms"
    )
    print(
        f"  1,000 boxes  {new_boxes:6.1f} ms  {old_boxes / new_boxes:.0f}x 0.1's {old_boxes:.0f} ms"
    )
    print(f"  The boxes take {new_boxes / new_layer:.2f} times as long as the layer.")
    for name, took in zip(others, rest, strict=True):
        print(f"  {name:15}{took:6.1f} ms  {took / new_layer:.2f} times as long as the layer")


def maps() -> dict[str, list[list[bool]]]:
    pick = random.Random(2)
    cells = range(SIDE)
    rubble = [[pick.random() < 0.2 and 4 < x + y < 2 * SIDE - 6 for x in cells] for y in cells]
    # Each wall has one gap, at alternate ends, so that the search has to visit nearly every cell.
    walls = [[x % 16 == 8 and y != (SIDE - 1) * (x // 16 % 2) for x in cells] for y in cells]
    return {"open": [[False] * SIDE for _ in cells], "rubble": rubble, "walls": walls}


def finder(library: str, blocked: list[list[bool]], diagonal: bool) -> Callable[[], Any]:
    """Building the grid is left out of the time, for each library alike."""
    start, goal = (0, 0), (SIDE - 1, SIDE - 1)
    if library == "ours":
        from tickwright.paths import Grid

        return partial(Grid(blocked).find_path, start, goal, diagonal)
    if library == "pathfinding":
        from pathfinding.core.diagonal_movement import DiagonalMovement as Moves
        from pathfinding.core.grid import Grid as TheirGrid
        from pathfinding.finder.a_star import AStarFinder

        grid = TheirGrid(matrix=[[int(not cell) for cell in row] for row in blocked])
        search = AStarFinder(
            diagonal_movement=Moves.only_when_no_obstacle if diagonal else Moves.never
        )
        ends = grid.node(*start), grid.node(*goal)
        return lambda: [(node.x, node.y) for node in search.find_path(*ends, grid)[0]]
    import arcade

    barriers = {(x, y) for y, row in enumerate(blocked) for x, cell in enumerate(row) if cell}
    graph = arcade.paths._AStarGraph(barriers, 0, SIDE - 1, 0, SIDE - 1, diagonal)
    # As shipped, it gives up after 500 cells.
    code = arcade.paths._AStarSearch.__code__
    limits = tuple(SIDE * SIDE if value == 500 else value for value in code.co_consts)
    arcade.paths._AStarSearch.__code__ = code.replace(co_consts=limits)
    return partial(arcade.paths._AStarSearch, start, goal, graph)


def time_paths(library: str) -> dict[str, tuple[float, float | None]]:
    """Milliseconds, and the length of what was found."""
    results: dict[str, tuple[float, float | None]] = {}
    signal.signal(signal.SIGPROF, time_out)
    for name, blocked in maps().items():
        for diagonal in (False, True):
            find = finder(library, blocked, diagonal)
            case = name + (", diagonal" if diagonal else "")
            signal.setitimer(signal.ITIMER_PROF, TIMEOUT)
            try:
                path = find()
            except TimeoutError:
                results[case] = 1000.0 * TIMEOUT, None
                continue
            signal.setitimer(signal.ITIMER_PROF, 0)
            length = sum(math.dist(a, b) for a, b in pairwise(path))
            results[case] = best_of(1 if library == "arcade" else 5, find)[0], length
    return results


def time_out(*_: object) -> None:
    raise TimeoutError


def paths() -> None:
    import peers

    peers.PACKAGES.update({name: [package] for name, package in LIBRARIES.items()})
    theirs = {
        name: json.loads(subprocess.check_output([peers.python_for(name), __file__, name]))
        for name in LIBRARIES
    }
    print(f"A path across {SIDE}x{SIDE} cells")
    for case, (took, length) in time_paths("ours").items():
        line = f"  {case:17}{took:7.1f} ms"
        for name, results in theirs.items():
            other, found = results[case]
            if found is None:
                line += f"  over {other / took:.0f}x {name}"
            else:
                note = (
                    ""
                    if math.isclose(found, length or 0)
                    else f", {found / (length or 1):.2f} as long"
                )
                line += f"  {other / took:5.1f}x {name}{note}"
        print(line)


if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1] in LIBRARIES:
        os.environ["ARCADE_HEADLESS"] = "1"
        print(json.dumps(time_paths(sys.argv[1])))
    else:
        for part in (movement, paths):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part()
