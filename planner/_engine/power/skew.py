"""What the skew of pass/fail differences does to the t test's power.

When wins outnumber losses and most items tie, a sample with a small gap also has a small SD, so it is
significant more often than the noncentral t expects. docs/method.md derives the correction.
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from ..elementwise import Real, anywhere, clip, maximum, minimum
from ..model import NO_VARIANCE, Design, Population

# The correction is a first-order expansion, and these fade it out where that fails. None is derived or
# fitted: each is a round number, set by hand so that power rises with clusters, runs and gap.
# docs/method.md shows how much depends on each.
NOISE_ONSET = 0.5  # the probit of the power, 69%, at which pure noise counts by half
NOISE_SHARPNESS = 6.0  # so that it counts for next to nothing at 50% power, and fully at 84%
HALF_TRUST = 1.5  # the critical value² × kurtosis / clusters at which half of the correction is left
TRUST_SHARPNESS = 4.0  # the exponent with which the rest goes
MOST_NARROWING = 0.9  # keeps the expansion's divisor, 1 - narrowing, away from zero
LOW_POWER_SHARPNESS = 4.0  # of the fade below 50% power
LARGEST_PROBIT = 3.0  # the correction grows with the probit of the power, but levels off at this
CERTAIN_PROBIT = 7.0  # from here up, power is 1 to twelve digits, and skew takes nothing away
MOST_LOSS = 1 / 3  # below that, skew takes at most this share of the distance to it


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


def pure_noise(population: Population, runs: Real) -> Real:
    """The share of outcomes that are a coin toss between win and loss, whatever the item.

    Two systems run independently, so they disagree both ways even where their pass rates are equal. An
    urn alone has almost none of that, and then understates the skew. It can be anything from nothing to
    the lesser of the flip rate and the discordance beyond the gap, so take half of a smooth lower bound
    on those two. One run cannot tell it from other disagreement, so it counts as runs average it away.
    """
    both_ways = maximum(population.discordance - abs(population.gap), 0.0)
    most = population.run * both_ways / maximum(population.run + both_ways, NO_VARIANCE)
    return most / 2 * (1 - 1 / runs)


def urn_of(population: Population, design: Design, noise: Real) -> _Copies:
    """A cluster's mean difference, apart from `noise`."""
    total = maximum(population.total - noise, NO_VARIANCE)
    size = design.items / design.clusters
    # Faded in between one and two items a cluster, so that without clusters the ICC changes nothing.
    icc = population.cluster / total * minimum(size - 1, 1.0)
    between_runs = clip(1 - (population.run - noise) / total / maximum(1 - icc, 1e-12), 0.0, 1.0)
    item = _nested(_averaged(_Copies(1.0, 1.0, 1.0, 1.0), 1.0 * design.runs), between_runs)
    return _nested(_averaged(item, size), icc)


class Shape(NamedTuple):
    """Of a cluster's mean difference."""

    skewness: Real
    noise_skewness: Real  # what pure noise adds to it
    kurtosis: Real  # plain, not excess


def cluster_shape(population: Population, design: Design) -> Shape:
    gap, discordance = population.gap, population.discordance
    total, square = maximum(population.total, NO_VARIANCE), gap * gap
    urn = urn_of(population, design, 0.0)
    variance = total * urn.two
    fourth = discordance - square * (4 - 6 * discordance + 3 * square) - 3 * total**2
    kurtosis = (fourth * urn.four + 3 * total**2 * urn.two_pairs) / variance**2
    third = with_noise = gap * (1 - 3 * discordance + 2 * square) * urn.three

    noise = pure_noise(population, design.runs)
    if anywhere(noise > 0):
        urn, outcomes = urn_of(population, design, noise), design.runs * design.items / design.clusters
        with_noise = gap * (1 - 3 * (discordance - noise) + 2 * square) * urn.three
        with_noise = with_noise - 3 * gap * noise * urn.two / outcomes
    return Shape(third / variance**1.5, (with_noise - third) / variance**1.5, maximum(kurtosis, 1.0))


def gain(plain_power: Real, critical: Real, shape: Shape, direction: Real, clusters: Real) -> Real:
    """What to add to the noncentral t's power for a one-sided test that looks in this `direction`."""
    z = special.ndtri(clip(plain_power, 1e-16, 1 - 1e-16))
    # Pure noise grows with the runs, so it counts only where it helps: more runs must never hurt.
    helping_noise = maximum(direction * shape.noise_skewness, 0.0)
    skewness = direction * shape.skewness + helping_noise * special.ndtr(NOISE_SHARPNESS * (z - NOISE_ONSET))
    lean = skewness / clusters**0.5
    # Large where a handful of clusters carry all the variance.
    strain = minimum(critical**2 * shape.kurtosis / clusters / HALF_TRUST, 1e30)
    trust = 1 / (1 + strain**TRUST_SHARPNESS)
    narrowing = clip(trust * critical * lean / 2, -MOST_NARROWING, MOST_NARROWING)
    levelled = LARGEST_PROBIT * np.tanh(z / LARGEST_PROBIT)
    shift = narrowing * lean / 4 + levelled * narrowing / (1 - narrowing)
    shift = special.ndtr(LOW_POWER_SHARPNESS * z) * shift
    return special.ndtr(z + maximum(shift, minimum(z - CERTAIN_PROBIT, 0.0) * MOST_LOSS)) - special.ndtr(z)
