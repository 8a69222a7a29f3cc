"""How misleading a significant result is when power is low (Gelman and Carlin 2014)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import special

from ..decision import Decision
from ..elementwise import Real
from ..model import Population, win_share
from . import binomial, mcnemar

_QUANTILES = (np.arange(400) + 0.5) / 400
# For a true gap: the chance of a significant positive gap, and that gap's expectation over those results.
_Tail = Callable[[float], tuple[Real, Real]]


class Exaggeration(NamedTuple):
    ratio: float  # the mean size of a significant gap, over the true one
    wrong_sign: float  # the share of significant results that point the wrong way


def _from_tails(tail: _Tail, gap: float, sides: int) -> Exaggeration | None:
    """None if no result can be significant."""
    right, right_size = tail(gap)
    wrong, wrong_size = tail(-gap) if sides == 2 else (0.0, 0.0)
    if right < 1e-9:
        return None
    return Exaggeration(
        float((right_size + wrong_size) / (right + wrong) / gap), float(wrong / (right + wrong))
    )


def from_normal(gap: float, error: float, freedom: float, decision: Decision) -> Exaggeration | None:
    threshold = decision.critical_value(freedom, decision.level)
    if decision.test == "t":
        threshold = threshold * np.sqrt(special.chdtri(freedom, _QUANTILES) / freedom)

    def tail(gap: float) -> tuple[Real, Real]:
        z = gap / error - threshold
        chance = np.mean(special.ndtr(z))
        return chance, gap * chance + error * np.mean(np.exp(-z * z / 2)) / np.sqrt(2 * np.pi)

    return _from_tails(tail, abs(gap), decision.sides)


def from_counts(population: Population, items: int, decision: Decision) -> Exaggeration | None:
    """Enumerated, for McNemar's tests."""
    first, weights = binomial.window(np.array([float(items)]), np.array([population.discordance]))
    discordant = first[0] + np.arange(weights.shape[1], dtype=float)
    needed = mcnemar.wins_needed(discordant, decision.test, decision.level)

    def tail(gap: float) -> tuple[Real, Real]:
        share = win_share(gap, population.discordance)
        chance = binomial.upper_tail(needed, discordant, share)
        wins = discordant * share * binomial.upper_tail(needed - 1, discordant - 1, share)
        return weights[0] @ chance, weights[0] @ (2 * wins - discordant * chance) / items

    return _from_tails(tail, abs(population.gap), decision.sides)
