"""Times one side of one workload, in a process of its own, and prints the result as JSON."""

import importlib
import json
import statistics
import sys
import time


def main(side: str, workload: str, count: int, seconds: float) -> None:
    step = getattr(importlib.import_module(f"sides.{side}"), workload)(count)
    for _ in range(5):
        step()
    times: list[float] = []
    end = time.perf_counter() + seconds
    while (start := time.perf_counter()) < end or len(times) < 5:
        step()
        times.append(time.perf_counter() - start)
    print(json.dumps({"median": statistics.median(times), "worst": max(times)}))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]), float(sys.argv[4]))
