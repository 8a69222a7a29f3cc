"""Intervals on one system's score. `tail` is the chance left out on each side."""

from typing import NamedTuple

from scipy import special

from .elementwise import Real, maximum, minimum, where

# Under this many failures (or passes), Wilson's 95% interval can cover as little as 84%.
FEW_OUTCOMES = 3.5


class ScoreInterval(NamedTuple):
    low: Real
    high: Real
    standard_error: Real

    @property
    def half_width(self) -> Real:
        return (self.high - self.low) / 2


def wilson(share: Real, items: Real, tail: Real) -> ScoreInterval:
    z = -special.ndtri(tail)
    variance, pull = share * (1 - share) / items, z * z / items
    centre = (share + pull / 2) / (1 + pull)
    reach = z * (variance + pull / (4 * items)) ** 0.5 / (1 + pull)
    return ScoreInterval(
        where(share > 0, centre - reach, 0.0), where(share < 1, centre + reach, 1.0), variance**0.5
    )


def modified_wilson(share: Real, items: Real, tail: Real) -> ScoreInterval:
    """After one to three rare outcomes Wilson's limit is too far from none, so Poisson's takes its place."""
    low, high, error = wilson(share, items, tail)

    def least(rare: Real) -> Real:
        poisson = special.gammaincinv(maximum(rare * items, 1e-9), 2 * tail) / items
        return where(rare * items < FEW_OUTCOMES, poisson, 1.0)

    return ScoreInterval(minimum(low, least(share)), maximum(high, 1 - least(1 - share)), error)


def clopper_pearson(share: Real, items: Real, tail: Real) -> ScoreInterval:
    passes, fails = share * items, (1 - share) * items
    low = special.betaincinv(maximum(passes, 1e-9), fails + 1, tail)
    high = special.betaincinv(passes + 1, maximum(fails, 1e-9), 1 - tail)
    error = (share * (1 - share) / items) ** 0.5
    return ScoreInterval(where(share > 0, low, 0.0), where(share < 1, high, 1.0), error)


def student(mean: Real, error: Real, freedom: Real, tail: Real) -> ScoreInterval:
    reach = -special.stdtrit(freedom, tail) * error
    return ScoreInterval(mean - reach, mean + reach, error)
