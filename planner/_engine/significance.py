"""The tests themselves, on observed scores: of one eval, or of many simulated ones at once.

`compare`, `simulate` and the back-test all judge their data here.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import special

from .clumps import LUMPY, Spread
from .elementwise import Real, anywhere, maximum, minimum, where
from .power import mcnemar, tango

# Past both of these, the plain t interval covers 93% or more in tests/benchmarks/calibration.py.
FEW_CARRIERS = 15
LITTLE_SEEN = 2  # whole clusters' worth of disagreements
_LIMIT_STEPS = 100  # each about halves the distance to the limit, from its safe side
_ROUNDING = 1e-12


class PairedCounts(NamedTuple):
    wins: Real
    losses: Real
    items: Real

    @property
    def gap(self) -> Real:
        return (self.wins - self.losses) / self.items

    def mirrored(self) -> PairedCounts:
        return PairedCounts(self.losses, self.wins, self.items)

    def p_above(self, null_gap: float, test: str) -> Real:
        if null_gap == 0:
            return mcnemar.p_value(self.wins, self.losses, test)
        return special.ndtr(-tango.z_score(self.wins, self.losses, self.items, null_gap))


class UnpairedCounts(NamedTuple):
    baseline_passes: Real
    baseline_items: Real
    candidate_passes: Real
    candidate_items: Real

    @property
    def gap(self) -> Real:
        return self.candidate_passes / self.candidate_items - self.baseline_passes / self.baseline_items

    def mirrored(self) -> UnpairedCounts:
        return UnpairedCounts(*self[2:], *self[:2])

    def p_above(self, null_gap: float, test: str) -> Real:
        passes, items = (
            self.baseline_passes + self.candidate_passes,
            self.baseline_items + self.candidate_items,
        )
        if test == "exact":
            from scipy.stats import hypergeom  # slow to import, and only this test needs it

            return hypergeom.sf(self.candidate_passes - 1, items, self.candidate_items, passes)
        variance = passes * (items - passes) / items / self.baseline_items / self.candidate_items
        return special.ndtr(-self.gap / np.sqrt(np.maximum(variance, 1e-300)))


class Means(NamedTuple):
    gap: Real
    error: Real
    freedom: Real
    items: Real
    graded: bool
    spread: Spread | None = None  # of pass/fail scores

    @property
    def sparse(self) -> Real:
        """Whether pass/fail scores rest on a few clusters, or differ too seldom to show their clumps."""
        if (spread := self.spread) is None:
            return False
        return (spread.carriers < minimum(FEW_CARRIERS, spread.clusters * LUMPY)) | (
            spread.seen < LITTLE_SEEN
        )

    def mirrored(self) -> Means:
        return self._replace(gap=-self.gap)

    def error_against(self, margin: Real) -> Real:
        if self.spread is None or not anywhere(margin > 0):
            return self.error
        return where(margin > 0, self.spread.error_at(margin, self.error), self.error)

    def lower_limit(self, critical: Real, margin: Real) -> Real:
        """It lies above -margin just when the test says so, and the margin may be 0."""
        tested = self.gap - critical * self.error_against(margin)
        if not anywhere(self.sparse):
            return tested
        # Here the error depends much on the true gap, so find the lowest gap that its own error allows.
        limit = -0.5
        for _ in range(_LIMIT_STEPS):
            limit, before = self.gap - critical * self.error_against(maximum(-limit, 0.0)), limit
            if not anywhere(abs(limit - before) > _ROUNDING):
                break
        return where(self.sparse & ((limit > -margin) == (tested > -margin)), limit, tested)

    def p_above(self, null_gap: float, test: str) -> Real:
        excess, error = self.gap - null_gap, self.error_against(abs(null_gap))
        statistic = excess / np.where(error > 0, error, 1.0)
        tail = special.stdtr(self.freedom, -statistic) if test == "t" else special.ndtr(-statistic)
        if np.all(error > 0):
            return tail
        # With every cluster alike the statistic is undefined. What is left is the chance that they all fell
        # on one side, as if by the toss of a coin.
        return np.where(error > 0, tail, np.where(excess > 0, 0.5 ** (self.freedom + 1), 1.0))


class ClusterSums(NamedTuple):
    sums: Real  # the last axis is the clusters, and any before it are simulated evals
    sizes: Real
    # Two more sums over each cluster's items, which pass/fail scores need for a margin or an interval:
    squares: Real = None  # of each item's mean
    nonzero: Real = None  # the share of each item's runs that are not 0

    def first(self, clusters: int) -> ClusterSums:
        return ClusterSums(*(None if each is None else each[..., :clusters] for each in self))


def jackknife(side: ClusterSums, graded: bool) -> Means:
    """The mean over items, with its leave-one-cluster-out error."""
    sums, sizes = side.sums, side.sizes
    clusters, items = sizes.size, sizes.sum()
    mean = sums.sum(axis=-1) / items
    shortfalls = mean[..., None] * sizes - sums
    error = np.sqrt((clusters - 1) * (shortfalls / (items - sizes)).var(axis=-1))
    error = np.where(error > _ROUNDING * np.abs(mean), error, 0.0)
    spread = None if graded or side.squares is None else _spread(side, mean, shortfalls)
    return Means(mean, error, clusters - 1, items, graded, spread)


def _spread(side: ClusterSums, mean: Real, shortfalls: Real) -> Spread:
    sizes, items = side.sizes, float(side.sizes.sum())
    parts = (shortfalls / items) ** 2
    item_squares, one_run_squares = (
        np.maximum(each.sum(axis=-1) / items - mean**2, 0.0) / items for each in (side.squares, side.nonzero)
    )
    weights = 1 / items, sizes @ sizes / items**2
    return Spread(
        parts.sum(axis=-1), (parts**2).sum(axis=-1), item_squares, one_run_squares, sizes.size, *weights
    )


def unpaired_difference(baseline: Means, candidate: Means) -> Means:
    """Student's two-sample test with as many clusters on each side; otherwise Welch's."""
    fewer = min(baseline.freedom, candidate.freedom)
    freedom = (
        2 * fewer if baseline.freedom == candidate.freedom else _welch_freedom(baseline, candidate, fewer)
    )
    return Means(
        candidate.gap - baseline.gap,
        np.hypot(baseline.error, candidate.error),
        freedom,
        min(baseline.items, candidate.items),
        baseline.graded,
        baseline.spread and candidate.spread and baseline.spread.pooled_with(candidate.spread),
    )


def _welch_freedom(baseline: Means, candidate: Means, otherwise: float) -> Real:
    spread = baseline.error**4 / baseline.freedom + candidate.error**4 / candidate.freedom
    total = baseline.error**2 + candidate.error**2
    return np.where(spread > 0, total**2 / np.where(spread > 0, spread, 1.0), otherwise)
