"""Speed against statsmodels, as ratios from one run. Every call gets new inputs.

python tests/benchmarks/speed.py
"""

import compileall
import statistics
import subprocess
import sys
import time
import tracemalloc

import numpy as np
from statsmodels.stats.power import TTestPower

import planner

rng = np.random.default_rng(0)


def scenario():
    return {"gap": rng.uniform(0.02, 0.12), "discordance": rng.uniform(0.13, 0.35)}


def statsmodels_solve(gap, discordance):
    TTestPower().solve_power(effect_size=gap / (discordance - gap**2) ** 0.5, alpha=0.05, power=0.8)


def seconds(action, **inputs):
    start = time.perf_counter()
    action(**inputs)
    return time.perf_counter() - start


def against_statsmodels(action, rounds):
    """Median times of the two, taken in turn so that both meet the same load."""
    action(**scenario())
    pairs = []
    for _ in range(rounds):
        inputs = [scenario() for _ in range(5)]
        pairs += zip(
            [seconds(action, **each) for each in inputs],
            [seconds(statsmodels_solve, **each) for each in inputs],
            strict=True,
        )
    return [statistics.median(times) for times in zip(*pairs, strict=True)]


def grid(gap, discordance):
    rows, columns = {"items": np.linspace(50, 2000, 60).round()}, {"gap": np.linspace(0.005, gap, 60)}
    return planner.table("power", rows=rows, columns=columns, discordance=discordance, test="exact").values


def assumed_grid(gap, discordance):
    rows, columns = {"items": np.linspace(50, 2000, 60).round()}, {"gap": np.linspace(0.005, gap, 60)}
    return planner.table("power", rows=rows, columns=columns, accuracy=0.5 + discordance, test="exact").values


def cheapest(**inputs):
    costs = {"cost_per_item": 4, "cost_per_cluster": 10, "cost_per_run": 0.02}
    planner.cheapest(**inputs, **costs, icc=0.2, flip_rate=0.05, max_cluster_size=20, max_runs=20)


def strata(gap, discordance, **inputs):
    own = {
        f"kind {index}": {
            "weight": 1 + index,
            "discordance": discordance * (1 + index / 10),
            "cost_per_item": 10 - index,
        }
        for index in range(10)
    }
    planner.items_needed(gap=gap, strata=own, **inputs)


def solves():
    for name, action, rounds in [
        ("exact items_needed", lambda **each: planner.items_needed(**each, test="exact"), 60),
        ("mid-p items_needed", planner.items_needed, 60),
        ("clustered items_needed", lambda **each: planner.items_needed(**each, cluster_size=5, icc=0.2), 60),
        ("power with its whole verdict", lambda **each: str(planner.power(**each, items=200)), 20),
        (
            "four looks, at a new alpha",
            lambda **each: planner.items_needed(**each, looks=4, alpha=rng.uniform(0.01, 0.1)),
            20,
        ),
        ("ten strata", strata, 20),
        ("the same, with a gap in each", lambda **each: strata(**each, stratum_gap=0.12), 20),
        (
            "eight prompts",
            lambda gap, **each: planner.items_needed(gap=gap, **each, prompts=8, prompt_sd=gap / 3),
            20,
        ),
        ("a judge", lambda **each: planner.items_needed(**each, judged=20_000, judge_correlation=0.7), 20),
        ("a bound", lambda gap, **_: planner.items_for_precision(below=gap, accuracy=gap / 3), 20),
        ("exact 60×60 power grid", grid, 4),
        ("the same, discordance assumed", assumed_grid, 4),
        ("cheapest, 20×20 mixes", cheapest, 4),
    ]:
        ours, theirs = against_statsmodels(action, rounds)
        ratio = f"{theirs / ours:.1f}× as fast as a solve" if ours < theirs else f"{ours / theirs:.1f} solves"
        print(f"{name:34}{1e3 * ours:8.2f} ms   {ratio} ({1e3 * theirs:.2f} ms)")


def cold_start():
    def run(arguments):
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)

    compileall.compile_dir(planner.__path__[0], quiet=1)  # as an install does, and did for statsmodels
    ours, theirs = [], []
    for items in range(200, 207):
        ours.append(seconds(run, arguments=["-m", "planner", "power", "--items", str(items), "--gap", "10%"]))
        theirs.append(seconds(run, arguments=["-c", "import statsmodels.stats.power"]))
    ratio = statistics.median(ours) / statistics.median(theirs)
    print(
        f"{'cold planner power':34}{1e3 * statistics.median(ours):8.0f} "
        f"ms   {ratio:.2f} of importing statsmodels"
    )


def largest():
    for name, action, inputs in [
        ("power, 100,000 items", planner.power, {"items": 10**5, "gap": 0.006, "discordance": 0.5}),
        ("power, 10 million items", planner.power, {"items": 10**7, "gap": 0.0006, "discordance": 0.5}),
        (
            "items, near the limit",
            planner.items_needed,
            {"gap": 0.00064, "discordance": 0.5, "test": "exact"},
        ),
        ("gap, 10 million items", planner.detectable_gap, {"items": 10**7}),
        (
            "equivalence, near the limit",
            planner.items_needed,
            {"goal": "equivalence", "margin": 0.00075, "discordance": 0.5},
        ),
    ]:
        alone = seconds(action, **inputs, alpha=0.0501)
        start = time.perf_counter()
        str(action(**inputs, alpha=0.0502))
        with_verdict = time.perf_counter() - start
        tracemalloc.start()
        str(action(**inputs, alpha=0.0503))
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(
            f"{name:34}{1e3 * alone:8.1f} ms   {1e3 * with_verdict:.0f} "
            f"ms with its verdict, {peak:.0f} MB allocated"
        )


def simulation():
    taken = seconds(planner.simulate, plan=planner.power(items=200, gap=0.08, runs=5))
    print(f"{'simulate 10,000 × 200 × 5':34}{1e3 * taken:8.0f} ms")


if __name__ == "__main__":
    solves()
    cold_start()
    largest()
    simulation()
