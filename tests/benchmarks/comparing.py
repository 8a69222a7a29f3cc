"""Comparing many systems, against reading the same simulated scores from a DataFrame.

python tests/benchmarks/comparing.py
"""

import statistics
import time

import numpy as np
import pandas as pd

import planner

SYSTEMS, ITEMS = 60, 5000


def frame_with(rng, graded, cluster_size):
    latent = (
        rng.normal(0, 1.5, ITEMS) + rng.normal(0.5, 0.3, (SYSTEMS, 1)) + rng.normal(0, 1, (SYSTEMS, ITEMS))
    )
    system, item = np.indices(latent.shape).reshape(2, -1)
    frame = pd.DataFrame({"model": [f"m{each}" for each in system], "item": [f"q{each}" for each in item]})
    frame["score"] = latent.ravel().round(1) if graded else (latent.ravel() > 0) * 1
    return frame.assign(cluster=item // cluster_size) if cluster_size > 1 else frame


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    for name, graded, size in (
        ("pass/fail", False, 1),
        ("in clusters of 10", False, 10),
        ("graded", True, 1),
    ):
        ratios = []
        for _ in range(10):
            frame, start = frame_with(rng, graded, size), time.perf_counter()
            results, read = planner.read_results(frame), time.perf_counter()
            planner.compare(results)
            ratios.append((time.perf_counter() - read) / (read - start))
        print(f"{name:20}{statistics.median(ratios[1:]):5.1f}× the {1e3 * (read - start):.0f} ms of reading")
