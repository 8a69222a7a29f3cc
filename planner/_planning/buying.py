"""The mix of clusters, items per cluster and runs that costs least, or gives most power for a budget."""

import math

import numpy as np

from .._catalog import in_group
from .._catalog.declaration import Group
from .._engine.elementwise import Real, round_up
from .._engine.search import smallest_whole
from .._errors import InputError
from .._study.batches import fewest_clusters
from .._study.building import searches_cluster_size, searches_runs
from .._study.evaluate import cost_of, population_of, power_of
from .._study.narrowing import each_alone, settled
from .._study.study import Study
from .._wording import conflicts
from .solvers import enumerated_test, ladder_of, smallest_rung, unknown_of

MAX_MIXES = 100_000
_TIE = 1e-12
_CERTAIN = 0.999  # more power than this is worth less than a narrower error bar


def mixes(study: Study) -> Study:
    """Every pair of cluster size and run count to consider, smallest first."""
    sizes = (
        np.arange(1.0, study.max_cluster_size + 1)
        if searches_cluster_size(study)
        else study.cluster_size or 1.0
    )
    runs = np.arange(1.0, study.max_runs + 1) if searches_runs(study) else float(study.runs)
    if np.size(sizes) * np.size(runs) > MAX_MIXES:
        raise InputError(conflicts.too_many_mixes(np.size(sizes) * np.size(runs), MAX_MIXES))
    size_grid, run_grid = np.meshgrid(sizes, runs, indexing="ij")
    return study.but(cluster_size=size_grid.ravel(), runs=run_grid.ravel())


def plain_mixes(chosen: Study) -> list[tuple[float, int]]:
    """The cluster sizes and run counts that one might have picked without a search, largest first."""
    sizes = (chosen.max_cluster_size, 1) if searches_cluster_size(chosen) else (chosen.cluster_size or 1.0,)
    return [(float(size), 1 if searches_runs(chosen) else chosen.runs) for size in sizes]


def best_buy(study: Study) -> Study | None:
    """None if no mix reaches the target."""
    if not any(map(study.changed, in_group(Group.COSTS))):
        raise InputError(conflicts.costs_missing(in_group(Group.COSTS)))
    options = mixes(study)
    if study.budget is None:
        counts = each_alone(_clusters_needed, options)
    else:
        counts = _clusters_affordable(options, study.budget)
    possible = ~np.isnan(counts)
    if not possible.any():
        return None
    designs = ladder_of(options.cells(possible)).rung(counts[possible])
    costs = cost_of(designs)
    if study.budget is not None:
        costs = np.where(_most_telling(designs), costs, np.inf)
    best = designs.cells(int(np.argmax(costs <= costs.min() * (1 + _TIE))))
    best = best.but(items=int(best.design.items), clusters=int(best.design.clusters), runs=int(best.runs))
    best = settled(best)
    has_teeth = study.budget is not None and best.decision.enumerates and power_of(best) < _CERTAIN
    return _top_of_tooth(best) if has_teeth else best


def _most_telling(designs: Study) -> Real:
    """Which have the most power; or, of those that are all but certain, the smallest standard error."""
    powers = each_alone(power_of, designs)
    if powers.max() < _CERTAIN:
        return powers >= powers.max() - _TIE
    errors = each_alone(lambda kind: kind.estimator.standard_error(population_of(kind), kind.design), designs)
    errors[powers < _CERTAIN] = np.inf
    return errors <= errors.min() * (1 + _TIE)


def _fewest(study: Study) -> int:
    return int(max(study.min_clusters, fewest_clusters(study)))


def _clusters_needed(options: Study) -> Real:
    ladder = ladder_of(options)
    if options.decision.enumerates:
        counts = np.maximum(unknown_of(options), _fewest(options))
    else:
        counts = smallest_rung(options, ladder._replace(low=_fewest(options)))
    return np.where(counts <= ladder.high, counts, np.nan)


def _clusters_affordable(options: Study, budget: float) -> Real:
    ladder, most = ladder_of(options), budget * (1 + _TIE)
    each = cost_of(options.but(clusters=1, items=options.cluster_size))
    too_many = smallest_whole(lambda count: cost_of(ladder.rung(count)) > most, most / each, 1, ladder.high)
    counts = np.where(np.isnan(too_many), ladder.high, too_many - 1)
    if counts.max() < _fewest(options):
        least = cost_of(ladder.rung(_fewest(options))).min()
        raise InputError(conflicts.budget_buys_nothing(budget, _fewest(options), options.clustered, least))
    return np.where(counts >= _fewest(options), counts, np.nan)


def _top_of_tooth(largest: Study) -> Study:
    """With an enumerated test, a few items fewer than the budget buys can give more power."""
    population, items = population_of(largest), largest.design.items
    population = population._replace(discordance=max(population.discordance, 1e-12))
    tooth, smooth = enumerated_test(largest).sawtooth(population, largest.decision, items)
    low, high = max(_fewest(largest), items - round_up(2 * tooth) - 10), items
    stride = max(1, int(smooth)) if high > 2000 else 1
    while True:
        sizes = np.arange(high, low - 1, -stride, dtype=float)[::-1]
        powers = power_of(largest.but(items=sizes, clusters=sizes))
        best = int(sizes[np.argmax(powers >= powers.max() - _TIE)])
        if stride == 1:
            return largest.but(items=best, clusters=best)
        low, high, stride = max(low, best - stride), min(high, best + stride), math.ceil(stride / 5)
