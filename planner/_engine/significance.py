"""The tests themselves, on observed scores: of one eval, or of many simulated ones at once.

`compare`, `simulate` and the back-test all judge their data here.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import special

from .elementwise import Real
from .model import least_error
from .power import mcnemar, tango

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

    def mirrored(self) -> Means:
        return self._replace(gap=-self.gap)

    def error_against(self, margin: float, test: str) -> Real:
        if self.graded or test != "t":
            return self.error
        return np.maximum(self.error, least_error(margin, self.items))

    def p_above(self, null_gap: float, test: str) -> Real:
        excess, error = self.gap - null_gap, self.error_against(abs(null_gap), test)
        statistic = excess / np.where(error > 0, error, 1.0)
        tail = special.stdtr(self.freedom, -statistic) if test == "t" else special.ndtr(-statistic)
        if np.all(error > 0):
            return tail
        # With every cluster alike the statistic is undefined. What is left is the chance that they all fell
        # on one side: of a coin for each; or, for pass/fail ties against a margin, of none showing a loss.
        each = np.where((self.gap == 0) & (not self.graded), 1 - abs(null_gap), 0.5)
        return np.where(error > 0, tail, np.where(excess > 0, each ** (self.freedom + 1), 1.0))


class ClusterSums(NamedTuple):
    sums: Real  # the last axis is the clusters, and any before it are simulated evals
    sizes: Real


def jackknife(sums: Real, sizes: Real, graded: bool) -> Means:
    """The mean over items, with its leave-one-cluster-out error. The last axis of `sums` is the clusters."""
    clusters, items = sizes.size, sizes.sum()
    mean = sums.sum(axis=-1) / items
    shifts = (mean[..., None] * sizes - sums) / (items - sizes)
    error = np.sqrt((clusters - 1) * shifts.var(axis=-1))
    return Means(mean, np.where(error > _ROUNDING * np.abs(mean), error, 0.0), clusters - 1, items, graded)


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
    )


def _welch_freedom(baseline: Means, candidate: Means, otherwise: float) -> float:
    spread = baseline.error**4 / baseline.freedom + candidate.error**4 / candidate.freedom
    return float((baseline.error**2 + candidate.error**2) ** 2 / spread) if spread > 0 else otherwise
