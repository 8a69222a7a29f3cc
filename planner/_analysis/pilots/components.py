"""Variance components from unbalanced scores, each with its leave-one-cluster-out replicates."""

from typing import NamedTuple

import numpy as np

from ..._engine.elementwise import Floats, Ints
from ..pairing import System, cluster_sums


def pooled(per_cluster: Floats) -> Floats:
    """The total, followed by the total without each cluster in turn. Every estimate here has this form."""
    return np.asarray(per_cluster.sum() - np.concatenate([[0.0], per_cluster]), float)


def jackknife_covariance(*estimates: Floats) -> Floats:
    replicates = np.array([estimate[1:] for estimate in estimates])
    return np.array(np.cov(replicates, bias=True) * (replicates.shape[1] - 1), float, ndmin=2)


def error_of(estimate: Floats) -> float:
    return float(jackknife_covariance(estimate)[0, 0] ** 0.5)


def ratio(top: Floats, bottom: Floats) -> Floats:
    """Where leaving a cluster out leaves nothing to divide by, that replicate keeps the full estimate."""
    defined = bottom > 1e-12 * bottom[0]
    whole = top[0] / bottom[0] if bottom[0] > 0 else 0.0
    return np.where(defined, top / np.where(defined, bottom, 1), whole)


def average(values: Floats, cluster: Ints) -> Floats:
    sizes, sums = cluster_sums(cluster, values)
    return pooled(sums) / pooled(sizes)


class Components(NamedTuple):
    total: Floats  # the variance on one run
    cluster: Floats


def components(means: Floats, averaged_away: Floats, cluster: Ints, nested: bool) -> Components:
    """One-way analysis of variance of the items' `means`, with the run noise put back."""
    centred = means - (means.mean() if np.ptp(means) else means[0])
    sizes, sums, squares = cluster_sums(cluster, centred, centred**2)
    items, groups = pooled(sizes), pooled(np.ones(sizes.size))
    overall = pooled(sums) ** 2 / items
    restored = average(averaged_away, cluster)
    if not nested:
        return Components(
            np.maximum(ratio(pooled(squares) - overall, items - 1), 0) + restored, np.zeros(items.size)
        )
    explained = pooled(sums**2 / sizes)
    within = np.maximum(ratio(pooled(squares) - explained, items - groups), 0)
    typical_size = (items - pooled(sizes**2) / items) / (groups - 1)
    between = ((explained - overall) / (groups - 1) - within) / typical_size
    return Components(np.maximum(between + within, 0) + restored, between)


def run_variance(system: System) -> Floats | None:
    """Of one system's score across runs of an item; None if no item was run twice."""
    repeated = system.runs > 1
    if not repeated.any():
        return None
    _, sums, counts = cluster_sums(
        system.cluster, system.sum_squares / np.maximum(system.runs - 1, 1), repeated.astype(float)
    )
    return ratio(pooled(sums), pooled(counts))
