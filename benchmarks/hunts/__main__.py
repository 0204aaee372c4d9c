"""Run it from the root, on Linux: python -m benchmarks.hunts [--side now] [--game keep] [--seeds 5]

A hunt has one worker and a budget of CPU time, counted over all its processes, so that other work
on the machine does not starve it. It stops once it has found all of the game's bugs.
"""

import argparse
import json
import math
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from itertools import product
from pathlib import Path

from .plants import GAMES, bugs_in, plant

ROOT = Path(__file__).resolve().parents[2]
RELEASE = "bd8e7b7"
SIDES = ("released", "now")
_HUNT = """
import sys
from tickwright.monkey import hunt
hunt(*sys.argv[2:], seconds=1e6, seed=int(sys.argv[1]), workers=1)
"""


def cpu_seconds(group: int) -> float:
    """Of a process group, with the children that have ended."""
    total = 0
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = file.read_text().rpartition(")")[2].split()
            if int(fields[2]) == group:
                total += sum(map(int, fields[11:15]))
    return total / os.sysconf("SC_CLK_TCK")


def hunt(engine: Path, games: Path, game: str, seed: int, budget: float) -> dict[str, float | None]:
    """When each of the game's bugs was first set off."""
    found: dict[str, float | None] = dict.fromkeys(bugs_in(games / game))
    log = games / "log.txt"
    log.write_text("")
    path = os.pathsep.join(map(str, (engine, Path(__file__).with_name("log"))))
    process = subprocess.Popen(
        [sys.executable, "-P", "-c", _HUNT, str(seed), *GAMES[game]],
        cwd=games,
        env={**os.environ, "PYTHONPATH": path, "PLANTED_LOG": str(log), "TMPDIR": str(games)},
        process_group=0,
    )
    try:
        while None in found.values():
            time.sleep(0.5)
            if process.poll() is not None:
                raise RuntimeError(f"The hunt on {game} stopped by itself.")
            names = set(log.read_text().splitlines())
            if (spent := cpu_seconds(process.pid)) > budget:
                break
            found |= {name: spent for name in names if found[name] is None}
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    return found


def report(results: Path) -> None:
    times: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for line in results.read_text().splitlines():
        side, game, _, found = json.loads(line)
        for bug, spent in found.items():
            for row in ((game, bug), ("all", "")):
                times[row][side].append(math.inf if spent is None else spent)
    times["all", ""] = times.pop(("all", ""))
    print(
        "| Game | Bug | Released: found | median | Now: found | median |",
        "|---" * 6 + "|",
        sep="\n",
    )
    for row, sides in times.items():
        cells = list(row)
        for spans in (sides[side] for side in SIDES):
            median = statistics.median(spans or [math.inf])
            cells.append(f"{sum(map(math.isfinite, spans))} of {len(spans)}")
            cells.append(f"{median:.0f} s" if math.isfinite(median) else "never")
        print(f"| {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", choices=SIDES, action="append")
    parser.add_argument("--game", choices=GAMES, action="append")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--cpu-seconds", type=float, default=120)
    parser.add_argument("--results", type=Path, help="add to this file, and report all that it has")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        release, games = Path(scratch, "release"), Path(scratch, "games")
        results = options.results or Path(scratch, "results")
        archive = subprocess.check_output(
            ["git", "archive", "--prefix=release/", RELEASE], cwd=ROOT
        )
        subprocess.run(["tar", "x"], input=archive, cwd=scratch, check=True)
        plant(release, games)
        seeds = range(options.first_seed, options.first_seed + options.seeds)
        for seed, game, side in product(seeds, options.game or GAMES, options.side or SIDES):
            engine = (release if side == "released" else ROOT) / "engine"
            found = hunt(engine, games, game, seed, options.cpu_seconds)
            with results.open("a") as file:
                print(json.dumps([side, game, seed, found]), file=file)
            print(side, game, seed, found, file=sys.stderr)
        report(results)


main()
