"""One system's score, and the gap between two, each with its interval."""

from typing import NamedTuple

import numpy as np
from scipy import optimize, special
from statsmodels.stats.proportion import confint_proportions_2indep

from .._engine import tango
from .._engine.power import ENUMERATED_TESTS, critical_value
from .._engine.significance import Means, PairedCounts, Sample, UnpairedCounts, unpaired_difference
from . import pairing
from .analysis import Analysis
from .pairing import System
from .shares import share_interval


class Observed(NamedTuple):
    sample: Sample
    means: Means  # the same gap with its standard error, whatever the test
    items: int


def observe(baseline: System, candidate: System, analysis: Analysis) -> tuple[Observed | None, str]:
    """None if the two have too little in common; and a note on what was left out."""
    note, graded, counts = "", analysis.graded, analysis.test in ENUMERATED_TESTS
    if analysis.paired:
        baseline, candidate, note = pairing.shared_items(baseline, candidate)
    if min(pairing.cluster_count(baseline), pairing.cluster_count(candidate)) < 2:
        units = "clusters" if analysis.clustered else "items"
        problem = f"share fewer than 2 {units}" if analysis.paired else f"do not both have 2 {units}"
        return None, f"{baseline.name} and {candidate.name} {problem}, so they cannot be compared."
    items = min(baseline.item.size, candidate.item.size)
    sample: Sample
    if analysis.paired:
        gaps = pairing.differences(baseline, candidate)
        means = pairing.mean_of(gaps, baseline.cluster, graded)
        sample = PairedCounts(float((gaps > 0).sum()), float((gaps < 0).sum()), items)
    else:
        means = unpaired_difference(
            *(pairing.mean_of(each.mean, each.cluster, graded) for each in (baseline, candidate))
        )
        sample = UnpairedCounts(
            baseline.mean.sum(), baseline.item.size, candidate.mean.sum(), candidate.item.size
        )
    return Observed(sample if counts else means, means, items), note


def gap_interval(
    sample: Sample, test: str, tail: float, margin: float = 0.0
) -> tuple[float, float] | tuple[None, None]:
    if isinstance(sample, PairedCounts):
        return _tango_lower_limit(sample, tail), -_tango_lower_limit(sample.mirrored(), tail)
    if isinstance(sample, UnpairedCounts):
        low, high = confint_proportions_2indep(*sample.mirrored(), method="newcomb", alpha=2 * tail)
        return float(low), float(high)
    gap, error = float(sample.gap), float(sample.error_against(margin, test))
    if error == 0 and not sample.graded:  # a share of clusters this large could differ and go unseen
        unseen = 1 - tail ** (1 / (sample.freedom + 1))
        return gap - unseen * (1 + gap), gap + unseen * (1 - gap)
    if error == 0 and 0.5 ** (sample.freedom + 1) > tail:  # too few alike for even a sign test to bound it
        return None, None
    reach = error * float(critical_value(test, sample.freedom, tail))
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
    means = pairing.mean_of(system.mean, system.cluster, graded) if clusters > 1 else None
    if graded:
        return (None, None) if means is None else gap_interval(means, "t", tail)
    return share_interval(
        mean, 0.0 if means is None else float(means.error), clusters, system.runs.sum(), tail
    )
