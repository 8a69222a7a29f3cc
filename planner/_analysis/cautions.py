"""Where the intervals and p-values of a comparison cannot be taken at face value."""

from collections.abc import Iterator

import numpy as np

from .._engine.decision import Decision, significant
from .._engine.elementwise import Real
from .._engine.significance import FEW_CARRIERS, ClusterSums, Means
from .._planning.notes import FEW_CLUSTERS, SKEW_MATTERS_BELOW
from .._wording import comparisons as say
from .._wording import roughness
from .._wording.finding import Finding
from . import pairing
from .gaps import Observed
from .pairing import System
from .settling import Analysis

# A mean's skewness g adds about 0.084 g to one tail of 2.5% (Edgeworth), so 0.12 makes it 3.5%. Samples
# that mislead also understate their skewness, so the limit is half of that.
GAP_SKEWNESS = 0.06
SCORE_SKEWNESS = 0.12  # an interval's two tails gain and lose, so its coverage stands about twice as much
_BY_CHANCE = 2.9  # standard errors of skewness, which bell-shaped scores pass about once in 200 samples
_HEAVY_TAILS = 7  # a kurtosis that bell-shaped scores pass about as seldom

_Pair = tuple[str, str]


def cautions(tested: dict[_Pair, Observed], ranked: list[System], analysis: Analysis) -> Iterator[Finding]:
    decision = analysis.decision
    if len(ranked) == 1:
        yield say.one_system()
    (sizes,) = pairing.cluster_sums(min(ranked, key=pairing.cluster_count).cluster)
    yield from design_cautions(sizes, analysis.clustered, decision.test)
    if analysis.graded:
        skewed = {each.name: is_lopsided(pairing.scores_of(each), SCORE_SKEWNESS) for each in ranked}
        gaps = [
            pair for pair, each in tested.items() if has_lopsided_gap(each, skewed[pair[0]] | skewed[pair[1]])
        ]
        if gaps or any(skewed.values()):
            yield roughness.lopsided_scores([name for name in skewed if skewed[name]], gaps)
    if doubtful := [pair for pair, each in tested.items() if noise_may_hide_clumps(each.means, decision)]:
        yield roughness.noise_may_hide_clumps(doubtful)
    rank = {system.name: place for place, system in enumerate(ranked)}
    crossed, flat = [], []
    for (first, second), each in tested.items():
        if each.sample.gap * (rank[first] - rank[second]) < -1e-9:
            crossed.append((first, second))
        if isinstance(each.sample, Means) and each.sample.error_against(decision.margin) == 0:
            flat.append((first, second))
    if crossed:
        yield say.order_contradicted(crossed)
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


def is_lopsided(side: ClusterSums, limit: float) -> Real:
    """Whether the skewness of a mean of graded scores is past this limit, or rests on too few to tell."""
    sums, sizes, count = side.sums, side.sizes, side.sizes.size
    residuals = sums - sums.sum(axis=-1, keepdims=True) / sizes.sum() * sizes
    # Scaled, so that unequal sizes alone do not look like skew, and so that cubes cannot overflow.
    residuals = residuals / sizes**0.75
    largest = np.abs(residuals).max(axis=-1, keepdims=True)
    varies = largest[..., 0] > 1e-12 * np.abs(sums).max(axis=-1)
    residuals = residuals / np.maximum(largest, 1e-300)
    squares = residuals**2
    skewness = (squares * residuals).mean(axis=-1) / np.maximum(squares.mean(axis=-1), 1e-100) ** 1.5
    chance = (6 * max(count - 2, 1) / (count + 1) / (count + 3)) ** 0.5
    carriers = squares.sum(axis=-1) ** 2 / np.maximum((squares**2).sum(axis=-1), 1e-100)
    few = carriers < min(FEW_CARRIERS, count / _HEAVY_TAILS)
    return varies & (few | (np.abs(skewness) > max(limit * count**0.5, _BY_CHANCE * chance)))


def noise_may_hide_clumps(means: Means, decision: Decision) -> Real:
    """Whether a margin is cleared only because run noise counted as evidence that losses are scattered."""
    spread = means.spread
    if (
        not decision.has_margin
        or spread is None
        or np.isclose(spread.cluster_weight, spread.item_weight, atol=0)
    ):
        return False
    wary = means._replace(spread=spread.without_run_noise())
    shown, still = (significant(decision.p_value(each), decision.alpha) for each in (means, wary))
    return shown & ~still
