"""Every pair of systems, observed."""

from itertools import combinations
from typing import TypeAlias

import numpy as np

from .._engine.significance import Means, PairedCounts
from .._wording import comparisons as say
from .._wording.finding import Finding
from .gaps import Observed, observe
from .pairing import System
from .settling import Analysis

Pair: TypeAlias = tuple[str, str]  # baseline, candidate
_MOST_CELLS = 2**24  # systems × items: single precision counts exactly up to here


def observe_pairs(
    systems: list[System], analysis: Analysis
) -> tuple[dict[Pair, Observed], dict[Pair, Finding]]:
    """And for each pair that left items out, a note."""
    items = max(int(system.item.max()) for system in systems) + 1
    if analysis.decision.enumerates and analysis.estimator.paired and items * len(systems) <= _MOST_CELLS:
        return _counted_together(systems, items, analysis)
    found = {
        (first.name, second.name): observe(first, second, analysis)
        for first, second in combinations(systems, 2)
    }
    return (
        {pair: observed for pair, (observed, _) in found.items() if observed is not None},
        {pair: note for pair, (_, note) in found.items() if note is not None},
    )


def _counted_together(
    systems: list[System], items: int, analysis: Analysis
) -> tuple[dict[Pair, Observed], dict[Pair, Finding]]:
    """Independent pass/fail items: two matrix products count every pair's shared items and wins."""
    has, good = np.zeros((2, len(systems), items), np.float32)
    for row, system in enumerate(systems):
        has[row, system.item] = 1
        good[row, system.item] = 1 - system.mean if analysis.direction.lower_is_better else system.mean
    shared, beaten = (has @ has.T).tolist(), ((has - good) @ good.T).tolist()
    seen, notes = {}, {}
    for (row, first), (column, second) in combinations(enumerate(systems), 2):
        pair, count = (first.name, second.name), int(shared[row][column])
        if count < 2:
            notes[pair] = say.too_little_shared(pair, True, False)
            continue
        if alone := {each.name: each.item.size - count for each in (first, second) if each.item.size > count}:
            notes[pair] = say.unshared_items(pair, alone)
        counts = PairedCounts(beaten[row][column], beaten[column][row], count)
        error = (max((counts.wins + counts.losses) / count - counts.gap**2, 0.0) / (count - 1)) ** 0.5
        seen[pair] = Observed(counts, Means(counts.gap, error, count - 1, count, False), count, [])
    return seen, notes
