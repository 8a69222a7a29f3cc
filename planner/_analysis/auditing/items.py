"""What each item does to tell the systems apart."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

from ..._catalog.thresholds import FEWEST_TO_SUSPECT
from ..._engine.elementwise import Floats, Ints
from ..direction import Direction
from ..pairing import System

FEWEST_TO_CORRELATE = 3  # systems
# Chosen on planted wrong labels, in real sets and in simulated ones: see tests/benchmarks/auditing.py.
_BY_CHANCE, _ODDS = 0.1, 5.0
_ROUNDING = 1e-12


class Items(NamedTuple):
    """One entry for each item that has a score."""

    code: Ints
    cluster: Ints
    systems: Ints
    mean: Floats
    difficulty: Floats  # from 0 to 1; NaN if it is in doubt which way is good
    discrimination: Floats
    dead: NDArray[np.bool_]
    suspect: NDArray[np.bool_]


def items_of(systems: Sequence[System], graded: bool, direction: Direction, systems_differ: bool) -> Items:
    """Unless `systems_differ`, none are the best or the worst, and so no item is suspect."""
    width = max(int(system.item.max()) for system in systems) + 1
    scores, cluster = np.full((len(systems), width), np.nan), np.full(width, -1)
    for row, system in zip(scores, systems, strict=True):
        row[system.item], cluster[system.item] = system.mean, system.cluster
    code = np.flatnonzero(cluster >= 0)
    scores = scores if code.size == width else scores[:, code]
    has = ~np.isnan(scores)
    count, lowest, highest = has.sum(axis=0), np.fmin.reduce(scores), np.fmax.reduce(scores)
    mean = scores.sum(axis=0, where=has) / count
    bottom, span = (lowest.min(), highest.max() - lowest.min() or 1.0) if graded else (0.0, 1.0)
    place = (mean - bottom) / span
    difficulty = place * np.nan if direction.in_doubt else place if direction.lower_is_better else 1 - place
    alike = highest - lowest <= _ROUNDING * span
    discrimination = _discrimination(np.where(has, (scores - mean) / span, 0.0), has)
    discrimination[alike | (count < FEWEST_TO_CORRELATE)] = np.nan
    suspect = _runs_backwards(discrimination, count) & systems_differ
    return Items(code, cluster[code], count, mean, difficulty, discrimination, alike & (count > 1), suspect)


def _discrimination(centred: Floats, has: NDArray[np.bool_]) -> Floats:
    """Each item's correlation, over the systems, with their scores on all the other items.

    Scores are measured from each item's mean, so that a system gains nothing by missing the hard ones.
    """
    rest = centred.sum(axis=1, keepdims=True) - centred
    rest /= np.maximum(has.sum(axis=1, keepdims=True) - 1, 1)
    rest -= rest.sum(axis=0, where=has) / has.sum(axis=0)
    rest *= has
    own, others, both = (
        np.einsum("ij,ij->j", *pair) for pair in ((centred, centred), (rest, rest), (centred, rest))
    )
    scale = np.where(np.minimum(own, others) > _ROUNDING**2, np.sqrt(own * others), np.nan)
    correlation: Floats = np.clip(both / scale, -1.0, 1.0)
    return correlation


def _runs_backwards(discrimination: Floats, systems: Ints) -> NDArray[np.bool_]:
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
