"""How the variance of a pass/fail gap is shared out among clusters, in the urn model of skew.py."""

from typing import NamedTuple

import numpy as np
from scipy import special

from ..clumps import Spread
from ..elementwise import Real, clip, maximum, minimum
from ..model import NO_VARIANCE, Design, Population
from .skew import cluster_shape, urn_of


class Lumps(NamedTuple):
    """Of one cluster's part in the gap."""

    carrier_chance: Real  # that any of its outcomes differs
    skewness: Real
    kurtosis: Real
    item_pull: Real  # from 0 to 1: how far its items' squares rise and fall with its own


def evened(design: Design) -> Design:
    """Equal clusters that are worth as much as these."""
    return Design(design.items, maximum(design.items / design.weighted_cluster_size, 1.0), design.runs)


def of_differences(population: Population, design: Design) -> Lumps:
    return _lumps(population, evened(design), population.discordance)


def of_scores(population: Population, design: Design) -> Lumps:
    """Unpaired, over both systems' clusters. A system's passes are its wins against one that always fails."""
    even, sides = evened(design), []
    for sign, accuracy in ((-1, population.accuracy), (1, population.accuracy + population.gap)):
        rate = clip(accuracy, 1e-12, 1 - 1e-12)
        share = minimum(rate * (1 - rate) / maximum(population.total, NO_VARIANCE), 1.0)
        own = Population(rate, rate * (1 - rate), share * population.cluster, share * population.run, 0, rate)
        chance, skewness, kurtosis, pull = _lumps(own, even, minimum(rate, 1 - rate))
        sides.append(
            (chance / 2, sign * skewness * 2**0.5 * share**1.5, 2 * kurtosis * share**2, pull * share)
        )
    return Lumps(*(first + second for first, second in zip(*sides, strict=True)))


def expected_spread(
    population: Population, design: Design, lumps: Lumps, variance: Real, sets: int
) -> Spread:
    """Of a sample whose gap has this `variance`, on this many `sets` of items."""
    even = evened(design)
    clusters, total = sets * even.clusters, maximum(population.total, NO_VARIANCE)
    items = (total - population.run * (1 - 1 / design.runs)) / design.items
    # A sample's kurtosis falls short of the population's, and cannot pass its count of clusters.
    fourths = variance**2 * lumps.kurtosis / (clusters + lumps.kurtosis - 1)
    return Spread(
        variance, fourths, items, total / design.items, clusters, 1 / design.items, 1 / even.clusters
    )


def _lumps(population: Population, design: Design, rate: Real) -> Lumps:
    """`rate` is that of the outcomes that make a cluster a carrier."""
    alone = design._replace(clusters=design.items)
    cluster, item = urn_of(population, design, 0.0), urn_of(population, alone, 0.0)
    shape, item_shape = cluster_shape(population, design), cluster_shape(population, alone)
    pull = cluster.three / cluster.two * item.two / item.three
    pull = pull * (item_shape.kurtosis - 1 + 1e-9) / (shape.kurtosis - 1 + 1e-9)
    # The root makes up for the scatter about that slope, which costs power; it was set by simulation.
    pull = clip(pull, 0.0, 1.0) ** 0.5
    chance = _any_among(design.runs * design.items / design.clusters, rate, cluster.two)
    return Lumps(chance, shape.skewness + shape.noise_skewness, shape.kurtosis, pull)


def _any_among(outcomes: Real, rate: Real, alike: Real) -> Real:
    """From a beta-binomial in which two outcomes, picked with replacement, are copies this often."""
    rate = clip(rate, 1e-12, 1 - 1e-12)
    strength = 1 / clip((alike * outcomes - 1) / maximum(outcomes - 1, 1e-9), 1e-4, 1 - 1e-9) - 1
    these, others = strength * rate, strength * (1 - rate)
    none = special.betaln(others + outcomes, these) - special.betaln(others, these)
    return maximum(-np.expm1(none), rate)
