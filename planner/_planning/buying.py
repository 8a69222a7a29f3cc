"""The mix of clusters, items per cluster and runs that costs least, or gives most power for a budget."""

import math

import numpy as np

from .._engine.elementwise import Real, round_up
from .._engine.power import ENUMERATED_TESTS, enumerated_test
from .._engine.search import smallest_whole
from .._errors import InputError
from .._inputs.building import varies_cluster_size, varies_runs
from .._inputs.request import Request
from .._wording.numbers import counted, money
from .evaluate import cost_of, population_of, power_of, rule_of
from .solvers import ladder_of, smallest_rung, unknown_of

MAX_MIXES = 100_000
_TIE = 1e-12


def mixes(request: Request) -> Request:
    """Every pair of cluster size and run count to consider, smallest first."""
    sizes = (
        np.arange(1.0, request.max_cluster_size + 1)
        if varies_cluster_size(request)
        else request.cluster_size or 1.0
    )
    runs = np.arange(1.0, request.max_runs + 1) if varies_runs(request) else float(request.runs)
    if np.size(sizes) * np.size(runs) > MAX_MIXES:
        raise InputError(
            f"max_cluster_size × max_runs is {np.size(sizes) * np.size(runs):,} mixes, past the limit of "
            f"{MAX_MIXES:,}. Lower one of them."
        )
    size_grid, run_grid = np.meshgrid(sizes, runs, indexing="ij")
    return request.but(cluster_size=size_grid.ravel(), runs=run_grid.ravel())


def plain_mixes(chosen: Request) -> list[tuple[float, int]]:
    """The cluster sizes and run counts that one might have picked without a search, largest clusters
    first.
    """
    sizes = (chosen.max_cluster_size, 1) if varies_cluster_size(chosen) else (chosen.cluster_size,)
    return [(float(size), 1 if varies_runs(chosen) else chosen.runs) for size in sizes]


def best_buy(request: Request) -> Request | None:
    """None if no mix reaches the target."""
    if not (request.cost_per_item or request.cost_per_cluster or request.cost_per_run):
        raise InputError(
            "Nothing has a cost, so no design is cheapest. "
            "Give cost_per_item, cost_per_cluster or cost_per_run."
        )
    options = mixes(request)
    counts = _clusters_needed(options) if request.budget is None else _clusters_affordable(options)
    possible = ~np.isnan(counts)
    if not possible.any():
        return None
    designs = ladder_of(options.cells(possible)).rung(counts[possible])
    costs = cost_of(designs)
    if request.budget is not None:
        powers = power_of(designs)
        costs = np.where(powers >= powers.max() - _TIE, costs, np.inf)
    best = designs.cells(int(np.argmax(costs <= costs.min() * (1 + _TIE))))
    best = best.but(items=int(best.items), clusters=int(best.clusters), runs=int(best.runs))
    return _top_of_tooth(best) if request.budget is not None and best.test in ENUMERATED_TESTS else best


def _clusters_needed(options: Request) -> Real:
    ladder = ladder_of(options)
    if options.test in ENUMERATED_TESTS:
        counts = np.maximum(unknown_of(options), options.min_clusters)
    else:
        counts = smallest_rung(options, ladder._replace(low=options.min_clusters))
    return np.where(counts <= ladder.high, counts, np.nan)


def _clusters_affordable(options: Request) -> Real:
    ladder, budget = ladder_of(options), options.budget * (1 + _TIE)
    each = cost_of(options.but(clusters=1, items=options.cluster_size))
    too_many = smallest_whole(
        lambda count: cost_of(ladder.rung(count)) > budget, budget / each, 1, ladder.high
    )
    counts = np.where(np.isnan(too_many), ladder.high, too_many - 1)
    if counts.max() < options.min_clusters:
        least = cost_of(ladder.rung(options.min_clusters)).min()
        raise InputError(
            f"budget is {money(options.budget)}, which buys nothing: the smallest design, "
            f"{counted(options.min_clusters, 'cluster' if options.clustered else 'item')}, "
            f"costs {money(least)}. "
            "Raise the budget, or lower min_clusters."
        )
    return np.where(counts >= options.min_clusters, counts, np.nan)


def _top_of_tooth(largest: Request) -> Request:
    """With an enumerated test, a few items fewer than the budget buys can give more power."""
    population, rule = population_of(largest), rule_of(largest)
    population = population._replace(discordance=max(population.discordance, 1e-12))
    tooth, smooth = enumerated_test(largest.paired, rule).sawtooth(population, rule, largest.items)
    low, high = max(largest.min_clusters, largest.items - round_up(2 * tooth) - 10), largest.items
    stride = max(1, int(smooth)) if high > 2000 else 1
    while True:
        sizes = np.arange(high, low - 1, -stride, dtype=float)[::-1]
        powers = power_of(largest.but(items=sizes, clusters=sizes))
        best = int(sizes[np.argmax(powers >= powers.max() - _TIE)])
        if stride == 1:
            return largest.but(items=best, clusters=best)
        low, high, stride = max(low, best - stride), min(high, best + stride), math.ceil(stride / 5)
