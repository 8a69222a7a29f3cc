"""How finely an eval set tells systems apart, and which items do the work."""

from dataclasses import dataclass

import numpy as np

from .._engine.power import mcnemar
from .._engine.significance import PairedCounts
from .._planning.solving import attempt
from .._reading import Results
from .._study.guide import USUAL, Guide
from . import pairing
from .analysis import Analysis
from .gaps import Observed
from .pairing import System

STRONG = 0.5  # of the range of scores


@dataclass(frozen=True)
class Resolution:
    """For the typical (median) pair, at the level that the strongest of the `comparisons` must reach.

    The `one_pair_` gaps are the same two for a pair that is compared alone.
    """

    smallest_significant_gap: float | None
    detectable_gap: float | None  # with the target power
    steps: float | None  # smallest significant gaps between the top system and the bottom one
    shared_items: int
    dead_items: tuple[str, ...]  # every system scores the same
    strong_items: tuple[str, ...]  # the better half of the systems leads by half the scale or more
    comparisons: int
    one_pair_smallest_significant_gap: float | None
    one_pair_detectable_gap: float | None


def resolution_of(
    results: Results,
    ranked: list[System],
    pairs: list[Observed],
    analysis: Analysis,
    family: int | None = None,
) -> Resolution:
    """`family` counts the comparisons, if there are more than these."""
    family = family or len(pairs)
    typical = sorted(pairs, key=lambda pair: float(pair.means.error))[len(pairs) // 2]
    alpha = max(analysis.decision.alpha / family, 1e-12)
    smallest, detectable = resolved_gaps(typical, analysis, alpha)
    alone = (
        resolved_gaps(typical, analysis, analysis.decision.alpha) if family > 1 else (smallest, detectable)
    )
    sign = analysis.direction.sign
    span = sign * (analysis.design.score(ranked[0]) - analysis.design.score(ranked[-1]))

    names = results.scores["item"].cat.categories
    shared = np.flatnonzero(np.bincount(np.concatenate([system.item for system in ranked])) == len(ranked))
    scores, row = np.empty((len(ranked), shared.size)), np.empty(names.size)
    for place, system in enumerate(ranked):
        row[system.item] = system.mean
        scores[place] = row[shared]
    scale = float(np.ptp(scores)) if analysis.graded and shared.size else 1.0
    half = len(ranked) // 2
    dead = np.ptp(scores, axis=0) <= 1e-12 * scale
    lead = sign * (scores[:half].mean(axis=0) - scores[-half:].mean(axis=0))
    strong = np.flatnonzero((lead >= STRONG * scale - 1e-12) & ~dead)
    strong = strong[np.argsort(-lead[strong], kind="stable")]
    if analysis.design.measured.of_classes:  # an item's score is then its pull on the whole
        dead[:], strong = False, strong[:0]
    steps = span / smallest if smallest else None
    return Resolution(
        smallest,
        detectable,
        steps,
        shared.size,
        tuple(pairing.item_names(results, shared[dead])),
        tuple(pairing.item_names(results, shared[strong])),
        family,
        *alone,
    )


def resolved_gaps(pair: Observed, analysis: Analysis, alpha: float) -> tuple[float | None, float | None]:
    rule = analysis.decision.about_a_difference()._replace(alpha=alpha)
    level, test = rule.tail, rule.test
    decision = {"alpha": alpha, "sides": rule.sides, "target_power": analysis.target_power}
    if isinstance(pair.sample, PairedCounts):
        seen = pair.sample.wins + pair.sample.losses
        discordant = np.arange(seen, min(seen + 64, pair.items) + 1)  # with too few, no split is significant
        lead = 2 * mcnemar.wins_needed(discordant, test, level) - discordant
        possible = lead[lead <= discordant]
        if not possible.size:
            return None, None
        guide = Guide(pinned={"discordance": seen / pair.items})
        found = attempt("gap", decision | {"items": pair.items, "test": test}, guide)
        smallest = float(possible[0] / pair.items)
        return smallest, None if found is None else max(found.known_gap, smallest)
    error, freedom = float(pair.means.error), max(pair.means.freedom, 1)
    if error == 0:
        return None, None
    test = "normal" if test == "normal" else "t"
    # The t test on a mean with this error and these degrees of freedom.
    alike = {"items": int(freedom) + 1, "sd_diff": error * (int(freedom) + 1) ** 0.5, "test": test}
    found = attempt("gap", decision | alike, USUAL)
    widest = np.inf if analysis.graded else 1.0
    smallest = float(rule._replace(test=test).critical_value(freedom, level) * error)
    return (
        smallest if smallest <= widest else None,
        found.gap if found and found.known_gap <= widest else None,
    )
