"""Fisher's exact test and the pooled z test: unpaired pass/fail scores, one run, no clusters."""

import numpy as np
from scipy import special

from ..decision import Decision
from ..elementwise import Floats, Real, as_columns, shaped_like
from ..model import Design, Population, score_variance
from . import binomial
from .critical import symmetric_boundary


def _fisher_tail(count: Floats, passes: Floats, items: float) -> Floats:
    """P(one system has `count` or more of all the `passes`), if the systems are alike."""

    def log_choose(n: Real, k: Real) -> Real:
        return special.gammaln(n + 1) - special.gammaln(k + 1) - special.gammaln(n - k + 1)

    most = np.minimum(passes, items)
    start = np.clip(count, passes - most, most)
    head = np.exp(
        log_choose(items, start) + log_choose(items, passes - start) - log_choose(2 * items, passes)
    )
    own = start[:, None] + np.arange(int(2.5 * items**0.5) + 8)
    other = passes[:, None] - own
    ratios = np.maximum(items - own, 0) * np.maximum(other, 0) / ((own + 1) * (items - other + 1))
    return np.where(count > most, 0.0, head * (1 + np.cumprod(ratios, axis=1).sum(axis=1)))


def _passes_needed(passes: Floats, items: float, test: str, level: float) -> Real:
    """The fewest of the two systems' `passes` that the better one must have."""
    variance = passes * (2 * items - passes) / 4
    if test == "score":
        threshold = passes / 2 - special.ndtri(level) * np.sqrt(variance / (2 * items))
        return np.maximum(np.ceil(threshold), passes // 2 + 1)
    return symmetric_boundary(
        passes / 2 + 0.5,
        variance / (2 * items - 1) - 1 / 12,
        1.5 * variance / items**2 - 0.5,
        level,
        lambda count, chosen: _fisher_tail(count, passes[chosen], items),
    )


def _power_at_size(items: float, worse: Floats, better: Floats, test: str, level: float) -> Real:
    trials = np.full(worse.size, items)
    worse_first, worse_weights = binomial.window(trials, worse)
    better_first, better_weights = binomial.window(trials, better)
    lowest = worse_first + better_first
    highest = lowest.max() + worse_weights.shape[1] + better_weights.shape[1]
    passes = np.arange(lowest.min(), min(highest, 2 * items) + 1, dtype=float)
    most_allowed = np.maximum.accumulate(passes - _passes_needed(passes, items, test, level))
    worse_counts = worse_first[:, None] + np.arange(worse_weights.shape[1])
    better_needed = lowest.min() + np.searchsorted(most_allowed, worse_counts) - worse_counts
    tails = np.zeros((worse.size, better_weights.shape[1] + 1))
    tails[:, :-1] = np.cumsum(better_weights[:, ::-1], axis=1)[:, ::-1]
    position = np.clip(better_needed - better_first[:, None], 0, tails.shape[1] - 1)
    return np.einsum("ij,ij->i", worse_weights, np.take_along_axis(tails, position, axis=1))


def power(population: Population, design: Design, decision: Decision) -> Real:
    given = design.items, population.accuracy, population.gap, decision.level
    items, accuracy, gap, level = as_columns(*given)
    worse = np.clip(np.minimum(accuracy, accuracy + gap), 0, 1)
    better = np.clip(np.maximum(accuracy, accuracy + gap), 0, 1)
    # Rows share a boundary if they share a size and a level, and expect about as many passes.
    keys = [(worse + better) * np.sqrt(items) // 40, items, level]
    result = np.empty(items.size)
    for rows in binomial.batches(keys, 7 * np.sqrt(items) + 17):
        result[rows] = _power_at_size(
            items[rows[0]], worse[rows], better[rows], decision.test, level[rows[0]]
        )
    return shaped_like(np.clip(result, 0, 1), *given)


def sawtooth(population: Population, decision: Decision, items: float) -> tuple[float, float]:
    """The length in items of one tooth, and a step short enough to land on every tooth."""
    variance = score_variance(population.accuracy + population.gap / 2, 0.0)
    tooth = -2 * (items / variance) ** 0.5 / special.ndtri(decision.level)
    return tooth, 1 if items < 600 else min(tooth, (items / variance) ** 0.5) / 24
