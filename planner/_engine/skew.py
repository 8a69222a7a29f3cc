"""What the skew of pass/fail differences does to the t test's power.

When wins outnumber losses and most items tie, a sample with a small gap also has a small SD, so it is
significant more often than the noncentral t expects. docs/method.md derives the correction.
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from .elementwise import Real, clip, maximum, minimum
from .model import NO_VARIANCE, Design, Population


class _Copies(NamedTuple):
    """In a Pólya urn, outcomes are copies of one another. The chances that random ones are:"""

    two: Real
    three: Real
    four: Real
    two_pairs: Real


def _averaged(urn: _Copies, count: Real) -> _Copies:
    """The mean of `count` independent urns."""
    return _Copies(
        urn.two / count,
        urn.three / count**2,
        urn.four / count**3,
        (urn.two_pairs - urn.two**2) / count**3 + (urn.two / count) ** 2,
    )


def _nested(urn: _Copies, correlation: Real) -> _Copies:
    """The urn, with its originals drawn from an outer urn of this correlation."""
    two = correlation
    three = 2 * two * two / (1 + two)
    four = 3 * three * two / (1 + 2 * two)
    two_pairs = four + (1 - two) * three / (2 + 4 * two)
    # The chance of each way in which four outcomes can already be grouped.
    triple, pairs = urn.three - urn.four, urn.two_pairs - urn.four
    pair = urn.two - urn.four - 2 * triple - pairs
    apart = 1 - urn.four - 4 * triple - 3 * pairs - 6 * pair
    return _Copies(
        urn.two + (1 - urn.two) * two,
        urn.three + 3 * (urn.two - urn.three) * two + (1 - 3 * urn.two + 2 * urn.three) * three,
        urn.four + (4 * triple + 3 * pairs) * two + 6 * pair * three + apart * four,
        urn.two_pairs + 2 * (2 * triple + pairs + pair) * two + 4 * pair * three + apart * two_pairs,
    )


def cluster_shape(population: Population, design: Design) -> tuple[Real, Real]:
    """The skewness and (plain, not excess) kurtosis of a cluster's mean difference."""
    gap, discordance = population.gap, population.discordance
    total = maximum(population.total, NO_VARIANCE)
    size = design.items / design.clusters
    # Faded in between one and two items a cluster, so that without clusters the ICC changes nothing.
    icc = population.cluster / total * minimum(size - 1, 1.0)
    between_runs = clip(1 - population.run / total / maximum(1 - icc, 1e-12), 0.0, 1.0)
    item = _nested(_averaged(_Copies(1.0, 1.0, 1.0, 1.0), 1.0 * design.runs), between_runs)
    urn = _nested(_averaged(item, size), icc)
    square = gap * gap
    third = gap * (1 - 3 * discordance + 2 * square)
    fourth = discordance - square * (4 - 6 * discordance + 3 * square) - 3 * total**2
    variance = total * urn.two
    kurtosis = (fourth * urn.four + 3 * total**2 * urn.two_pairs) / variance**2
    return third * urn.three / variance**1.5, maximum(kurtosis, 1.0)


def gain(plain_power: Real, critical: Real, skewness: Real, kurtosis: Real, clusters: Real) -> Real:
    """What to add to the noncentral t's power for one one-sided test."""
    z = special.ndtri(clip(plain_power, 1e-16, 1 - 1e-16))
    lean = skewness / clusters**0.5
    # The expansion fails where a handful of clusters carry all the variance, and in the tails. These
    # fades return to the noncentral t there, and keep power monotone.
    trust = 1 / (1 + minimum(critical**2 * kurtosis / clusters / 1.5, 1e30) ** 4)
    narrowing = clip(trust * critical * lean / 2, -0.9, 0.9)
    shift = narrowing * lean / 4 + 3 * np.tanh(z / 3) * narrowing / (1 - narrowing)
    return special.ndtr(z + special.ndtr(3 * z + 1.5) * shift) - special.ndtr(z)
