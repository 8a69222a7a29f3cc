"""A paired permutation test: each cluster's answers are swapped between the two systems, or not."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import special

from ..._engine.elementwise import Floats, Ints
from .base import Swaps

_DRAWS, _MOST_DRAWS, _SEED = 19_999, 1_999_999, 0
_CELLS = 2**21  # the most numbers held at once, which lists every swap of 21 clusters
_ROUNDING = 1e-10


class Flipped(NamedTuple):
    """A `Sample` that can only be tested against no gap."""

    gap: float
    above: float  # the share of swaps that give at least this gap
    below: float
    draws: int  # 0 if every swap was counted

    def mirrored(self) -> "Flipped":
        return Flipped(-self.gap, self.below, self.above, self.draws)

    def p_above(self, null_gap: float, test: str) -> float:
        assert null_gap == 0
        return self.above


def flipped(swaps: Swaps, level: float = 0.025) -> Flipped:
    """`level` is the least one-sided p-value that matters; a smaller one takes more draws."""
    rows = np.zeros((swaps.cluster.max() + 1, swaps.parts.shape[1]))
    np.add.at(rows, swaps.cluster, swaps.parts)
    gap, unit = float(swaps.gap(rows.sum(axis=0))), _ROUNDING * np.abs(swaps.parts).max()
    rows = rows[(np.abs(rows) > unit).any(axis=1)]
    if not len(rows):
        return Flipped(0.0, 1.0, 1.0, 0)
    # Only a row's size matters, and sorting makes the draws the same in whatever order a file has its items.
    rows *= np.sign(rows[np.arange(len(rows)), (np.abs(rows) > unit).argmax(axis=1)])[:, None]
    _, first, counts = np.unique(np.round(rows / unit) + 0.0, True, False, True, axis=0)
    draws = 0
    if np.log(counts + 1).sum() + math.log(rows.shape[1]) <= math.log(_CELLS) + _ROUNDING:
        totals, chances = _every_swap(rows[first], counts)
        gaps = swaps.gap(totals)
    else:
        draws = min(max(_DRAWS, math.ceil(20 / level)), _MOST_DRAWS)
        drawn = _random_swaps(np.repeat(rows[first], counts, axis=0), draws)
        gaps, chances = np.concatenate([[gap], *map(swaps.gap, drawn)]), np.full(draws + 1, 1 / (draws + 1))
    # Swapping everything turns the gap's sign, so the two tails are alike.
    tie = _ROUNDING * np.abs(gaps).max()
    beyond, reaching = (float(chances @ (np.abs(gaps) > abs(gap) + side * tie)) / 2 for side in (1, -1))
    outer = reaching if abs(gap) > tie else 1 - beyond
    return Flipped(gap, *((outer, 1 - beyond) if gap > 0 else (1 - beyond, outer)), draws)


def _every_swap(rows: Floats, counts: Ints) -> tuple[Floats, Floats]:
    """Each total that can come up, and its chance. Of equal rows, it only matters how many are swapped."""
    totals, chances = np.zeros((1, rows.shape[1])), np.ones(1)
    for row, count in zip(rows, counts.tolist(), strict=True):
        swapped = np.arange(count + 1)
        ways = -special.betaln(swapped + 1, count - swapped + 1) - math.log(count + 1)
        totals = (totals[:, None] + np.outer(count - 2 * swapped, row)).reshape(-1, row.size)
        chances = np.outer(chances, np.exp(ways - count * math.log(2))).ravel()
    return totals, chances


def _random_swaps(rows: Floats, draws: int) -> Iterator[Floats]:
    rng, step, whole = np.random.default_rng(_SEED), max(_CELLS // max(rows.shape), 1), rows.sum(axis=0)
    for done in range(0, draws, step):
        bits = rng.integers(0, 256, (min(step, draws - done), (len(rows) + 7) // 8), np.uint8)
        yield whole - 2 * (np.unpackbits(bits, axis=1, count=len(rows)) @ rows)
