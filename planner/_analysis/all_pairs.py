"""The gaps of every pair of systems that have the same items, from matrix products."""

from math import comb
from typing import NamedTuple

import numpy as np

from .._engine.clumps import Spread
from .._engine.elementwise import Floats, Ints, Real
from .._engine.significance import Means
from . import pairing
from .pairing import System
from .skew import GAP_SKEWNESS, SIZE_POWER, is_lopsided_by

_CANCELLED = 1e-3  # of two systems' own squares: what is left below this has lost too many digits
_ROUNDING = 1e-9  # of the scores: an error this small may be none at all, which takes more care


class AllPairs(NamedTuple):
    """Arrays in the order of `itertools.combinations`, for the later system minus the earlier."""

    means: Means
    lopsided: Real
    reliable: Real  # where it is not, the two are all but alike, and need a look of their own


def alike_systems(systems: list[System]) -> list[System]:
    """Those that have the first's items and runs, each with its items in order."""
    by_item = [system.at(np.argsort(system.item, kind="stable")) for system in systems]
    first = by_item[0]
    return [
        each
        for each in by_item
        if np.array_equal(each.item, first.item) and np.array_equal(each.runs, first.runs)
    ]


def gaps_of_all(scores: Floats, cluster: Ints, graded: bool) -> AllPairs:
    """`scores` has a row for each system, over items in two clusters or more."""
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
    numbers = np.array(np.broadcast_arrays(*means[:4], *(means.spread or ()))).T.tolist()
    spread = means.spread
    return [
        type(means)(row[0], row[1], row[2], row[3], means.graded, spread and type(spread)(*row[4:]))
        for row in numbers
    ]
