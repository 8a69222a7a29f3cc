"""Every pair of systems, observed."""

from collections.abc import Sequence
from itertools import chain, combinations
from typing import TypeAlias

import numpy as np

from .._engine.decision import Sample
from .._engine.significance import ClusterSums, Means, PairedCounts
from .._wording import comparisons as say
from .._wording.finding import Finding
from .all_pairs import apart, gaps_of_all, table_of
from .analysis import Analysis
from .gaps import Observed, observe
from .pairing import System

Pair: TypeAlias = tuple[str, str]  # baseline, candidate
Found: TypeAlias = tuple[dict[Pair, Observed], dict[Pair, Finding]]  # with a note where items were left out


def observe_pairs(systems: list[System], analysis: Analysis) -> Found:
    """As plain means over items."""
    paired = analysis.estimator.paired
    if analysis.decision.enumerates and paired:
        return _counted_together(systems, analysis)
    is_quicker = paired and len(systems) > 2 and not analysis.design.measured.of_classes
    known = _measured_together(systems, analysis) if is_quicker else {}
    seen, notes = {}, {}
    for first, second in combinations(systems, 2):
        pair = first.name, second.name
        observed, note = (
            (known[pair], _unshared(first, second, known[pair].items))
            if pair in known
            else observe(first, second, analysis)
        )
        if observed is not None:
            seen[pair] = observed
        if note is not None:
            notes[pair] = note
    return seen, notes


def _counted_together(systems: list[System], analysis: Analysis) -> Found:
    """Independent pass/fail items, as bits: 64 are compared at a time."""
    words = max(int(system.item.max()) for system in systems) // 64 + 1
    flags = np.zeros((2, len(systems), 64 * words), bool)
    for row, system in enumerate(systems):
        flags[0, row, system.item] = True
        flags[1, row, system.item] = (system.mean > 0) != analysis.direction.lower_is_better
    has, good = np.packbits(flags, axis=-1).view(np.uint64)
    shared = [np.bitwise_count(row & has).sum(axis=-1).tolist() for row in has]
    beaten = [np.bitwise_count(row & good).sum(axis=-1).tolist() for row in has & ~good]
    seen, notes = {}, {}
    for (row, first), (column, second) in combinations(enumerate(systems), 2):
        pair, count = (first.name, second.name), shared[row][column]
        if count < 2:
            notes[pair] = say.too_little_shared(pair, True, False)
            continue
        if note := _unshared(first, second, count):
            notes[pair] = note
        wins, losses = float(beaten[row][column]), float(beaten[column][row])
        gap = (wins - losses) / count
        error = (max((wins + losses) / count - gap**2, 0.0) / (count - 1)) ** 0.5
        seen[pair] = Observed(
            PairedCounts(wins, losses, count), Means(gap, error, count - 1, count, False), count, []
        )
    return seen, notes


def _measured_together(systems: list[System], analysis: Analysis) -> dict[Pair, Observed]:
    table = table_of(systems, analysis.graded)
    if len(table.names) < 2 or np.ptp(table.cluster) == 0:
        return {}
    means, lopsided, reliable, _ = gaps_of_all(table.scores, table.cluster, analysis.graded)
    means = means.mirrored() if analysis.direction.lower_is_better else means
    # Only the count of a pair's clusters is read.
    sides = {
        count: [ClusterSums(None, np.ones(int(count) + 1))] for count in np.unique(means.freedom).tolist()
    }
    return {
        pair: Observed(each, each, int(each.items), sides[each.freedom], skewed)
        for pair, each, skewed, is_reliable in zip(
            combinations(table.names, 2), apart(means), lopsided.tolist(), reliable.tolist(), strict=True
        )
        if is_reliable
    }


def _unshared(first: System, second: System, shared: int) -> Finding | None:
    if first.item.size == second.item.size == shared:
        return None
    alone = {each.name: each.item.size - shared for each in (first, second) if each.item.size > shared}
    return say.unshared_items((first.name, second.name), alone)


def together(samples: Sequence[Sample]) -> PairedCounts | Means | None:
    """Many pairs' samples as one of arrays; None where each needs a look of its own."""
    if samples and isinstance(samples[0], PairedCounts):
        return PairedCounts(*np.array(samples, float).T)
    means = [each for each in samples if isinstance(each, Means) and each.error > 0]
    if len(means) < max(len(samples), 2) or len({type(each.spread) for each in means}) > 1:
        return None
    gap, error, freedom, items = (np.array([each[place] for each in means], float) for place in range(4))
    spreads = [each.spread for each in means if each.spread]
    spread = np.array(list(chain.from_iterable(spreads)), float).reshape(len(means), -1).T
    first = means[0]
    return type(first)(gap, error, freedom, items, first.graded, first.spread and type(first.spread)(*spread))
