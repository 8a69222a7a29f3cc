"""Critical counts of the discrete tests."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy import special

from ..decision import significant
from ..elementwise import Floats, Real

Chosen = NDArray[np.intp]


def walk_to_boundary(count: Floats, unsure: Chosen, rejects: Callable[[Floats, Chosen], Real]) -> Floats:
    """Move the `unsure` entries of a guess to the smallest count at which the test rejects."""
    while unsure.size:
        step = np.where(rejects(count[unsure], unsure), 0.0, 1.0)
        step -= rejects(count[unsure] - 1, unsure)
        count[unsure] += step
        unsure = unsure[step != 0]
    return count


def symmetric_boundary(
    centre: Floats,
    variance: Floats,
    peakedness: Real,
    level: float,
    p_value: Callable[[Floats, Chosen], Real],
) -> Floats:
    """The smallest significant count under a symmetric null.

    A Cornish-Fisher expansion settles every count but those that it puts too near a whole number, and
    only those need the exact p-value. `centre` and `variance` include the corrections for continuity;
    `peakedness` is the fourth cumulant over the second.
    """
    z = -special.ndtri(level)
    sd = np.sqrt(np.maximum(variance, 0.25))
    threshold = centre + z * sd + peakedness * (z**3 - 3 * z) / (24 * sd)
    doubt = (z**5 + 20) / (20 * sd**3) + 1e-7
    unsure = np.flatnonzero(np.abs(threshold - np.round(threshold)) <= doubt)
    return walk_to_boundary(
        np.ceil(threshold), unsure, lambda count, chosen: significant(p_value(count, chosen), level)
    )
