"""How much of the spread between systems would come back on fresh items."""

import math
from typing import NamedTuple

import numpy as np
from scipy import special

from ..._engine.elementwise import Real


class Reliability(NamedTuple):
    value: Real
    low: Real
    high: Real


def reliability_of(gaps: Real, errors: Real, systems: int, freedom: Real, tail: float) -> Reliability:
    """The generalisability coefficient, from each pair's gap and its standard error (the last axis).

    Over all pairs, half the mean squared gap is the variance of the systems' scores, and half the mean
    squared error is the noise in one score. So this is Cronbach's alpha in the plain case, with Feldt's
    (1965) interval, and elsewhere allows for whatever the errors allow for. A negative value is given as 0.
    """
    noise, spread = (errors**2).sum(axis=-1), (gaps**2).sum(axis=-1)
    noise_share = np.where(spread > 0, noise / np.where(spread > 0, spread, 1.0), np.inf)
    low, high = (special.fdtri(systems - 1, (systems - 1) * freedom, each) for each in (1 - tail, tail))
    return Reliability(*(np.maximum(1 - noise_share * factor, 0.0) for factor in (1.0, low, high)))


def units_needed(reliability: float, target: float, units: int, lasting: float = 0.0) -> int | None:
    """By Spearman and Brown, in items or clusters. None if no number will do.

    `lasting` is the share of the noise that more of them do not shrink.
    """
    noise = 1 - reliability
    room = reliability * (1 - target) / target - noise * lasting
    if reliability < 1e-9 or room <= 0:
        return None
    return max(math.ceil(units * noise * (1 - lasting) / room - 1e-9), 2)
