"""Sums over the items that each pair of systems shares, for all pairs at once, where some miss items."""

from math import comb
from typing import NamedTuple

import numpy as np
from scipy import sparse

from .._engine.elementwise import Floats, Ints, Real


class ClusterMoments(NamedTuple):
    """For each pair. A cluster's residual is its sum of the differences, less its share of their total."""

    clusters: Real
    squared_sizes: Real
    variance: Real  # of the gap, by the jackknife
    moments: list[Real]  # the sums of the squares, cubes and fourth powers of the scaled residuals


def crossed(earlier: Floats, later: Floats) -> Real:
    """For each pair, in the order of `itertools.combinations`, the product of their rows."""
    return (earlier @ later.T)[np.triu_indices(len(earlier), 1)]


def shared_power_sums(values: Floats, has: Floats, most: int) -> list[Real]:
    """Of each pair's differences, from power 0 to `most`. `values` are 0 wherever `has` is."""
    raised, pairs = [has], np.triu_indices(len(has), 1)
    for _ in range(most):
        raised.append(raised[-1] * values)
    sums = [np.zeros(pairs[0].size) for _ in raised]
    for low in range(most // 2 + 1):
        for high in range(low, most - low + 1):
            products, ways = raised[low] @ raised[high].T, comb(low + high, low)
            sums[low + high] += ways * (-1) ** low * products[pairs]
            if low < high:
                sums[low + high] += ways * (-1) ** high * products.T[pairs]
    return sums


def of_single_items(sums: list[Real]) -> ClusterMoments:
    """From the power sums up to the fourth."""
    items = np.maximum(sums[0], 2)
    gap = sums[1] / items
    moments = [
        sum(comb(power, each) * sums[each] * (-gap) ** (power - each) for each in range(power + 1))
        for power in (2, 3, 4)
    ]
    return ClusterMoments(sums[0], sums[0], moments[0] / items / (items - 1), moments)


def of_clusters(values: Floats, has: Floats, cluster: Ints, size_power: float) -> ClusterMoments:
    """Each system against all the later ones. Residuals are divided by this power of their cluster's size."""
    order, counts = np.argsort(cluster, kind="stable"), np.bincount(cluster)
    starts = np.append(0, counts[counts > 0].cumsum())
    scores, present = (np.ascontiguousarray(each.T) for each in (values, has))
    whole_sums, whole_sizes = (np.add.reduceat(each[order], starts[:-1]) for each in (scores, present))
    divisors, found = np.maximum(np.arange(counts.max() + 1.0), 1) ** size_power, []
    place = np.repeat(np.arange(starts.size - 1), np.diff(starts))[np.argsort(order)]
    absent = sparse.csr_array(1 - present)
    for row in range(len(values) - 1):
        # Missing items are few, so each pair's sums are the whole sums, less what the other one misses.
        later, lacks = slice(row + 1, None), np.flatnonzero(has[row] == 0)
        shape = starts.size - 1, lacks.size
        lacking = sparse.csr_array((np.ones(lacks.size), (place[lacks], np.arange(lacks.size))), shape)
        own = (sparse.csr_array((values[row, order], order, starts)) @ absent).toarray()[:, later]
        sizes = whole_sizes[:, later] - lacking @ present[lacks, later]
        sums = whole_sums[:, later] - lacking @ scores[lacks, later] - whole_sums[:, [row]] + own
        found.append(_moments(sums, sizes, divisors[sizes.astype(int)]))
    clusters, squared_sizes, variance, *moments = np.concatenate(found, axis=1)
    return ClusterMoments(clusters, squared_sizes, variance, moments)


def _moments(sums: Floats, sizes: Floats, divisors: Floats) -> list[Real]:
    """The clusters are the rows, and the pairs the columns."""
    items, clusters = sizes.sum(axis=0), np.count_nonzero(sizes, axis=0)
    residuals = sums - sums.sum(axis=0) / np.maximum(items, 1) * sizes
    moves, scaled, count = (
        residuals / np.maximum(items - sizes, 1),
        residuals / divisors,
        np.maximum(clusters, 1),
    )
    squares = scaled**2
    factors = (sizes, sizes), (moves, moves), (scaled, scaled), (squares, scaled), (squares, squares)
    squared_sizes, moved, *moments = (np.einsum("ij,ij->j", *each) for each in factors)
    return [clusters, squared_sizes, (count - 1) / count * (moved - moves.sum(axis=0) ** 2 / count), *moments]
