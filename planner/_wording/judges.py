"""Words about a plan with a judge beside people."""

from .._catalog.thresholds import NEXT_TO_NOTHING
from .finding import Sentence
from .names import Names
from .numbers import percent
from .out_of_reach import short_of
from .terms import Aim, Chance


@Sentence
def quality_missing(names: Names, graded: bool) -> str:
    rough = f", or {names.of('judge_agreement')} for a rough guess" * (not graded)
    return (
        "How good is the judge? Give a pilot with both its scores and people's, "
        f"or {names.of('judge_correlation')}{rough}."
    )


@Sentence
def judged_missing(names: Names) -> str:
    return (
        f"{names.lead('judged')} is missing. Give how many items the judge scores in all; "
        f"or, to have it chosen, give the costs to {names.question('cheapest')}."
    )


@Sentence
def judging_is_free(names: Names) -> str:
    return (
        "Judging costs nothing, so the cheapest mix would judge without end. "
        f"Give {names.of('cost_per_judged')}, or {names.of('judged')}."
    )


@Sentence
def more_labels_than_judged(names: Names, items: int, judged: int) -> str:
    return (
        f"People would label {items:,} items, but {names.of('judged')} is {judged:,}. "
        "It counts all the items that the judge scores, the labelled ones too. Raise it."
    )


@Sentence
def labels_saved(names: Names, items: int, without: int) -> str:
    share = 1 - items / without
    if share <= 0:
        return f"The judge saves next to nothing, so skip it: people alone need {without:,} labels."
    if share < NEXT_TO_NOTHING:
        return (
            f"The judge saves next to nothing: people alone would need {without:,} labels, against {items:,}."
        )
    return (
        f"The judge saves {percent(share, 2)} of the labels: it takes {items:,}, "
        f"and people alone {without:,}."
    )


@Sentence
def judged_held_fixed(names: Names, judged: int) -> str:
    return f"{names.lead('judged')} was held at {judged:,}. Without it, that count is chosen too."


@Sentence
def not_worth_it(names: Names) -> str:
    return "The judge saves next to nothing, and less than it costs, so this design does without it."


@Sentence
def label_at_random(names: Names, clustered: bool) -> str:
    return (
        f"Pick the {'whole clusters' if clustered else 'items'} that people label at random among "
        "those judged."
    )


@Sentence
def could_judge(names: Names) -> str:
    return (
        "The pilot has a judge, and this plan has none. "
        f"Give {names.of('judged')} to see how many labels it saves."
    )


@Sentence
def too_few_judged(names: Names, judged: int, aim: Aim, chance: Chance) -> str:
    return (
        f"{judged:,} judged items cannot {aim}: even if people label them all, power is {short_of(chance)}."
    )


@Sentence
def judge_more(names: Names, without: int | None) -> str:
    return "Judge more items" + (
        f": it takes at least {without:,}." if without else ", or plan for a larger gap."
    )


@Sentence
def agreement_rule(names: Names, accuracy: float | None) -> str:
    """`accuracy` is the one that had to be assumed."""
    at = "" if accuracy is None else f", at an accuracy of {percent(accuracy)}"
    return f"a rough guess from the judge's agreement{at}; a pilot with both scores would measure it"


@Sentence
def few_labels(names: Names, few: int, clustered: bool) -> str:
    return (
        f"With under {few} labelled {'clusters' if clustered else 'items'}, the power is rough: "
        "it can be 5 points off, or more. Check it with a simulation."
    )
