"""Whether a mean of graded scores is too lopsided for a t interval."""

from collections.abc import Sequence

import numpy as np

from .._engine.elementwise import Real
from .._engine.significance import FEW_CARRIERS, ClusterSums

# A mean's skewness g adds about 0.084 g to one tail of 2.5% (Edgeworth), so 0.12 makes it 3.5%. Samples
# that mislead also understate their skewness, so the limit is half of that.
GAP_SKEWNESS = 0.06
SCORE_SKEWNESS = 0.12  # an interval's two tails gain and lose, so its coverage stands about twice as much
_BY_CHANCE = 2.9  # standard errors of skewness, which bell-shaped scores pass about once in 200 samples
_HEAVY_TAILS = 7  # a kurtosis that bell-shaped scores pass about as seldom
SIZE_POWER = 0.75  # residuals are scaled by it, so that unequal sizes alone do not look like skew


def is_lopsided(side: ClusterSums, limit: float) -> Real:
    """Whether the skewness is past this limit, or rests on too few to tell."""
    sums, sizes = side.sums, side.sizes
    residuals = (sums - sums.sum(axis=-1, keepdims=True) / sizes.sum() * sizes) / sizes**SIZE_POWER
    largest = np.abs(residuals).max(axis=-1, keepdims=True)
    varies = largest[..., 0] > 1e-12 * np.abs(sums).max(axis=-1)
    residuals = residuals / np.maximum(largest, 1e-300)  # so that cubes cannot overflow
    squares = residuals**2
    moments = (each.sum(axis=-1) for each in (squares, squares * residuals, squares**2))
    return varies & is_lopsided_by(tuple(moments), sizes.size, limit)


def is_lopsided_by(moments: Sequence[Real], count: Real, limit: float) -> Real:
    """From the sums of the squares, cubes and fourth powers of this many residuals."""
    squares, cubes, fourths = moments
    skewness = cubes * count**0.5 / np.maximum(squares, 1e-100) ** 1.5
    chance = (6 * np.maximum(count - 2, 1) / (count + 1) / (count + 3)) ** 0.5
    few = squares**2 / np.maximum(fourths, 1e-100) < np.minimum(FEW_CARRIERS, count / _HEAVY_TAILS)
    return few | (np.abs(skewness) > np.maximum(limit * count**0.5, _BY_CHANCE * chance))
