"""How misleading a significant result is when power is low (Gelman and Carlin 2014)."""

from typing import NamedTuple

import numpy as np
from scipy import special

from . import binomial, mcnemar, model
from .elementwise import Real
from .model import Design, Population, Rule, standard_error
from .power import ENUMERATED_TESTS

_QUANTILES = (np.arange(400) + 0.5) / 400


class Exaggeration(NamedTuple):
    ratio: float  # the mean size of a significant gap, over the true one
    wrong_sign: float  # the share of significant results that point the wrong way


def exaggeration(population: Population, design: Design, rule: Rule, sides: int) -> Exaggeration | None:
    """None if no result can be significant."""
    enumerate_it = design.paired and rule.test in ENUMERATED_TESTS
    tail = _enumerated_tail if enumerate_it else _normal_tail
    gap = abs(population.gap)
    right, right_size = tail(gap, population, design, rule)
    wrong, wrong_size = tail(-gap, population, design, rule) if sides == 2 else (0.0, 0.0)
    if right < 1e-9:
        return None
    return Exaggeration(
        float((right_size + wrong_size) / (right + wrong) / gap), float(wrong / (right + wrong))
    )


def _normal_tail(gap: float, population: Population, design: Design, rule: Rule) -> tuple[Real, Real]:
    """The chance of a significant positive gap, and the expectation of that gap over those results."""
    error = standard_error(population, design)
    threshold: Real = -special.ndtri(rule.level)
    if rule.test == "t":
        freedom = design.degrees_of_freedom
        threshold = -special.stdtrit(freedom, rule.level) * np.sqrt(
            special.chdtri(freedom, _QUANTILES) / freedom
        )
    z = gap / error - threshold
    chance = np.mean(special.ndtr(z))
    return chance, gap * chance + error * np.mean(np.exp(-z * z / 2)) / np.sqrt(2 * np.pi)


def _enumerated_tail(gap: float, population: Population, design: Design, rule: Rule) -> tuple[Real, Real]:
    first, weights = binomial.window(np.array([float(design.items)]), np.array([population.discordance]))
    discordant = first[0] + np.arange(weights.shape[1], dtype=float)
    win_share = model.win_share(gap, population.discordance)
    needed = mcnemar.wins_needed(discordant, rule.test, rule.level)
    chance = binomial.upper_tail(needed, discordant, win_share)
    wins = discordant * win_share * binomial.upper_tail(needed - 1, discordant - 1, win_share)
    return weights[0] @ chance, weights[0] @ (2 * wins - discordant * chance) / design.items
