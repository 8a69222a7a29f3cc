"""The mix of clusters, items per cluster and runs that costs least, or gives most power for a budget."""

import math

import numpy as np

from .._catalog import INPUTS, in_group
from .._catalog.declaration import Group
from .._engine.elementwise import Real, round_up
from .._engine.estimators import Prompted
from .._engine.search import smallest_whole
from .._errors import InputError
from .._study.allocation import fewest_clusters
from .._study.building import searches_cluster_size, searches_prompts, searches_runs
from .._study.evaluate import cost_of, estimator_of, power_of
from .._study.judging import correlation_of, judged_of
from .._study.narrowing import each_alone, narrowed, settled
from .._study.populations import population_of
from .._study.strata import having
from .._study.study import Study
from .._wording import conflicts, judges
from .solvers import enumerated_test, ladder_of, smallest_rung, unknown_of

MAX_MIXES = 100_000
_TIE = 1e-12
_TRIAL = 2000  # clusters: enough that the least for each stratum barely moves their mean price
_FIRST_TRIED = 30
_Z_CAN_LOSE = 1.15  # at low power, the t test over few prompts can need a little less
_CERTAIN = 0.999  # more power than this is worth less than a narrower error bar


def mixes(study: Study) -> Study:
    """Every cluster size, run count and prompt count to consider, smallest first."""
    sizes = (
        np.arange(1.0, study.max_cluster_size + 1)
        if searches_cluster_size(study)
        else study.cluster_size or 1.0
    )
    runs = np.arange(1.0, study.max_runs + 1) if searches_runs(study) else float(study.runs)
    prompts = np.arange(1.0, study.max_prompts + 1) if searches_prompts(study) else study.prompts
    if (count := np.size(sizes) * np.size(runs) * np.size(prompts)) > MAX_MIXES:
        raise InputError(conflicts.too_many_mixes(count, MAX_MIXES, searches_prompts(study)))
    size_grid, run_grid, prompt_grid = (
        each.ravel() for each in np.meshgrid(sizes, runs, prompts, indexing="ij")
    )
    options = study.but(cluster_size=size_grid, runs=run_grid)
    if study.scheme == "judge" and study.judged is None:
        return options.but(judged_per_item=_judged_per_item(options))
    return options.but(prompts=prompt_grid) if searches_prompts(study) else options


def _size_of(options: Study) -> Real:
    return options.cluster_size


def _judged_per_item(options: Study) -> Real:
    """The ratio that gives the least variance for the money, as in two-phase sampling."""
    judging = (
        options.cost_per_judged
        + options.models * options.runs * options.runs_per_score * options.cost_per_run
    )
    if not np.all(judging):
        raise InputError(judges.judging_is_free())
    labeling = options.cost_per_item + options.cost_per_cluster / _size_of(options)
    explained = correlation_of(options) ** 2
    return np.maximum(np.sqrt(explained / (1 - explained) * labeling / judging), 1.0)


def plain_mixes(chosen: Study) -> list[tuple[float, int]]:
    """The cluster sizes and run counts that one might have picked without a search, largest first."""
    sizes = (chosen.max_cluster_size, 1) if searches_cluster_size(chosen) else (chosen.cluster_size or 1.0,)
    return [(float(size), 1 if searches_runs(chosen) else chosen.runs) for size in sizes]


def best_buy(study: Study) -> Study | None:
    """None if no mix reaches the target."""
    costs = [name for name in in_group(Group.COSTS) if INPUTS[name].matters_with is None]
    if not (any(map(study.changed, costs)) or having(study, "cost_per_item")):
        raise InputError(conflicts.costs_missing(costs))
    if study.scheme != "judge" or study.judged is not None:
        return _best_mix(study)
    # A poor or a costly judge is best left out.
    both = _best_mix(narrowed(study, study.clustered, study.repeats, keeps_scheme=False)), _best_mix(study)
    merit = cost_of if study.budget is None else lambda design: -min(power_of(design), _CERTAIN)
    return min(filter(None, both), key=merit, default=None)


def _best_mix(study: Study) -> Study | None:
    options = mixes(study)
    if study.scheme == "prompts" and study.test == "t" and study.budget is None:
        options = _promising(options)
    if study.budget is None:
        counts = each_alone(_clusters_needed, options)
    else:
        counts = each_alone(_clusters_affordable, options)
        if np.isnan(counts).all():
            least = each_alone(cost_of, ladder_of(options).rung(_fewest(options))).min()
            raise InputError(
                conflicts.budget_buys_nothing(study.budget, _fewest(options), options.clustered, least)
            )
    possible = ~np.isnan(counts)
    if not possible.any():
        return None
    designs = ladder_of(options.cells(possible)).rung(counts[possible])
    costs = each_alone(cost_of, designs)
    if study.budget is not None:
        costs = np.where(_most_telling(designs), costs, np.inf)
    best = designs.cells(int(np.argmax(costs <= costs.min() * (1 + _TIE))))
    best = best.but(items=int(best.design.items), clusters=int(best.design.clusters), runs=int(best.runs))
    judged = judged_of(best)
    best = settled(best.but(prompts=int(best.prompts), judged=judged and int(judged)))
    has_teeth = study.budget is not None and best.decision.enumerates and power_of(best) < _CERTAIN
    return _top_of_tooth(best) if has_teeth else best


def _promising(options: Study) -> Study:
    """Power with prompts is slow to work out. A z test's is quick, and gives about a mix's least cost."""

    def costs(some: Study) -> Real:
        counts = each_alone(_clusters_needed, some)
        cost = each_alone(cost_of, ladder_of(some).rung(np.nan_to_num(counts, nan=2.0)))
        return np.where(np.isnan(counts), np.inf, cost)

    possible = each_alone(_could_reach, options) > 0
    if possible.sum() <= _FIRST_TRIED:
        return options.cells(possible) if possible.any() else options.cells(slice(-1, None))
    options = options.cells(possible)
    least = costs(options.but(test="normal", given={**options.given, "test": "normal"}))
    best = costs(options.cells(np.argsort(least)[:_FIRST_TRIED])).min()
    return options.cells(least <= max(best, least.min()) * _Z_CAN_LOSE)


def _could_reach(options: Study) -> Real:
    sized = ladder_of(options).rung(ladder_of(options).high)
    estimator = estimator_of(sized)
    return not isinstance(estimator, Prompted) or (
        estimator.ceiling(population_of(sized).gap, sized.decision) >= sized.target_power
    )


def _most_telling(designs: Study) -> Real:
    """Which have the most power; or, of those that are all but certain, the smallest standard error."""
    powers = each_alone(power_of, designs)
    if powers.max() < _CERTAIN:
        return powers >= powers.max() - _TIE
    errors = each_alone(
        lambda kind: estimator_of(kind).standard_error(population_of(kind), kind.design), designs
    )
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


def _clusters_affordable(options: Study) -> Real:
    assert options.budget is not None
    ladder, most = ladder_of(options), options.budget * (1 + _TIE)
    guess = (
        most
        * _TRIAL
        / np.maximum(cost_of(options.but(clusters=_TRIAL, items=_TRIAL * _size_of(options))), 1e-12)
    )
    too_many = smallest_whole(
        lambda count: cost_of(ladder.rung(count)) > most, guess, ladder.low, ladder.high
    )
    counts = np.where(np.isnan(too_many), ladder.high, too_many - 1)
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
