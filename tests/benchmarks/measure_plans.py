"""Whether plans from a pilot come true for F1, AUC, pass@K and pass^K, on simulated systems.

    python tests/benchmarks/measure_plans.py [--pilots 200] [--trials 1000]

Each pilot is read, estimated and planned on as a user's would be, for 80% power with 80% assurance. The real
power is simulated at a few sizes, and read off between them.
"""

import argparse
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import special

sys.path.insert(0, str(Path(__file__).parents[1]))

from sweep.measures import Agent, Case, Labeller, Ranker

import planner

# The measure, the systems, the pilot's items, and the gap or margin.
CASES = [
    ("f1:0", Labeller(1, 0.3, 0.8, 0.9, 0.5), 200, 0.04),
    ("f1:0", Labeller(1, 0.1, 0.8, 0.97, 0.5), 200, 0.06),
    ("f1:0", Labeller(1, 0.2, 0.9, 0.97, 0.1), 300, 0.04),
    ("macro-f1", Labeller(4, 0.1, 0.7, 0.85, 0.5), 200, 0.03),
    ("auc:0", Ranker(0.3, 0.85, 0.7, False), 200, 0.03),
    ("auc:0", Ranker(0.1, 0.93, 0.7, False), 300, 0.03),
    ("pass@3", Agent(False, 3, 8, 8, 0.6, 0.4, 0.3), 100, 0.05),
    ("pass^4", Agent(True, 4, 4, 4, 0.6, 0.4, 0.3), 100, 0.05),
    ("pass^3", Agent(True, 3, 8, 8, 0.5, 0.05, 0.05), 100, 0.05),
]


def results_of(source, rng, gap, items):
    owners = np.arange(items)
    table = pd.DataFrame({"model": np.repeat(["a", "b"], items), "item": np.tile(owners, 2)})
    if isinstance(source, Agent):
        counts = np.ravel(source.passes(rng, gap, owners, 1))
        return planner.read_results(table.assign(passes=counts, runs=source.runs))
    truth, said = source.predictions(rng, gap, owners, 1)
    table = table.assign(truth=np.tile(truth[0], 2), said=said.ravel())
    return planner.read_results(table, truth_column="truth", score_column="said")


def real_power(source, rng, items, gap, margin, trials):
    is_plain = not isinstance(source, Agent) or source.runs == source.tries
    case = Case(source, items, runs=(1, 1) if is_plain else (source.runs,) * 2)
    evals = case.evals(rng, gap, trials)
    decision = evals.decision("non-inferiority", margin=margin) if margin else evals.decision()
    return np.mean(evals.p_value(decision) <= 0.05)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pilots", type=int, default=200)
    parser.add_argument("--trials", type=int, default=1000)
    options, rng = parser.parse_args(), np.random.default_rng(0)
    for measure, source, items, size in CASES:
        for gap, margin in ((-size, None), (0.0, size)):
            asked = {"goal": "non-inferiority", "margin": margin} if margin else {"gap": gap}
            pilots = (
                planner.estimate(results_of(source, rng, gap, items), measure=measure)
                for _ in range(options.pilots)
            )
            usable = [pilot for pilot in pilots if pilot.sd_diff != 0]  # the others are refused
            planned = np.array([planner.items_needed(pilot=pilot, **asked).items for pilot in usable])
            sizes = np.unique(np.quantile(planned, [0.02, 0.2, 0.6, 0.98]).astype(int))
            powers = [real_power(source, rng, count, gap, margin, options.trials) for count in sizes]
            z = special.ndtri(np.clip(powers, 1e-3, 1 - 1e-3))
            real = special.ndtr(np.interp(planned**0.5, sizes**0.5, z))
            print(
                f"{measure:<9}{source}, pilot of {items}, {asked}: median {np.median(planned):,.0f} items, "
                f"mean power {real.mean():.0%}, {np.mean(real >= 0.8):.0%} reach 80%, "
                f"{np.mean(real < 0.7):.0%} under 70%, {options.pilots - len(usable)} refused",
                flush=True,
            )


if __name__ == "__main__":
    main()
