"""One system's score, and the gap between two, each with its interval."""

from typing import NamedTuple

import numpy as np
from scipy import optimize, special
from statsmodels.stats.proportion import confint_proportions_2indep

from .._engine.decision import Decision, Sample
from .._engine.power import tango
from .._engine.significance import Means, PairedCounts, UnpairedCounts, jackknife
from .._wording import comparisons as say
from .._wording.finding import Finding
from . import pairing
from .pairing import System
from .settling import Analysis
from .shares import share_interval


class Observed(NamedTuple):
    sample: Sample
    means: Means  # the same gap with its standard error, whatever the test
    items: int


def observe(
    baseline: System, candidate: System, analysis: Analysis
) -> tuple[Observed | None, Finding | None]:
    """None if the two have too little in common; and a note on what was left out."""
    estimator, note = analysis.estimator, None
    if estimator.paired:
        baseline, candidate, note = pairing.shared_items(baseline, candidate)
    if min(pairing.cluster_count(baseline), pairing.cluster_count(candidate)) < 2:
        return None, say.too_little_shared(
            (baseline.name, candidate.name), estimator.paired, analysis.clustered
        )
    if estimator.paired:
        sides = [pairing.by_cluster(pairing.differences(baseline, candidate), baseline.cluster)]
    else:
        sides = [pairing.by_cluster(each.mean, each.cluster) for each in (baseline, candidate)]
    sample = estimator.analyse(sides, analysis.decision)
    means = sample if isinstance(sample, Means) else estimator.means(sides)
    return Observed(sample, means, min(baseline.item.size, candidate.item.size)), note


def gap_interval(sample: Sample, decision: Decision) -> tuple[float, float] | tuple[None, None]:
    tail = decision.tail
    if isinstance(sample, PairedCounts):
        return _tango_lower_limit(sample, tail), -_tango_lower_limit(sample.mirrored(), tail)
    if isinstance(sample, UnpairedCounts):
        low, high = confint_proportions_2indep(*sample.mirrored(), method="newcomb", alpha=2 * tail)
        return float(low), float(high)
    assert isinstance(sample, Means)
    gap, error = float(sample.gap), float(sample.error_against(decision.margin, decision.test))
    if error == 0 and not sample.graded:  # a share of clusters this large could differ and go unseen
        unseen = 1 - tail ** (1 / (sample.freedom + 1))
        return gap - unseen * (1 + gap), gap + unseen * (1 - gap)
    if error == 0 and 0.5 ** (sample.freedom + 1) > tail:  # too few alike for even a sign test to bound it
        return None, None
    reach = error * float(decision.critical_value(sample.freedom, tail))
    limit = np.inf if sample.graded else 1.0
    return max(gap - reach, -limit), min(gap + reach, limit)


def _tango_lower_limit(counts: PairedCounts, tail: float) -> float:
    if counts.losses == counts.items:
        return -1.0
    z = -special.ndtri(tail)
    return float(
        optimize.brentq(
            lambda gap: tango.z_score(*counts, gap) - z, -1 + 1e-12, counts.gap - 1e-12, xtol=1e-14
        )
    )


def score_interval(system: System, graded: bool, tail: float) -> tuple[float, float] | tuple[None, None]:
    clusters, mean = pairing.cluster_count(system), float(system.mean.mean())
    means = jackknife(*pairing.by_cluster(system.mean, system.cluster), graded) if clusters > 1 else None
    if graded:
        return (None, None) if means is None else gap_interval(means, Decision(alpha=2 * tail))
    return share_interval(
        mean, 0.0 if means is None else float(means.error), clusters, system.runs.sum(), tail
    )
