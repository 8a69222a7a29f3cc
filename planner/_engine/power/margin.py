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

# With a handful of carriers the gap moves in visible steps, and power is a sawtooth. Under the first count of
# carriers the steps count fully, and from the second they are smoothed over.
STEPPED, SMOOTHED = 8.0, 14.0
_MIDWAY = 0.45  # a little under half a step: at half, simulated plans promised a point too much
_ALIKE = 1.2  # the kurtosis of the carriers' parts under which they are all about one size
_MOST_TOSSED = 0.95  # under 1, so that power is smooth between the nodes


def power(gap: Real, expected: Spread, lumps: Lumps, runs: Real, decision: Decision, critical: Real) -> Real:
    given = (gap, runs, decision.margin, critical, *lumps, *expected)
    gap, runs, margin, critical, *columns = (column[:, None] for column in as_columns(*given))
    lumps, expected = Lumps(*columns[: len(lumps)]), Spread(*columns[len(lumps) :])
    some = -np.expm1(expected.clusters * np.log1p(-np.minimum(lumps.carrier_chance, 1 - 1e-15)))

    # From here on, of the samples that have some carrier.
    relative_variance = np.maximum((1 + (lumps.kurtosis - 1) / expected.clusters) * some - 1, 1e-12)
    ratio = _gamma_nodes(relative_variance)
    seen = _scaled(expected, ratio / some, _with_mean_one(ratio**lumps.item_pull) / some)
    error, carriers = np.sqrt(seen.squares), np.maximum(expected.clusters * lumps.carrier_chance / some, 1)
    room = margin - critical * seen.error_at(margin, error)
    room = _in_steps(room, expected, lumps, runs)

    variance = np.maximum((expected.squares + gap**2) / some - (gap / some) ** 2, expected.squares / 50)
    covariance = lumps.skewness * np.sqrt(expected.squares / expected.clusters) - gap * (1 / some - 1)
    correlation = covariance / np.sqrt(variance * relative_variance)
    correlation = np.clip(correlation, -_MOST_CORRELATION, _MOST_CORRELATION)
    standardised = (ratio - 1) / np.sqrt(np.maximum((ratio - 1) ** 2 @ _WEIGHTS, 1e-30))[:, None]
    centre = gap / some + correlation * np.sqrt(variance) * standardised
    sd = np.sqrt(variance * (1 - correlation**2) * ratio)
    # One carrier cannot leave the gap at 0. A coin toss with this share of the variance gives its kurtosis.
    tossed = _MOST_TOSSED / np.sqrt(np.maximum(carriers * ratio, 1))
    shown = _below((centre + room) / sd, tossed)
    if decision.goal == "equivalence":
        shown = np.maximum(shown - _below((centre - room) / sd, tossed), 0)

    ties_shown = margin >= critical * _scaled(expected, 0.0, 0.0).error_at(margin, 0.0)
    total = some[:, 0] * (shown @ _WEIGHTS) + ((1 - some) * ties_shown)[:, 0]
    return shaped_like(np.where(total < _LEAST_POWER, 0.0, total), *given)


def _below(z: Floats, tossed: Floats) -> Real:
    """The distribution of a normal variable plus a coin toss, which has this share of their variance of 1."""
    toss, rest = np.sqrt(tossed), np.sqrt(1 - tossed)
    return (special.ndtr((z - toss) / rest) + special.ndtr((z + toss) / rest)) / 2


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


def _in_steps(room: Floats, expected: Spread, lumps: Lumps, runs: Floats) -> Real:
    """Moved to about midway between the last gap that fits and the first that does not."""
    carriers = expected.clusters * lumps.carrier_chance
    alike = lumps.kurtosis * lumps.carrier_chance < _ALIKE
    item = expected.item_weight
    whole_items = np.round(np.sqrt(expected.squares / carriers) / item) * item
    step = np.maximum(alike * whole_items, item / runs)
    weight = np.clip((SMOOTHED - carriers) / (SMOOTHED - STEPPED), 0, 1)
    return room + weight * ((np.floor(room / step) + _MIDWAY) * step - room)
