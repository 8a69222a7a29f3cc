"""What each item does to tell the systems apart."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._engine.elementwise import Floats, Ints
from ..direction import Direction
from ..pairing import System
from .suspects import ROUNDING, Chance, chance_of, discrimination_of, suspects_in

FEWEST_TO_CORRELATE = 3  # systems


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


def items_of(
    systems: Sequence[System], graded: bool, direction: Direction, systems_differ: bool
) -> tuple[Items, Chance]:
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
    alike = highest - lowest <= ROUNDING * span
    centred = np.where(has, (scores - mean) / span, 0.0)
    discrimination = discrimination_of(centred, has)
    discrimination[alike | (count < FEWEST_TO_CORRELATE)] = np.nan
    suspect = suspects_in(centred, has, discrimination, graded) & systems_differ
    found = int(suspect.sum())
    chance = chance_of(centred, has, discrimination, found, graded) if found else Chance()
    dead = alike & (count > 1)
    return Items(code, cluster[code], count, mean, difficulty, discrimination, dead, suspect), chance
