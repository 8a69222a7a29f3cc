"""The power of a pass/fail test against a margin, whose error is raised as clumps.py says.

With few disagreements, the error that a sample shows varies much, and the gap strays only as far as that
error says. So power is integrated over the observed variance. A sample that is all ties is counted apart.
"""

import numpy as np
from scipy import special

from ..clumps import Spread
from ..decision import Decision
from ..elementwise import Floats, Real, as_columns, shaped_like
from .lumps import Lumps

_NODES = np.linspace(-4.5, 4.5, 37)
_WEIGHTS = np.exp(-(_NODES**2) / 2) / np.exp(-(_NODES**2) / 2).sum()
_MOST_CORRELATION = 0.975  # of the gap with its variance; the nodes are too far apart for more
_LEAST_POWER = 0.01  # under this the model is too coarse to rise steadily, and power is given as 0

# A handful of disagreements makes real power a sawtooth. These keep the plan near its troughs, and rising
# with the size. Both were set against 1,000 simulated designs; they matter only under about 5 disagreements.
STEP_LOST = 0.3  # the share of a lone carrier's part that is taken off the margin
TIES_UNTIL = 0.6  # all ties count by their chance at the size where this share of a cluster can be lost too


def power(gap: Real, expected: Spread, lumps: Lumps, decision: Decision, critical: Real) -> Real:
    given = (gap, decision.margin, critical, *lumps, *expected)
    gap, margin, critical, *columns = (column[:, None] for column in as_columns(*given))
    lumps, expected = Lumps(*columns[: len(lumps)]), Spread(*columns[len(lumps) :])
    some = -np.expm1(expected.clusters * np.log1p(-np.minimum(lumps.carrier_chance, 1 - 1e-15)))

    # From here on, of the samples that have some carrier.
    relative_variance = np.maximum((1 + (lumps.kurtosis - 1) / expected.clusters) * some - 1, 1e-12)
    ratio = _gamma_nodes(relative_variance)
    seen = _scaled(expected, ratio / some, _with_mean_one(ratio**lumps.item_pull) / some)
    error, carriers = np.sqrt(seen.squares), np.maximum(expected.clusters * lumps.carrier_chance / some, 1)
    room = margin - critical * seen.error_at(margin, error) - STEP_LOST * error / carriers**1.5

    variance = np.maximum((expected.squares + gap**2) / some - (gap / some) ** 2, expected.squares / 50)
    covariance = lumps.skewness * np.sqrt(expected.squares / expected.clusters) - gap * (1 / some - 1)
    correlation = covariance / np.sqrt(variance * relative_variance)
    correlation = np.clip(correlation, -_MOST_CORRELATION, _MOST_CORRELATION)
    standardised = (ratio - 1) / np.sqrt(np.maximum((ratio - 1) ** 2 @ _WEIGHTS, 1e-30))[:, None]
    centre = gap / some + correlation * np.sqrt(variance) * standardised
    sd = np.sqrt(variance * (1 - correlation**2) * ratio)
    shown = special.ndtr((centre + room) / sd)
    if decision.goal == "equivalence":
        shown = np.maximum(shown - special.ndtr((centre - room) / sd), 0)

    total = some[:, 0] * (shown @ _WEIGHTS) + _by_ties(1 - some, expected, margin, critical)[:, 0]
    return shaped_like(np.where(total < _LEAST_POWER, 0.0, total), *given)


def _gamma_nodes(relative_variance: Floats) -> Floats:
    """Of a gamma variable with mean 1, by Wilson and Hilferty's cube."""
    ninth = np.minimum(relative_variance / 9, 0.5)
    return _with_mean_one(np.maximum(1 - ninth + _NODES * np.sqrt(ninth), 0.05) ** 3)


def _with_mean_one(values: Floats) -> Floats:
    return np.asarray(values / (values @ _WEIGHTS)[:, None])


def _scaled(spread: Spread, by_cluster: Real, by_item: Real) -> Spread:
    return spread._replace(
        squares=spread.squares * by_cluster,
        fourths=spread.fourths * by_cluster**2,
        item_squares=spread.item_squares * by_item,
        one_run_squares=spread.one_run_squares * by_item,
    )


def _by_ties(chance: Floats, expected: Spread, margin: Floats, critical: Floats) -> Real:
    """The power that comes from samples in which nothing differs, which have this `chance`."""
    shown = margin >= critical * _scaled(expected, 0.0, 0.0).error_at(margin, 0.0)
    # n clusters can lose s of one when n m - c √(n m (1 - m)) reaches s.
    share = np.minimum(margin, 0.5)
    half = critical * np.sqrt(1 - share) / 2
    later = (half + np.sqrt(half**2 + TIES_UNTIL)) ** 2 / share
    return shown * chance ** np.maximum(later * expected.cluster_weight, 1)
