"""What the test says of each pair, and the tiers that follow."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from .._engine.decision import Decision, significant
from .._engine.elementwise import Floats
from .._engine.significance import PairedCounts
from .._errors import InputError
from .._wording import comparisons as say
from .._wording.finding import Finding
from .analysis import Analysis
from .gaps import Observed, counts_interval, gap_interval, means_interval
from .measuring import Pair, together
from .pairing import System
from .rows import PairResult

_MOST_NOTES = 6
_SHOWN = {"non-inferiority": "no-worse", "equivalence": "equivalent"}
_Key = tuple[int, Pair]  # a group's place, and a pair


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


class Seen(NamedTuple):
    ranked: list[System]  # the best first
    pairs: dict[Pair, Observed]
    notes: dict[Pair, Finding]  # on items that were left out


def seen_in(systems: list[System], analysis: Analysis) -> Seen:
    ranked = sorted(systems, key=lambda system: -analysis.direction.sign * analysis.design.score(system))
    return Seen(ranked, *analysis.design.observe_pairs(systems, analysis))


def judge(systems: list[System], analysis: Analysis) -> Judged:
    (judged,) = judge_family([seen_in(systems, analysis)], analysis)
    if len(systems) > 1 and not judged.pairs:
        raise InputError(say.nothing_comparable(judged.omissions[0]))
    return judged


def judge_family(groups: Sequence[Seen], analysis: Analysis) -> list[Judged]:
    """The same pairs in each group of items, with Holm's adjustment over them all."""
    decision, wanted = analysis.decision, analysis.decision.pairs(analysis.systems)
    seen = {(place, pair): each for place, group in enumerate(groups) for pair, each in group.pairs.items()}
    tested = {key: seen[key] for key in product(range(len(groups)), wanted) if key in seen}

    # Tiers test every pair, both ways, whatever the goal.
    both_ways = dict(zip(seen, _p_values(list(seen.values()), either_way(decision)), strict=True))
    differing = [
        key
        for key, p in zip(seen, holm(list(both_ways.values())), strict=True)
        if significant(p, decision.alpha)
    ]
    pairs: list[list[PairResult]] = [[] for _ in groups]
    for key, result in zip(tested, _pair_results(tested, both_ways, analysis), strict=True):
        pairs[key[0]].append(result)
        if result.reading not in ("inconclusive", *_SHOWN.values()):
            differing.append(key)
    ahead: list[set[Pair]] = [set() for _ in groups]
    for place, pair in differing:
        ahead[place].add(pair[::-1] if seen[place, pair].sample.gap > 0 else pair)
    return [
        Judged(group.ranked, group.pairs, tuple(results), leads, _omissions(group, wanted))
        for group, results, leads in zip(groups, pairs, ahead, strict=True)
    ]


def _omissions(group: Seen, wanted: Sequence[Pair]) -> list[Finding]:
    notes = [group.notes[pair] for pair in wanted if pair in group.notes]
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [say.more_unshared(len(notes) - _MOST_NOTES)]
    return notes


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
    if (samples := together([each.sample for each in observed])) is not None:
        return list(map(float, decision.p_value(samples)))
    return [float(decision.p_value(each.sample)) for each in observed]


def intervals_of(
    observed: list[Observed], decision: Decision
) -> list[tuple[float, float] | tuple[None, None]]:
    on = [each.sample if decision.enumerates else each.means for each in observed]
    if (samples := together(on)) is None:
        return [gap_interval(each, decision) for each in on]
    ends = (
        counts_interval(samples, decision.tail)
        if isinstance(samples, PairedCounts)
        else means_interval(samples, decision)
    )
    return list(zip(*(end.tolist() for end in ends), strict=True))


def _pair_results(
    tested: dict[_Key, Observed], both_ways: dict[_Key, float], analysis: Analysis
) -> Iterator[PairResult]:
    decision, direction, observed = analysis.decision, analysis.direction, list(tested.values())
    words = ("lower", "higher") if direction.in_doubt else ("worse", "better")
    either = [both_ways[pair] for pair in tested]
    p_values = either if decision == either_way(decision) else _p_values(observed, decision)
    columns = p_values, holm(p_values), holm(either), intervals_of(observed, decision)
    test, widest = analysis.test.test, 1.0 if analysis.design.measured.of_classes else np.inf
    for ((_, pair), each), raw, adjusted, differs, (low, high) in zip(tested.items(), *columns, strict=True):
        gain, shown = float(each.sample.gap), bool(significant(adjusted, decision.alpha))
        if shown and decision.has_margin:
            reading = _SHOWN[decision.goal]
        else:  # a clear loss reads as one, whichever way the planned test looked
            reading = words[gain > 0] if shown or significant(differs, decision.alpha) else "inconclusive"
        if low is not None and high is not None:
            low, high = (0.0 - high, 0.0 - low) if direction.lower_is_better else (low, high)
            low, high = max(low, -widest), min(high, widest)
        gap = direction.sign * gain + 0.0
        yield PairResult(*pair, gap, low, high, raw, adjusted, test, each.items, shown, reading)
