"""Whether a gap differs from one stratum to another. Each function also takes many simulated evals."""

from collections.abc import Sequence

import numpy as np
from scipy import special

from ..._engine.elementwise import Real
from ..._engine.partial import satterthwaite
from ..._engine.significance import Means

# A small stratum's items often look alike by chance, so its variance is held to this share of the usual one.
_LEAST_SHARE = 0.5


def _variances(parts: Sequence[Means]) -> list[Real]:
    usual = sum((part.error * part.items) ** 2 for part in parts) / sum(part.items for part in parts)
    return [
        np.maximum(np.maximum(part.error**2, _LEAST_SHARE * usual / part.items), 1e-100) for part in parts
    ]


def p_of_one_gap(parts: Sequence[Means]) -> Real:
    """Welch's analysis of variance."""
    count, pulls = len(parts), [1 / variance for variance in _variances(parts)]
    rows = [(pull / sum(pulls), part) for pull, part in zip(pulls, parts, strict=True)]
    centre = sum(share * part.gap for share, part in rows)
    between = sum(pulls) * sum(share * (part.gap - centre) ** 2 for share, part in rows) / (count - 1)
    doubt = sum((1 - share) ** 2 / part.freedom for share, part in rows) / (count**2 - 1)
    differs = np.ptp([part.gap for part in parts], axis=0) > 1e-12 * np.abs(centre)
    return np.where(
        differs, special.fdtrc(count - 1, 1 / (3 * doubt), between / (1 + 2 * (count - 2) * doubt)), 1.0
    )


def contrast(parts: Sequence[Means], against: Means) -> Means:
    """The gap over the items of these strata, minus that in another."""
    items, every = sum(part.items for part in parts), [*parts, against]
    weights = [*(part.items / items for part in parts), -1.0]
    variances = [weight**2 * each for weight, each in zip(weights, _variances(every), strict=True)]
    gap = sum(weight * part.gap for weight, part in zip(weights, every, strict=True))
    return Means(
        gap, sum(variances) ** 0.5, satterthwaite(variances, [each.freedom for each in every]), items, True
    )
