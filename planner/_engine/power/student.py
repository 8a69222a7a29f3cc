"""The t test of the mean over items, with errors from leaving out one cluster at a time."""

from typing import NamedTuple

import numpy as np
from scipy import special

from ..decision import Decision
from ..elementwise import Real, anywhere, as_columns, minimum, shaped_like

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(48)
_FAR = 37.0  # a noncentrality past which SciPy's series is slow or fails


class Power(NamedTuple):
    """For bell-shaped scores. The lists have an entry for each hypothesis that must be rejected."""

    total: Real
    sides: list[Real]
    shifts: list[Real]  # the true gap's distance from it, in standard errors
    critical: Real


def power(gap: Real, error: Real, freedom: Real, decision: Decision, inflation: Real = 1.0) -> Power:
    """`inflation` is how many times the true error the test will take."""
    critical = -special.stdtrit(freedom, decision.level) * inflation
    shifts = [distance / error for distance in decision.distances(gap)]
    sides = [_one_sided(shift, critical, freedom) for shift in shifts]
    total = sides[0] if len(sides) == 1 else _both_sided(shifts[0], shifts[1], critical, freedom)
    return Power(total, sides, shifts, critical)


def _one_sided(shift: Real, critical: Real, freedom: Real) -> Real:
    """The noncentral t's upper tail."""
    tail = special.nctdtr(freedom, -minimum(shift, _FAR), -critical)
    failed = (tail != tail) | (shift > _FAR)  # SciPy gives NaN at scattered points far in the tail
    if not anywhere(failed):
        return tail
    if not isinstance(tail, np.ndarray):
        return _both_sided(shift, np.inf, critical, freedom)
    shift, critical, freedom = (column[failed] for column in as_columns(shift, critical, freedom, tail)[:3])
    tail[failed] = _both_sided(shift, np.inf, critical, freedom)
    return tail


def _both_sided(lower: Real, upper: Real, critical: Real, freedom: Real) -> Real:
    """The chance that two one-sided t tests, which share an SD estimate, both reject.

    It integrates over s, the estimated SD over the true one. Below `start` both tests surely reject,
    and above `end` one surely does not.
    """
    given = lower, upper, critical, freedom
    lower, upper, critical, freedom = (column[:, None] for column in as_columns(*given))
    reach = 8.5 / np.sqrt(2 * freedom)
    nearer = np.minimum(lower, upper)
    end = np.minimum(np.minimum(nearer + 8, (lower + upper) / 2) / critical, 1 + reach)
    start = np.minimum(np.maximum((nearer - 8) / critical, np.maximum(1 - reach, 0)), end)
    s = (start + end) / 2 + (end - start) / 2 * _NODES
    half = freedom / 2
    log_scale = np.log(2) + half * np.log(half) - half - special.gammaln(half)
    density = np.exp(log_scale + special.xlogy(freedom - 1, s) - half * (s * s - 1))
    rejects = special.ndtr(upper - critical * s) - special.ndtr(critical * s - lower)
    between = (density * rejects * (end - start) / 2) @ _WEIGHTS
    below = special.chdtr(freedom, freedom * start**2)[:, 0]
    return shaped_like(np.clip(below + between, 0, 1), *given)
