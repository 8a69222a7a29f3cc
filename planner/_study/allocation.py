"""How a study's items are shared among its strata."""

from functools import lru_cache
from typing import Any

import numpy as np

from .._catalog.declaration import MAX_ITEMS, MAX_STRATA
from .._engine.allocation import apportioned
from .._engine.decision import Decision
from .._engine.elementwise import Floats, Real, as_columns, shaped_like, side_by_side, where
from .._engine.estimators import Estimator, PassFail, Stratified
from .._engine.model import NO_VARIANCE, Design, Population
from .._engine.search import smallest_whole
from .assumptions import fill_strata
from .batches import LEAST_IN_BATCH
from .choosing import choose_test
from .populations import as_seen, population_of, true_population
from .strata import gap_room, own_values, pilots_items, weights_of
from .stratum_studies import strata_of
from .study import Study, at_any_size, remembered

# A stratum's own variance takes 2 to estimate, and single items say too little until there are a few more.
LEAST_CLUSTERS, LEAST_ITEMS = 2, 5


def least_in_stratum(study: Study) -> int:
    return LEAST_CLUSTERS if study.clustered or study.scheme != "strata" else LEAST_ITEMS


def fewest_clusters(study: Study) -> Real:
    """That a design can have."""
    if study.strata is None:
        return LEAST_IN_BATCH * study.looks
    return least_in_stratum(study) * len(study.strata)


def _one_cluster(study: Study) -> Design:
    size = study.design.items / study.design.clusters
    return Design(size if study.cluster_size is None else study.cluster_size, 1, study.runs, study.cluster_cv)


def unit_costs(study: Study, size: Real) -> Floats:
    """Of one more cluster of this size, in each stratum."""
    sets = study.estimator.item_sets(study.models)
    shared = sets * study.cost_per_cluster + size * study.models * study.runs * study.cost_per_run
    return side_by_side([shared + sets * size * price for price in _prices(study)])


def _prices(study: Study) -> list[Real]:
    return [own.get("cost_per_item", study.cost_per_item) for own in own_values(study).values()]


def mean_price(study: Study) -> Real:
    counts = stratified(study).clusters
    return (counts * side_by_side(_prices(study))).sum(axis=-1) / counts.sum(axis=-1)


@at_any_size
def _systems(study: Study) -> tuple[list[Population], list[Population]]:
    """In each stratum: as they are, and as they will be seen."""
    truths = [true_population(*each) for each in zip(strata_of(study), fill_strata(study), strict=True)]
    return truths, [as_seen(study, truth) for truth in truths]


@at_any_size
def best_shares(study: Study) -> Real:
    """Neyman's: in proportion to weight × √(variance / cost)."""
    design, weights = _one_cluster(study), np.array(list(weights_of(study).values()))
    variances = [sum(study.estimator.variance_parts(seen, design).values()) for seen in _systems(study)[1]]
    costs = unit_costs(study, design.items)
    shares: Floats = weights * np.sqrt(
        np.maximum(side_by_side(variances), NO_VARIANCE) / np.where(costs > 0, costs, 1)
    )
    return shares / shares.sum(axis=-1, keepdims=True)


@remembered
def stratified(study: Study) -> Stratified:
    clusters, least = study.design.clusters, least_in_stratum(study)
    wanted = floors_of(study) - least
    # Where there are too few for `stratum_gap`, every stratum falls short by the same share.
    afforded = (clusters - least * wanted.shape[-1]) / np.maximum(wanted.sum(axis=-1), 1)
    floors = least + np.floor(wanted * np.clip(afforded, 0, 1)[..., None])
    weights = np.array(list(weights_of(study).values()))
    return Stratified(
        study.estimator, weights, apportioned(clusters, best_shares(study), floors), *_systems(study)
    )


