"""What a gate says of a bound on one score."""

import math
from typing import NamedTuple

from .finding import Sentence
from .names import Names
from .numbers import counted, number, percent, show


class Found(NamedTuple):
    system: str
    side: str  # "below" or "above"
    limit: float
    score: float
    items: int
    low: float
    high: float
    confidence: float


class Worth(NamedTuple):
    items: int
    effective: float
    source: str = "results"  # or "plan", or "guess"
    icc: float | None = None


def _share(share: float, side: str | None = None) -> str:
    """To three digits of its rarer outcome. With a side, it is a bound that still holds as printed."""
    rare = min(share, 1 - share)
    steps = 10 ** (2 - math.floor(math.log10(rare))) if rare > 1e-12 else 1
    whole = (
        round(share * steps)
        if side is None
        else (math.ceil if side == "below" else math.floor)(share * steps)
    )
    return percent(whole / steps, 12)


@Sentence
def plan_has_no_bound(names: Names) -> str:
    return (
        f"A gate on one score takes a plan made with {names.of('below')} or {names.of('above')}, and this "
        f"one has neither. Leave out {names.of('plan')}, and give the bound by itself."
    )


@Sentence
def not_with_bound(names: Names, side: str, name: str) -> str:
    return (
        f"A bound ({names.of(side)}) is on one system's plain pass/fail score, and is not supported "
        f"together with {names.of(name)}. Leave out one of them."
        + f" To name the system, use {names.of('candidate')}."
        * (name == "baseline")
    )


@Sentence
def bound_of_graded(names: Names, side: str) -> str:
    return (
        f"A bound ({names.of(side)}) needs runs that pass or fail, and these scores are graded. Choose a "
        f"pass/fail column with {names.of('score_column')}, or say which scores pass with "
        f"{names.of('score_map')}."
    )


@Sentence
def bound_outcome(names: Names, outcome: str, shown: bool, found: Found) -> str:
    score, limit = f"the score of {found.system}", show(found.side, found.limit)
    other = "above" if found.side == "below" else "below"
    if outcome == "pass":
        return f"Pass: {score} is shown to be {found.side} {limit}."
    if outcome == "fail":
        return f"Fail: {score} is shown to be {other} {limit}, and had to be {found.side} it."
    if shown:
        return f"Inconclusive: missing scores stand in the way of showing {score} to be {found.side} {limit}."
    return f"Inconclusive: {score} is not shown to be {found.side} {limit}, nor to be {other} it."


@Sentence
def bound_found(names: Names, found: Found, failed: bool) -> str:
    side, end = ("below", found.high) if (found.side == "below") != failed else ("above", found.low)
    return (
        f"It is {_share(found.score)} on {counted(found.items, 'item')}, and the true one is {side} "
        f"{_share(end, side)}, with {percent(found.confidence, 6)} confidence."
    )


@Sentence
def missing_count_against(names: Names, share: float, decides: bool) -> str:
    return (
        f"{percent(share, 2)} of the runs have no score, and count against the bound."
        + " Run them again." * decides
    )


@Sentence
def would_settle(names: Names, items: int | None, score: float) -> str:
    if items is None:
        return "The score is too near the bound for more items to tell, if it stays as it is."
    return (
        f"About {counted(items, 'more item')} would tell, if the true score is the {_share(score)} seen here."
    )


@Sentence
def worth(names: Names, found: Worth) -> str:
    if found.source == "results":
        why = "going by how alike these results are within a cluster or an item"
    elif found.icc is None:
        why = "with the plan's run noise" if found.source == "plan" else "with a cautious guess at run noise"
    elif found.source == "plan":
        why = f"with the plan's ICC of {number(found.icc, 2)}"
    else:
        why = f"with a cautious guess of {number(found.icc, 2)} for the ICC"
    return f"The {found.items:,} items count as {found.effective:,.0f} independent ones, {why}."


@Sentence
def rests_on_guess(names: Names, clustered: bool) -> str:
    alike = "all the items of a cluster" if clustered else "all the runs of an item"
    return f"The pass rests on that guess: if {alike} always score alike, the bound is not shown."


@Sentence
def about_bound_test(names: Names, alpha: float) -> str:
    return f"Tested with the exact binomial test, one-sided at alpha {percent(alpha)}."


@Sentence
def plan_is_a_bound(names: Names) -> str:
    return (
        "This plan is for a bound on one system's score, not for a comparison. To check the bound on "
        f"results, give it to {names.question('gate')}."
    )
