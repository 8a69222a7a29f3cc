"""What an audit costs, how many wrong labels it finds, and whether the votes that it asks for do.

    python tests/benchmarks/auditing.py [speed] [labels] [votes] [--sets FILE ...]

All scores are simulated, but for those of any result files named with --sets, which get wrong labels too.
Speed is in processor time, against reading the same scores from a CSV file. It exits with 1 past a bar.
"""

import argparse
import multiprocessing
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import special

sys.path.insert(0, str(Path(__file__).parents[1]))

from sweep.votes import Arena, separated

import planner

SYSTEMS, ITEMS, MOST_READINGS, MOST_MB = 100, 20_000, 5, 1000
KINDS = ("pass/fail", "clusters", "graded", "strata", "missing", "graded missing", "clusters strata missing")
PLANTED = 0.05


def frame_of(scores):
    system, item = np.indices(scores.shape).reshape(2, -1)
    return pd.DataFrame(
        {"model": np.char.add("m", system.astype(str)), "item": item, "score": scores.ravel()}
    )


def write(kind, path):
    rng = np.random.default_rng(0)
    ability = (
        rng.normal(0, 1.5, ITEMS) + rng.normal(0.5, 0.3, (SYSTEMS, 1)) + rng.normal(size=(SYSTEMS, ITEMS))
    )
    frame = frame_of(ability.round(1) if "graded" in kind else 1 * (ability > 0))
    if "clusters" in kind:
        frame["cluster"] = frame["item"] // 10
    if "strata" in kind:
        frame = frame.assign(topic=frame["item"] // (ITEMS // 10), level=frame["item"] % 3)
    frame[rng.random(len(frame)) >= 0.01 * ("missing" in kind)].to_csv(path, index=False)


def timed(kind, path):
    """The least of three, and the peak memory of a process that does nothing else."""
    options = {"stratum_column": "topic", "difficulty_column": "level"} if "strata" in kind else {}
    times = []
    for _ in range(3):
        start = time.process_time()
        results, read = planner.read_results(path, **options), time.process_time()
        str(planner.audit(results))
        times.append((read - start, time.process_time() - read))
        del results
    return *np.min(times, axis=0), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def speed():
    holds, context = True, multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool,
    ):
        for kind in KINDS:
            path = Path(folder) / "scores.csv"
            pool.submit(write, kind, path).result()
            reading, auditing, memory = pool.submit(timed, kind, path).result()
            print(f"{kind:25}{auditing / reading:5.1f}× the {reading:.2f} s of reading, in {memory:.0f} MB")
            holds &= auditing <= MOST_READINGS * reading and memory <= MOST_MB
    return holds


def labels(files):
    """A wrong label on a question with two answers turns each pass into a fail, and the reverse."""
    rng, sets = np.random.default_rng(0), {}
    for systems in 4, 6, 12, 30, 100:
        for spread in 0.3, 1.0:
            ability = spread * special.ndtri((np.arange(systems)[:, None] + 0.5) / systems)
            chance = special.expit(ability - rng.normal(size=4000))
            sets[f"{systems} systems, SD {spread} in log odds"] = 1 * (rng.random(chance.shape) < chance)
    for file in files:
        table = planner.read_results(file).scores.pivot(index="model", columns="item", values="mean")
        sets[f"{Path(file).name}, {len(table)} systems"] = table.dropna(axis=1).to_numpy()
    for name, scores in sets.items():
        wrong = rng.random(scores.shape[1]) < PLANTED
        table = planner.audit(planner.read_results(frame_of(np.where(wrong, 1 - scores, scores)))).item_table
        flagged, live = table["suspect"], ~table["dead"]
        found = f"{flagged[wrong].mean():4.0%} found ({flagged[wrong & live].mean():.0%} of those not dead)"
        print(f"{name:45}{found}, {flagged[~wrong].mean():.1%} of the others flagged")


def votes():
    for arena in (
        Arena(2, 100, step=0.2),
        Arena(3, 300, step=0.25, ties=0.3),
        Arena(6, 600, step=0.15, ties=0.5),
        Arena(4, 800, step=0.2, clusters=100, loyalty=0.6),
        Arena(4, 400, step=0.3, ties=0.2, clusters=12, loyalty=0.6),
    ):
        between, overall = separated(arena, 1000)
        print(f"{arena}: for 80%, {between:.0%} with votes between the two, {overall:.0%} with votes overall")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["speed", "labels", "votes"])
    parser.add_argument("--sets", nargs="*", default=[], metavar="FILE", help="pass/fail results")
    asked = parser.parse_args()
    if "labels" in asked.parts:
        labels(asked.sets)
    if "votes" in asked.parts:
        votes()
    sys.exit(int("speed" in asked.parts and not speed()))
