"""How the variance of a pass/fail gap is shared out among clusters, in the urn model of skew.py.

A cluster either ties throughout or is a carrier, whose squared part in the gap is taken as a gamma variable.
That is exact for bell-shaped parts, and for parts that are all or nothing.
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from ..clumps import Spread
from ..elementwise import Real, clip, maximum, minimum
from ..model import NO_VARIANCE, Design, Population
from .skew import cluster_shape, urn_of


class Lumps(NamedTuple):
    gap: Real
    variance: Real  # of the observed gap
    design: Design  # of equal clusters that are worth as much as the real ones
    clusters: Real  # of both systems, if each has its own
    carrier_chance: Real
    skewness: Real  # of one cluster's part
    kurtosis: Real

    @property
    def carriers(self) -> Real:
        """The count to be expected."""
        return self.clusters * self.carrier_chance

    @property
    def typical_spread(self) -> Spread:
        return self.spread(self.variance, maximum(self.carriers, 1.0))

    def spread(self, squares: Real, carriers: Real) -> Spread:
        """To be expected of a sample in which this many carriers have these `squares` between them."""
        shape = 1 / maximum(self.kurtosis * self.carrier_chance - 1, 1e-6)
        sizes, cubes = (
            squares**order * carriers * special.poch(shape, order) / special.poch(carriers * shape, order)
            for order in (0.5, 1.5)
        )
        return Spread(sizes, squares, cubes, self.clusters, 1 / self.design.clusters)


def of_differences(population: Population, design: Design, variance: Real) -> Lumps:
    even = _evened(design)
    shape = cluster_shape(population, even)
    chance = _carrier_chance(population, even, population.discordance)
    skewness = shape.skewness + shape.noise_skewness
    return Lumps(population.gap, variance, even, even.clusters, chance, skewness, shape.kurtosis)


def of_scores(population: Population, design: Design, variance: Real) -> Lumps:
    """Unpaired. A system's passes are its wins against one that always fails."""
    even, total = _evened(design), maximum(population.total, NO_VARIANCE)
    chance = skewness = kurtosis = 0.0
    for sign, rate in ((-1, population.accuracy), (1, population.accuracy + population.gap)):
        rate = clip(rate, 1e-12, 1 - 1e-12)
        share = rate * (1 - rate) / maximum(total, 2e-12)
        own = Population(rate, rate * (1 - rate), share * population.cluster, share * population.run, 0, rate)
        shape = cluster_shape(own, even)
        chance += _carrier_chance(own, even, minimum(rate, 1 - rate)) / 2
        skewness += sign * shape.skewness * (2 * share) ** 1.5 / 2
        kurtosis += shape.kurtosis * (2 * share) ** 2 / 2
    return Lumps(population.gap, variance, even, 2 * even.clusters, chance, skewness, maximum(kurtosis, 1.0))


def _evened(design: Design) -> Design:
    return Design(design.items, maximum(design.items / design.weighted_cluster_size, 1.0), design.runs)


def _carrier_chance(population: Population, design: Design, rate: Real) -> Real:
    """That any of a cluster's outcomes is of a kind that has this `rate`, from a beta-binomial."""
    outcomes, rate = design.runs * design.items / design.clusters, clip(rate, 1e-12, 1 - 1e-12)
    copying = (urn_of(population, design, 0.0).two * outcomes - 1) / maximum(outcomes - 1, 1e-9)
    strength = 1 / clip(copying, 1e-4, 1 - 1e-9) - 1
    others = strength * (1 - rate)
    none = special.betaln(others + outcomes, strength * rate) - special.betaln(others, strength * rate)
    return maximum(-np.expm1(none), rate)
