"""Tango's score test against a margin: paired pass/fail scores, one run, no clusters.

Tango (1998), Statistics in Medicine 17, 891-908.
"""

import numpy as np
from scipy import special

from .. import model
from ..decision import Decision
from ..elementwise import Floats, Real, as_columns, clip, shaped_like
from ..model import Design, Population
from . import binomial
from .critical import walk_to_boundary


def _null_variance(wins: Real, losses: Real, items: Real, null_gap: Real) -> Real:
    """Of wins - losses, at the likeliest loss rate that has this gap."""
    linear = (2 * items - wins + losses) * null_gap - wins - losses
    spread = null_gap * (1 - null_gap)
    loss_rate = (np.sqrt(np.maximum(linear**2 + 8 * items * losses * spread, 0)) - linear) / (4 * items)
    return np.maximum(items * (2 * loss_rate + spread), 1e-300)


def z_score(wins: Real, losses: Real, items: Real, null_gap: Real) -> Real:
    return (wins - losses - items * null_gap) / np.sqrt(_null_variance(wins, losses, items, null_gap))


def _wins_needed(discordant: Floats, items: Floats, margin: Floats, z: Floats) -> Floats:
    """One row of discordant counts for each entry of the other three, which are columns."""
    wins = discordant / 2
    for _ in range(2):
        sd = np.sqrt(_null_variance(wins, discordant - wins, items, -margin))
        previous, wins = wins, np.clip((discordant - items * margin + z * sd) / 2, 0, discordant)
    # Where the iteration has settled clear of a whole number, rounding up is already right.
    unsure = np.flatnonzero(np.abs(wins - np.round(wins)) <= 2 * np.abs(wins - previous) + 1e-6)

    def rejects(count: Floats, chosen: Real) -> Real:
        total, row = discordant.ravel()[chosen], chosen // discordant.shape[1]
        inside = np.clip(count, 0, total)
        score = z_score(inside, total - inside, items[row, 0], -margin[row, 0])
        return (count > total) | ((count >= 0) & (score >= z[row, 0]))

    return walk_to_boundary(np.ceil(wins).ravel(), unsure, rejects).reshape(wins.shape)


def power(population: Population, design: Design, decision: Decision) -> Real:
    discordance = clip(population.discordance, 1e-300, 1.0)
    win_share = model.win_share(population.gap, discordance)
    given = design.items, discordance, win_share, decision.margin, -special.ndtri(decision.level)
    columns = as_columns(*given)
    sd = np.sqrt(columns[0] * discordance * (1 - discordance))
    result = np.empty(sd.size)
    for rows in binomial.batches([np.log2(sd + 1) // 0.5], 4 * (14 * sd + 17)):
        items, chance, share, margin, z = (column[rows, None] for column in columns)
        first, weights = binomial.window(items[:, 0], chance[:, 0])
        discordant = np.minimum(first[:, None] + np.arange(weights.shape[1]), items)
        needed = _wins_needed(discordant, items, margin, z)
        rejects = binomial.quick_upper_tail(needed, discordant, share)
        if decision.goal == "equivalence":  # the upper test is the lower one with wins and losses swapped
            too_many = binomial.quick_upper_tail(discordant - needed + 1, discordant, share)
            rejects = np.maximum(rejects - too_many, 0)
        result[rows] = np.einsum("ij,ij->i", weights, rejects)
    return shaped_like(np.clip(result, 0, 1), *given)


def sawtooth(population: Population, decision: Decision, items: float) -> tuple[float, float]:
    """The length in items of one tooth, and the distance over which power is smooth."""
    z, margin = -special.ndtri(decision.level), decision.margin
    drift = z * (max(population.discordance, margin) / items) ** 0.5 / 2
    tooth = 1 / (margin - drift) if margin > 1.5 * drift else 2 / drift
    smooth = min(z, 2) * max(1 - population.discordance, 0) ** 0.5 / (margin + drift) / 8
    return tooth, smooth if items * population.discordance > 100 else smooth / 4
