"""What `compare` says about strata."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .decisions import Gap, placed, some
from .finding import Sentence
from .names import Names
from .numbers import counted, listed, number, percent, some_of
from .terms import Test

SAME_MIX = ", in the same mix of strata,"
MOST_LOSSES, _MOST_LISTED = 3, 6


class Loss(NamedTuple):
    stratum: str
    rival: str
    gap: Gap


def _strata(strata: Sequence[str]) -> str:
    return some(list(map(repr, strata)))


# Errors


@Sentence
def needs_strata(names: Names, name: str) -> str:
    return (
        f"{names.lead(name)} needs each item's stratum, and the results name none. Name their column with "
        f"{names.of('stratum_column')}."
    )


@Sentence
def too_many(names: Names, count: int, most: int) -> str:
    return (
        f"The results have {count:,} strata, past the limit of {most}. Merge the small ones; or if they are "
        f"groups of related items, name their column with {names.of('cluster_column')} instead."
    )


@Sentence
def unknown_stratum(names: Names, role: str, wanted: str, strata: Sequence[str]) -> str:
    who = "The plan" if role == "plan" else names.lead(role)
    fix = f"give other weights with {names.of('weights')}" if role == "plan" else "check the spelling"
    return (
        f"{who} names the stratum {wanted!r}, which has no scored items. The results have {some_of(strata)}. "
        f"Add its items, or {fix}."
    )


@Sentence
def weighted_twice(names: Names, stratum: str) -> str:
    return f"The stratum {stratum!r} is given two weights, under two spellings. Keep one."


@Sentence
def unweighted(names: Names, source: str, strata: Sequence[str]) -> str:
    return (
        f"{'The plan' if source == 'plan' else names.lead(source)} has no weight for {_strata(strata)}, "
        f"which the results have. Give every stratum's in {names.of('weights')}; a weight of 0 leaves one "
        "out."
    )


@Sentence
def empty_stratum(names: Names, system: str, stratum: str, weight: float) -> str:
    return (
        f"{system} has no scores in the stratum {stratum!r}, which has {percent(weight)} of the weight. Run "
        f"it there, or give that stratum a weight of 0 in {names.of('weights')}."
    )


@Sentence
def too_tiny(names: Names, stratum: str, weight: float, clustered: bool) -> str:
    unit = "cluster" if clustered else "item"
    return (
        f"The stratum {stratum!r} has {percent(weight)} of the weight but only one {unit}, which would "
        f"decide the result and cannot show its own noise. Add {unit}s there, merge it with another, or give "
        f"it less weight in {names.of('weights')}."
    )


@Sentence
def nothing_but_fresh(names: Names, stratum: str) -> str:
    return f"{names.lead('fresh')} is {stratum!r}, but there is no other stratum to check against it."


# The answer


def _worse(losses: Sequence[Loss]) -> str:
    shown = [
        f"than {each.rival} in {each.stratum!r}, by {each.gap.size} ({each.gap.span()})"
        for each in losses[:MOST_LOSSES]
    ]
    others = [each.stratum for each in losses[MOST_LOSSES:]]
    return f"clearly worse {'; and '.join(shown)}" + (
        f"; and it loses {_strata(others)} too" if others else ""
    )


@Sentence
def loses(names: Names, system: str, losses: Sequence[Loss]) -> str:
    return f"Warning: {system} is {_worse(losses)}."


@Sentence
def missing_hides_loss(names: Names, system: str, hidden: Sequence[tuple[Loss, float]]) -> str:
    losses = [loss for loss, _ in hidden]
    shares = some([f"{percent(share, 2)} of its scores in {loss.stratum!r}" for loss, share in hidden])
    return (
        f"Warning: {system} is missing {shares}. If they count as "
        f"{'the worst score' if losses[0].gap.graded else 'fails'}, it is {_worse(losses)}. Run them again "
        "before you choose."
    )


def _weights(source: str, weights: Mapping[str, float]) -> str:
    how = {"weights": "as given", "plan": "as planned", "items": "by their shares of the items"}[source]
    if len(weights) > _MOST_LISTED:
        return f"the {len(weights)} strata {how}"
    return f"the strata {how}: {listed(f'{name} {percent(weight)}' for name, weight in weights.items())}"


@Sentence
def weighted_by(names: Names, source: str, weights: Mapping[str, float]) -> str:
    advice = f" If your real work is mixed otherwise, give {names.of('weights')}." * (source == "items")
    return f"Scores weigh {_weights(source, weights)}.{advice}"


@Sentence
def counted_alike(names: Names, system: str, rival: str, gain: float, graded: bool) -> str:
    return (
        f"The weights matter: against {rival}, with every item counted alike, {system} would be "
        f"{placed(gain, graded)}."
    )


@Sentence
def gap_by_stratum(
    names: Names,
    system: str,
    rival: str,
    gains: Mapping[str, float],
    p_value: float,
    differs: bool,
    graded: bool,
) -> str:
    p = "p < 0.0001" if p_value < 1e-4 else f"p = {number(p_value, 2)}"
    if not differs:
        return f"The gap between {system} and {rival} is not shown to differ between strata ({p})."
    ends = (
        f"{placed(gains[name], graded)} in {name!r}"
        for name in (pick(gains, key=gains.__getitem__) for pick in (max, min))
    )
    return f"The gap differs between strata ({p}): against {rival}, {system} is from {' to '.join(ends)}."


@Sentence
def contrasted(
    names: Names, system: str, rival: str, strata: Sequence[str], against: str, gap: Gap, is_fresh: bool
) -> str:
    where = repr(strata[0]) if len(strata) == 1 else "the other strata"
    is_clear = (gap.low or 0.0) * (gap.high or 0.0) > 0
    span = gap.span("worse", "better")
    how = "as well" if gap.gain == 0 else f"{gap.size} {'better' if gap.gain > 0 else 'worse'}"
    than = "than" if gap.gain else "as"
    found = f"against {rival}, {system} does {how} in {where} {than} in {against!r} ({span})."
    if not is_fresh:
        return (
            f"The gap {'differs' if is_clear else 'is not shown to differ'} between the two strata: {found}"
        )
    meaning = (
        f"A leak to {system if gap.gain > 0 else rival} would look so; but so can items of another kind."
        if is_clear
        else "That shows no leak, and leaves room for one within that range."
    )
    return f"Checked on fresh items: {found} {meaning}"


# Notes


@Sentence
def one_stratum(names: Names, stratum: str) -> str:
    return f"Every item is in the stratum {stratum!r}, so there is nothing to weigh."


@Sentence
def nothing_shared(names: Names, pair: tuple[str, str], stratum: str) -> str:
    return f"{pair[0]} and {pair[1]} share no items in the stratum {stratum!r}, so they cannot be compared."


@Sentence
def lone_strata(names: Names, strata: Sequence[str], clustered: bool) -> str:
    return (
        f"There is only one {'cluster' if clustered else 'item'} in {_strata(strata)}: too little to test by "
        "itself, so the overall gap takes its noise to be like the whole set's. Add items, or merge strata."
    )


@Sentence
def small_strata(names: Names, strata: Sequence[str], few: int, clustered: bool) -> str:
    return (
        f"There are fewer than {few} {'clusters' if clustered else 'items'} in {_strata(strata)}, so the "
        "results there are rough."
    )


@Sentence
def weightless(names: Names, strata: Sequence[str]) -> str:
    return f"With a weight of 0, the overall scores and gaps leave out {_strata(strata)}."


@Sentence
def rests_on_little(names: Names, stratum: str, weight: float, items: int) -> str:
    return (
        f"{stratum!r} has {percent(weight)} of the weight, but its {counted(items, 'item')} show little of "
        "how the systems differ, so the overall interval and p-value are rough. Add items there first."
    )


@Sentence
def fresh_not_checked(names: Names, stratum: str) -> str:
    return f"There are too few items to check {stratum!r} against the other strata."


@Sentence
def other_weights(names: Names) -> str:
    return f"This departs from the plan in: {names.of('weights')}."


@Sentence
def fewer_than_planned(names: Names, short: Mapping[str, tuple[int, int]]) -> str:
    counts = [f"{name!r} has {found:,} of {planned:,}" for name, (planned, found) in short.items()]
    return f"Some strata have fewer items than planned, so power may be lower: {some(counts)}."


# Tables, the picture and the memo


@Sentence
def about_scores(names: Names, shown: int, systems: int) -> str:
    rest = f" These are {shown} of the {systems} systems; a spreadsheet of the results has all." * (
        shown < systems
    )
    return f"In brackets is the system's tier within that stratum.{rest}"


@Sentence
def one_family(names: Names, family: int) -> str:
    return f"Holm p allows for all {counted(family, 'test')} within strata; the intervals do not."


@Sentence
def about_gaps(names: Names, family: int) -> str:
    return (
        f"{one_family(family)} “Can show” is the smallest gap that would be significant there, for a typical "
        "pair."
    )


@Sentence
def tiers_disagree(names: Names, strata: Sequence[str]) -> str:
    return (
        f"In {_strata(strata)} the tiers seem to say otherwise, because each system's tier comes from its "
        "gap to a tier's leader, not to every other system. For these two, go by the reading."
    )


BY_STRATUM = "The gap in each stratum by itself"


@Sentence
def methods(names: Names, source: str, weights: Mapping[str, float], within: Test) -> str:
    return (
        f"We weighted {_weights(source, weights)}. The variance is the sum of each stratum's times its "
        f"squared weight, with Satterthwaite's degrees of freedom. Single strata were tested with {within}, "
        "as a Holm family of their own, and Welch's F test asked whether the gap differs between them."
    )
