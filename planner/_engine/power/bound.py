"""The exact one-sided test that a rate is below a bound. `items` need not be whole: it is their worth."""

import numpy as np
from scipy import special

from ..decision import significant
from ..elementwise import Real, as_columns, shaped_like
from ..search import smallest_whole

_HALVINGS = 20
_TEETH = 64  # troughs rise, but whole sizes make them jitter; so this many are looked at


def _at_most(count: Real, items: Real, rate: Real) -> Real:
    tail = special.betaincc(np.maximum(count + 1, 1), np.maximum(items - count, 1e-9), rate)
    return np.where(count < 0, 0.0, np.where(count >= items, 1.0, tail))


def allowed(items: Real, bound: Real, alpha: Real) -> Real:
    """The largest count that still shows it; -1 if not even none does."""
    guess = items * bound + special.ndtri(alpha) * (items * bound * (1 - bound)) ** 0.5
    too_many = smallest_whole(
        lambda count: ~significant(_at_most(count, items, bound), alpha), guess, 0, np.ceil(items)
    )
    return too_many - 1


def power(items: Real, rate: Real, bound: Real, alpha: Real) -> Real:
    return _at_most(allowed(items, bound, alpha), items, rate)[()]


def allowed_worth(items: Real, bound: Real, alpha: Real) -> Real:
    """As `allowed`, where counts are scaled by a design effect, and so need not be whole."""
    low = allowed(items, bound, alpha)
    possible, high = low >= 0, low + 1
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        shown = _at_most(middle, items, bound) <= alpha
        low, high = np.where(shown, middle, low), np.where(shown, high, middle)
    return np.where(possible, low, -1.0)[()]


def clumped_power(items: Real, rate: Real, bound: Real, alpha: Real, effect: Real, icc: Real) -> Real:
    """Failures in clumps of unknown sizes fall short of what is allowed by half a clump on average.

    Where clumps are all alike, being single items or whole clusters, the worst case of one is taken.
    """
    count, short = allowed_worth(items, bound, alpha), np.clip(1 / effect, (1 + icc) / 2, 1.0)
    return _at_most(np.where(count < 0, count, np.maximum(count - short, 0.0)), items, rate)[()]


def lasting_power(items: Real, rate: Real, bound: Real, alpha: Real) -> Real:
    """The least power at this size or any larger. It falls as items are added, until one more is allowed."""
    given = items, rate, bound, alpha
    items, rate, bound, alpha = (column[:, None] for column in as_columns(*given))
    counts = allowed(items, bound, alpha) + np.arange(_TEETH)
    troughs = np.maximum(np.ceil(special.bdtrin(counts + 1, alpha, bound)) - 1, items)
    return shaped_like(_at_most(counts, troughs, rate).min(axis=-1), *given)
