"""Compare Tickwright with its peers: fresh interleaved processes, and medians of the rounds."""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

import numpy
from common import ROOT, scratch
from peers import python_for, virtual_screen
from tile_map import write_map

from tickwright import Game
from tickwright._text.typefaces import engine_typefaces

HERE = Path(__file__).resolve().parent
BURSTS = 10


class Work(NamedTuple):
    ours: str
    size: int
    peers: dict[str, tuple[str, str]]
    """By their names in the report: the side, and its workload."""
    has_limit: bool = False


GROUP = {"Group": ("plain", "entities")}
WORKS = {
    "entities": Work(
        "entities",
        10_000,
        GROUP | {"Pygame Zero": ("zero", "entities"), "Arcade (software GL)": ("gl", "entities")},
        True,
    ),
    "mixed": Work("mixed", 10_000, GROUP, True),
    "many": Work("many", 10_000, GROUP, True),
    "hidden": Work("many", 50_000, GROUP, True),
    "turning": Work(
        "turning",
        2000,
        {"Group": ("plain", "turning"), "Arcade (software GL)": ("gl", "turning")},
        True,
    ),
    "gpu": Work("submitted", 10_000, {"Arcade": ("gl", "submitted")}),
    "gpu-styled": Work("submitted_styled", 10_000, {"Arcade": ("gl", "submitted_styled")}),
    "gpu-many": Work("submitted_many", 100_000, {"Arcade": ("gl", "submitted")}),
    "labels": Work("labels", 200, {"Font.render": ("plain", "labels")}),
    "tiles": Work(
        "tiles", 1000, {"per-tile blits": ("plain", "tiles"), "pyscroll": ("scroll", "tiles")}
    ),
    "pairs": Work("pairs", 10_000, {"collidelistall": ("plain", "pairs")}),
    "carnival": Work("carnival", 0, {"Group": ("plain", "carnival")}),
    "recording": Work("recorded", 0, {"not recording": ("ours", "seconds")}),
}


def output_of(side: str, *args: object, **env: str) -> list[str]:
    command = [python_for(side), *map(str, args)]
    return subprocess.check_output(command, env={**os.environ, **env}, text=True).splitlines()


class Timing(NamedTuple):
    bursts: list[float]
    """The median frame of each."""
    mean: float
    worst: float
    megabytes: float


def measure(sides: dict[str, tuple[str, str]], size: int) -> dict[str, Timing]:
    """One round: a fresh process for each side, taking turns, so that all meet the same machine."""
    frames: dict[str, list[list[float]]] = {label: [] for label in sides}
    megabytes = {}
    with ExitStack() as stack:
        workers = {}
        for _ in range(BURSTS):
            for label, (side, workload) in sides.items():
                if label not in workers:
                    command = [python_for(side), str(HERE / "worker.py"), side, workload, str(size)]
                    env = {
                        **os.environ,
                        "SDL_VIDEODRIVER": "dummy",
                        "PYGAME_HIDE_SUPPORT_PROMPT": "1",
                    }
                    worker = subprocess.Popen(
                        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env
                    )
                    workers[label] = stack.enter_context(worker)
                into, out = workers[label].stdin, workers[label].stdout
                assert into and out
                os.write(into.fileno(), b"\n")
                times, megabytes[label] = json.loads(out.readline())
                frames[label].append(times)
    every = {
        label: [time for burst in bursts for time in burst] for label, bursts in frames.items()
    }
    return {
        label: Timing(
            [median(burst) for burst in bursts],
            fmean(every[label]),
            max(every[label]),
            megabytes[label],
        )
        for label, bursts in frames.items()
    }


def likeness(side: str) -> str:
    ours, theirs = ((scratch() / f"{name}.picture").read_bytes() for name in ("ours", side))
    if len(ours) != len(theirs) or len(ours) < 100:
        return "same result" if ours == theirs else "not compared"
    a, b = (numpy.frombuffer(data, numpy.uint8).astype(int) for data in (ours, theirs))
    return f"pictures differ by {numpy.abs(a - b).mean():.1f}/255"


