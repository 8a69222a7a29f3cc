"""Words about a bound on one score."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from .._catalog.declaration import MAX_ITEMS
from .finding import Sentence
from .names import Names
from .numbers import counted, listed, number, percent, show
from .out_of_reach import short_of
from .terms import Chance, Result, Size

_DIGITS = 4


class Bound(NamedTuple):
    side: str  # "below" or "above"
    limit: float
    accuracy: float

    def __str__(self) -> str:
        return f"show that the score is {self.side} {show(self.side, self.limit)}"

    @property
    def truth(self) -> str:
        return f"if it is truly {show('accuracy', self.accuracy)}"


@Sentence
def one_aim(names: Names, aims: Sequence[str]) -> str:
    return (
        f"{listed([names.lead(aims[0]), *map(names.of, aims[1:])])} are different questions. "
        "Give one of them."
    )


@Sentence
def always_exact(names: Names, side: str, name: str) -> str:
    return f"A bound ({names.of(side)}) is always exact and one-sided. Leave {names.of(name)} out."


@Sentence
def items_are_worked_out(names: Names) -> str:
    return "items is what items_for_precision works out. To check a given number, use interval."


@Sentence
def wrong_side(names: Names, side: str, limit: float, accuracy: float) -> str:
    counts = " For a failure rate, give that rate as the accuracy." * (side == "below")
    return (
        f"{names.lead('accuracy')} is {show('accuracy', accuracy)}, "
        f"so no eval can show that the score is {side} "
        f"{show(side, limit)}. It must be {side} the bound.{counts}"
    )


@Sentence
def items_for_bound(names: Names, size: Size, bound: Bound, chance: Chance) -> str:
    likely = "" if bound.accuracy in (0, 1) else f", with {chance}"
    return f"You need {size.as_subject} to {bound}, {bound.truth}{likely}."


@Sentence
def power_for_bound(names: Names, size: Size, bound: Bound, chance: Chance) -> str:
    if chance.resolves:
        return (
            f"Yes: {size.as_subject} can {bound}, {bound.truth}, "
            f"with {chance} (the target is {chance.target})."
        )
    return (
        f"No: {size.as_subject} cannot reliably {bound}, {bound.truth}. "
        f"That design has {chance}, and the target is {chance.target}."
    )


@Sentence
def bound_rule(names: Names, side: str, count: int, unit: str, alpha: float) -> str:
    """`count` is the most items, or runs, that may go against it."""
    most = f"at most {count:,}" if count else "none"
    seen = (
        f"what you count happens on {most} of the {unit}" if side == "below" else f"{most} of the {unit} fail"
    )
    return (
        f"It is shown if {seen}. This is the exact binomial test, one-sided at alpha {percent(alpha)}, "
        f"which {names.question('gate')} runs on the results."
    )


@Sentence
def assumed_perfect(names: Names, accuracy: float, other: float, at_other: Result | Chance) -> str:
    return (
        f"Assumed: a true score of {percent(accuracy)}, the best case. "
        f"At {show('accuracy', other)} the answer is "
        f"{at_other}. Give yours as {names.of('accuracy')}."
    )


@Sentence
def bound_out_of_reach(names: Names, size: Size, bound: Bound, chance: Chance, fixed_clusters: bool) -> str:
    limit = f"in {counted(size.clusters, 'cluster')}" if fixed_clusters else f"up to {MAX_ITEMS:,}"
    fix = "Add clusters" if fixed_clusters else "Move the bound further from the true score"
    return f"No number of items {limit} can {bound}, {bound.truth}: power stops at {short_of(chance)}. {fix}."


def _away(high: float) -> float:
    """Rounded up, so that a bound holds as printed."""
    step = 10.0 ** (math.floor(math.log10(abs(high) or 1)) - _DIGITS + 1)
    return math.ceil(high / step - 1e-9) * step


@Sentence
def one_sided(
    names: Names, size: Size, score: float | None, low: float, high: float, confidence: float, graded: bool
) -> str:
    low, high = -_away(-low), _away(high)

    def shown(value: float) -> str:
        return number(value, _DIGITS) if graded else percent(value, _DIGITS)

    sure = f"with {percent(confidence, 6)} confidence"
    if score is None:
        return (
            f"On {size.as_subject} the true mean is at most {shown(high)} above the one seen, {sure}; "
            "or as far below."
        )
    ends = [f"below {shown(high)}"] * (graded or score < 1) + [f"above {shown(low)}"] * (graded or score > 0)
    other = f" If the other side is what matters, it is {ends[-1]}." * (len(ends) > 1)
    return f"After a score of {shown(score)} on {size.as_subject} the true one is {ends[0]}, {sure}.{other}"


@Sentence
def will_bound(names: Names, size: Size, bound: Bound, chance: Chance) -> str:
    worth = ", on the number of independent items that they are worth" * (size.has_clusters or size.runs > 1)
    return (
        f"We will score the system on {size}, each answer as a pass or a fail, and use the exact one-sided "
        f"binomial test{worth}. The design has {chance} to {bound}, {bound.truth}."
    )


@Sentence
def report_the_bound(names: Names) -> str:
    return (
        "Analyse once, at the planned size, and report the score that you observe with its one-sided bound."
    )
