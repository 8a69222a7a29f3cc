"""Where the intervals and p-values of a comparison cannot be taken at face value."""

import math
from collections.abc import Iterator

import numpy as np

from .._catalog.thresholds import FEW_CLUSTERS, SKEW_MATTERS_BELOW
from .._engine.clumps import Spread
from .._engine.decision import Decision, significant
from .._engine.elementwise import Real
from .._engine.significance import Means
from .._wording import comparisons as say
from .._wording import roughness
from .._wording.finding import Finding
from . import pairing
from .analysis import Analysis
from .gaps import Observed
from .pairing import System
from .skew import GAP_SKEWNESS, SCORE_SKEWNESS, is_lopsided

_Pair = tuple[str, str]


def cautions(tested: dict[_Pair, Observed], ranked: list[System], analysis: Analysis) -> Iterator[Finding]:
    decision = analysis.decision
    if len(ranked) == 1:
        yield say.one_system()
    (sizes,) = pairing.cluster_sums(min(ranked, key=pairing.cluster_count).cluster)
    yield from design_cautions(sizes, analysis.clustered, analysis.test.test)
    measured = analysis.design.measured
    # F1's pulls are always lopsided, as are those of one system's AUC; they have a caution of their own.
    if analysis.graded and not any(each.means.spread for each in tested.values()):
        skewed = {
            each.name: not measured.of_classes and is_lopsided(pairing.sums_of(each), SCORE_SKEWNESS)
            for each in ranked
        }
        gaps = [
            pair for pair, each in tested.items() if has_lopsided_gap(each, skewed[pair[0]] | skewed[pair[1]])
        ]
        if gaps or any(skewed.values()):
            yield roughness.lopsided_scores([name for name in skewed if skewed[name]], gaps)
    if doubtful := [pair for pair, each in tested.items() if noise_may_hide_clumps(each.means, decision)]:
        yield roughness.noise_may_hide_clumps(doubtful)
    elif doubtful := [pair for pair, each in tested.items() if lost_clusters_may_hide(each.means, decision)]:
        yield roughness.lost_clusters_may_hide(doubtful, math.ceil(_clusters_to_rule_out(decision)))
    rank = {system.name: place for place, system in enumerate(ranked)}
    crossed, flat = [], []
    for (first, second), each in tested.items():
        if each.sample.gap * (rank[first] - rank[second]) < -1e-9:
            crossed.append((first, second))
        if isinstance(each.sample, Means) and each.sample.error_against(decision.margin) == 0:
            flat.append((first, second))
    if crossed:
        yield say.order_contradicted(crossed, analysis.design.scheme)
    if flat:
        yield say.constant_gap(flat)


def design_cautions(sizes: Real, clustered: bool, test: str) -> Iterator[Finding]:
    if clustered and sizes.size < FEW_CLUSTERS:
        yield say.few_clusters(sizes.size)
    elif sizes.std() > 0 and sizes.sum() ** 2 / (sizes**2).sum() <= FEW_CLUSTERS:
        yield say.few_large_clusters()
    elif test == "t" and sizes.size < FEW_CLUSTERS:
        yield roughness.few_items_tested(sizes.size)
    elif test == "normal" and sizes.size < 2 * FEW_CLUSTERS:
        yield roughness.z_test_on_few()


def has_lopsided_gap(observed: Observed, either_score: Real) -> Real:
    """A small sample of differences can hide a skew that either system's scores show."""
    small = observed.sides[0].sizes.size < SKEW_MATTERS_BELOW
    lopsided: Real = observed.lopsided
    if lopsided is None:
        lopsided = np.any([is_lopsided(side, GAP_SKEWNESS) for side in observed.sides], axis=0)
    return lopsided | (small & either_score)


def noise_may_hide_clumps(means: Means, decision: Decision) -> Real:
    """Whether a margin is cleared only because run noise counted as evidence that losses are scattered."""
    if (spread := _clumpable(means, decision)) is None:
        return False
    wary = means._replace(spread=spread.without_run_noise())
    shown, still = (significant(decision.p_value(each), decision.alpha) for each in (means, wary))
    return shown & ~still


def lost_clusters_may_hide(means: Means, decision: Decision) -> Real:
    """Whether a margin is cleared on so few clusters that its share of them could be lost, and none drawn."""
    if (spread := _clumpable(means, decision)) is None:
        return False
    too_few = 1 / spread.cluster_weight < _clusters_to_rule_out(decision)
    return too_few & significant(decision.p_value(means), decision.alpha)


def _clusters_to_rule_out(decision: Decision) -> float:
    return math.log(decision.tail) / math.log1p(-min(decision.margin, 0.5))


def _clumpable(means: Means, decision: Decision) -> Spread | None:
    """Of clustered pass/fail scores under a margin."""
    spread = means.spread
    if not decision.has_margin or spread is None:
        return None
    return None if np.all(np.isclose(spread.cluster_weight, spread.item_weight, atol=0)) else spread
