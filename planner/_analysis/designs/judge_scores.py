"""People's scores and a judge's, side by side."""

from typing import NamedTuple

import numpy as np
from scipy import special

from ..._engine.elementwise import Floats, Ints, Real
from ..._engine.judge import Corrected, corrected
from ..._engine.significance import ClusterSums
from ..pairing import System

_MOST_DILUTED = 0.5


class Beside(NamedTuple):
    """One system's scores, or the differences of two, on the items that were judged."""

    cluster: Ints
    people: Floats  # NaN where they gave none
    judge: Floats
    nonzero: Floats  # of people's: see `ClusterSums`

    @property
    def is_labelled(self) -> Real:
        return ~np.isnan(self.people)

    def side(self, values: Floats, held: Real, nonzero: Floats | None = None) -> ClusterSums:
        """Over all the clusters, also those in which none of the `held` items lie."""
        columns = (values, np.ones(values.size), values**2, *(() if nonzero is None else (nonzero,)))
        return ClusterSums(*(np.bincount(self.cluster, np.where(held, each, 0.0)) for each in columns))

    def corrected(self, graded: bool) -> Corrected:
        labelled, scores = self.is_labelled, self.judge - self.judge[0]  # centred, lest squares lose digits
        people = self.side(self.people, labelled, self.nonzero)
        return corrected(people, self.side(scores, labelled), self.side(scores, ~labelled), graded)

    @property
    def correlation(self) -> float | None:
        people, judge = self.people[self.is_labelled], self.judge[self.is_labelled]
        return float(np.corrcoef(people, judge)[0, 1]) if np.ptp(people) and np.ptp(judge) else None

    def variance_if_filled(self) -> float:
        """Of people's mean once partly labelled clusters are labelled throughout; 0 if there are none.

        Scattered labels hide what a cluster's items share. The judge shows it, diluted by its errors.
        """
        if not np.isin(self.cluster[~self.is_labelled], self.cluster[self.is_labelled]).any():
            return 0.0
        totals = np.bincount(self.cluster, self.judge - self.judge.mean())
        shared = max(float(totals @ totals / (self.judge.var() * self.judge.size + 1e-300)) - 1, 0.0)
        undiluted = shared / max((self.correlation or 0.0) ** 2, _MOST_DILUTED)
        return float(np.nanvar(self.people) / self.judge.size * (1 + undiluted))

    def p_of_random_labels(self) -> float:
        """Whether the judge scores the labelled items like the rest: as high, and as far from the middle."""
        labelled = self.is_labelled
        if labelled.all():
            return 1.0
        pull = np.where(labelled, 1 / labelled.sum(), -1 / (~labelled).sum())
        freedom = max(min(np.unique(self.cluster[each]).size for each in (labelled, ~labelled)) - 1, 1)
        largest = 0.0
        for values in (self.judge, np.abs(self.judge - np.median(self.judge))):
            # Ranks, so that a few far scores do not decide it.
            _, place, counts = np.unique(values.round(12), return_inverse=True, return_counts=True)
            ranks = (counts.cumsum() - counts / 2)[place] - values.size / 2
            variance = max((np.bincount(self.cluster, pull * ranks) ** 2).sum(), ranks.var() * (pull @ pull))
            # A continuity correction, for where only a few items differ from the rest.
            shift = abs(pull @ ranks) - np.ptp(ranks) * np.abs(pull).max() / 2
            largest = max(largest, shift / variance**0.5 if variance else 0.0)
        return min(float(4 * special.stdtr(freedom, -largest)), 1.0)


def beside(people: System, judged: System, items: int) -> Beside:
    """On all the results' items, with NaN where the system has no score.

    Any stand-in for a score that the judge did not give leaves the correction unbiased.
    """
    cluster, (own, judge_scores) = np.zeros(items, np.int64), np.full((2, items), np.nan)
    judge_scores[people.item] = judged.mean.mean()
    for scores, system in ((own, people), (judge_scores, judged)):
        scores[system.item], cluster[system.item] = system.mean, system.cluster
    return Beside(cluster, own, judge_scores, own)


def judged_only(scores: Beside) -> Beside:
    return Beside._make(each[~np.isnan(scores.judge)] for each in scores)


def difference(baseline: Beside, candidate: Beside) -> Beside:
    first, second = baseline.people, candidate.people
    gaps = second - first, candidate.judge - baseline.judge
    return judged_only(Beside(baseline.cluster, *gaps, first + second - 2 * first * second))


def is_pass_fail(systems: list[System]) -> bool:
    return all(
        np.allclose(each.sum_squares, each.runs * each.mean * (1 - each.mean), atol=1e-9) for each in systems
    )
