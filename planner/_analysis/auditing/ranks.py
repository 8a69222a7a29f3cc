"""The places that each system could truly hold."""

from collections import Counter
from collections.abc import Sequence, Set

import numpy as np

from ..._engine.decision import Decision, significant
from ..._engine.elementwise import Floats, Real
from ..._engine.significance import ClusterSums, Means
from .. import pairing
from ..analysis import Analysis
from ..judging import Judged, holm
from ..measuring import Pair
from ..pairing import System

# Whole clusters' worth of a rare outcome, from which no clump of it is imagined. It is the smallest round
# value with which the ranks in tests/sweep/auditing.py hold 95% of the time.
_ENOUGH_SEEN = 15.0


def ranks_of(systems: Sequence[str], ahead: Set[Pair]) -> dict[str, tuple[int, int]]:
    """Each one's best and worst. They all hold unless one of the (better, worse) in `ahead` is false."""
    beats, beaten = (Counter(pair[side] for pair in ahead) for side in (0, 1))
    return {name: (1 + beaten[name], len(systems) - beats[name]) for name in systems}


def safe_leads(judged: Judged, analysis: Analysis) -> set[Pair]:
    """Those of a comparison that still stand with the care below. Tests on counts need none."""
    if analysis.decision.enumerates:
        return judged.ahead
    gap, error, freedom = np.array([each.means[:3] for each in judged.seen.values()], float).T
    if not analysis.graded:
        unseen = {system.name: unseen_variances(pairing.scores_of(system)) for system in judged.ranked}
        first, second = (np.array([unseen[pair[side]] for pair in judged.seen]) for side in (0, 1))
        error = widened(analysis.direction.sign * gap, error, first, second)
    p_values = holm(wary_p_values(gap, error, freedom, sizes_in(judged.ranked)).tolist())
    kept = {
        pair for pair, p in zip(judged.seen, p_values, strict=True) if significant(p, analysis.score_alpha)
    }
    return {pair for pair in judged.ahead if pair in kept or pair[::-1] in kept}


def wary_p_values(gap: Real, error: Real, freedom: Real, sizes: Floats) -> Real:
    """Many pairs reach the far tails, where it matters that unequal clusters are worth fewer."""
    freedom = np.minimum(freedom, max(worth_of(sizes) - 1, 1.0))
    return Decision().p_value(Means(gap, error, freedom, sizes.sum(), graded=True))


def unseen_variances(scores: ClusterSums) -> Real:
    """What a clump of passes, and one of failures, that the sample missed would add: as (…, 2).

    A system that has shown few may have been lucky, as in `share_interval`. The clump is as large as those
    that it has shown, drawn toward a whole cluster.
    """
    worth, passed = worth_of(scores.sizes), scores.sums / scores.sizes
    shares, weights = np.stack([passed, 1 - passed], axis=-2), worth * scores.sizes / scores.sizes.sum()
    found = shares @ weights
    clump = (shares**2 @ weights + 0.5) / (found + 0.5)
    return np.maximum(1 - found / _ENOUGH_SEEN, 0.0) * (clump / worth) ** 2


def widened(gap: Real, error: Real, first: Real, second: Real) -> Real:
    """By the lower system's unseen passes, or the higher's unseen failures. The gap is second minus first."""
    unseen = np.where(
        gap > 0, np.maximum(first[..., 0], second[..., 1]), np.maximum(second[..., 0], first[..., 1])
    )
    return np.sqrt(error**2 + unseen)


def worth_of(sizes: Floats) -> float:
    """How many equal clusters these amount to, by Kish's formula."""
    return float(sizes.sum() ** 2 / (sizes @ sizes))


def sizes_in(systems: Sequence[System]) -> Floats:
    """Of the clusters, counting each item that any of these systems has."""
    cluster = np.full(max(int(system.item.max()) for system in systems) + 1, -1)
    for system in systems:
        cluster[system.item] = system.cluster
    return pairing.cluster_sums(cluster[cluster >= 0])[0]
