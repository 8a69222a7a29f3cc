"""What the test says of each pair, and the tiers that follow."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .._engine.decision import Decision, significant
from .._engine.elementwise import Floats
from .._engine.significance import PairedCounts
from .._errors import InputError
from .._wording import comparisons as say
from .._wording.finding import Finding
from .gaps import Observed, counts_interval, gap_interval, means_interval
from .measuring import Pair, observe_pairs, together
from .pairing import System
from .rows import PairResult
from .settling import Analysis

_MOST_NOTES = 6
_SHOWN = {"non-inferiority": "no-worse", "equivalence": "equivalent"}


class Judged(NamedTuple):
    ranked: list[System]  # the best first
    seen: dict[Pair, Observed]  # every pair, with good news positive
    pairs: tuple[PairResult, ...]  # those that the test is for
    ahead: set[Pair]  # each (better, worse) that differs
    omissions: list[Finding]

    @property
    def tested(self) -> dict[Pair, Observed]:
        return {
            (pair.baseline, pair.candidate): self.seen[pair.baseline, pair.candidate] for pair in self.pairs
        }

    def tiers(self) -> dict[str, int]:
        tiers, leader, tier = {}, self.ranked[0].name, 1
        for system in self.ranked:
            if (leader, system.name) in self.ahead:
                leader, tier = system.name, tier + 1
            tiers[system.name] = tier
        return tiers


def judge(systems: list[System], analysis: Analysis) -> Judged:
    decision = analysis.decision
    seen, notes = observe_pairs(systems, analysis)
    wanted = decision.pairs(analysis.systems)
    tested, omissions = (
        [pair for pair in wanted if pair in seen],
        [notes[pair] for pair in wanted if pair in notes],
    )
    if wanted and not tested:
        raise InputError(say.nothing_comparable(omissions[0]))
    if len(omissions) > _MOST_NOTES:
        omissions[_MOST_NOTES:] = [say.more_unshared(len(omissions) - _MOST_NOTES)]

    # Tiers test every pair, both ways, whatever the goal.
    both_ways = dict(zip(seen, _p_values(list(seen.values()), either_way(decision)), strict=True))
    differing = {
        pair
        for pair, p in zip(seen, holm(list(both_ways.values())), strict=True)
        if significant(p, decision.alpha)
    }
    pairs = tuple(_pair_results({pair: seen[pair] for pair in tested}, both_ways, analysis))
    differing |= {
        (pair.baseline, pair.candidate)
        for pair in pairs
        if pair.reading not in ("inconclusive", *_SHOWN.values())
    }
    ahead = {pair[::-1] if seen[pair].sample.gap > 0 else pair for pair in differing}
    ranked = sorted(systems, key=lambda system: -analysis.direction.sign * system.mean.mean())
    return Judged(ranked, seen, pairs, ahead, omissions)


def either_way(decision: Decision) -> Decision:
    return decision.about_a_difference()._replace(sides=2)


def holm(p_values: list[float]) -> list[float]:
    """statsmodels' version collects garbage on every call, which takes longer than a whole comparison."""
    order = np.argsort(p_values)
    adjusted: Floats = np.empty(order.size)
    adjusted[order] = np.maximum.accumulate(np.take(p_values, order) * np.arange(order.size, 0, -1))
    values: list[float] = np.minimum(adjusted, 1.0).tolist()
    return values


def _p_values(observed: list[Observed], decision: Decision) -> list[float]:
    if (samples := together(observed)) is not None:
        return list(map(float, decision.p_value(samples)))
    return [float(decision.p_value(each.sample)) for each in observed]


def intervals_of(
    observed: list[Observed], decision: Decision
) -> list[tuple[float, float] | tuple[None, None]]:
    if (samples := together(observed)) is None:
        return [gap_interval(each.sample, decision) for each in observed]
    ends = (
        counts_interval(samples, decision.tail)
        if isinstance(samples, PairedCounts)
        else means_interval(samples, decision)
    )
    return list(zip(*(end.tolist() for end in ends), strict=True))


def _pair_results(
    tested: dict[Pair, Observed], both_ways: dict[Pair, float], analysis: Analysis
) -> Iterator[PairResult]:
    decision, direction, observed = analysis.decision, analysis.direction, list(tested.values())
    words = ("lower", "higher") if direction.in_doubt else ("worse", "better")
    p_values = _p_values(observed, decision)
    columns = (
        p_values,
        holm(p_values),
        holm([both_ways[pair] for pair in tested]),
        intervals_of(observed, decision),
    )
    for (pair, each), raw, adjusted, differs, (low, high) in zip(tested.items(), *columns, strict=True):
        gain, shown = float(each.sample.gap), bool(significant(adjusted, decision.alpha))
        if shown and decision.has_margin:
            reading = _SHOWN[decision.goal]
        else:  # a clear loss reads as one, whichever way the planned test looked
            reading = words[gain > 0] if shown or significant(differs, decision.alpha) else "inconclusive"
        if direction.lower_is_better and low is not None and high is not None:
            low, high = 0.0 - high, 0.0 - low
        gap = direction.sign * gain + 0.0
        yield PairResult(*pair, gap, low, high, raw, adjusted, decision.test, each.items, shown, reading)
