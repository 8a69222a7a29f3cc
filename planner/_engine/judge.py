"""People's scores on some items, sharpened by a judge's on all: PPI++ (Angelopoulos, Duchi and Zrnic, 2023).

The mean is people's, plus a weight times how far the judge's mean on the other items lies from its mean on
the labelled ones. That shift is 0 on average however biased the judge is.
"""

from typing import NamedTuple

import numpy as np

from .elementwise import Real
from .partial import satterthwaite, scaled
from .significance import ClusterSums, Means, jackknife

# Labels that seldom correct the judge may have missed what it gets wrong. With no correction seen, the first
# count is imagined, falling to none at the second. Both are the least round values that cover 93% in
# tests/sweep/judge.py.
UNSEEN, ENOUGH_SEEN = 3.0, 10.0
_TINY = 1e-300


class Corrected(NamedTuple):
    means: Means
    weight: Real  # of the judge, from 0 to 1


def corrected(people: ClusterSums, labelled: ClusterSums, others: ClusterSums, graded: bool) -> Corrected:
    """From people's scores, the judge's on the same items, and the judge's on the rest.

    All three have the same clusters, with a size of 0 where they have no item. The judge's need `squares`.
    """
    has_labels = people.sizes > 0
    plain = jackknife(
        ClusterSums(*(None if each is None else each[..., has_labels] for each in people)), graded
    )
    other_clusters = np.count_nonzero(others.sizes)
    if other_clusters < 2 or plain.freedom < 3:
        return Corrected(plain, np.zeros_like(plain.gap))
    human, own, rest = map(_pulls, (people, labelled, others))
    weight = _weight(people, labelled, others, human, own - rest)
    residual, judged = human - weight[..., None] * own, weight[..., None] * rest
    left, added = _dot(residual, residual), _dot(judged, judged)
    # A weight fitted to the labels flatters their residuals, and errs itself, as a regression's slope does.
    used, spread = weight > 0, plain.spread
    extra = left * used * 2 / (plain.freedom - 1)
    seen = _dot(residual + judged, residual + judged)
    if spread is not None:
        step = np.maximum(spread.clump, spread.item_weight) ** 2
        imagined = weight**2 * step * UNSEEN * np.maximum(1 - left / step / ENOUGH_SEEN, 0.0)
        extra = extra + np.clip(plain.error**2 - seen - extra, 0.0, imagined)  # at most what the judge saved
        share = (left + extra) / np.maximum(plain.error**2, _TINY)
        spread = scaled(spread, np.where(used, share, 1.0))
    freedom = satterthwaite([left + extra, added], [plain.freedom - 1, other_clusters - 1])
    clusters = np.count_nonzero(people.sizes + others.sizes)
    means = Means(
        plain.gap + weight * (_mean(others) - _mean(labelled)),
        np.where(used, (seen + extra) ** 0.5, plain.error),
        np.where(used, np.minimum(freedom, clusters - 1), plain.freedom),
        plain.items,
        graded,
        spread,
    )
    return Corrected(means, weight)


def _weight(
    people: ClusterSums, labelled: ClusterSums, others: ClusterSums, human: Real, shift: Real
) -> Real:
    """The one that leaves the least variance. For independent items it is ppi-python's."""
    few, many = people.sizes.sum(), others.sizes.sum()
    total = labelled.sums.sum(axis=-1) + others.sums.sum(axis=-1)
    squares = labelled.squares.sum(axis=-1) + others.squares.sum(axis=-1)
    scatter = squares - total**2 / (few + many)
    if (people.sizes + others.sizes).max() > 1:
        covariance, variance = _dot(human, shift), _dot(shift, shift)
    else:
        covariance = _dot(human, shift) * (few - 1) / few
        variance = scatter / (few + many - 1) * (1 / few + 1 / many)
    varies = (scatter > 1e-12 * squares) & (covariance > 1e-12 * _dot(human, human))
    return np.where(varies, np.minimum(covariance / np.maximum(variance, _TINY), 1.0), 0.0)


def _mean(side: ClusterSums) -> Real:
    return side.sums.sum(axis=-1) / side.sizes.sum()


def _pulls(side: ClusterSums) -> Real:
    """How far each cluster moves the mean. Their squares add up to the jackknife's variance."""
    sizes, held = side.sizes, side.sizes > 0
    count = held.sum()
    moves = (side.sums - _mean(side)[..., None] * sizes) / (sizes.sum() - sizes)
    return (moves - held * moves.sum(axis=-1, keepdims=True) / count) * ((count - 1) / count) ** 0.5


def _dot(first: Real, second: Real) -> Real:
    return np.einsum("...i,...i->...", first, second)