def compare(name: str, rounds: int) -> Iterator[str]:
    work = WORKS[name]
    sides = {"blending": ("plain", "blending")} if work.has_limit else {}
    sides |= {"ours": ("ours", work.ours), **work.peers}
    larger = work.size * 10 if name != "tiles" else round(work.size * 10**0.5)
    if name == "tiles":
        write_map(scratch(), work.size)
        write_map(scratch(), larger)
    runs = [measure(sides, work.size) for _ in range(rounds)]

    def ratio(label: str) -> float:
        pairs = (
            pair for run in runs for pair in zip(run[label].bursts, run["ours"].bursts, strict=True)
        )
        return median(theirs / ours for theirs, ours in pairs)

    def summary(timings: list[Timing]) -> str:
        middle = median(burst for timing in timings for burst in timing.bursts)
        mean, worst, megabytes = (
            median(column) for column in zip(*(t[1:] for t in timings), strict=True)
        )
        times = f"median {middle * 1e3:.3g}, mean {mean * 1e3:.3g}, worst {worst * 1e3:.3g}"
        return f"{times} ms, {megabytes:.0f} MB"

    yield summary([run["ours"] for run in runs])
    for label, (side, _) in work.peers.items():
        yield f"{ratio(label):.2f}x {label} ({summary([run[label] for run in runs])}; {likeness(side)})"
    if work.has_limit:
        yield f"{ratio('blending'):.0%} of the blending limit"
    if work.size:
        yield f"at ten times the size: {summary([measure({'ours': sides['ours']}, larger)['ours']])}"


def first_frame(side: str, **env: str) -> float:
    """Seconds from starting the process until it has shown a frame."""
    python_for(side)
    began = time.time()
    return float(output_of(side, HERE / "programs" / f"first_{side}.py", **env)[-1]) - began


def start(rounds: int) -> Iterator[str]:
    for note, env in (("as each comes", {}), ("with SDL's OpenGL copy off for all", _NO_GL)):
        runs = [
            [first_frame(side, **env) for side in ("ours", "zero", "plain")]
            for _ in range(3 * rounds)
        ]
        ours, zero, plain = (1e3 * median(side) for side in zip(*runs, strict=True))
        times = f"{ours:.0f} ms, Pygame Zero {zero:.0f}, bare pygame-ce {plain:.0f}"
        yield f"{zero / ours:.2f}x Pygame Zero, {note} ({times})"


def idle(rounds: int) -> Iterator[str]:
    def used(side: str) -> float:
        return float(output_of(side, HERE / "programs" / f"still_{side}.py", 240, **_NO_GL)[-1])

    runs = [[used(side) for side in ("ours", "plain")] for _ in range(min(3, rounds))]
    ours, theirs = map(median, zip(*runs, strict=True))
    yield f"{ours / 4:.1%} of a core, {ours / theirs:.2f} of a plain loop's"


def replay(rounds: int) -> Iterator[str]:
    game, times = Game("carnival"), []
    game.step(36_000)
    game.save_replay(scratch() / "ten.replay")
    for _ in range(rounds):
        began = time.perf_counter()
        output_of("ours", "-m", "tickwright", "replay", scratch() / "ten.replay", "--verify")
        times.append(time.perf_counter() - began)
    yield f"ten minutes verify in {median(times):.2f} s, start included: {600 / median(times):.0f}x"


def memory(rounds: int) -> Iterator[str]:
    ticks, games = map(
        float, output_of("ours", HERE / "programs" / "memory.py", PYTHONPATH=str(HERE))
    )
    yield f"{ticks:.1f} MB more after a million ticks; {games:.0f} MB more for 1,000 games than one"


def growth(rounds: int) -> Iterator[str]:
    program = HERE / "programs" / "growth.py"
    runs = [
        json.loads(output_of("ours", program, 1000, 10_000, PYTHONPATH=str(HERE))[-1])
        for _ in range(min(3, rounds))
    ]
    for name in runs[0]:
        few, many = (median(times) for times in zip(*(run[name] for run in runs), strict=True))
        yield f"{name}: {few:.1f} µs each at 1,000, and {many:.1f} at 10,000: {many / few:.2f}x"


def everyday(rounds: int) -> Iterator[str]:
    yield from output_of(
        "ours", "-m", "everyday", PYTHONPATH=str(HERE), PYGAME_HIDE_SUPPORT_PROMPT="1"
    )


_NO_GL = {"SDL_FRAMEBUFFER_ACCELERATION": "0"}
OTHERS = {report.__name__: report for report in (everyday, start, idle, replay, memory, growth)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="WORK", help=", ".join([*WORKS, *OTHERS]))
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    os.chdir(ROOT)
    with tempfile.TemporaryDirectory() as folder, virtual_screen():
        os.environ.update(
            BENCHMARK_SCRATCH=folder, BENCHMARK_FOLDER=str(HERE), SDL_AUDIODRIVER="dummy"
        )
        os.environ["BENCHMARK_FONT"] = str(engine_typefaces()[0].path)
        for name in options.names or [*WORKS, *OTHERS]:
            lines = (
                OTHERS[name](options.rounds) if name in OTHERS else compare(name, options.rounds)
            )
            print(name, *lines, sep="\n  ", flush=True)


if __name__ == "__main__":
    main()
