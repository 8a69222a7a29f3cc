"""The gaps of every pair of systems, from matrix products."""

from itertools import repeat
from math import comb
from typing import NamedTuple

import numpy as np

from .._engine.clumps import Spread
from .._engine.elementwise import Floats, Ints, Real
from .._engine.significance import Means
from . import pairing, uneven_pairs
from .pairing import System
from .skew import GAP_SKEWNESS, SIZE_POWER, is_lopsided_by

_CANCELLED = 1e-3  # of two systems' own squares: what is left below this has lost too many digits
_ROUNDING = 1e-9  # of the scores: an error this small may be none at all, which takes more care


class AllPairs(NamedTuple):
    """Arrays in the order of `itertools.combinations`, for the later system minus the earlier."""

    means: Means
    lopsided: Real
    reliable: Real  # where it is not, the two are all but alike, and need a look of their own
    comparable: Real = True  # they share two clusters or more


class ScoreTable(NamedTuple):
    names: list[str]
    scores: Floats  # a row for each system; NaN where it misses an item
    item: Ints
    cluster: Ints


def table_of(systems: list[System], graded: bool) -> ScoreTable:
    """Of the systems whose pairs need no allowance for unequal runs."""
    width = 1 + max(int(system.item.max()) for system in systems)
    runs, cluster = np.zeros(width), np.full(width, -1)
    for system in reversed(systems):
        runs[system.item] = system.runs
    alike = [each for each in systems if graded or np.array_equal(each.runs, runs[each.item])]
    scores = np.full((len(alike), width), np.nan)
    for row, system in zip(scores, alike, strict=True):
        row[system.item], cluster[system.item] = system.mean, system.cluster
    item = np.flatnonzero(cluster >= 0)
    return ScoreTable([each.name for each in alike], scores.take(item, axis=1), item, cluster[item])


def gaps_of_all(scores: Floats, cluster: Ints, graded: bool) -> AllPairs:
    """`scores` has a row for each system, over items in two clusters or more."""
    if np.isnan(scores).any():
        return _gaps_on_shared_items(scores, cluster, graded)
    first, second = np.triu_indices(len(scores), 1)
    scale = float(np.abs(scores).max()) if graded and scores.any() else 1.0
    (sizes,), items = pairing.cluster_sums(cluster), cluster.size
    apart = (scores - scores.mean(axis=0)) / scale
    sums = (
        apart if sizes.size == items else np.array([pairing.cluster_sums(cluster, row)[1] for row in apart])
    )
    residuals = sums - apart.mean(axis=1, keepdims=True) * sizes
    moves = residuals / (items - sizes)
    moves -= moves.mean(axis=1, keepdims=True)
    (squares,), own = _power_sums(moves, 2), np.einsum("ij,ij->i", moves, moves)
    error = scale * np.sqrt(np.maximum(squares, 0.0) * (sizes.size - 1) / sizes.size)
    reliable = (squares > _CANCELLED * (own[first] + own[second])) & (error > _ROUNDING * scale)
    totals = scores.sum(axis=1)
    gap = (totals[second] - totals[first]) / items
    means = Means(np.where(np.abs(gap) > 1e-13 * scale, gap, 0.0), error, sizes.size - 1, items, graded)
    if graded:
        moments = _power_sums(residuals / sizes**SIZE_POWER, 2, 3, 4)
        return AllPairs(means, is_lopsided_by(moments, sizes.size, GAP_SKEWNESS), reliable)
    discordant = totals[first] + totals[second] - 2 * (scores @ scores.T)[first, second]
    parts = (
        *_power_sums(residuals / items, 2, 4),
        *((each / items - gap**2) / items for each in (*_power_sums(scores, 2), discordant)),
    )
    spread = Spread._make([*np.maximum(parts, 0.0), sizes.size, 1 / items, sizes @ sizes / items**2])
    return AllPairs(means._replace(spread=spread), np.zeros(gap.size, bool), reliable)


def _gaps_on_shared_items(scores: Floats, cluster: Ints, graded: bool) -> AllPairs:
    has, filled = 1.0 - np.isnan(scores), np.nan_to_num(scores)
    scale = float(np.abs(filled).max()) if graded and filled.any() else 1.0
    apart = (filled - has * (filled.sum(axis=0) / has.sum(axis=0))) / scale
    is_clustered = np.bincount(cluster).max() > 1
    sums = uneven_pairs.shared_power_sums(apart, has, 2 if is_clustered else 4)
    clusters, squared_sizes, variance, moments = (
        uneven_pairs.of_clusters(apart, has, cluster, SIZE_POWER * graded)
        if is_clustered
        else uneven_pairs.of_single_items(sums)
    )
    items, count, squares = np.maximum(sums[0], 1), np.maximum(clusters, 2), apart**2
    gap, error = sums[1] / items, np.sqrt(np.maximum(variance, 0.0))
    own = uneven_pairs.crossed(squares, has) + uneven_pairs.crossed(has, squares)
    reliable = (clusters > 1) & (variance * items**2 > _CANCELLED * own) & (error > _ROUNDING)
    means = Means(scale * np.where(np.abs(gap) > 1e-13, gap, 0.0), scale * error, count - 1, items, graded)
    if graded:
        return AllPairs(means, is_lopsided_by(moments, count, GAP_SKEWNESS), reliable, clusters > 1)
    failed = has - filled
    discordant = uneven_pairs.crossed(filled, failed) + uneven_pairs.crossed(failed, filled)
    parts = moments[0] / items**2, moments[2] / items**4
    item_parts = ((each / items - gap**2) / items for each in (sums[2], discordant))
    weights = 1 / items, np.maximum(squared_sizes, 1) / items**2
    spread = Spread._make([*np.maximum([*parts, *item_parts], 0.0), count, *weights])
    return AllPairs(means._replace(spread=spread), np.zeros(gap.size, bool), reliable, clusters > 1)


def _power_sums(rows: Floats, *powers: int) -> list[Real]:
    """For each pair of rows, the sum of each power of their differences: the binomial theorem."""
    first, second = np.triu_indices(len(rows), 1)
    raised = {1: rows}
    for power in range(2, max(powers)):
        raised[power] = raised[power - 1] * rows
    found = []
    for power in powers:
        own = np.einsum("ij,ij->i", raised[power - 1], rows)
        total = own[second] + (-1) ** power * own[first]
        for low in range(1, power // 2 + 1):
            products = raised[power - low] @ raised[low].T
            total += (-1) ** low * comb(power, low) * products[second, first]
            if 2 * low < power:
                total += (-1) ** (power - low) * comb(power, low) * products[first, second]
        found.append(total)
    return found


def apart(means: Means) -> list[Means]:
    """From one of arrays to one for each pair."""
    columns = np.array(np.broadcast_arrays(*means[:4], *(means.spread or ()))).tolist()
    spreads = map(type(means.spread), *columns[4:]) if means.spread else repeat(None)
    return list(map(type(means), *columns[:4], repeat(means.graded), spreads))
