"""Time reading against pandas.read_csv on simulated tables. Run by hand: python tests/benchmarks/reading.py

Each case is measured in a process of its own, so that its peak memory is its own.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

import planner
from planner._reading import read_results

SIZES = (100_000, 1_000_000)
CASES = {
    "10 systems, 5 runs, clusters": {"systems": 10, "runs": 5, "clustered": True},
    "2 systems, 1 run": {"systems": 2, "runs": 1},
    "2 systems, whole-number ids": {"systems": 2, "runs": 1, "numbered": True},
    "4 systems, graded": {"systems": 4, "runs": 1, "clustered": True, "graded": True},
}


def simulate(rows, systems, runs, clustered=False, graded=False, numbered=False):
    items = rows // (systems * runs)
    system, item, run = np.unravel_index(np.arange(rows), (systems, items, runs))
    draws = np.random.default_rng(0).random(rows)
    table = pd.DataFrame({"model": np.char.add("system-", system.astype(str))})
    table["item"] = item if numbered else np.char.add("question-", item.astype(str))
    if clustered:
        table["cluster"] = np.char.add("topic-", (item // 5).astype(str))
    if runs > 1:
        table["run"] = run
    table["score"] = draws if graded else (draws < 0.7).astype(int)
    return table


def fastest(action):
    seconds = []
    for _ in range(3):
        start = time.perf_counter()
        action()
        seconds.append(time.perf_counter() - start)
    return min(seconds)


def measure(path):
    reading = fastest(lambda: read_results(path))
    estimating = float("nan")
    if hasattr(planner, "estimate"):
        results = read_results(path)
        baseline, candidate = results.models[:2]
        estimating = fastest(lambda: planner.estimate(results, baseline=baseline, candidate=candidate))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(fastest(lambda: pd.read_csv(path)), reading, estimating, peak)


def in_new_process(*arguments):
    return subprocess.check_output([sys.executable, __file__, *map(str, arguments)], text=True)


def main():
    print(f"{'1,000,000 rows':32}read_csv  reading  with estimates  peak MB  10× the rows")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "results.csv"
        for case in CASES:
            timings = []
            for rows in SIZES:
                in_new_process("write", path, case, rows)
                timings.append([float(figure) for figure in in_new_process("measure", path).split()])
            small, (baseline, reading, estimating, peak) = timings
            growth = np.nansum([reading, estimating]) / np.nansum(small[1:3])
            ratios = f"{reading / baseline:8.1f}×{(reading + estimating) / baseline:15.1f}×"
            print(f"{case:32}{baseline:6.2f} s{ratios}{peak:9.0f}{growth:13.1f}×")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["write", path, case, rows]:
            simulate(int(rows), **CASES[case]).to_csv(path, index=False)
        case ["measure", path]:
            measure(path)
        case _:
            main()
