"""One side of one workload, in a process of its own. For each line in, it times a short burst."""

import importlib
import json
import sys
import time

from common import peak_megabytes, scratch

WARM_UP_FRAMES = 3
BURST_SECONDS = 0.04


def main(side: str, workload: str, size: int) -> None:
    module = importlib.import_module(f"sides.{side}")
    step = getattr(module, workload)(size)
    for _ in range(WARM_UP_FRAMES):
        result = step()
    # What it showed, or else what it worked out, for run.py to compare with the other side's.
    (scratch() / f"{side}.picture").write_bytes(module.picture() or repr(result).encode())
    for _ in sys.stdin:
        times: list[float] = []
        end = time.perf_counter() + BURST_SECONDS
        while (start := time.perf_counter()) < end:
            step()
            times.append(time.perf_counter() - start)
        print(json.dumps([times, peak_megabytes()]), flush=True)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
