"""How well the whole set, or one stratum of it, tells the systems apart."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..._engine.elementwise import Floats
from ..._reading import Results, item_labels_of
from ..analysis import Analysis
from ..gaps import Observed
from ..measuring import Pair, observe_pairs
from ..pairing import System
from ..resolution import resolved_gaps
from .ranks import sizes_in, worth_of
from .reliability import reliability_of, units_needed


@dataclass(frozen=True)
class Part:
    """Its figures are None if it is too small to compare any two systems on."""

    name: str | None  # None for the whole set
    items: int
    clusters: int
    reliability: float | None = None
    reliability_interval: tuple[float, float] | None = None
    items_needed: int | None = None  # in all; also None if no number would do
    items_needed_interval: tuple[int | None, int | None] = (None, None)
    # Of one typical pair, compared alone:
    smallest_significant_gap: float | None = None
    detectable_gap: float | None = None


def part_of(
    name: str | None,
    seen: Mapping[Pair, Observed],
    sizes: Floats,
    analysis: Analysis,
    target: float,
    lasting: float = 0.0,
) -> Part:
    """`sizes` are the clusters'. `lasting` is the share of the noise that more items do not shrink."""
    items = int(sizes.sum())
    if not seen:
        return Part(name, items, sizes.size)
    gaps, errors, freedoms = np.array([each.means[:3] for each in seen.values()], float).T
    systems, freedom = len({system for pair in seen for system in pair}), freedom_of(freedoms, sizes)
    value, low, high = map(float, reliability_of(gaps, errors, systems, freedom, analysis.score_alpha / 2))

    def needed(reliability: float) -> int | None:
        clusters = units_needed(reliability, target, sizes.size, lasting)
        return None if clusters is None else math.ceil(clusters * items / sizes.size)

    typical = list(seen.values())[np.argsort(errors, kind="stable")[errors.size // 2]]
    resolved = resolved_gaps(typical, analysis, analysis.decision.alpha)
    return Part(
        name, items, sizes.size, value, (low, high), needed(value), (needed(high), needed(low)), *resolved
    )


def strata_of(results: Results, systems: list[System], analysis: Analysis, target: float) -> tuple[Part, ...]:
    """Each as if it were the whole set."""
    if (labels := item_labels_of(results, "stratum")) is None:
        return ()
    plain, parts = analysis.design.plainly(analysis, systems, analysis.graded), []
    places = [labels.codes[system.item] for system in systems]
    for place, name in enumerate(labels.categories):
        within = (
            system.at(np.flatnonzero(own == place)) for system, own in zip(systems, places, strict=True)
        )
        if present := [system for system in within if system.item.size]:
            parts.append(
                part_of(str(name), observe_pairs(present, plain)[0], sizes_in(present), plain, target)
            )
    return tuple(parts)


def freedom_of(freedoms: Floats, sizes: Floats) -> float:
    """Of a typical pair's error. A cluster's part in it can grow as the square of its size."""
    return max(min(float(np.median(freedoms)), worth_of(sizes**2) - 1), 1.0)
