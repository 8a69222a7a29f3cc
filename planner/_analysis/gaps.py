"""One system's score, and the gap between two, each with its interval."""

from typing import NamedTuple

import numpy as np
from scipy import special
from statsmodels.stats.proportion import confint_proportions_2indep

from .._engine.decision import Decision, Sample
from .._engine.elementwise import Real
from .._engine.estimators import Estimator
from .._engine.power import tango
from .._engine.significance import ClusterSums, Means, PairedCounts, UnpairedCounts, jackknife
from .._wording import comparisons as say
from .._wording.finding import Finding
from . import pairing
from .analysis import Analysis
from .pairing import System
from .shares import share_interval
from .unequal_runs import allow_for_runs

_HALVINGS = 44


class Observed(NamedTuple):
    sample: Sample
    means: Means  # the same gap with its standard error, whatever the test
    items: int
    sides: list[ClusterSums]  # the differences if paired; otherwise each system's scores
    lopsided: bool | None = None  # if it is known already, in place of the sums
    bare: Means | None = None  # the gap as if the items were one plain pile, where they are not

    def mirrored(self) -> "Observed":
        bare = self.bare and self.bare.mirrored()
        return self._replace(sample=self.sample.mirrored(), means=self.means.mirrored(), bare=bare)

    def under(self, means: Means) -> "Observed":
        """As a design other than the plain one sees it."""
        return self._replace(sample=means, means=means, bare=self.means)


def observe(
    baseline: System, candidate: System, analysis: Analysis
) -> tuple[Observed | None, Finding | None]:
    """With good news positive. None if the two have too little in common; and a note on what was left out."""
    estimator, note = analysis.estimator, None
    if estimator.paired:
        baseline, candidate, note = pairing.shared_items(baseline, candidate)
    if min(pairing.cluster_count(baseline), pairing.cluster_count(candidate)) < 2:
        return None, say.too_little_shared(
            (baseline.name, candidate.name), estimator.paired, analysis.clustered
        )
    observed = measure_gap(baseline, candidate, estimator, analysis.decision)
    return observed.mirrored() if analysis.direction.lower_is_better else observed, note


def measure_gap(baseline: System, candidate: System, estimator: Estimator, decision: Decision) -> Observed:
    """If paired, the two have the same items."""
    if estimator.paired:
        sides = [pairing.differences_of(baseline, candidate)]
    else:
        sides = [pairing.scores_of(baseline), pairing.scores_of(candidate)]
    means = allow_for_runs(estimator.means(sides), baseline, candidate, estimator.paired)
    sample = estimator.analyse(sides, decision) if decision.enumerates else means
    return Observed(sample, means, min(baseline.item.size, candidate.item.size), sides)


def gap_interval(sample: Sample, decision: Decision) -> tuple[float, float] | tuple[None, None]:
    tail = decision.tail
    if isinstance(sample, PairedCounts):
        low, high = counts_interval(sample, tail)
        return float(low), float(high)
    if isinstance(sample, UnpairedCounts):
        low, high = confint_proportions_2indep(*sample.mirrored(), method="newcomb", alpha=2 * tail)
        return float(low), float(high)
    assert isinstance(sample, Means)
    if sample.graded and sample.error == 0 and 0.5 ** (sample.freedom + 1) > tail:
        return None, None  # too few alike for even a sign test to bound it
    low, high = means_interval(sample, decision)
    return float(low), float(high)


def means_interval(means: Means, decision: Decision) -> tuple[Real, Real]:
    critical = decision.critical_value(means.freedom, decision.tail)

    def lower_limit(side: Means) -> Real:
        limit = side.lower_limit(critical, decision.margin)
        if side.graded:
            return limit
        # With every cluster alike, a share of them this large could differ and go unseen.
        unseen = 1 - decision.tail ** (1 / (side.freedom + 1))
        alike = side.error_against(decision.margin) == 0
        return np.maximum(np.where(alike, side.gap - unseen * (1 + side.gap), limit), -1.0)

    return lower_limit(means), -lower_limit(means.mirrored())


def counts_interval(counts: PairedCounts, tail: float) -> tuple[Real, Real]:
    """Tango's, for one pair or many: both ends are bisected together."""
    wins, losses = np.array([counts.wins, counts.losses]), np.array([counts.losses, counts.wins])
    rejected, kept, z = np.full(wins.shape, -1.0), (wins - losses) / counts.items, -special.ndtri(tail)
    for _ in range(_HALVINGS):
        middle = (rejected + kept) / 2
        too_low = tango.z_score(wins, losses, counts.items, middle) > z
        rejected, kept = np.where(too_low, middle, rejected), np.where(too_low, kept, middle)
    return kept[0], -kept[1]


def score_interval(system: System, graded: bool, tail: float) -> tuple[float, float] | tuple[None, None]:
    if not graded:
        low, high = pass_rate_interval(system, tail)
        return float(low), float(high)
    if pairing.cluster_count(system) < 2:
        return None, None
    return gap_interval(jackknife(pairing.sums_of(system), graded), Decision(alpha=2 * tail))


def pass_rate_interval(system: System, tail: float) -> tuple[Real, Real]:
    clusters, outcomes = pairing.cluster_count(system), system.runs.sum()
    error = jackknife(pairing.sums_of(system), False).error if outcomes > clusters > 1 else 0.0
    return share_interval(system.mean.mean(axis=-1), error, clusters, outcomes, tail)


def interval_around(
    score: Means, clusters: float, tail: float, worth: float | None = None
) -> tuple[Real, Real]:
    """Of a score with an error of its own. It is worth at least its clusters, or `worth` outcomes."""
    if score.graded:
        return means_interval(score, Decision(alpha=2 * tail))
    share = np.clip(score.gap, 0.0, 1.0)
    error = np.minimum(score.error, (share * (1 - share) / max((worth or clusters) - 1, 1)) ** 0.5)
    widening = special.stdtrit(score.freedom, tail) / special.stdtrit(max(clusters - 1, 1), tail)
    return share_interval(share, error * widening, clusters, np.inf, tail)