def allocation_of(study: Study) -> dict[str, int]:
    """Of one design. Where clusters hold a fraction of an item on average, the total is kept."""
    if study.strata is None:
        return {}
    items = stratified(study).whole_items(study.design)
    return dict(zip(study.strata, items.tolist(), strict=True))


def next_items(study: Study, count: int) -> dict[str, int]:
    """Where this many items do most good, beside those of the pilot."""
    has = np.array(list(pilots_items(study).values()), float)
    added = apportioned(has.sum() + count, best_shares(study), np.maximum(has, 1)) - has
    return {name: int(more) for name, more in zip(weights_of(study), added, strict=True) if more}


def covers_strata(study: Study) -> Real:
    """Whether each stratum has what it takes to resolve `stratum_gap`."""
    return study.stratum_gap is None or study.design.clusters >= floors_of(study).sum(axis=-1)


@at_any_size
def floors_of(study: Study) -> Floats:
    """The fewest clusters for each stratum."""
    least = least_in_stratum(study)
    if study.stratum_gap is None:
        return np.full(len(own_values(study)), float(least))
    design = _one_cluster(study)
    needs = (
        _needed(
            study.estimator, *map(_frozen, (population_of(each), design, each.decision, (each.target_power,)))
        )
        for each in strata_alone(study)
    )
    return np.maximum(np.nan_to_num(side_by_side(list(needs)), nan=MAX_ITEMS + 1), least)


def strata_alone(study: Study) -> list[Study]:
    """Each as a test of its own for `stratum_gap`, at the level of a family of that many."""
    parts, size = strata_of(study), study.stratum_gap
    assert size is not None
    sides = study.sides if study.decision.seeks_difference else 2
    aim = {"goal": "difference", "margin": None, "alpha": study.alpha / len(parts), "sides": sides}
    asked = Decision(test=study.given.get("test", "auto"))
    test = choose_test(asked, study.estimator, parts[0].traits)
    alone = []
    for part, own in zip(parts, own_values(study).values(), strict=True):
        fall, rise = gap_room(study, own)
        # The way that the whole gap points, unless there is room only the other way.
        rises = (size > fall) | ((size <= rise) & (study.decision.direction * study.better > 0))
        alone.append(part.but(gap=where(rises, size, -size), test=test, **aim))
    return alone


def _frozen(values: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(tuple(value.tolist()) if isinstance(value, np.ndarray) else value for value in values)


def _thawed(values: tuple[Any, ...]) -> list[Any]:
    return [np.array(value) if isinstance(value, tuple) else value for value in values]


# A search asks the same of each stratum at every step.
@lru_cache(maxsize=4 * MAX_STRATA)
def _needed(estimator: Estimator, *frozen: tuple[Any, ...]) -> Real:
    systems, (size, _, runs, cv), settings, (target,) = map(_thawed, frozen)
    population, decision = Population(*systems), Decision(*settings)
    if decision.enumerates:
        assert isinstance(estimator, PassFail)
        return _counted(estimator, population, decision, target)

    def reaches(clusters: Real) -> Real:
        return estimator.power(population, Design(clusters * size, clusters, runs, cv), decision) >= target

    guess = estimator.rough_growth(population, Design(size, 1, runs, cv), decision, target)
    return smallest_whole(reaches, guess + 1, LEAST_CLUSTERS, MAX_ITEMS)


def _counted(estimator: PassFail, population: Population, decision: Decision, target: Real) -> Real:
    """Each distinct cell of a table has teeth of its own."""
    given = (decision.alpha, decision.systems, decision.direction, target, *population)
    cells, places = np.unique(np.stack(as_columns(*given), axis=-1), axis=0, return_inverse=True)
    found = [
        estimator.items_by_counts(
            Population(*rest),
            decision._replace(alpha=alpha, systems=systems, direction=way),
            power,
            MAX_ITEMS,
        )
        for alpha, systems, way, power, *rest in cells.tolist()
    ]
    return shaped_like(np.array(found, float)[places.ravel()], *given)
