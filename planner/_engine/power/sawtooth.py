"""Sizes for the enumerated tests, whose power can fall back as items are added."""

import math
from collections.abc import Callable
from typing import Protocol

import numpy as np
from scipy import special

from ..decision import Decision
from ..elementwise import Floats, Real
from ..model import Design, Population
from ..search import smallest_whole

_FEWEST = 2


class EnumeratedTest(Protocol):
    def power(self, population: Population, design: Design, decision: Decision) -> Real: ...

    def sawtooth(self, population: Population, decision: Decision, items: float) -> tuple[float, float]: ...


def smallest_staying(
    test: EnumeratedTest, population: Population, decision: Decision, target: float, guess: float, limit: int
) -> float:
    """The fewest items from which power stays at or above the target; NaN if that is past `limit`.

    `guess` is the normal approximation's answer.
    """

    def power_at(items: Real) -> Real:
        return test.power(population, Design(items, items), decision)

    z_level, z_target = -float(special.ndtri(decision.level)), float(special.ndtri(target))

    def scales(items: int) -> tuple[int, int]:
        """How far past a shortfall another could follow, and how finely to look."""
        tooth, smooth = test.sawtooth(population, decision, items)
        # Each trough is higher than the last, though only slowly where the target is low.
        teeth = 1.5 * max(1, z_level / max(z_level + z_target, 0.1))
        return int(min(teeth * tooth, 4 * items)) + 10, max(1, int(smooth))

    if decision.seeks_difference:  # the null's variance is larger, and the exact tests are conservative
        guess += z_level * (z_level + z_target) / 2
        guess += (decision.test == "exact") * 2 / abs(population.gap)
    if guess > limit and power_at(limit) < target:
        return math.nan
    guess = int(min(max(guess, _FEWEST), limit))
    horizon, stride = scales(guess)
    checked = guess + 3 * horizon // 2
    short = _last_short(power_at, target, max(guess - horizon // 2, _FEWEST), checked, stride)
    if short is None or short >= checked:
        crossing = smallest_whole(lambda items: power_at(items) >= target, guess, _FEWEST, limit, horizon)
        if math.isnan(crossing):
            return math.nan
        horizon, stride = scales(crossing)
        short = checked = crossing - 1
    while checked < short + horizon and short < limit:
        start, checked = max(checked - stride, _FEWEST), short + horizon + stride
        short = max(short, _last_short(power_at, target, start, checked, stride) or 0)
    return short + 1 if short < limit else math.nan


def _last_short(
    power_at: Callable[[Floats], Floats], target: float, low: int, high: int, stride: int
) -> int | None:
    """The largest size from `low` to about `high` that misses the target; None if none does."""
    powers = power_at(np.arange(low, high + stride, stride, dtype=float)).tolist()
    last = len(powers) - 1
    for index in range(last, -1, -1):
        here = powers[index]
        misses = here < target
        if misses and (stride == 1 or index == last):
            return low + index * stride
        in_trough = stride > 1 and 0 < index < last and powers[index - 1] > here <= powers[index + 1]
        if misses or (in_trough and _could_dip(powers[index - 1 : index + 2], target)):
            start, end = low + (index - 1 + misses) * stride, low + min(index + 1 + misses, last) * stride
            found = _last_short(power_at, target, start, end, 1 if stride <= 10 else -(-stride // 5))
            if found is not None:
                return found
    return None


def _could_dip(trough: list[float], target: float) -> bool:
    """Whether the middle of three powers is so near the target that a size beside it could miss."""
    before, middle, after = trough
    return middle - target < 2 * (max(before, after) - middle)
