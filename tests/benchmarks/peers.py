"""The real power at the size that each tool recommends for 80%, on the back-test's main cases.

    pip install errorbars evalsig
    python tests/benchmarks/peers.py FOLDER

Each tool gets the population's exact values, in the form that serves it best.
"""

import math
import statistics
import sys
import time
from functools import cache

import numpy as np
from errorbars.power import questions_needed
from evalsig.inference.mde import required_n
from statsmodels.stats.power import TTestPower

import planner
from planner._backtest.benchmarks import read_benchmarks
from planner._backtest.cases import GROUPS
from planner._backtest.running import all_cases

TRIALS = 20_000


def item_means(pair, runs):
    """The variance and the ICC of the items' mean differences, as a pilot with these runs would show them."""
    variance = pair.total - pair.run * (1 - 1 / runs)
    return variance, pair.icc * pair.total / variance


def ours(pair, size, runs):
    return planner.items_needed(**pair.inputs(), cluster_size=size, runs=runs).items


def statsmodels_on_cluster_means(pair, size, runs):
    variance, icc = item_means(pair, runs)
    sd = (variance * (1 + (size - 1) * icc) / size) ** 0.5
    return size * TTestPower().solve_power(effect_size=pair.gap / sd, alpha=0.05, power=0.8)


def evalsig(pair, size, runs):
    variance, icc = item_means(pair, runs)
    return required_n(pair.gap, variance**0.5, icc=icc, mean_cluster_size=size)


def errorbars(pair, size, runs):
    variance, icc = item_means(pair, runs)
    return questions_needed(
        pair.gap, variance=variance / 2, cluster_design_effect=1 + (size - 1) * icc
    ).n_questions


def errorbars_with_its_own_runs(pair, size, runs):
    """Its docs warn that `samples_per_question` takes all variance for run noise."""
    effect = 1 + (size - 1) * pair.icc
    return questions_needed(
        pair.gap, variance=pair.total / 2, samples_per_question=runs, cluster_design_effect=effect
    ).n_questions


@cache
def real_power(pair, clusters, size, runs):
    plan = planner.power(**pair.inputs(), clusters=clusters, cluster_size=size, runs=runs)
    return pair.observed_power(plan, np.full(clusters, size), TRIALS, np.random.default_rng(clusters))


def main(folder):
    cases = all_cases(read_benchmarks(folder, {})[0], 200, 0)
    designs = [
        (case.pair, int(case.plan.cluster_size), case.plan.runs)
        for case in cases
        if case.group == GROUPS[0] and case.plan.target_power == 0.8
    ]
    print(
        f"{len(designs)} cases\n{'tool':32}  mean  mean miss  lowest  highest  under 77.5%  time against ours"
    )
    reference = None
    for tool in (ours, statsmodels_on_cluster_means, evalsig, errorbars, errorbars_with_its_own_runs):
        times, clusters = [], []
        for pair, size, runs in designs:
            start = time.perf_counter()
            clusters.append(max(math.ceil(tool(pair, size, runs) / size), 2))
            times.append(time.perf_counter() - start)
        reference = reference or statistics.median(times)
        real = np.array(
            [
                real_power(pair, count, size, runs)
                for count, (pair, size, runs) in zip(clusters, designs, strict=True)
            ]
        )
        print(
            f"{tool.__name__:32}{real.mean():6.1%}{100 * np.abs(real - 0.8).mean():11.1f}"
            f"{real.min():8.1%}{real.max():9.1%}"
            f"{(real < 0.775).sum():13}{statistics.median(times) / reference:18.2g}×"
        )


if __name__ == "__main__":
    main(sys.argv[1])
