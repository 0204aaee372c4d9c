"""Compare Tickwright with its peers: fresh interleaved processes, and medians of the rounds."""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
from pathlib import Path

from tickwright import Game

WORKLOADS = {"entities": 10_000, "carnival": 8}


def measure(side: str, workload: str) -> float:
    worker = str(Path(__file__).with_name("worker.py"))
    output = subprocess.check_output(
        [sys.executable, worker, side, workload, str(WORKLOADS[workload]), "0.7"],
        env={**os.environ, "SDL_VIDEODRIVER": "dummy"},
    )
    return float(json.loads(output.splitlines()[-1])["median"])


def memory_growth() -> int:
    game = Game("carnival")
    game.step(10_000)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    game.step(1_000_000)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    rounds = parser.parse_args().rounds
    for workload in WORKLOADS:
        pairs = [(measure("ours", workload), measure("group", workload)) for _ in range(rounds)]
        ours, theirs = (statistics.median(times) for times in zip(*pairs, strict=True))
        print(f"{workload}: {ours * 1e3:.4f} ms, Group {theirs * 1e3:.4f} ms, {theirs / ours:.2f}x")
    print(f"peak memory grew by {memory_growth()} kB over a million ticks")


if __name__ == "__main__":
    main()
