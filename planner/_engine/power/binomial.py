"""Binomial probabilities over the counts that matter, so that enumeration grows as √n."""

from collections.abc import Iterator

import numpy as np
from scipy import special

from ..elementwise import Floats, Ints, Real

# Counts further than 7 SD + 8 from their mean hold under 1e-10 of the probability.
_REACH_SD, _REACH_COUNTS = 7.0, 8.0
_EDGEWORTH_FROM_VARIANCE = 10_000
CELLS_AT_ONCE = 100_000  # rows × counts: small enough to stay in the processor's cache


def batches(keys: list[Floats], cost: Floats) -> Iterator[Ints]:
    """Indices of rows that agree in every key, few enough that their `cost` fits in memory."""
    order = np.lexsort(keys)
    breaks = np.diff(np.stack(keys)[:, order]).any(axis=0)
    for group in np.split(order, np.flatnonzero(breaks) + 1):
        rows = max(1, int(CELLS_AT_ONCE // cost[group].max()))
        for start in range(0, group.size, rows):
            yield group[start : start + rows]


def window(trials: Floats, chance: Floats) -> tuple[Ints, Floats]:
    """For each row, its lowest likely count and the probabilities of the counts from there up."""
    chance = np.minimum(chance, 1 - 1e-15)
    mean = trials * chance
    reach = _REACH_SD * np.sqrt(mean * (1 - chance)) + _REACH_COUNTS
    first = np.maximum(np.floor(mean - reach), 0)
    width = int((np.minimum(mean + reach, trials) - first).max()) + 1
    # Each probability is the one before times a ratio, which is cheaper and more exact than log-gammas.
    odds = (chance / (1 - chance))[:, None]
    weights: Floats = first[:, None] + np.arange(width, dtype=np.float64)
    weights[:, 0] = 1
    np.divide(trials[:, None] + 1, weights, out=weights)
    weights -= 1
    weights *= odds
    weights[:, 0] = 1
    np.cumprod(weights, axis=1, out=weights)
    weights /= weights.sum(axis=1, keepdims=True)
    return first.astype(np.int64), weights


def shared_window(trials: Real, chance: float) -> tuple[int, Floats] | None:
    """`window` for one count of trials, or an array of them, on counts that all rows share.

    A search asks for this many times, and it takes a third of the array operations. Rows are not
    normalised. None where they lie so far apart that their probabilities would overflow.
    """
    many = isinstance(trials, np.ndarray)
    fewest, most = (trials.item(trials.argmin()), trials.item(trials.argmax())) if many else (trials, trials)
    sd = (most * chance * (1 - chance)) ** 0.5
    reach = _REACH_SD * sd + _REACH_COUNTS
    first, last = max(int(fewest * chance - reach), 0), int(min(most * chance + reach, most))
    if chance > 0.9 or last - first > 30 * sd + 40 or (many and trials.size * (last - first) > CELLS_AT_ONCE):
        return None
    counts = np.arange(first, last + 1.0)
    counts[0] = 1
    weights: Floats = (trials[:, None] if many else trials) - (counts - 1)
    weights *= chance / (1 - chance) / counts
    weights[..., 0] = 1
    return first, np.multiply.accumulate(weights, axis=-1, out=weights)


def upper_tail(count: Real, trials: Real, chance: Real) -> Real:
    """P(X ≥ count), for any whole count."""
    tail = special.betainc(np.maximum(count, 1), np.maximum(trials - count + 1, 1), chance)
    return np.where(count > trials, 0.0, np.where(count <= 0, 1.0, tail))


def quick_upper_tail(count: Floats, trials: Floats, chance: Real) -> Real:
    """`upper_tail`, by Edgeworth's series where that is within 1e-7 and ten times as fast."""
    variance = trials * (chance * (1 - chance))
    if variance.min() < _EDGEWORTH_FROM_VARIANCE:
        return upper_tail(count, trials, chance)
    z = (count - 0.5 - trials * chance) / np.sqrt(variance)
    square = z * z
    lean = 1 - 2 * chance
    first_order = lean / 6 * (square - 1) / np.sqrt(variance)
    peakedness = (1 - 6 * chance * (1 - chance)) / 24 * (square - 3)
    second_order = z * (peakedness + lean**2 / 72 * (square * (square - 10) + 15) - 1 / 24) / variance
    return special.ndtr(-z) + np.exp(-square / 2) / np.sqrt(2 * np.pi) * (first_order + second_order)
