"""The z test with known variance, and the chance that the best system tops the table."""

import numpy as np
from scipy import special

from ..decision import Decision
from ..elementwise import Real, as_columns, maximum, shaped_like

_NODES = np.linspace(-8, 8, 97)
_WEIGHTS = np.exp(-(_NODES**2) / 2) / np.exp(-(_NODES**2) / 2).sum()


def power(gap: Real, error: Real, decision: Decision, inflation: Real = 1.0) -> Real:
    if decision.only_ranks:
        return _chance_of_topping(gap / error, decision.systems)
    z = special.ndtri(decision.level) * inflation
    sides = [special.ndtr(distance / error + z) for distance in decision.distances(gap)]
    return maximum(sum(sides) - (len(sides) - 1), 0.0)


def _chance_of_topping(lead: Real, models: Real) -> Real:
    leads, counts = as_columns(lead, models)
    beats_one = special.ndtr(_NODES + 2**0.5 * leads[:, None])
    return shaped_like(np.minimum(beats_one ** (counts[:, None] - 1) @ _WEIGHTS, 1), lead, models)
