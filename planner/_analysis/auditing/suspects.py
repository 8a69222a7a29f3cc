"""Items that run against the ranking, and how many would by chance."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

from ..._catalog.thresholds import FEWEST_TO_SUSPECT
from ..._engine.elementwise import Floats, Ints

# Chosen on planted wrong labels, in real sets and in simulated ones: see tests/benchmarks/auditing.py.
_BY_CHANCE, _ODDS, _CLEAR_LEAD = 0.1, 5.0, 0.1
_SIMULATED_SCORES, _FITS, _ALPHA = 100_000, 4, 0.05
ROUNDING = 1e-12
Flags = NDArray[np.bool_]


class Chance(NamedTuple):
    """Of the suspects in a set like this one, but with no item that truly runs backwards."""

    expected: float = 0.0
    is_exceeded: bool = False


def _rest(centred: Floats, has: Flags) -> Floats:
    """Each system's score on all the other items, from the mean of those that have this one."""
    rest: Floats = centred.sum(axis=1, keepdims=True) - centred
    rest /= np.maximum(has.sum(axis=1, keepdims=True) - 1, 1)
    rest -= rest.sum(axis=0, where=has) / has.sum(axis=0)
    rest *= has
    return rest


def discrimination_of(centred: Floats, has: Flags) -> Floats:
    """Each item's correlation, over the systems, with their scores on all the other items.

    Scores are measured from each item's mean, so that a system gains nothing by missing the hard ones.
    """
    rest = _rest(centred, has)
    own, others, both = (
        np.einsum("ij,ij->j", *pair) for pair in ((centred, centred), (rest, rest), (centred, rest))
    )
    scale = np.where(np.minimum(own, others) > ROUNDING**2, np.sqrt(own * others), np.nan)
    correlation: Floats = np.clip(both / scale, -1.0, 1.0)
    return correlation


def suspects_in(centred: Floats, has: Flags, discrimination: Floats, graded: bool) -> Flags:
    """Those that run backwards, where the worst third of the systems also clearly beats the best third."""
    found = _runs_backwards(discrimination, has.sum(axis=0))
    order = np.argsort(centred.sum(axis=1) / np.maximum(has.sum(axis=1), 1), kind="stable")
    scores, held = centred[:, found][order], has[:, found][order]
    place, count = held.cumsum(axis=0), held.sum(axis=0)
    third = np.ceil(count / 3)
    lead = (
        scores.sum(axis=0, where=place <= third) - scores.sum(axis=0, where=place > count - third)
    ) / third
    # A graded scale has no natural step, so the lead must reach its standard error on a usual item.
    usual = np.einsum("ij,ij->", centred, centred) / max(has.sum() - has.shape[1], 1)
    found[found] = lead > (np.sqrt(2 * usual / third) if graded else _CLEAR_LEAD) + ROUNDING
    return found


def chance_of(centred: Floats, has: Flags, discrimination: Floats, found: int, graded: bool) -> Chance:
    """Each item's own scores are dealt out again, to the systems in order of their skill plus noise.

    The noise is fitted so that items discriminate as well as these do on average.
    """
    rng, live = np.random.default_rng(0), ~np.isnan(discrimination)
    count = _SIMULATED_SCORES // len(centred)
    drawn = np.resize(rng.permutation(live.size), count)
    if not live[drawn].any():
        return Chance()
    held, counts = has[:, drawn], live[drawn]
    ordered = np.sort(np.where(held, centred[:, drawn], np.inf), axis=0)
    skill = centred.sum(axis=1, keepdims=True) / np.maximum(has.sum(axis=1, keepdims=True), 1)
    skill /= skill.std() or 1.0
    noise, dealt = np.where(held, rng.logistic(size=held.shape), np.inf), np.empty(held.shape)
    wanted, spread = np.arctanh(np.clip(discrimination[live].mean(), 0.01, 0.99)), 1.0
    for _ in range(_FITS):
        np.put_along_axis(dealt, np.argsort(spread * skill + noise, axis=0), ordered, axis=0)
        dealt[~held] = 0.0
        simulated = np.where(counts, discrimination_of(dealt, held), np.nan)
        spread *= wanted / np.arctanh(np.clip(np.nansum(simulated) / counts.sum(), 0.01, 0.99))
    flagged = int(suspects_in(dealt, held, simulated, graded).sum())
    # Two Poisson counts, given their sum.
    p_value = special.bdtrc(found - 1, found + flagged, live.size / (live.size + count))
    return Chance(flagged * live.size / count, bool(p_value <= _ALPHA))


def _runs_backwards(discrimination: Floats, systems: Ints) -> Flags:
    """Too negative for an item that is mere noise, or far more like a usual item reversed than like one.

    The first test is all there is in a weak set; the second finds many more in a strong one.
    """
    found = np.zeros(systems.size, bool)
    judged = ~np.isnan(discrimination) & (systems >= FEWEST_TO_SUSPECT)
    if judged.any():
        correlation, freedom = discrimination[judged], np.arange(1, systems.max() - 1)
        t = special.stdtrit(freedom, _BY_CHANCE)
        noise_limit = (t / np.sqrt(freedom + t**2))[systems[judged] - 3]
        z = np.arctanh(np.clip(correlation, -0.99, 0.99))  # Fisher's, which is nearly bell-shaped
        reversed_fits = -2 * max(np.median(z), 0.0) * z > np.log(_ODDS) * z.var()
        found[judged] = (correlation <= noise_limit) | reversed_fits
    return found
