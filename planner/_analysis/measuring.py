"""Every pair of systems, observed."""

from itertools import combinations
from typing import TypeAlias

import numpy as np

from .._engine.clumps import Spread
from .._engine.significance import ClusterSums, Means, PairedCounts
from .._wording import comparisons as say
from .._wording.finding import Finding
from . import pairing
from .cautions import GAP_SKEWNESS, is_lopsided
from .gaps import Observed, observe
from .pairing import System
from .settling import Analysis

Pair: TypeAlias = tuple[str, str]  # baseline, candidate
_Found: TypeAlias = tuple[dict[Pair, Observed], dict[Pair, Finding]]
_ROUNDING = 1e-9  # of the scores: an error this small may be none at all, which takes more care


def observe_pairs(systems: list[System], analysis: Analysis) -> _Found:
    """And for each pair that left items out, a note."""
    if analysis.decision.enumerates and analysis.estimator.paired:
        return _counted_together(systems, analysis)
    known = _measured_together(systems, analysis) if analysis.estimator.paired and len(systems) > 2 else {}
    seen, notes = {}, {}
    for first, second in combinations(systems, 2):
        pair = first.name, second.name
        observed, note = (known[pair], None) if pair in known else observe(first, second, analysis)
        if observed is not None:
            seen[pair] = observed
        if note is not None:
            notes[pair] = note
    return seen, notes


def _counted_together(systems: list[System], analysis: Analysis) -> _Found:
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
        if alone := {each.name: each.item.size - count for each in (first, second) if each.item.size > count}:
            notes[pair] = say.unshared_items(pair, alone)
        wins, losses = float(beaten[row][column]), float(beaten[column][row])
        gap = (wins - losses) / count
        error = (max((wins + losses) / count - gap**2, 0.0) / (count - 1)) ** 0.5
        seen[pair] = Observed(
            PairedCounts(wins, losses, count), Means(gap, error, count - 1, count, False), count, []
        )
    return seen, notes


def _measured_together(systems: list[System], analysis: Analysis) -> dict[Pair, Observed]:
    """The systems that have the first's items and runs, each against all the later ones at once."""
    by_item = [system.at(np.argsort(system.item, kind="stable")) for system in systems]
    first = by_item[0]
    alike = [
        each
        for each in by_item
        if np.array_equal(each.item, first.item) and np.array_equal(each.runs, first.runs)
    ]
    (sizes,) = pairing.cluster_sums(first.cluster)
    if sizes.size < 2:
        return {}
    scores = np.array([each.mean for each in alike])
    sums = np.array([pairing.cluster_sums(first.cluster, row)[1] for row in scores]) * analysis.direction.sign
    totals, squares, least = scores.sum(axis=-1), (scores**2).sum(axis=-1), _ROUNDING * np.abs(scores).max()
    found = {}
    for row, baseline in enumerate(alike[:-1]):
        later, side = slice(row + 1, None), ClusterSums(sums[row + 1 :] - sums[row], sizes)
        if not analysis.graded:  # only the totals of these two are read
            both = 2 * np.einsum("ij,j->i", scores[later], scores[row])
            apart = (np.array(each[row] + each[later] - both)[:, None] for each in (squares, totals))
            side = ClusterSums(side.sums, sizes, *apart)
        means = analysis.estimator.means([side])
        lopsided = is_lopsided(side, GAP_SKEWNESS) if analysis.graded else np.zeros(len(side.sums), bool)
        for candidate, each, is_skewed in zip(alike[later], _apart(means), lopsided.tolist(), strict=True):
            if each.error > least:
                found[baseline.name, candidate.name] = Observed(
                    each, each, first.item.size, [ClusterSums(None, sizes)], is_skewed
                )
    return found


def _apart(means: Means) -> list[Means]:
    numbers = np.array(np.broadcast_arrays(*means[:4], *(means.spread or ()))).T.tolist()
    return [
        Means(row[0], row[1], row[2], row[3], means.graded, Spread(*row[4:]) if row[4:] else None)
        for row in numbers
    ]


def together(observed: list[Observed]) -> PairedCounts | Means | None:
    """Many pairs' samples as one of arrays; None where each needs a look of its own."""
    samples = [each.sample for each in observed]
    if samples and isinstance(samples[0], PairedCounts):
        return PairedCounts(*np.array(samples, float).T)
    means = [each for each in samples if isinstance(each, Means) and each.error > 0]
    if len(means) < max(len(samples), 2):
        return None
    gap, error, freedom, items, *spread = np.array(
        [(*each[:4], *(each.spread or ())) for each in means], float
    ).T
    return Means(gap, error, freedom, items, means[0].graded, Spread(*spread) if spread else None)
